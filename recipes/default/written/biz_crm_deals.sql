CREATE TABLE crm_deals AS SELECT
  i + 1 AS "Deal #",
  ['Apex', 'Borealis', 'Corvus', 'Dynamo', 'Evergreen', 'Fulton'][1 + (hash(i, 226) % 999983 % 6)::INT] || ' ' || ['Renewal', 'Upsell', 'Pilot', 'Expansion'][1 + (hash(i, 227) % 999983 % 4)::INT] AS "Deal Name",
  ['Jill Hart', 'Marco Rossi', 'Aisha Khan', 'Ben Cole', 'Yuki Mori'][1 + (hash(i, 228) % 999983 % 5)::INT] AS "Owner",
  ['Prospecting', 'Proposal', 'Negotiation', 'Closed Won', 'Closed Lost'][1 + (hash(i, 229) % 999983 % 5)::INT] AS "Stage",
  (2 + (hash(i, 220) % 999983 % 249)::INT) * 1000 AS "Deal Value",
  CASE "Stage" WHEN 'Closed Won' THEN 100 WHEN 'Closed Lost' THEN 0 ELSE (1 + (hash(i, 221) % 999983 % 9)::INT) * 10 END AS "Probability (%)",
  DATE '2022-01-01' + (hash(i, 222) % 999983 % 1461)::INT AS "Created On",
  CASE WHEN "Stage" LIKE 'Closed%' THEN least("Created On" + (7 + (hash(i, 223) % 999983 % 174)::INT), DATE '2025-12-31') END AS "Closed On",
  ['EMEA', 'APAC', 'AMER'][1 + (hash(i, 230) % 999983 % 3)::INT] AS "Territory",
  CASE WHEN (hash(i, 224) % 999983 % 10)::INT > 0 THEN ['Referral', 'Webinar', 'Outbound', 'Website'][1 + (hash(i, 231) % 999983 % 4)::INT] END AS "Lead Source",
  ((hash(i, 225) % 999983 % 4)::INT = 0) AS "Key Account"
FROM range(200) r(i);

-- pipeline by stage
SELECT Stage, sum("Deal Value") FROM t GROUP BY Stage ORDER BY Stage;
-- total won in 2024
SELECT sum("Deal Value") FROM t WHERE Stage = 'Closed Won' AND year("Closed On") = 2024;
-- best rep by won value
SELECT Owner FROM t WHERE Stage = 'Closed Won' GROUP BY Owner ORDER BY sum("Deal Value") DESC LIMIT 1;
-- win rate among closed deals
SELECT 100 * count_if(Stage = 'Closed Won') / count(*) FROM t WHERE Stage IN ('Closed Won', 'Closed Lost');
-- probability weighted value of deals in negotiation
SELECT sum("Deal Value" * "Probability (%)" / 100) FROM t WHERE Stage = 'Negotiation';
-- avg days to close per owner
SELECT Owner, avg(date_diff('day', "Created On", "Closed On")) FROM t GROUP BY Owner ORDER BY Owner;
-- how many deals are still open
SELECT count(*) FROM t WHERE "Closed On" IS NULL;
-- biggest deal we lost
SELECT "Deal Name" FROM t WHERE Stage = 'Closed Lost' ORDER BY "Deal Value" DESC LIMIT 1;
-- show marco's deals above 100k
SELECT * FROM t WHERE Owner = 'Marco Rossi' AND "Deal Value" > 100000;
-- average deal size emea vs apac
SELECT Territory, avg("Deal Value") FROM t WHERE Territory IN ('EMEA', 'APAC') GROUP BY Territory ORDER BY Territory;
-- new deals per quarter
SELECT date_trunc('quarter', "Created On"), count(*) FROM t GROUP BY 1 ORDER BY 1;
-- has jill won more deals than ben
SELECT count_if(Owner = 'Jill Hart') > count_if(Owner = 'Ben Cole') FROM t WHERE Stage = 'Closed Won';
-- what percent of deals come from referals
SELECT 100 * count_if("Lead Source" = 'Referral') / count(*) FROM t;
-- reps who won at least 8 deals
SELECT Owner FROM t WHERE Stage = 'Closed Won' GROUP BY Owner HAVING count(*) >= 8;
-- largest deal in each territory
SELECT Territory, arg_max("Deal Name", "Deal Value") FROM t GROUP BY Territory ORDER BY Territory;
-- value of key account renewals
SELECT sum("Deal Value") FROM t WHERE "Key Account" AND "Deal Name" ILIKE '%renewal%';
-- Who owns the third largest deal?
SELECT Owner FROM t ORDER BY "Deal Value" DESC LIMIT 1 OFFSET 2;
-- number of deals closed last quarter
SELECT count(*) FROM t WHERE date_trunc('quarter', "Closed On") = date_trunc('quarter', current_date - INTERVAL 3 MONTH);
-- deal count by owner and territory
SELECT Owner, Territory, count(*) FROM t GROUP BY Owner, Territory ORDER BY Owner, Territory;
-- ¿Qué vendedor tiene más oportunidades perdidas?
SELECT Owner FROM t WHERE Stage = 'Closed Lost' GROUP BY Owner ORDER BY count(*) DESC LIMIT 1;
-- valeur totale par territoire
SELECT Territory, sum("Deal Value") FROM t GROUP BY Territory ORDER BY Territory;
-- Zeige die 5 größten Deals
SELECT * FROM t ORDER BY "Deal Value" DESC LIMIT 5;
-- which competitor do we lose to most
NONE: competitor;
-- how much commission did aisha earn
NONE: commission;
-- reassign ben's deals to jill
NONE: changes data;
-- Which territory grew most in value of deals created in 2025?
SELECT Territory FROM t GROUP BY Territory ORDER BY sum("Deal Value") FILTER (year("Created On") = 2025) - sum("Deal Value") FILTER (year("Created On") = 2024) DESC LIMIT 1;
-- By what percent did the number of new deals change in 2024?
SELECT 100 * (count_if(year("Created On") = 2024) - count_if(year("Created On") = 2023)) / count_if(year("Created On") = 2023) FROM t;
-- For each owner, what fraction of deals is won?
SELECT Owner, count_if(Stage = 'Closed Won') / count(*) FROM t GROUP BY Owner ORDER BY Owner;
-- revenue from won deals
SELECT sum("Deal Value") FROM t WHERE Stage = 'Closed Won';
-- How many deals does Ben Cole have?
SELECT count(*) FROM t WHERE Owner = 'Ben Cole';
-- How many deals were created in Q1 2025?
SELECT count(*) FROM t WHERE "Created On" BETWEEN '2025-01-01' AND '2025-03-31';
-- Is total deal value larger in EMEA or APAC?
SELECT Territory FROM t WHERE Territory IN ('EMEA', 'APAC') GROUP BY Territory ORDER BY sum("Deal Value") DESC LIMIT 1;
-- deal value by stage for key accounts
SELECT Stage, sum("Deal Value") FROM t WHERE "Key Account" GROUP BY Stage ORDER BY Stage;
-- Which industry has the most deals?
NONE: industry;
