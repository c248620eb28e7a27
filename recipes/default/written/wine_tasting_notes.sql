CREATE TABLE wine_tasting_notes AS SELECT
  ['Casa Alta', 'Domaine Roux', 'Red Hill', 'Villa Sera', 'Stone Creek'][1 + (hash(i * 7919 + 181, 181) % 5)::INT] || ' ' || ['Reserve', 'Estate', 'Old Vines', 'Classico', 'Selection'][1 + (hash(i * 7919 + 5181, 181) % 5)::INT] AS title,
  ['France', 'Italy', 'US', 'Spain', 'Chile', 'Portugal'][1 + (hash(i * 7919 + 182, 182) % 6)::INT] AS country,
  ['Pinot Noir', 'Chardonnay', 'Merlot', 'Riesling', 'Syrah', 'Malbec'][1 + (hash(i * 7919 + 183, 183) % 6)::INT] AS variety,
  2004 + (hash(i * 7919 + 184, 184) % 18)::INT AS vintage,
  80 + (hash(i * 7919 + 185, 185) % 21)::INT AS points,
  CASE WHEN (hash(i * 7919 + 45186, 186) % 7)::INT > 0 THEN 7 + (hash(i * 7919 + 186, 186) % 234)::INT END AS price_usd,
  round(10.5 + (hash(i * 7919 + 187, 187) % 51)::INT / 10, 1) AS abv,
  CASE WHEN (hash(i * 7919 + 45188, 188) % 7)::INT > 0 THEN ['Anna Roth', 'Paul Greco', 'Mei Lin', 'Victor Sol', 'Jo Baker'][1 + (hash(i * 7919 + 188, 188) % 5)::INT] END AS taster_name,
  ['Ripe cherry', 'Crisp citrus', 'Toasty oak', 'Black pepper', 'Soft vanilla'][1 + (hash(i * 7919 + 189, 189) % 5)::INT] || ' ' || ['aromas lead to', 'notes give way to'][1 + (hash(i * 7919 + 5189, 189) % 2)::INT] || ' ' || ['a long finish.', 'firm tannins.', 'bright acidity.'][1 + (hash(i * 7919 + 10189, 189) % 3)::INT] AS description,
  (hash(i * 7919 + 190, 190) % 2)::INT = 1 AS organic
FROM range(120) r(i);

-- What are the 5 most frequent vintages?
SELECT vintage FROM t GROUP BY vintage ORDER BY count(*) DESC LIMIT 5;
-- How many tasting notes mention either cherry or vanilla?
SELECT count(*) FROM t WHERE description ILIKE '%cherry%' OR description ILIKE '%vanilla%';
-- Does the word 'tannins' appear in any review written by Mei Lin?
SELECT count(*) > 0 FROM t WHERE description ILIKE '%tannins%' AND taster_name = 'Mei Lin';
-- What is the oldest vintage of Riesling available?
SELECT min(vintage) FROM t WHERE variety = 'Riesling';
-- List the three lowest alcohol percentages among non-organic wines.
SELECT abv FROM t WHERE NOT organic ORDER BY abv LIMIT 3;
-- Who are the two most prolific tasters?
SELECT taster_name FROM t GROUP BY taster_name ORDER BY count(*) DESC LIMIT 2;
-- Can I find a wine rated at least 95 points for under twenty dollars?
SELECT count(*) > 0 FROM t WHERE points >= 95 AND price_usd < 20;
-- List the titles of the three cheapest Italian wines.
SELECT title FROM t WHERE country = 'Italy' ORDER BY price_usd LIMIT 3;
-- Identify the wine that offers the most points per dollar.
SELECT title FROM t ORDER BY points / price_usd DESC LIMIT 1;
-- What are the countries of origin of the bottom 5 wines by score?
SELECT country FROM t ORDER BY points LIMIT 5;
-- What grape is the wine with the highest alcohol content made from?
SELECT variety FROM t ORDER BY abv DESC LIMIT 1;
-- What scores did the four most expensive wines obtain?
SELECT points FROM t ORDER BY price_usd DESC LIMIT 4;
-- What are the two lowest per-country average prices?
SELECT avg(price_usd) FROM t GROUP BY country ORDER BY avg(price_usd) LIMIT 2;
-- Where does the wine with the longest description come from?
SELECT country FROM t ORDER BY length(description) DESC LIMIT 1;
-- Give the prices of all wines that earned a perfect 100 points.
SELECT price_usd FROM t WHERE points = 100;
-- Which wine has the most residual sugar?
NONE: residual sugar;
-- Are all of the Chilean wines organic?
SELECT bool_and(organic) FROM t WHERE country = 'Chile';
-- How many bottles of Malbec were sold?
NONE: bottles sold;
-- Which four grape varieties have the highest median price?
SELECT variety FROM t GROUP BY variety ORDER BY median(price_usd) DESC LIMIT 4;
-- How many wines are listed without a price?
SELECT count(*) FROM t WHERE price_usd IS NULL;
-- Is the priciest bottle in the dataset from France?
SELECT country = 'France' FROM t ORDER BY price_usd DESC LIMIT 1;
-- Which reviewer gives the lowest scores on average?
SELECT taster_name FROM t GROUP BY taster_name ORDER BY avg(points) LIMIT 1;
-- Merlot is the grape reviewed most often. Is this claim true?
SELECT mode(variety) = 'Merlot' FROM t;
-- Which country produces the fewest organic wines in the dataset?
SELECT country FROM t WHERE organic GROUP BY country ORDER BY count(*) LIMIT 1;
-- What is the average rating of American wines? Round it to two decimals.
SELECT round(avg(points), 2) FROM t WHERE country = 'US';
-- Which different varieties has Paul Greco tasted?
SELECT DISTINCT variety FROM t WHERE taster_name = 'Paul Greco';
-- What is the second highest price in the dataset?
SELECT price_usd FROM t ORDER BY price_usd DESC LIMIT 1 OFFSET 1;
-- There are no organic wines from Chile.
SELECT count(*) = 0 FROM t WHERE organic AND country = 'Chile';
-- All Rieslings scored at least 85 points.
SELECT bool_and(points >= 85) FROM t WHERE variety = 'Riesling';
-- Are there duplicate descriptions?
SELECT count(DISTINCT description) < count(*) FROM t;
-- Which 3 varieties score highest on average?
SELECT variety FROM t GROUP BY variety ORDER BY avg(points) DESC LIMIT 3;
-- Bottom 2 countries by average price
SELECT country FROM t GROUP BY country ORDER BY avg(price_usd) LIMIT 2;
-- How many wines cost under $50 and how many $50 or more?
SELECT CASE WHEN price_usd < 50 THEN 'under 50' WHEN price_usd >= 50 THEN '50 or more' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the most expensive wine French?
SELECT country = 'France' FROM t ORDER BY price_usd DESC LIMIT 1;
-- How many descriptions mention oak?
SELECT count(*) FROM t WHERE description ILIKE '%oak%';
-- How many titles include "Reserve"?
SELECT count(*) FROM t WHERE title ILIKE '%Reserve%';
-- Which variety did Mei Lin taste most often?
SELECT variety FROM t WHERE taster_name = 'Mei Lin' GROUP BY variety ORDER BY count(*) DESC LIMIT 1;
-- How many descriptions are longer than 45 characters?
SELECT count(*) FROM t WHERE length(description) > 45;
-- What's the correlation of price with points?
SELECT corr(price_usd, points) FROM t;
