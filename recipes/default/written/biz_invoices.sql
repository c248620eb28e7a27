CREATE TABLE invoices AS SELECT
  'INV-' || (1000 + i) AS invoice_no,
  ['Acme Corp', 'Globex', 'Initech', 'Northwind Traders', 'Blue Harbor LLC', 'Vertex Labs', 'Oakwood Dental', 'Summit Foods'][1 + (hash(i, 26) % 999983 % 8)::INT] AS customer_name,
  DATE '2022-01-01' + (hash(i, 20) % 999983 % 1461)::INT AS issue_date,
  issue_date + (15 + (hash(i, 21) % 999983 % 46)::INT) AS due_date,
  (5000 + (hash(i, 22) % 999983 % 895001)::INT) / 100 AS amount,
  (hash(i, 23) % 999983 % 401)::INT AS tax,
  ['Paid', 'Paid', 'Open', 'Overdue', 'Void'][1 + (hash(i, 27) % 999983 % 5)::INT] AS status,
  CASE WHEN status = 'Paid' THEN issue_date + (1 + (hash(i, 24) % 999983 % 80)::INT) END AS paid_date,
  ['North', 'South', 'East', 'West'][1 + (hash(i, 28) % 999983 % 4)::INT] AS region,
  ((hash(i, 25) % 999983 % 4)::INT = 0) AS is_disputed
FROM range(200) r(i);

-- total invoiced by month
SELECT date_trunc('month', issue_date), sum(amount) FROM t GROUP BY 1 ORDER BY 1;
-- top 5 customers
SELECT customer_name FROM t GROUP BY customer_name ORDER BY sum(amount) DESC LIMIT 5;
-- how much is overdue
SELECT sum(amount) FROM t WHERE status = 'Overdue';
-- show open invoices for acme
SELECT * FROM t WHERE status = 'Open' AND customer_name = 'Acme Corp';
-- avg days to get paid
SELECT avg(date_diff('day', issue_date, paid_date)) FROM t;
-- What percent of invoices are disputed?
SELECT 100 * count_if(is_disputed) / count(*) FROM t;
-- how many were paid late
SELECT count(*) FROM t WHERE paid_date > due_date;
-- total incl. tax for Q2 2024
SELECT sum(amount + tax) FROM t WHERE year(issue_date) = 2024 AND quarter(issue_date) = 2;
-- How much more did we bill in 2024 than in 2023?
SELECT sum(amount) FILTER (year(issue_date) = 2024) - sum(amount) FILTER (year(issue_date) = 2023) FROM t;
-- which customer grew the most from 2023 to 2024
SELECT customer_name FROM t GROUP BY customer_name ORDER BY sum(amount) FILTER (year(issue_date) = 2024) - sum(amount) FILTER (year(issue_date) = 2023) DESC LIMIT 1;
-- amount by region and status
SELECT region, status, sum(amount) FROM t GROUP BY region, status ORDER BY region, status;
-- latest invoice number
SELECT invoice_no FROM t ORDER BY issue_date DESC LIMIT 1;
-- second highest invoice amount
SELECT amount FROM t ORDER BY amount DESC LIMIT 1 OFFSET 1;
-- customers with more than 5 overdue invoces
SELECT customer_name FROM t WHERE status = 'Overdue' GROUP BY customer_name HAVING count(*) > 5;
-- has INV-1042 been paid?
SELECT status = 'Paid' FROM t WHERE invoice_no = 'INV-1042';
-- tax billed last year
SELECT sum(tax) FROM t WHERE year(issue_date) = year(current_date) - 1;
-- west's share of the total amount in %
SELECT 100 * sum(amount) FILTER (region = 'West') / sum(amount) FROM t;
-- invoices due in march 2025
SELECT * FROM t WHERE due_date BETWEEN '2025-03-01' AND '2025-03-31';
-- how many invoices are above the average amount
SELECT count(*) FROM t WHERE amount > (SELECT avg(amount) FROM t);
-- ¿Cuántas facturas están vencidas?
SELECT count(*) FROM t WHERE status = 'Overdue';
-- Rechnungssumme pro Jahr
SELECT year(issue_date), sum(amount) FROM t GROUP BY 1 ORDER BY 1;
-- Quel client a la plus grosse facture ?
SELECT customer_name FROM t ORDER BY amount DESC LIMIT 1;
-- invoices by payment method
NONE: payment method;
-- what is Globex's phone number
NONE: phone number;
-- mark INV-1007 as paid
NONE: changes data;
-- Which customer's billings declined most in 2024?
SELECT customer_name FROM t GROUP BY customer_name ORDER BY sum(amount) FILTER (year(issue_date) = 2024) - sum(amount) FILTER (year(issue_date) = 2023) LIMIT 1;
-- By what percent did revenue grow in 2023?
SELECT 100 * (sum(amount) FILTER (year(issue_date) = 2023) - sum(amount) FILTER (year(issue_date) = 2022)) / sum(amount) FILTER (year(issue_date) = 2022) FROM t;
-- Dispute rate by region?
SELECT region, avg(is_disputed::INT) FROM t GROUP BY region ORDER BY region;
-- What were our sales to Globex?
SELECT sum(amount) FROM t WHERE customer_name = 'Globex';
-- How many invoices went to Initech?
SELECT count(*) FROM t WHERE customer_name = 'Initech';
-- How much did we invoice in Q3 2024?
SELECT sum(amount) FROM t WHERE issue_date BETWEEN '2024-07-01' AND '2024-09-30';
-- North or South: which brings in more revenue?
SELECT region FROM t WHERE region IN ('North', 'South') GROUP BY region ORDER BY sum(amount) DESC LIMIT 1;
-- overdue amount by customer
SELECT customer_name, sum(amount) FROM t WHERE status = 'Overdue' GROUP BY customer_name ORDER BY customer_name;
-- Delete the void invoices
NONE: changes data;
