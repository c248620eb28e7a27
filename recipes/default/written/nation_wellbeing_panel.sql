CREATE TABLE nation_wellbeing_panel AS SELECT
  ['Norway', 'Portugal', 'Ghana', 'Kenya', 'Japan', 'Nepal', 'Peru', 'Mexico', 'Fiji', 'Australia', 'Austria', 'Bolivia'][1 + i % 12] AS "Country name",
  ['NOR', 'PRT', 'GHA', 'KEN', 'JPN', 'NPL', 'PER', 'MEX', 'FJI', 'AUS', 'AUT', 'BOL'][1 + i % 12] AS ISO3,
  ['Europe', 'Europe', 'Africa', 'Africa', 'Asia', 'Asia', 'Americas', 'Americas', 'Oceania', 'Oceania', 'Europe', 'Americas'][1 + i % 12] AS Continent,
  2013 + i // 12 AS Year,
  round(3.2 + (hash(i * 7919 + 285, 285) % 4601)::INT / 1000, 3) AS "Happiness score",
  900 + (hash(i * 7919 + 286, 286) % 81101)::INT AS "GDP per capita (US$)",
  round(58 + (hash(i * 7919 + 287, 287) % 271)::INT / 10, 1) AS "Life expectancy (years)",
  CASE WHEN (hash(i * 7919 + 45288, 288) % 7)::INT > 0 THEN round(2 + (hash(i * 7919 + 288, 288) % 171)::INT / 10, 1) END AS "Unemployment, total (%)",
  round(0.3 + (hash(i * 7919 + 289, 289) % 1671)::INT / 100, 2) AS "CO2 (t per person)",
  i % 12 IN (5, 10, 11) AS Landlocked
FROM range(120) r(i);

