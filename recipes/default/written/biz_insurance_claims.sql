CREATE TABLE insurance_claims AS SELECT
  'CLM' || (31000 + i) AS "Claim No.",
  ['Anna', 'Ben', 'Carla', 'David', 'Elena', 'Farid', 'Hana', 'James', 'Maria', 'Noah', 'Olivia', 'Wei'][1 + (hash(i, 346) % 999983 % 12)::INT] || ' ' || ['Smith', 'Garcia', 'Chen', 'Patel', 'Weber', 'Rossi', 'Kim', 'Silva', 'Brown', 'Okafor', 'Dubois'][1 + (hash(i, 347) % 999983 % 11)::INT] AS "Policy Holder",
  (19 + (hash(i, 340) % 999983 % 64)::INT) AS "Holder Age",
  ['Auto', 'Home', 'Health', 'Travel'][1 + (hash(i, 348) % 999983 % 4)::INT] AS "Policy Type",
  ['CA', 'TX', 'NY', 'FL', 'WA'][1 + (hash(i, 349) % 999983 % 5)::INT] AS "State",
  DATE '2022-01-01' + (hash(i, 341) % 999983 % 1461)::INT AS "Incident Date",
  "Incident Date" + (hash(i, 342) % 999983 % 46)::INT AS "Filed Date",
  (20 + (hash(i, 343) % 999983 % 3981)::INT) * 10 AS "Claimed Amt",
  ['Settled', 'Settled', 'Denied', 'Under Review'][1 + (hash(i, 350) % 999983 % 4)::INT] AS "Outcome",
  CASE WHEN "Outcome" = 'Settled' THEN "Claimed Amt" * (5 + (hash(i, 344) % 999983 % 6)::INT) / 10 END AS "Paid Amt",
  ((hash(i, 345) % 999983 % 4)::INT = 0) AS "Fraud Flag"
FROM range(200) r(i);

-- claims by policy type
SELECT "Policy Type", count(*) FROM t GROUP BY "Policy Type" ORDER BY "Policy Type";
-- total payouts in texas
SELECT sum("Paid Amt") FROM t WHERE State = 'TX';
-- denial rate for health claims
SELECT 100 * count_if(Outcome = 'Denied') / count(*) FROM t WHERE "Policy Type" = 'Health';
-- avg days from incident to filing
SELECT avg(date_diff('day', "Incident Date", "Filed Date")) FROM t;
-- show suspected fraud over 20k
SELECT * FROM t WHERE "Fraud Flag" AND "Claimed Amt" > 20000;
-- claimed vs paid by state
SELECT State, sum("Claimed Amt"), sum("Paid Amt") FROM t GROUP BY State ORDER BY State;
-- who filed the largest claim
SELECT "Policy Holder" FROM t ORDER BY "Claimed Amt" DESC LIMIT 1;
-- average auto claim for people under 25
SELECT avg("Claimed Amt") FROM t WHERE "Policy Type" = 'Auto' AND "Holder Age" < 25;
-- how many were paid in full
SELECT count(*) FROM t WHERE "Paid Amt" = "Claimed Amt";
-- Was the biggest claim denied?
SELECT Outcome = 'Denied' FROM t ORDER BY "Claimed Amt" DESC LIMIT 1;
-- which year had the highest payouts by filing date
SELECT year("Filed Date") FROM t GROUP BY 1 ORDER BY sum("Paid Amt") DESC LIMIT 1;
-- state with the biggest increase in claims filed 2023 to 2024
SELECT State FROM t GROUP BY State ORDER BY count_if(year("Filed Date") = 2024) - count_if(year("Filed Date") = 2023) DESC LIMIT 1;
-- policyholders with 3 or more claims
SELECT "Policy Holder" FROM t GROUP BY "Policy Holder" HAVING count(*) >= 3;
-- median claim ammount
SELECT median("Claimed Amt") FROM t;
-- claims by 10 year age band
SELECT "Holder Age" // 10 * 10 AS age_band, count(*) FROM t GROUP BY 1 ORDER BY 1;
-- earliest filed claim still under review
SELECT * FROM t WHERE Outcome = 'Under Review' ORDER BY "Filed Date" LIMIT 1;
-- number of incidents in q4
SELECT count(*) FROM t WHERE quarter("Incident Date") = 4;
-- is auto the most common type
SELECT mode("Policy Type") = 'Auto' FROM t;
-- how many home claims outside california and florida
SELECT count(*) FROM t WHERE "Policy Type" = 'Home' AND State NOT IN ('CA', 'FL');
-- ¿Qué porcentaje de reclamaciones está marcado como fraude?
SELECT 100 * count_if("Fraud Flag") / count(*) FROM t;
-- âge moyen des assurés par type de police
SELECT "Policy Type", avg("Holder Age") FROM t GROUP BY "Policy Type" ORDER BY "Policy Type";
-- Qual è l'importo più alto pagato?
SELECT max("Paid Amt") FROM t;
-- total premiums collected
NONE: premiums;
-- which adjuster handles the most claims
NONE: adjuster;
-- approve all claims under 1000
NONE: changes data;
-- Which state had the largest increase in claims filed in 2024?
SELECT State FROM t GROUP BY State ORDER BY count_if(year("Filed Date") = 2024) - count_if(year("Filed Date") = 2023) DESC LIMIT 1;
-- By what percent did the amount claimed change from 2024 to 2025, by filing date?
SELECT 100 * (sum("Claimed Amt") FILTER (year("Filed Date") = 2025) - sum("Claimed Amt") FILTER (year("Filed Date") = 2024)) / sum("Claimed Amt") FILTER (year("Filed Date") = 2024) FROM t;
-- fraud rate per policy type
SELECT "Policy Type", avg("Fraud Flag"::INT) FROM t GROUP BY "Policy Type" ORDER BY "Policy Type";
-- What were the total payouts in Texas?
SELECT sum("Paid Amt") FROM t WHERE State = 'TX';
-- How many travel claims are there?
SELECT count(*) FROM t WHERE "Policy Type" = 'Travel';
-- Count claims filed between March 1 and May 15, 2023
SELECT count(*) FROM t WHERE "Filed Date" BETWEEN '2023-03-01' AND '2023-05-15';
-- Are claims larger on average for Auto or Home?
SELECT "Policy Type" FROM t WHERE "Policy Type" IN ('Auto', 'Home') GROUP BY "Policy Type" ORDER BY avg("Claimed Amt") DESC LIMIT 1;
-- denied claims by state
SELECT State, count(*) FROM t WHERE Outcome = 'Denied' GROUP BY State ORDER BY State;
-- What's the average premium?
NONE: premium;
