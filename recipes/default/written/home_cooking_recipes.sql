CREATE TABLE home_cooking_recipes AS SELECT
  38 + i * 5 AS RecipeId,
  ['Spicy', 'Easy', 'Creamy', 'Roasted', 'Smoky', 'Quick'][1 + (hash(i * 7919 + 262, 262) % 6)::INT] || ' ' || ['Chicken', 'Lentil', 'Mushroom', 'Salmon', 'Pumpkin'][1 + (hash(i * 7919 + 5262, 262) % 5)::INT] || ' ' || ['Soup', 'Curry', 'Salad', 'Pie'][1 + (hash(i * 7919 + 10262, 262) % 4)::INT] AS Name,
  ['chefmia', 'Dan K', 'nonna_rosa', 'SpiceRoute', 'bakerbo', 'Yuki'][1 + (hash(i * 7919 + 263, 263) % 6)::INT] AS AuthorName,
  ['Italian', 'Indian', 'Mexican', 'Thai', 'Greek', 'French'][1 + (hash(i * 7919 + 264, 264) % 6)::INT] AS Cuisine,
  list_slice(['salt', 'garlic', 'onion', 'olive oil', 'butter', 'tomato', 'rice', 'egg'], 1 + (hash(i * 7919 + 265, 265) % 8)::INT, 1 + (hash(i * 7919 + 265, 265) % 8)::INT + (hash(i * 7919 + 5265, 265) % 4)::INT) AS Ingredients,
  5 + (hash(i * 7919 + 266, 266) % 56)::INT AS PrepMinutes,
  (hash(i * 7919 + 267, 267) % 181)::INT AS CookMinutes,
  round(90 + (hash(i * 7919 + 268, 268) % 10601)::INT / 10, 1) AS Calories,
  round(1 + (hash(i * 7919 + 269, 269) % 611)::INT / 10, 1) AS ProteinGrams,
  (hash(i * 7919 + 270, 270) % 2)::INT = 1 AS GlutenFree,
  CASE WHEN (hash(i * 7919 + 45271, 271) % 7)::INT > 0 THEN round(2 + (hash(i * 7919 + 271, 271) % 31)::INT / 10, 1) END AS AvgRating,
  (hash(i * 7919 + 272, 272) % 951)::INT AS ReviewCount
FROM range(120) r(i);

