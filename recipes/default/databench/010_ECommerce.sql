-- train-0185
SELECT count(DISTINCT "Clothing ID") > 20 FROM t;
-- train-0186
SELECT avg(Age) > 50 FROM t;
-- train-0187
SELECT count(DISTINCT "Department Name") = 1 FROM t;
-- train-0188
SELECT bool_and("Recommended IND" = 1) FROM t;
-- train-0189
SELECT avg(Age) FROM t;
-- train-0190
SELECT max("Positive Feedback Count") FROM t;
-- train-0191
SELECT Rating FROM t GROUP BY Rating ORDER BY count(*) DESC LIMIT 1;
-- train-0192
SELECT count(DISTINCT "Clothing ID") FROM t;
-- train-0193
SELECT "Department Name" FROM t GROUP BY "Department Name" ORDER BY count(*) DESC LIMIT 1;
-- train-0194
SELECT "Class Name" FROM t GROUP BY "Class Name" ORDER BY count(*) DESC LIMIT 1;
-- train-0195
SELECT "Division Name" FROM t GROUP BY "Division Name" ORDER BY count(*) DESC LIMIT 1;
-- train-0196
SELECT "Clothing ID" FROM t GROUP BY "Clothing ID" ORDER BY count(*) DESC LIMIT 1;
-- train-0197
SELECT "Department Name" FROM t GROUP BY "Department Name" ORDER BY count(*) DESC LIMIT 4;
-- train-0198
SELECT "Class Name" FROM t GROUP BY "Class Name" ORDER BY count(*) DESC LIMIT 2;
-- train-0199
SELECT "Division Name" FROM t GROUP BY "Division Name" ORDER BY count(*) DESC LIMIT 2;
-- train-0200
SELECT Rating FROM t ORDER BY Rating DESC LIMIT 4;
-- train-0201
SELECT Age FROM t ORDER BY Age DESC LIMIT 5;
-- train-0202
SELECT "Positive Feedback Count" FROM t GROUP BY "Positive Feedback Count" ORDER BY count(*) DESC LIMIT 4;
-- train-0203
SELECT "Recommended IND" FROM t GROUP BY "Recommended IND" ORDER BY count(*) DESC LIMIT 2;
-- train-0204
SELECT "Clothing ID" FROM t GROUP BY "Clothing ID" ORDER BY count(*) DESC LIMIT 2;
-- Did the oldest reviewer recommend the product?
SELECT "Recommended IND" = 1 FROM t ORDER BY Age DESC LIMIT 1;
-- Is 5 stars the most frequent rating for the Tops department?
SELECT mode(Rating) = 5 FROM t WHERE "Department Name" = 'Tops';
-- Which 3 clothing classes get the worst average rating?
SELECT "Class Name" FROM t GROUP BY "Class Name" ORDER BY avg(Rating) LIMIT 3;
-- Which department collected the most positive feedback overall?
SELECT "Department Name" FROM t GROUP BY "Department Name" ORDER BY sum("Positive Feedback Count") DESC LIMIT 1;
-- List the ages of the 3 youngest reviewers who gave five stars.
SELECT Age FROM t WHERE Rating = 5 ORDER BY Age LIMIT 3;
-- How many reviews do the 2 largest divisions have, respectively?
SELECT count(*) FROM t GROUP BY "Division Name" ORDER BY count(*) DESC LIMIT 2;
-- How many distinct class names are longer than 6 characters?
SELECT count(DISTINCT "Class Name") FROM t WHERE length("Class Name") > 6;
-- Does every review have a division filled in?
SELECT bool_and("Division Name" IS NOT NULL) FROM t;
-- What is the age gap between the oldest and youngest reviewer?
SELECT max(Age) - min(Age) FROM t;
-- What are the 3 highest distinct positive feedback counts?
SELECT DISTINCT "Positive Feedback Count" FROM t ORDER BY "Positive Feedback Count" DESC LIMIT 3;
-- What percentage of reviewers in their thirties recommend the item?
SELECT 100 * count_if("Recommended IND" = 1) / count(*) FROM t WHERE Age BETWEEN 30 AND 39;
-- What is the average price of a dress?
NONE: price;