-- List the three poorest countries of 2020 by GDP per capita.
SELECT "Country name" FROM t WHERE Year = 2020 ORDER BY "GDP per capita (US$)" LIMIT 3;
-- Which country had the largest population in 2020?
NONE: population;
-- Was the happiest country of 2019 located in Europe?
SELECT Continent = 'Europe' FROM t WHERE Year = 2019 ORDER BY "Happiness score" DESC LIMIT 1;
-- What is the average life expectancy outside Europe?
SELECT avg("Life expectancy (years)") FROM t WHERE Continent <> 'Europe';
-- List the happiness scores of Norway for the three most recent years.
SELECT "Happiness score" FROM t WHERE "Country name" = 'Norway' ORDER BY Year DESC LIMIT 3;
-- In which year did unemployment peak in Portugal?
SELECT Year FROM t WHERE "Country name" = 'Portugal' ORDER BY "Unemployment, total (%)" DESC LIMIT 1;
-- What are the ISO codes of the countries in the Americas? List each once.
SELECT DISTINCT ISO3 FROM t WHERE Continent = 'Americas';
-- Which country was the least happy in 2022?
SELECT "Country name" FROM t WHERE Year = 2022 ORDER BY "Happiness score" LIMIT 1;
-- Is the literacy rate in Nepal above 70 percent?
NONE: literacy rate;
-- Is Peru's average jobless rate lower than Mexico's?
SELECT avg("Unemployment, total (%)") FILTER ("Country name" = 'Peru') < avg("Unemployment, total (%)") FILTER ("Country name" = 'Mexico') FROM t;
-- Has life expectancy in Japan always been above seventy years?
SELECT bool_and("Life expectancy (years)" > 70) FROM t WHERE "Country name" = 'Japan';
-- How many distinct countries have ever had a happiness score above seven?
SELECT count(DISTINCT "Country name") FROM t WHERE "Happiness score" > 7;
-- Identify the continent with the highest mean carbon emissions per person.
SELECT Continent FROM t GROUP BY Continent ORDER BY avg("CO2 (t per person)") DESC LIMIT 1;
-- What was Ghana's happiness score in 2015?
SELECT "Happiness score" FROM t WHERE "Country name" = 'Ghana' AND Year = 2015;
-- List Kenya's three happiest years.
SELECT Year FROM t WHERE "Country name" = 'Kenya' ORDER BY "Happiness score" DESC LIMIT 3;
-- Name the bottom 2 continents by average life expectancy.
SELECT Continent FROM t GROUP BY Continent ORDER BY avg("Life expectancy (years)") LIMIT 2;
-- How large is the gap between the highest and the lowest GDP per capita?
SELECT max("GDP per capita (US$)") - min("GDP per capita (US$)") FROM t;
-- Does the dataset include any landlocked African nation?
SELECT count(*) > 0 FROM t WHERE Landlocked AND Continent = 'Africa';
-- Which continent has the most rows in the dataset?
SELECT Continent FROM t GROUP BY Continent ORDER BY count(*) DESC LIMIT 1;
-- What are the top two per-person emission values recorded in Asia?
SELECT "CO2 (t per person)" FROM t WHERE Continent = 'Asia' ORDER BY "CO2 (t per person)" DESC LIMIT 2;
-- Among countries without a coastline, which has the greatest average GDP per head?
SELECT "Country name" FROM t WHERE Landlocked GROUP BY "Country name" ORDER BY avg("GDP per capita (US$)") DESC LIMIT 1;
-- What is the three-letter code of the country with the lowest life expectancy on record?
SELECT ISO3 FROM t ORDER BY "Life expectancy (years)" LIMIT 1;
-- Which four nations are the happiest on average over all the years?
SELECT "Country name" FROM t GROUP BY "Country name" ORDER BY avg("Happiness score") DESC LIMIT 4;
-- What are the five lowest unemployment rates in the dataset?
SELECT "Unemployment, total (%)" FROM t ORDER BY "Unemployment, total (%)" LIMIT 5;
-- Give the life expectancies of the 4 richest countries per capita in 2021.
SELECT "Life expectancy (years)" FROM t WHERE Year = 2021 ORDER BY "GDP per capita (US$)" DESC LIMIT 4;
-- Which countries emitted more than ten tonnes of CO2 per person in 2018?
SELECT "Country name" FROM t WHERE "CO2 (t per person)" > 10 AND Year = 2018;
-- Happiness is positively correlated with GDP per capita. True or false?
SELECT corr("Happiness score", "GDP per capita (US$)") > 0 FROM t;
-- Norway's happiness score never fell below 4.
SELECT count(*) = 0 FROM t WHERE "Country name" = 'Norway' AND "Happiness score" < 4;
-- All countries had a life expectancy above 60 in 2020.
SELECT bool_and("Life expectancy (years)" > 60) FROM t WHERE Year = 2020;
-- Are all rows from the same year?
SELECT count(DISTINCT Year) = 1 FROM t;
-- List the five happiest countries on average.
SELECT "Country name" FROM t GROUP BY "Country name" ORDER BY avg("Happiness score") DESC LIMIT 5;
-- Bottom 2 continents by mean GDP per capita
SELECT Continent FROM t GROUP BY Continent ORDER BY avg("GDP per capita (US$)") LIMIT 2;
-- Count records with happiness below 5, 5 to 7, and above 7.
SELECT CASE WHEN "Happiness score" < 5 THEN 'below 5' WHEN "Happiness score" <= 7 THEN '5 to 7' ELSE 'above 7' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the highest GDP per capita found in Europe?
SELECT Continent = 'Europe' FROM t ORDER BY "GDP per capita (US$)" DESC LIMIT 1;
-- Which ISO code has the highest average CO2?
SELECT ISO3 FROM t GROUP BY ISO3 ORDER BY avg("CO2 (t per person)") DESC LIMIT 1;
-- What is the lowest CO2 per person?
SELECT min("CO2 (t per person)") FROM t;
-- Which continent appears most among records with unemployment over 10%?
SELECT Continent FROM t WHERE "Unemployment, total (%)" > 10 GROUP BY Continent ORDER BY count(*) DESC LIMIT 1;
-- How many unemployment figures are blank?
SELECT count(*) FROM t WHERE "Unemployment, total (%)" IS NULL;
-- How far apart are the highest and lowest life expectancy?
SELECT max("Life expectancy (years)") - min("Life expectancy (years)") FROM t;
