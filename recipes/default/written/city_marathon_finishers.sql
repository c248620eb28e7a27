CREATE TABLE city_marathon_finishers AS SELECT
  101 + i * 6 AS Bib,
  ['Abel', 'Brigid', 'Chen', 'Dara', 'Emil', 'Fatima', 'Gwen', 'Hiro'][1 + (hash(i * 7919 + 382, 382) % 8)::INT] || ' ' || ['Bekele', 'Clarke', 'Duarte', 'Kiprop', 'Lund', 'Mori', 'Nolan', 'Weiss'][1 + (hash(i * 7919 + 5382, 382) % 8)::INT] AS Runner,
  ['M', 'F'][1 + (hash(i * 7919 + 383, 383) % 2)::INT] AS "M/F",
  18 + (hash(i * 7919 + 384, 384) % 55)::INT AS Age,
  ['KE', 'ET', 'US', 'GB', 'JP', 'DE', 'BR'][1 + (hash(i * 7919 + 385, 385) % 7)::INT] AS Ctry,
  CASE WHEN (hash(i * 7919 + 45386, 386) % 7)::INT > 0 THEN ['Harriers', 'Road Rats', 'Night Owls', 'Track East', 'Trail Crew'][1 + (hash(i * 7919 + 386, 386) % 5)::INT] END AS "Running Club",
  round(62 + (hash(i * 7919 + 387, 387) % 661)::INT / 10, 1) AS "Half Split [min]",
  round(129 + (hash(i * 7919 + 388, 388) % 2011)::INT / 10, 1) AS "Finish Time [min]",
  (hash(i * 7919 + 389, 389) % 25)::INT AS "# Previous Marathons",
  ['Yes', 'No', 'No'][1 + (hash(i * 7919 + 390, 390) % 3)::INT] AS "Ran for Charity?",
  CASE WHEN (hash(i * 7919 + 45391, 391) % 7)::INT > 0 THEN (hash(i * 7919 + 391, 391) % 6001)::INT END AS "Money Raised (£)"
FROM range(120) r(i);

