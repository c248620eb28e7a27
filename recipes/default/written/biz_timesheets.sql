CREATE TABLE timesheets AS SELECT
  i + 1 AS EntryNo,
  ['Nora Webb', 'Ivan Petrov', 'Grace Liu', 'Hugo Marin', 'Tara Singh', 'Owen Price'][1 + (hash(i, 325) % 999983 % 6)::INT] AS Consultant,
  ['Helix Bank', 'CityRail', 'Medora', 'Sunpeak'][1 + (hash(i, 326) % 999983 % 4)::INT] AS Client,
  ['Apollo', 'Beacon', 'Compass', 'Drift', 'Ember'][1 + (hash(i, 327) % 999983 % 5)::INT] AS ProjectName,
  CASE WHEN (hash(i, 320) % 999983 % 10)::INT > 0 THEN ['Design', 'Development', 'Meeting', 'Testing', 'Admin'][1 + (hash(i, 328) % 999983 % 5)::INT] END AS TaskType,
  DATE '2022-01-01' + (hash(i, 321) % 999983 % 1461)::INT AS WorkDate,
  (1 + (hash(i, 322) % 999983 % 22)::INT) / 2 AS Hours,
  (8 + (hash(i, 323) % 999983 % 15)::INT) * 10 AS HourlyRate,
  NOT ((hash(i, 324) % 999983 % 4)::INT = 0) AS IsBillable,
  ['Draft', 'Approved', 'Invoiced'][1 + (hash(i, 329) % 999983 % 3)::INT] AS EntryStatus
FROM range(200) r(i);

-- hours by project
SELECT ProjectName, sum(Hours) FROM t GROUP BY ProjectName ORDER BY ProjectName;
-- billable amount for helix bank
SELECT sum(Hours * HourlyRate) FROM t WHERE IsBillable AND Client = 'Helix Bank';
-- what % of hours are billable
SELECT 100 * sum(Hours) FILTER (IsBillable) / sum(Hours) FROM t;
-- who logged the fewest hours in 2024
SELECT Consultant FROM t WHERE year(WorkDate) = 2024 GROUP BY Consultant ORDER BY sum(Hours) LIMIT 1;
-- time spent in meetings
SELECT sum(Hours) FROM t WHERE TaskType = 'Meeting';
-- weekly hours for grace
SELECT date_trunc('week', WorkDate), sum(Hours) FROM t WHERE Consultant = 'Grace Liu' GROUP BY 1 ORDER BY 1;
-- who worked on apollo
SELECT DISTINCT Consultant FROM t WHERE ProjectName = 'Apollo';
-- did anyone work on a sunday
SELECT count(*) > 0 FROM t WHERE dayname(WorkDate) = 'Sunday';
-- show draft entries longer than 8h
SELECT * FROM t WHERE EntryStatus = 'Draft' AND Hours > 8;
-- avg rate per consultent
SELECT Consultant, avg(HourlyRate) FROM t GROUP BY Consultant ORDER BY Consultant;
-- How many more hours did Ivan log than Owen?
SELECT sum(Hours) FILTER (Consultant = 'Ivan Petrov') - sum(Hours) FILTER (Consultant = 'Owen Price') FROM t;
-- billable hours not invoiced yet
SELECT sum(Hours) FROM t WHERE IsBillable AND EntryStatus <> 'Invoiced';
-- hours per client per year
SELECT Client, year(WorkDate), sum(Hours) FROM t GROUP BY 1, 2 ORDER BY 1, 2;
-- projects with more than 230 hours
SELECT ProjectName FROM t GROUP BY ProjectName HAVING sum(Hours) > 230;
-- second biggest client by hours
SELECT Client FROM t GROUP BY Client ORDER BY sum(Hours) DESC LIMIT 1 OFFSET 1;
-- hours logged last week
SELECT sum(Hours) FROM t WHERE date_trunc('week', WorkDate) = date_trunc('week', current_date - 7);
-- days between the first and last entry on beacon
SELECT date_diff('day', min(WorkDate), max(WorkDate)) FROM t WHERE ProjectName = 'Beacon';
-- last entry date for each consultant
SELECT Consultant, max(WorkDate) FROM t GROUP BY Consultant ORDER BY Consultant;
-- testing hours feb through may 2023
SELECT sum(Hours) FROM t WHERE TaskType = 'Testing' AND WorkDate BETWEEN '2023-02-01' AND '2023-05-31';
-- Wie viele Stunden sind nicht abrechenbar?
SELECT sum(Hours) FROM t WHERE NOT IsBillable;
-- Quem trabalhou mais horas para a Medora?
SELECT Consultant FROM t WHERE Client = 'Medora' GROUP BY Consultant ORDER BY sum(Hours) DESC LIMIT 1;
-- 每个客户有多少个项目
SELECT Client, count(DISTINCT ProjectName) FROM t GROUP BY Client ORDER BY Client;
-- when is the deadline for compass
NONE: deadline;
-- how many vacation days does nora have left
NONE: vacation days;
-- thanks, that's all for today
NONE: chit-chat;
-- Which project's hours shrank most in 2024?
SELECT ProjectName FROM t GROUP BY ProjectName ORDER BY sum(Hours) FILTER (year(WorkDate) = 2024) - sum(Hours) FILTER (year(WorkDate) = 2023) LIMIT 1;
-- By what percent did logged hours change in 2025?
SELECT 100 * (sum(Hours) FILTER (year(WorkDate) = 2025) - sum(Hours) FILTER (year(WorkDate) = 2024)) / sum(Hours) FILTER (year(WorkDate) = 2024) FROM t;
-- What share of each consultant's entries is billable?
SELECT Consultant, avg(IsBillable::INT) FROM t GROUP BY Consultant ORDER BY Consultant;
-- Revenue from billable work
SELECT sum(Hours * HourlyRate) FROM t WHERE IsBillable;
-- How many hours went into Apollo?
SELECT sum(Hours) FROM t WHERE ProjectName = 'Apollo';
-- hours logged February through April 2023
SELECT sum(Hours) FROM t WHERE WorkDate BETWEEN '2023-02-01' AND '2023-04-30';
-- Which client took more time, Medora or Sunpeak?
SELECT Client FROM t WHERE Client IN ('Medora', 'Sunpeak') GROUP BY Client ORDER BY sum(Hours) DESC LIMIT 1;
-- CityRail hours by task type
SELECT TaskType, sum(Hours) FROM t WHERE Client = 'CityRail' GROUP BY TaskType ORDER BY TaskType;
-- Move Grace Liu's entries to project Ember
NONE: changes data;
