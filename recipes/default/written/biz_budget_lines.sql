CREATE TABLE budget_lines AS SELECT
  i + 1 AS LineID,
  ['Salaries', 'Rent', 'Cloud Hosting', 'Advertising', 'Training', 'Consulting', 'Utilities'][1 + (hash(i, 405) % 999983 % 7)::INT] AS AccountName,
  ['Retail', 'Wholesale', 'Online', 'Corporate'][1 + (hash(i, 406) % 999983 % 4)::INT] AS BusinessUnit,
  (2022 + (hash(i, 400) % 999983 % 4)::INT) AS FiscalYear,
  ['Q1', 'Q2', 'Q3', 'Q4'][1 + (hash(i, 407) % 999983 % 4)::INT] AS Qtr,
  ['Opex', 'Opex', 'Capex'][1 + (hash(i, 408) % 999983 % 3)::INT] AS CostType,
  (50 + (hash(i, 401) % 999983 % 851)::INT) * 100 AS BudgetEUR,
  CASE WHEN (hash(i, 402) % 999983 % 10)::INT > 0 THEN BudgetEUR * (70 + (hash(i, 403) % 999983 % 61)::INT) // 100 END AS ActualEUR,
  ['Draft', 'Reviewed', 'Final'][1 + (hash(i, 409) % 999983 % 3)::INT] AS ReviewStatus,
  ((hash(i, 404) % 999983 % 4)::INT = 0) AS IsOneOff
FROM range(200) r(i);

-- budget vs actual by business unit
SELECT BusinessUnit, sum(BudgetEUR), sum(ActualEUR) FROM t GROUP BY BusinessUnit ORDER BY BusinessUnit;
-- actuals for q3 2024
SELECT sum(ActualEUR) FROM t WHERE Qtr = 'Q3' AND FiscalYear = 2024;
-- which account overspent the most
SELECT AccountName FROM t GROUP BY AccountName ORDER BY sum(ActualEUR - BudgetEUR) DESC LIMIT 1;
-- variance by year
SELECT FiscalYear, sum(ActualEUR - BudgetEUR) AS variance FROM t GROUP BY FiscalYear ORDER BY FiscalYear;
-- Was Online over budget in FY23?
SELECT sum(ActualEUR) > sum(BudgetEUR) FROM t WHERE BusinessUnit = 'Online' AND FiscalYear = 2023;
-- show lines more than 20% over budget
SELECT * FROM t WHERE ActualEUR > BudgetEUR * 1.2;
-- capex share of budget
SELECT 100 * sum(BudgetEUR) FILTER (CostType = 'Capex') / sum(BudgetEUR) FROM t;
-- cloud spend last year
SELECT sum(ActualEUR) FROM t WHERE AccountName = 'Cloud Hosting' AND FiscalYear = year(current_date) - 1;
-- total budget in the latest year
SELECT sum(BudgetEUR) FROM t WHERE FiscalYear = (SELECT max(FiscalYear) FROM t);
-- which unit's spend grew fastest in percent from 2024 to 2025
SELECT BusinessUnit FROM t GROUP BY BusinessUnit ORDER BY sum(ActualEUR) FILTER (FiscalYear = 2025) / sum(ActualEUR) FILTER (FiscalYear = 2024) DESC LIMIT 1;
-- actuals by year and quarter
SELECT FiscalYear, Qtr, sum(ActualEUR) FROM t GROUP BY FiscalYear, Qtr ORDER BY FiscalYear, Qtr;
-- how many lines have no actuals yet
SELECT count(*) FROM t WHERE ActualEUR IS NULL;
-- what percent of the training budget was used
SELECT 100 * sum(ActualEUR) / sum(BudgetEUR) FROM t WHERE AccountName = 'Training';
-- 2025 spend without one offs
SELECT sum(ActualEUR) FROM t WHERE FiscalYear = 2025 AND NOT IsOneOff;
-- is everything for 2022 final
SELECT bool_and(ReviewStatus = 'Final') FROM t WHERE FiscalYear = 2022;
-- bottom 2 accounts by budget
SELECT AccountName FROM t GROUP BY AccountName ORDER BY sum(BudgetEUR) LIMIT 2;
-- q4 minus q1 advertizing spend
SELECT sum(ActualEUR) FILTER (Qtr = 'Q4') - sum(ActualEUR) FILTER (Qtr = 'Q1') FROM t WHERE AccountName = 'Advertising';
-- units with a total budget above 2.3m
SELECT BusinessUnit FROM t GROUP BY BusinessUnit HAVING sum(BudgetEUR) > 2300000;
-- year over year change in actuals
SELECT FiscalYear, sum(ActualEUR) - lag(sum(ActualEUR)) OVER (ORDER BY FiscalYear) AS change FROM t GROUP BY FiscalYear ORDER BY FiscalYear;
-- ¿Cuánto gastamos en alquiler en 2023?
SELECT sum(ActualEUR) FROM t WHERE AccountName = 'Rent' AND FiscalYear = 2023;
-- orçamento por trimestre em 2025
SELECT Qtr, sum(BudgetEUR) FROM t WHERE FiscalYear = 2025 GROUP BY Qtr ORDER BY Qtr;
-- 有多少项超出了预算？
SELECT count(*) FROM t WHERE ActualEUR > BudgetEUR;
-- revenue by business unit
NONE: revenue;
-- headcount in retail
NONE: headcount;
-- what will the euro be worth next year
NONE: forecast;
-- Which account's budget was cut the most in 2024?
SELECT AccountName FROM t GROUP BY AccountName ORDER BY sum(BudgetEUR) FILTER (FiscalYear = 2024) - sum(BudgetEUR) FILTER (FiscalYear = 2023) LIMIT 1;
-- How much did actuals change in percent from 2024 to 2025?
SELECT 100 * (sum(ActualEUR) FILTER (FiscalYear = 2025) - sum(ActualEUR) FILTER (FiscalYear = 2024)) / sum(ActualEUR) FILTER (FiscalYear = 2024) FROM t;
-- share of one-off lines per business unit
SELECT BusinessUnit, avg(IsOneOff::INT) FROM t GROUP BY BusinessUnit ORDER BY BusinessUnit;
-- How much did we spend on rent?
SELECT sum(ActualEUR) FROM t WHERE AccountName = 'Rent';
-- How many budget lines does Retail have?
SELECT count(*) FROM t WHERE BusinessUnit = 'Retail';
-- Total budget for the second half of 2023
SELECT sum(BudgetEUR) FROM t WHERE FiscalYear = 2023 AND Qtr IN ('Q3', 'Q4');
-- Which budget is bigger, Training or Consulting?
SELECT AccountName FROM t WHERE AccountName IN ('Training', 'Consulting') GROUP BY AccountName ORDER BY sum(BudgetEUR) DESC LIMIT 1;
-- capex actuals by year
SELECT FiscalYear, sum(ActualEUR) FROM t WHERE CostType = 'Capex' GROUP BY FiscalYear ORDER BY FiscalYear;
-- Raise all advertising budgets by 10%
NONE: changes data;
