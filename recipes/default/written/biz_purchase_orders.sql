CREATE TABLE purchase_orders AS SELECT
  'PO-' || (700 + i) AS po_num,
  ['Atlas Metals', 'Boxwell', 'ChemPro', 'Duratek', 'Eastline', 'Fabrico', 'GreenPak'][1 + (hash(i, 306) % 999983 % 7)::INT] AS supp_name,
  ['Raw Material', 'Packaging', 'MRO', 'Tooling'][1 + (hash(i, 307) % 999983 % 4)::INT] AS commodity,
  ['akumar', 'bjones', 'cdiaz', 'dlee'][1 + (hash(i, 308) % 999983 % 4)::INT] AS buyer,
  DATE '2022-01-01' + (hash(i, 300) % 999983 % 1461)::INT AS ord_dt,
  ord_dt + (7 + (hash(i, 301) % 999983 % 24)::INT) AS promised_dt,
  ['RCVD', 'RCVD', 'OPEN', 'CANC'][1 + (hash(i, 309) % 999983 % 4)::INT] AS po_stat,
  CASE WHEN po_stat = 'RCVD' THEN ord_dt + (5 + (hash(i, 302) % 999983 % 36)::INT) END AS rcvd_dt,
  (5 + (hash(i, 303) % 999983 % 86)::INT) * 10 AS ord_qty,
  CASE WHEN po_stat = 'RCVD' THEN (hash(i, 304) % 999983 % 21)::INT END AS rej_qty,
  (100 + (hash(i, 305) % 999983 % 8901)::INT) / 100 AS unit_px,
  ['N', 'N', 'Y'][1 + (hash(i, 310) % 999983 % 3)::INT] AS rush_yn
FROM range(200) r(i);

-- spend per supplier
SELECT supp_name, sum(ord_qty * unit_px) AS spend FROM t GROUP BY supp_name ORDER BY supp_name;
-- how many POs are open
SELECT count(*) FROM t WHERE po_stat = 'OPEN';
-- which vendor is late most often
SELECT supp_name FROM t WHERE rcvd_dt > promised_dt GROUP BY supp_name ORDER BY count(*) DESC LIMIT 1;
-- avg lead time for packaging
SELECT avg(date_diff('day', ord_dt, rcvd_dt)) FROM t WHERE commodity = 'Packaging';
-- on time % of received orders
SELECT 100 * count_if(rcvd_dt <= promised_dt) / count(*) FROM t WHERE po_stat = 'RCVD';
-- value of PO-745
SELECT ord_qty * unit_px FROM t WHERE po_num = 'PO-745';
-- rush orders by buyer
SELECT buyer, count(*) FROM t WHERE rush_yn = 'Y' GROUP BY buyer ORDER BY buyer;
-- show cancelled orders since sept 2024
SELECT * FROM t WHERE po_stat = 'CANC' AND ord_dt >= '2024-09-01';
-- cheapest tooling supplier on average
SELECT supp_name FROM t WHERE commodity = 'Tooling' GROUP BY supp_name ORDER BY avg(unit_px) LIMIT 1;
-- total rejected units from chempro
SELECT sum(rej_qty) FROM t WHERE supp_name = 'ChemPro';
-- how many suppliers did dlee order from
SELECT count(DISTINCT supp_name) FROM t WHERE buyer = 'dlee';
-- Did the average unit price go up from 2024 to 2025?
SELECT avg(unit_px) FILTER (year(ord_dt) = 2025) > avg(unit_px) FILTER (year(ord_dt) = 2024) FROM t;
-- open POs past their promised date
SELECT * FROM t WHERE po_stat = 'OPEN' AND promised_dt < current_date;
-- 5 biggest orders by value
SELECT * FROM t ORDER BY ord_qty * unit_px DESC LIMIT 5;
-- supliers we spent over 600k with
SELECT supp_name FROM t GROUP BY supp_name HAVING sum(ord_qty * unit_px) > 600000;
-- qty ordered per quarter in 2023
SELECT quarter(ord_dt), sum(ord_qty) FROM t WHERE year(ord_dt) = 2023 GROUP BY 1 ORDER BY 1;
-- boxwell share of spend
SELECT 100 * sum(ord_qty * unit_px) FILTER (supp_name = 'Boxwell') / sum(ord_qty * unit_px) FROM t;
-- ratio of rush to normal orders
SELECT count_if(rush_yn = 'Y') / count_if(rush_yn = 'N') FROM t;
-- first order date with greenpak
SELECT min(ord_dt) FROM t WHERE supp_name = 'GreenPak';
-- pedidos por comprador
SELECT buyer, count(*) FROM t GROUP BY buyer ORDER BY buyer;
-- Combien de commandes ont été reçues en retard ?
SELECT count(*) FROM t WHERE rcvd_dt > promised_dt;
-- Quale fornitore ha più pezzi scartati?
SELECT supp_name FROM t GROUP BY supp_name ORDER BY sum(rej_qty) DESC LIMIT 1;
-- what are duratek's payment terms
NONE: payment terms;
-- which suppliers are ISO certified
NONE: certification;
-- add a new PO for 200 units from Boxwell
NONE: changes data;
-- With which supplier did our spend grow most in 2024?
SELECT supp_name FROM t GROUP BY supp_name ORDER BY sum(ord_qty * unit_px) FILTER (year(ord_dt) = 2024) - sum(ord_qty * unit_px) FILTER (year(ord_dt) = 2023) DESC LIMIT 1;
-- % change in ordered quantity from 2022 to 2023
SELECT 100 * (sum(ord_qty) FILTER (year(ord_dt) = 2023) - sum(ord_qty) FILTER (year(ord_dt) = 2022)) / sum(ord_qty) FILTER (year(ord_dt) = 2022) FROM t;
-- rush order rate for each buyer
SELECT buyer, count_if(rush_yn = 'Y') / count(*) FROM t GROUP BY buyer ORDER BY buyer;
-- Total spend on packaging
SELECT sum(ord_qty * unit_px) FROM t WHERE commodity = 'Packaging';
-- How many units did we order from Boxwell?
SELECT sum(ord_qty) FROM t WHERE supp_name = 'Boxwell';
-- How many POs were placed in the first half of 2025?
SELECT count(*) FROM t WHERE ord_dt BETWEEN '2025-01-01' AND '2025-06-30';
-- Who had more rejected units, ChemPro or Duratek?
SELECT supp_name FROM t WHERE supp_name IN ('ChemPro', 'Duratek') GROUP BY supp_name ORDER BY sum(rej_qty) DESC LIMIT 1;
-- open POs by supplier
SELECT supp_name, count(*) FROM t WHERE po_stat = 'OPEN' GROUP BY supp_name ORDER BY supp_name;
-- Cancel PO-712
NONE: changes data;
