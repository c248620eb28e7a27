CREATE TABLE feature_film_catalog AS SELECT
  900 + i AS "Film ID",
  ['The Last', 'A Distant', 'Return of the', 'Beyond the', 'The Hidden', 'Night of the'][1 + (hash(i * 7919 + 222, 222) % 6)::INT] || ' ' || ['Kingdom', 'Storm', 'Garden', 'Witness', 'Frontier', 'Machine', 'Tide'][1 + (hash(i * 7919 + 5222, 222) % 7)::INT] AS Title,
  ['R. Okada', 'Maria Lenz', 'Tom Avery', 'S. Kapoor', 'Luc Perrin', 'Eva Strand'][1 + (hash(i * 7919 + 223, 223) % 6)::INT] AS Director,
  list_slice(['Action', 'Adventure', 'Comedy', 'Romance', 'Drama', 'Thriller', 'Horror'], 1 + (hash(i * 7919 + 224, 224) % 7)::INT, 1 + (hash(i * 7919 + 224, 224) % 7)::INT + (hash(i * 7919 + 5224, 224) % 4)::INT) AS Genres,
  1975 + (hash(i * 7919 + 225, 225) % 49)::INT AS "Release Year",
  78 + (hash(i * 7919 + 226, 226) % 118)::INT AS "Runtime (min)",
  CASE WHEN (hash(i * 7919 + 45227, 227) % 7)::INT > 0 THEN round(1 + (hash(i * 7919 + 227, 227) % 2191)::INT / 10, 1) END AS "Budget ($M)",
  round(0.5 + (hash(i * 7919 + 228, 228) % 8996)::INT / 10, 1) AS "Box Office ($M)",
  8 + (hash(i * 7919 + 229, 229) % 92)::INT AS "Critic Score",
  20 + (hash(i * 7919 + 230, 230) % 79)::INT AS "Audience Score",
  ['G', 'PG', 'PG-13', 'R'][1 + (hash(i * 7919 + 231, 231) % 4)::INT] AS Certificate,
  ['en', 'en', 'fr', 'ja', 'hi', 'sv'][1 + (hash(i * 7919 + 232, 232) % 6)::INT] AS "Original Language",
  ['No', 'No', 'Yes'][1 + (hash(i * 7919 + 233, 233) % 3)::INT] AS "Won Award"
FROM range(120) r(i);