-- To which cuisines do the four most calorific dishes belong?
SELECT Cuisine FROM t ORDER BY Calories DESC LIMIT 4;
-- How many reviews have the recipes in the dataset received altogether?
SELECT sum(ReviewCount) FROM t;
-- Does any Thai dish call for butter?
SELECT count(*) > 0 FROM t WHERE Cuisine = 'Thai' AND list_contains(Ingredients, 'butter');
-- Which recipe contains the most sodium?
NONE: sodium;
-- How many recipes use both garlic and onion?
SELECT count(*) FROM t WHERE list_contains(Ingredients, 'garlic') AND list_contains(Ingredients, 'onion');
-- Which two authors have the worst average rating?
SELECT AuthorName FROM t GROUP BY AuthorName ORDER BY avg(AvgRating) LIMIT 2;
-- How many recipes take longer to prepare than to cook?
SELECT count(*) FROM t WHERE PrepMinutes > CookMinutes;
-- List the names of the 3 recipes that are the quickest to prepare.
SELECT Name FROM t ORDER BY PrepMinutes LIMIT 3;
-- What is the most reviewed soup called?
SELECT Name FROM t WHERE Name ILIKE '%soup%' ORDER BY ReviewCount DESC LIMIT 1;
-- Is the recipe with the fewest calories gluten-free?
SELECT GlutenFree FROM t ORDER BY Calories LIMIT 1;
-- What are the five most widely used ingredients?
SELECT x FROM (SELECT unnest(Ingredients) AS x FROM t) GROUP BY x ORDER BY count(*) DESC LIMIT 5;
-- What is the mean total time, preparation plus cooking, of Indian dishes?
SELECT avg(PrepMinutes + CookMinutes) FROM t WHERE Cuisine = 'Indian';
-- Does every recipe have a rating?
SELECT count(*) = 0 FROM t WHERE AvgRating IS NULL;
-- What is the lowest rating of a recipe with more than five hundred reviews?
SELECT min(AvgRating) FROM t WHERE ReviewCount > 500;
-- What is the average number of servings per recipe?
NONE: servings;
-- None of the recipes takes more than four hours to prepare and cook in total. Correct?
SELECT count(*) = 0 FROM t WHERE PrepMinutes + CookMinutes > 240;
-- Name all the Greek recipes rated above four.
SELECT Name FROM t WHERE Cuisine = 'Greek' AND AvgRating > 4;
-- How many ingredients does each of the three slowest-cooking recipes need?
SELECT len(Ingredients) FROM t ORDER BY CookMinutes DESC LIMIT 3;
-- What are the 5 longest cooking times?
SELECT CookMinutes FROM t ORDER BY CookMinutes DESC LIMIT 5;
-- Has Yuki published more recipes than chefmia?
SELECT count_if(AuthorName = 'Yuki') > count_if(AuthorName = 'chefmia') FROM t;
-- Identify the ingredient that Italian recipes use most.
SELECT x FROM (SELECT unnest(Ingredients) AS x FROM t WHERE Cuisine = 'Italian') GROUP BY x ORDER BY count(*) DESC LIMIT 1;
-- What are the bottom three protein amounts among gluten-free dishes?
SELECT ProteinGrams FROM t WHERE GlutenFree ORDER BY ProteinGrams LIMIT 3;
-- Which cuisine is the lightest in terms of average calories?
SELECT Cuisine FROM t GROUP BY Cuisine ORDER BY avg(Calories) LIMIT 1;
-- Give the calorie counts of the two lowest rated Mexican recipes.
SELECT Calories FROM t WHERE Cuisine = 'Mexican' ORDER BY AvgRating LIMIT 2;
-- List the IDs of the four recipes with the most reviews.
SELECT RecipeId FROM t ORDER BY ReviewCount DESC LIMIT 4;
-- Which contributor has shared the least gluten-free recipes?
SELECT AuthorName FROM t WHERE GlutenFree GROUP BY AuthorName ORDER BY count(*) LIMIT 1;
-- Who is the author of the dish richest in protein?
SELECT AuthorName FROM t ORDER BY ProteinGrams DESC LIMIT 1;
-- None of the Thai recipes use butter.
SELECT count(*) = 0 FROM t WHERE Cuisine = 'Thai' AND list_contains(Ingredients, 'butter');
-- All of Yuki's recipes are gluten free.
SELECT bool_and(GlutenFree) FROM t WHERE AuthorName = 'Yuki';
-- Is each recipe name used only once?
SELECT count(DISTINCT Name) = count(*) FROM t;
-- Bottom three cuisines by average calories
SELECT Cuisine FROM t GROUP BY Cuisine ORDER BY avg(Calories) LIMIT 3;
-- Which 4 authors collected the most reviews overall?
SELECT AuthorName FROM t GROUP BY AuthorName ORDER BY sum(ReviewCount) DESC LIMIT 4;
-- How many recipes have under 500 calories, and how many 500 or more?
SELECT CASE WHEN Calories < 500 THEN 'under 500' ELSE '500 or more' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the recipe with the most protein Greek?
SELECT Cuisine = 'Greek' FROM t ORDER BY ProteinGrams DESC LIMIT 1;
-- How many recipes take under 15 minutes to prep?
SELECT count(*) FROM t WHERE PrepMinutes < 15;
-- Longest cook time in minutes?
SELECT max(CookMinutes) FROM t;
-- Top 2 most frequent cuisines among gluten-free dishes?
SELECT Cuisine FROM t WHERE GlutenFree GROUP BY Cuisine ORDER BY count(*) DESC LIMIT 2;
-- How many recipe names exceed 18 characters?
SELECT count(*) FROM t WHERE length(Name) > 18;
-- What is the correlation between protein and calories?
SELECT corr(ProteinGrams, Calories) FROM t;
