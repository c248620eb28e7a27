CREATE TABLE ad_campaigns AS SELECT
  i + 1 AS "Campaign ID",
  ['Spring Sale', 'Black Friday', 'Brand Push', 'Retargeting', 'Back to School'][1 + (hash(i, 128) % 999983 % 5)::INT] || ' ' || (i + 1) AS "Campaign Name",
  ['Google', 'Meta', 'TikTok', 'LinkedIn'][1 + (hash(i, 129) % 999983 % 4)::INT] AS "Platform",
  ['Awareness', 'Leads', 'Sales'][1 + (hash(i, 130) % 999983 % 3)::INT] AS "Objective",
  DATE '2022-01-01' + (hash(i, 120) % 999983 % 1461)::INT AS "Start Date",
  (500 + (hash(i, 121) % 999983 % 8501)::INT) AS "Budget ($)",
  (300 + (hash(i, 122) % 999983 % 7701)::INT) AS "Spend ($)",
  (100 + (hash(i, 123) % 999983 % 8901)::INT) * 100 AS "Impressions",
  (200 + (hash(i, 124) % 999983 % 5801)::INT) AS "Clicks",
  (1 + (hash(i, 125) % 999983 % 180)::INT) AS "Conversions",
  CASE WHEN (hash(i, 126) % 999983 % 10)::INT > 0 THEN (200 + (hash(i, 127) % 999983 % 24801)::INT) END AS "Revenue ($)",
  ['Running', 'Paused', 'Ended'][1 + (hash(i, 131) % 999983 % 3)::INT] AS "State"
FROM range(200) r(i);

-- spend by platform
SELECT Platform, sum("Spend ($)") FROM t GROUP BY Platform ORDER BY Platform;
-- overall ctr in percent
SELECT 100 * sum(Clicks) / sum(Impressions) FROM t;
-- cost per click on tiktok
SELECT sum("Spend ($)") / sum(Clicks) FROM t WHERE Platform = 'TikTok';
-- ROAS by objective
SELECT Objective, sum("Revenue ($)") / sum("Spend ($)") AS roas FROM t GROUP BY Objective ORDER BY Objective;
-- which campaigns went over budget
SELECT "Campaign Name" FROM t WHERE "Spend ($)" > "Budget ($)";
-- top 10 campaigns by conversions
SELECT "Campaign Name" FROM t ORDER BY Conversions DESC LIMIT 10;
-- platform with the lowest cost per conversion
SELECT Platform FROM t GROUP BY Platform ORDER BY sum("Spend ($)") / sum(Conversions) LIMIT 1;
-- total black friday revenue
SELECT sum("Revenue ($)") FROM t WHERE "Campaign Name" ILIKE '%black friday%';
-- quarterly spend
SELECT date_trunc('quarter', "Start Date"), sum("Spend ($)") FROM t GROUP BY 1 ORDER BY 1;
-- Did we spend more on Google than on Meta?
SELECT sum("Spend ($)") FILTER (Platform = 'Google') > sum("Spend ($)") FILTER (Platform = 'Meta') FROM t;
-- % change in spend from 2023 to 2024
SELECT 100 * (sum("Spend ($)") FILTER (year("Start Date") = 2024) / sum("Spend ($)") FILTER (year("Start Date") = 2023) - 1) FROM t;
-- show paused linkedin campaigns
SELECT * FROM t WHERE State = 'Paused' AND Platform = 'LinkedIn';
-- budget left on running campaigns
SELECT sum("Budget ($)" - "Spend ($)") FROM t WHERE State = 'Running';
-- how many campains launched in november
SELECT count(*) FROM t WHERE month("Start Date") = 11;
-- most profitable campaign
SELECT "Campaign Name" FROM t ORDER BY "Revenue ($)" - "Spend ($)" DESC LIMIT 1;
-- any campaign with over half a million impressions?
SELECT count(*) > 0 FROM t WHERE Impressions > 500000;
-- clicks and conversions per platform
SELECT Platform, sum(Clicks), sum(Conversions) FROM t GROUP BY Platform ORDER BY Platform;
-- avg budget excluding awareness
SELECT avg("Budget ($)") FROM t WHERE Objective <> 'Awareness';
-- which platform is second in revenue
SELECT Platform FROM t GROUP BY Platform ORDER BY sum("Revenue ($)") DESC LIMIT 1 OFFSET 1;
-- Welche Kampagne hatte die meisten Klicks?
SELECT "Campaign Name" FROM t ORDER BY Clicks DESC LIMIT 1;
-- gasto total no Google em 2024
SELECT sum("Spend ($)") FROM t WHERE Platform = 'Google' AND year("Start Date") = 2024;
-- Quante campagne sono in pausa?
SELECT count(*) FROM t WHERE State = 'Paused';
-- clicks by age group
NONE: age group;
-- which agency ran the most campaigns
NONE: agency;
-- pause all tiktok campaigns
NONE: changes data;
-- Which platform's spend grew most in 2024?
SELECT Platform FROM t GROUP BY Platform ORDER BY sum("Spend ($)") FILTER (year("Start Date") = 2024) - sum("Spend ($)") FILTER (year("Start Date") = 2023) DESC LIMIT 1;
-- By what percent did clicks change from 2023 to 2024?
SELECT 100 * (sum(Clicks) FILTER (year("Start Date") = 2024) - sum(Clicks) FILTER (year("Start Date") = 2023)) / sum(Clicks) FILTER (year("Start Date") = 2023) FROM t;
-- Share of campaigns paused, per platform
SELECT Platform, count_if(State = 'Paused') / count(*) FROM t GROUP BY Platform ORDER BY Platform;
-- What did the TikTok ads cost us?
SELECT sum("Spend ($)") FROM t WHERE Platform = 'TikTok';
-- How many conversions came from Meta?
SELECT sum(Conversions) FROM t WHERE Platform = 'Meta';
-- Campaigns launched in Q2 2023, how many?
SELECT count(*) FROM t WHERE "Start Date" BETWEEN '2023-04-01' AND '2023-06-30';
-- Which got more clicks, Google or Meta?
SELECT Platform FROM t WHERE Platform IN ('Google', 'Meta') GROUP BY Platform ORDER BY sum(Clicks) DESC LIMIT 1;
-- impressions by objective, running only
SELECT Objective, sum(Impressions) FROM t WHERE State = 'Running' GROUP BY Objective ORDER BY Objective;
-- Which campaign has the latest end date?
NONE: end date;
