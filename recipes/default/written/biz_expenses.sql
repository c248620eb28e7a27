CREATE TABLE expenses AS SELECT
  9000 + i AS ExpenseID,
  ['Dana Reed', 'Raj Patel', 'Mia Chen', 'Carl Olsen', 'Eva Novak', 'Sam Ortiz'][1 + (hash(i, 204) % 999983 % 6)::INT] AS EmployeeName,
  ['Sales', 'IT', 'Legal', 'Product'][1 + (hash(i, 205) % 999983 % 4)::INT] AS CostCenter,
  ['Travel', 'Meals', 'Software', 'Lodging', 'Office Supplies'][1 + (hash(i, 206) % 999983 % 5)::INT] AS Category,
  ['Delta', 'Uber', 'Marriott', 'Amazon', 'Adobe', 'Staples', 'Starbucks', 'Hilton'][1 + (hash(i, 207) % 999983 % 8)::INT] AS Vendor,
  DATE '2022-01-01' + (hash(i, 200) % 999983 % 1461)::INT AS ExpenseDate,
  (400 + (hash(i, 201) % 999983 % 149601)::INT) / 100 AS Amt,
  ['Approved', 'Approved', 'Submitted', 'Rejected'][1 + (hash(i, 208) % 999983 % 4)::INT] AS ApprovalStatus,
  NOT ((hash(i, 202) % 999983 % 4)::INT = 0) AS HasReceipt,
  CASE WHEN (hash(i, 203) % 999983 % 10)::INT > 0 THEN ['client dinner', 'annual conference', 'team offsite', 'client visit', 'license renewal'][1 + (hash(i, 209) % 999983 % 5)::INT] END AS Memo
FROM range(200) r(i);

-- top 5 vendors
SELECT Vendor FROM t GROUP BY Vendor ORDER BY sum(Amt) DESC LIMIT 5;
-- travel spend 2024
SELECT sum(Amt) FROM t WHERE Category = 'Travel' AND year(ExpenseDate) = 2024;
-- spend by category, highest first
SELECT Category, sum(Amt) FROM t GROUP BY Category ORDER BY sum(Amt) DESC;
-- show expenses over 500 without a reciept
SELECT * FROM t WHERE Amt > 500 AND NOT HasReceipt;
-- how much did raj spend on meals
SELECT sum(Amt) FROM t WHERE EmployeeName = 'Raj Patel' AND Category = 'Meals';
-- who has the most rejected claims
SELECT EmployeeName FROM t WHERE ApprovalStatus = 'Rejected' GROUP BY EmployeeName ORDER BY count(*) DESC LIMIT 1;
-- ytd expenses
SELECT sum(Amt) FROM t WHERE year(ExpenseDate) = year(current_date);
-- Which category dropped the most between 2024 and 2025?
SELECT Category FROM t GROUP BY Category ORDER BY sum(Amt) FILTER (year(ExpenseDate) = 2025) - sum(Amt) FILTER (year(ExpenseDate) = 2024) LIMIT 1;
-- each cost center's percent of total spend
SELECT CostCenter, 100 * sum(Amt) / sum(sum(Amt)) OVER () AS percent FROM t GROUP BY CostCenter ORDER BY CostCenter;
-- marriott vs hilton
SELECT Vendor, sum(Amt) FROM t WHERE Vendor IN ('Marriott', 'Hilton') GROUP BY Vendor ORDER BY Vendor;
-- average monthly spend
SELECT sum(Amt) / count(DISTINCT date_trunc('month', ExpenseDate)) FROM t;
-- total of anything with client in the memo
SELECT sum(Amt) FROM t WHERE Memo ILIKE '%client%';
-- do all approved expenses have receipts
SELECT bool_and(HasReceipt) FROM t WHERE ApprovalStatus = 'Approved';
-- how many are waiting for approval
SELECT count(*) FROM t WHERE ApprovalStatus = 'Submitted';
-- largest expense per employee
SELECT EmployeeName, max(Amt) FROM t GROUP BY EmployeeName ORDER BY EmployeeName;
-- mia's last 3 expenses
SELECT * FROM t WHERE EmployeeName = 'Mia Chen' ORDER BY ExpenseDate DESC LIMIT 3;
-- who spent more than 5k in 2023
SELECT EmployeeName FROM t WHERE year(ExpenseDate) = 2023 GROUP BY EmployeeName HAVING sum(Amt) > 5000;
-- IT spend in the first half of 2025
SELECT sum(Amt) FROM t WHERE CostCenter = 'IT' AND ExpenseDate BETWEEN '2025-01-01' AND '2025-06-30';
-- how much did we spend last month
SELECT sum(Amt) FROM t WHERE date_trunc('month', ExpenseDate) = date_trunc('month', current_date - INTERVAL 1 MONTH);
-- Ausgaben nach Kostenstelle
SELECT CostCenter, sum(Amt) FROM t GROUP BY CostCenter ORDER BY CostCenter;
-- Quanto gastamos com hospedagem?
SELECT sum(Amt) FROM t WHERE Category = 'Lodging';
-- 有多少笔报销被拒绝了？
SELECT count(*) FROM t WHERE ApprovalStatus = 'Rejected';
-- who approved expense 9012
NONE: approver;
-- total mileage claimed
NONE: mileage;
-- write an email to my boss asking for a day off
NONE: off-topic;
-- In which category did spending fall the most in 2023?
SELECT Category FROM t GROUP BY Category ORDER BY sum(Amt) FILTER (year(ExpenseDate) = 2023) - sum(Amt) FILTER (year(ExpenseDate) = 2022) LIMIT 1;
-- By what percent did expenses go up from 2023 to 2024?
SELECT 100 * (sum(Amt) FILTER (year(ExpenseDate) = 2024) - sum(Amt) FILTER (year(ExpenseDate) = 2023)) / sum(Amt) FILTER (year(ExpenseDate) = 2023) FROM t;
-- rejection rate by employee
SELECT EmployeeName, count_if(ApprovalStatus = 'Rejected') / count(*) FROM t GROUP BY EmployeeName ORDER BY EmployeeName;
-- What's our total spend with Uber?
SELECT sum(Amt) FROM t WHERE Vendor = 'Uber';
-- How many expenses did Mia Chen file?
SELECT count(*) FROM t WHERE EmployeeName = 'Mia Chen';
-- Total expenses in H2 2024
SELECT sum(Amt) FROM t WHERE ExpenseDate BETWEEN '2024-07-01' AND '2024-12-31';
-- What cost more overall, meals or lodging?
SELECT Category FROM t WHERE Category IN ('Meals', 'Lodging') GROUP BY Category ORDER BY sum(Amt) DESC LIMIT 1;
-- IT spend by vendor
SELECT Vendor, sum(Amt) FROM t WHERE CostCenter = 'IT' GROUP BY Vendor ORDER BY Vendor;
-- Approve all submitted expenses
NONE: changes data;