-- What is the average audience score of the ten highest-grossing films?
SELECT avg("Audience Score") FROM (SELECT "Audience Score" FROM t ORDER BY "Box Office ($M)" DESC LIMIT 10);
-- Which filmmaker has worked in the largest number of different languages?
SELECT Director FROM t GROUP BY Director ORDER BY count(DISTINCT "Original Language") DESC LIMIT 1;
-- What is the combined budget of all R-rated movies, in millions?
SELECT sum("Budget ($M)") FROM t WHERE Certificate = 'R';
-- How many films from the 1990s are in the dataset?
SELECT count(*) FROM t WHERE "Release Year" BETWEEN 1990 AND 1999;
-- How many movies are tagged with exactly one genre?
SELECT count(*) FROM t WHERE len(Genres) = 1;
-- Which actor appears in the most films?
NONE: actor;
-- Were all of Tom Avery's films released after 1980?
SELECT bool_and("Release Year" > 1980) FROM t WHERE Director = 'Tom Avery';
-- What certificates do the five longest French-language films carry?
SELECT Certificate FROM t WHERE "Original Language" = 'fr' ORDER BY "Runtime (min)" DESC LIMIT 5;
-- Has the highest-grossing film won an award?
SELECT "Won Award" = 'Yes' FROM t ORDER BY "Box Office ($M)" DESC LIMIT 1;
-- What is the title of the shortest comedy?
SELECT Title FROM t WHERE list_contains(Genres, 'Comedy') ORDER BY "Runtime (min)" LIMIT 1;
-- What are the IDs of the 5 films that viewers rated the worst?
SELECT "Film ID" FROM t ORDER BY "Audience Score" LIMIT 5;
-- Are there any Japanese-language films longer than three hours?
SELECT count(*) > 0 FROM t WHERE "Original Language" = 'ja' AND "Runtime (min)" > 180;
-- Audiences rate most of the films higher than the critics do. Is that true?
SELECT count_if("Audience Score" > "Critic Score") > count(*) / 2 FROM t;
-- Identify the age rating with the highest average takings.
SELECT Certificate FROM t GROUP BY Certificate ORDER BY avg("Box Office ($M)") DESC LIMIT 1;
-- Is there a movie that earned less than it cost to make?
SELECT count(*) > 0 FROM t WHERE "Box Office ($M)" < "Budget ($M)";
-- In which years were the three most expensive productions released?
SELECT "Release Year" FROM t ORDER BY "Budget ($M)" DESC LIMIT 3;
-- List the three most profitable films, taking profit as box office minus budget.
SELECT Title FROM t ORDER BY "Box Office ($M)" - "Budget ($M)" DESC LIMIT 3;
-- List the four smallest box office figures among films that won an award.
SELECT "Box Office ($M)" FROM t WHERE "Won Award" = 'Yes' ORDER BY "Box Office ($M)" LIMIT 4;
-- Who directed the film that critics liked the least?
SELECT Director FROM t ORDER BY "Critic Score" LIMIT 1;
-- Which genre is the most frequent among award winners?
SELECT x FROM (SELECT unnest(Genres) AS x FROM t WHERE "Won Award" = 'Yes') GROUP BY x ORDER BY count(*) DESC LIMIT 1;
-- Name the bottom three genres by number of films.
SELECT x FROM (SELECT unnest(Genres) AS x FROM t) GROUP BY x ORDER BY count(*) LIMIT 3;
-- Which 2 directors have the lowest mean critic score?
SELECT Director FROM t GROUP BY Director ORDER BY avg("Critic Score") LIMIT 2;
-- Give the running times of Eva Strand's two newest films.
SELECT "Runtime (min)" FROM t WHERE Director = 'Eva Strand' ORDER BY "Release Year" DESC LIMIT 2;
-- Was the longest film produced by Warner Bros?
NONE: studio;
-- What are the top six critic scores, without duplicates?
SELECT DISTINCT "Critic Score" FROM t ORDER BY "Critic Score" DESC LIMIT 6;
-- What are the original languages of the four oldest movies?
SELECT "Original Language" FROM t ORDER BY "Release Year" LIMIT 4;
-- How many titles begin with 'The'?
SELECT count(*) FROM t WHERE Title ILIKE 'The%';
-- Tom Avery never made an R-rated film.
SELECT count(*) = 0 FROM t WHERE Director = 'Tom Avery' AND Certificate = 'R';
-- All award winners run longer than 90 minutes.
SELECT bool_and("Runtime (min)" > 90) FROM t WHERE "Won Award" = 'Yes';
-- Do any films share a title?
SELECT count(DISTINCT Title) < count(*) FROM t;
-- Who are the top 3 directors by total box office?
SELECT Director FROM t GROUP BY Director ORDER BY sum("Box Office ($M)") DESC LIMIT 3;
-- Which two languages have the smallest average budget?
SELECT "Original Language" FROM t GROUP BY "Original Language" ORDER BY avg("Budget ($M)") LIMIT 2;
-- Number of films under 90, 90-120 and over 120 minutes
SELECT CASE WHEN "Runtime (min)" < 90 THEN 'under 90' WHEN "Runtime (min)" <= 120 THEN '90-120' ELSE 'over 120' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Did the top-grossing film win an award?
SELECT "Won Award" = 'Yes' FROM t ORDER BY "Box Office ($M)" DESC LIMIT 1;
-- What score do audiences give on average?
SELECT avg("Audience Score") FROM t;
-- How many films did critics score below 30?
SELECT count(*) FROM t WHERE "Critic Score" < 30;
-- What certificate is most common for French-language films?
SELECT Certificate FROM t WHERE "Original Language" = 'fr' GROUP BY Certificate ORDER BY count(*) DESC LIMIT 1;
-- How many films have more than two genres?
SELECT count(*) FROM t WHERE len(Genres) > 2;
-- What is the ratio of total box office to total budget?
SELECT sum("Box Office ($M)") / sum("Budget ($M)") FROM t;