-- What are the bib numbers of all Ethiopian runners with more than ten previous marathons?
SELECT Bib FROM t WHERE Ctry = 'ET' AND "# Previous Marathons" > 10;
-- Are there fewer British runners than German ones?
SELECT count_if(Ctry = 'GB') < count_if(Ctry = 'DE') FROM t;
-- What are the four best finishing times in the dataset?
SELECT "Finish Time [min]" FROM t ORDER BY "Finish Time [min]" LIMIT 4;
-- Which two clubs have the lowest average age?
SELECT "Running Club" FROM t GROUP BY "Running Club" ORDER BY avg(Age) LIMIT 2;
-- List the names of the last three people to cross the finish line.
SELECT Runner FROM t ORDER BY "Finish Time [min]" DESC LIMIT 3;
-- Identify the country that sent the most charity runners.
SELECT Ctry FROM t WHERE "Ran for Charity?" = 'Yes' GROUP BY Ctry ORDER BY count(*) DESC LIMIT 1;
-- Is the winner, meaning the runner with the lowest finish time, from Kenya?
SELECT Ctry = 'KE' FROM t ORDER BY "Finish Time [min]" LIMIT 1;
-- How many runners do not belong to any club?
SELECT count(*) FROM t WHERE "Running Club" IS NULL;
-- What are the three least represented countries among the women?
SELECT Ctry FROM t WHERE "M/F" = 'F' GROUP BY Ctry ORDER BY count(*) LIMIT 3;
-- How much money was raised by runners aged sixty or above?
SELECT sum("Money Raised (£)") FROM t WHERE Age >= 60;
-- For how many participants was this their first marathon?
SELECT count(*) FROM t WHERE "# Previous Marathons" = 0;
-- Who was the fastest female finisher?
SELECT Runner FROM t WHERE "M/F" = 'F' ORDER BY "Finish Time [min]" LIMIT 1;
-- What was the average heart rate of the ten fastest runners?
NONE: heart rate;
-- Name the top 4 fundraisers among the Americans.
SELECT Runner FROM t WHERE Ctry = 'US' ORDER BY "Money Raised (£)" DESC LIMIT 4;
-- Which shoe brand did the winner wear?
NONE: shoe brand;
-- What is the gender of the most experienced marathoner?
SELECT "M/F" FROM t ORDER BY "# Previous Marathons" DESC LIMIT 1;
-- Did the oldest participant run for charity?
SELECT "Ran for Charity?" = 'Yes' FROM t ORDER BY Age DESC LIMIT 1;
-- Which nation has the slowest average finishing time?
SELECT Ctry FROM t GROUP BY Ctry ORDER BY avg("Finish Time [min]") DESC LIMIT 1;
-- Give the halfway times of the two youngest participants.
SELECT "Half Split [min]" FROM t ORDER BY Age LIMIT 2;
-- What is the bib number of the runner who reached halfway first?
SELECT Bib FROM t ORDER BY "Half Split [min]" LIMIT 1;
-- What is the median finish time of the Japanese men?
SELECT median("Finish Time [min]") FROM t WHERE Ctry = 'JP' AND "M/F" = 'M';
-- Which club collected the least money in total?
SELECT "Running Club" FROM t GROUP BY "Running Club" ORDER BY sum("Money Raised (£)") LIMIT 1;
-- List the five smallest amounts raised, ignoring zeros.
SELECT "Money Raised (£)" FROM t WHERE "Money Raised (£)" > 0 ORDER BY "Money Raised (£)" LIMIT 5;
-- Every member of the Harriers had run a marathon before. True or false?
SELECT bool_and("# Previous Marathons" > 0) FROM t WHERE "Running Club" = 'Harriers';
-- What are the nationalities of the five fastest runners?
SELECT Ctry FROM t ORDER BY "Finish Time [min]" LIMIT 5;
-- Did any woman over fifty finish in under three hours?
SELECT count(*) > 0 FROM t WHERE "M/F" = 'F' AND Age > 50 AND "Finish Time [min]" < 180;
-- List the ages of the 3 slowest men.
SELECT Age FROM t WHERE "M/F" = 'M' ORDER BY "Finish Time [min]" DESC LIMIT 3;
-- Nobody finished in under 130 minutes.
SELECT count(*) = 0 FROM t WHERE "Finish Time [min]" < 130;
-- Every Harriers member has run a marathon before.
SELECT bool_and("# Previous Marathons" > 0) FROM t WHERE "Running Club" = 'Harriers';
-- Does each runner have a different bib?
SELECT count(DISTINCT Bib) = count(*) FROM t;
-- Which 3 countries have the fastest average finish?
SELECT Ctry FROM t GROUP BY Ctry ORDER BY avg("Finish Time [min]") LIMIT 3;
-- Give the top two clubs by total money raised.
SELECT "Running Club" FROM t GROUP BY "Running Club" ORDER BY sum("Money Raised (£)") DESC LIMIT 2;
-- Split the finishers into under 240 minutes and 240 or more, with counts.
SELECT CASE WHEN "Finish Time [min]" < 240 THEN 'under 240' ELSE '240 or more' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Was the biggest fundraiser a woman?
SELECT "M/F" = 'F' FROM t ORDER BY "Money Raised (£)" DESC LIMIT 1;
-- What was the quickest half split time?
SELECT min("Half Split [min]") FROM t;
-- Median finish time?
SELECT median("Finish Time [min]") FROM t;
-- The 2 most common countries among charity runners?
SELECT Ctry FROM t WHERE "Ran for Charity?" = 'Yes' GROUP BY Ctry ORDER BY count(*) DESC LIMIT 2;
-- How many runners have no club listed?
SELECT count(*) FROM t WHERE "Running Club" IS NULL;
-- Average difference between finish time and half split?
SELECT avg("Finish Time [min]" - "Half Split [min]") FROM t;
