CREATE TABLE payroll AS SELECT
  100 + i AS "Employee ID",
  ['Anna', 'Ben', 'Carla', 'David', 'Elena', 'Farid', 'Hana', 'James', 'Maria', 'Noah', 'Olivia', 'Wei'][1 + (hash(i, 65) % 999983 % 12)::INT] || ' ' || ['Smith', 'Garcia', 'Chen', 'Patel', 'Weber', 'Rossi', 'Kim', 'Silva', 'Brown', 'Okafor', 'Dubois'][1 + (hash(i, 66) % 999983 % 11)::INT] AS "Full Name",
  ['Engineering', 'Sales', 'Finance', 'HR', 'Operations', 'Marketing'][1 + (hash(i, 67) % 999983 % 6)::INT] AS "Department",
  ['Junior', 'Mid', 'Senior', 'Lead'][1 + (hash(i, 68) % 999983 % 4)::INT] AS "Level",
  DATE '2022-01-01' + (hash(i, 60) % 999983 % 1461)::INT AS "Hire Date",
  (380 + (hash(i, 61) % 999983 % 1221)::INT) * 100 AS "Base Salary (USD)",
  CASE WHEN (hash(i, 62) % 999983 % 10)::INT > 0 THEN (5 + (hash(i, 63) % 999983 % 146)::INT) * 100 END AS "Bonus (USD)",
  (hash(i, 64) % 999983 % 121)::INT AS "Overtime (hrs)",
  ['Yes', 'No'][1 + (hash(i, 69) % 999983 % 2)::INT] AS "Remote",
  ['Active', 'Active', 'Active', 'On Leave', 'Terminated'][1 + (hash(i, 70) % 999983 % 5)::INT] AS "Status"
FROM range(200) r(i);

-- headcount by dept
SELECT Department, count(*) FROM t GROUP BY Department ORDER BY Department;
-- avg salary in engineering
SELECT avg("Base Salary (USD)") FROM t WHERE Department = 'Engineering';
-- who earns the most
SELECT "Full Name" FROM t ORDER BY "Base Salary (USD)" DESC LIMIT 1;
-- Who has the second highest salary in Sales?
SELECT "Full Name" FROM t WHERE Department = 'Sales' ORDER BY "Base Salary (USD)" DESC LIMIT 1 OFFSET 1;
-- total salary plus bonus for active staff
SELECT sum("Base Salary (USD)" + coalesce("Bonus (USD)", 0)) FROM t WHERE Status = 'Active';
-- how many ppl got no bonus
SELECT count(*) FROM t WHERE "Bonus (USD)" IS NULL;
-- median pay by level
SELECT Level, median("Base Salary (USD)") FROM t GROUP BY Level ORDER BY Level;
-- gap in average salary between seniors and juniors
SELECT avg("Base Salary (USD)") FILTER (Level = 'Senior') - avg("Base Salary (USD)") FILTER (Level = 'Junior') FROM t;
-- what percentage work remotely
SELECT 100 * count_if(Remote = 'Yes') / count(*) FROM t;
-- hires per year
SELECT year("Hire Date"), count(*) FROM t GROUP BY 1 ORDER BY 1;
-- names of everyone making over 150k
SELECT "Full Name" FROM t WHERE "Base Salary (USD)" > 150000;
-- show employees on leave
SELECT * FROM t WHERE Status = 'On Leave';
-- does finance pay more than marketing on average
SELECT avg("Base Salary (USD)") FILTER (Department = 'Finance') > avg("Base Salary (USD)") FILTER (Department = 'Marketing') FROM t;
-- top 3 departments by overtime
SELECT Department FROM t GROUP BY Department ORDER BY sum("Overtime (hrs)") DESC LIMIT 3;
-- most recent hire
SELECT "Full Name" FROM t ORDER BY "Hire Date" DESC LIMIT 1;
-- who in HR is paid above the company average
SELECT "Full Name" FROM t WHERE Department = 'HR' AND "Base Salary (USD)" > (SELECT avg("Base Salary (USD)") FROM t);
-- departments with at least 35 employes
SELECT Department FROM t GROUP BY Department HAVING count(*) >= 35;
-- min and max salary per department
SELECT Department, min("Base Salary (USD)"), max("Base Salary (USD)") FROM t GROUP BY Department ORDER BY Department;
-- what would a 3% raise for all active employees cost
SELECT sum("Base Salary (USD)") * 0.03 FROM t WHERE Status = 'Active';
-- salario medio por departamento
SELECT Department, avg("Base Salary (USD)") FROM t GROUP BY Department ORDER BY Department;
-- Wie viele Mitarbeiter wurden 2023 eingestellt?
SELECT count(*) FROM t WHERE year("Hire Date") = 2023;
-- 销售部的奖金总额是多少？
SELECT sum("Bonus (USD)") FROM t WHERE Department = 'Sales';
-- average salary of women vs men
NONE: gender;
-- how many employees are over 50 years old
NONE: age;
-- give everyone in sales a 5% raise
NONE: changes data;
-- Which department stepped up hiring the most in 2023?
SELECT Department FROM t GROUP BY Department ORDER BY count_if(year("Hire Date") = 2023) - count_if(year("Hire Date") = 2022) DESC LIMIT 1;
-- By what percent did hires change from 2024 to 2025?
SELECT 100 * (count_if(year("Hire Date") = 2025) - count_if(year("Hire Date") = 2024)) / count_if(year("Hire Date") = 2024) FROM t;
-- Proportion of remote staff in each department
SELECT Department, count_if(Remote = 'Yes') / count(*) FROM t GROUP BY Department ORDER BY Department;
-- What is the base wage cost of Engineering?
SELECT sum("Base Salary (USD)") FROM t WHERE Department = 'Engineering';
-- How many overtime hours did Finance work?
SELECT sum("Overtime (hrs)") FROM t WHERE Department = 'Finance';
-- How many people joined in the last quarter of 2022?
SELECT count(*) FROM t WHERE "Hire Date" BETWEEN '2022-10-01' AND '2022-12-31';
-- Who gets the bigger average bonus, Sales or Marketing?
SELECT Department FROM t WHERE Department IN ('Sales', 'Marketing') GROUP BY Department ORDER BY avg("Bonus (USD)") DESC LIMIT 1;
-- active headcount by level
SELECT Level, count(*) FROM t WHERE Status = 'Active' GROUP BY Level ORDER BY Level;
-- Whose birthday is in March?
NONE: birth date;
