CREATE TABLE apparel_feedback AS SELECT
  i + 1 AS "Review ID",
  1000 + (hash(i * 7919 + 322, 322) % 19)::INT AS "Clothing ID",
  18 + (hash(i * 7919 + 323, 323) % 61)::INT AS "Reviewer Age",
  CASE WHEN (hash(i * 7919 + 45324, 324) % 7)::INT > 0 THEN ['Love it', 'Not for me', 'Great basic', 'Disappointed', 'Perfect fit', 'So pretty'][1 + (hash(i * 7919 + 324, 324) % 6)::INT] END AS "Review Title",
  ['The fabric is soft', 'Runs small', 'The colour faded', 'Very comfortable', 'The zipper broke'][1 + (hash(i * 7919 + 325, 325) % 5)::INT] || ' ' || ['and I returned it.', 'but the price is fair.', 'and I wear it to work.', 'as others have said.'][1 + (hash(i * 7919 + 5325, 325) % 4)::INT] AS "Review Text",
  1 + (hash(i * 7919 + 326, 326) % 5)::INT AS Rating,
  (hash(i * 7919 + 327, 327) % 2)::INT AS "Recommended IND",
  (hash(i * 7919 + 328, 328) % 121)::INT AS "Helpful Votes",
  ['Tops', 'Dresses', 'Bottoms', 'Jackets', 'Intimate'][1 + (hash(i * 7919 + 329, 329) % 5)::INT] AS "Department Name",
  ['XS', 'S', 'M', 'L', 'XL'][1 + (hash(i * 7919 + 330, 330) % 5)::INT] AS "Size Bought",
  ['Yes', 'Yes', 'No'][1 + (hash(i * 7919 + 331, 331) % 3)::INT] AS "Verified Purchase"
FROM range(120) r(i);

-- How many reviews were written in December?
NONE: review date;
-- All of the reviewers in the dataset are 18 or older. Is this accurate?
SELECT bool_and("Reviewer Age" >= 18) FROM t;
-- What are the review IDs of all the two-star reviews for tops?
SELECT "Review ID" FROM t WHERE Rating = 2 AND "Department Name" = 'Tops';
-- Which three clothing IDs have the lowest average rating?
SELECT "Clothing ID" FROM t GROUP BY "Clothing ID" ORDER BY avg(Rating) LIMIT 3;
-- Show the text of the three reviews that readers found most helpful.
SELECT "Review Text" FROM t ORDER BY "Helpful Votes" DESC LIMIT 3;
-- Does the most helpful review come from a verified buyer?
SELECT "Verified Purchase" = 'Yes' FROM t ORDER BY "Helpful Votes" DESC LIMIT 1;
-- What size did the oldest customer buy?
SELECT "Size Bought" FROM t ORDER BY "Reviewer Age" DESC LIMIT 1;
-- What are the IDs of the five most reviewed clothing items?
SELECT "Clothing ID" FROM t GROUP BY "Clothing ID" ORDER BY count(*) DESC LIMIT 5;
-- How many characters long is the longest review text?
SELECT max(length("Review Text")) FROM t;
-- Is the average rating of dresses at least three?
SELECT avg(Rating) >= 3 FROM t WHERE "Department Name" = 'Dresses';
-- How many reviews lack a title?
SELECT count(*) FROM t WHERE "Review Title" IS NULL;
-- Which department receives the poorest ratings on average?
SELECT "Department Name" FROM t GROUP BY "Department Name" ORDER BY avg(Rating) LIMIT 1;
-- Which departments did the four youngest reviewers shop in?
SELECT "Department Name" FROM t ORDER BY "Reviewer Age" LIMIT 4;
-- Are five-star reviews more numerous than one-star reviews?
SELECT count_if(Rating = 5) > count_if(Rating = 1) FROM t;
-- Which distinct sizes were bought by people over seventy?
SELECT DISTINCT "Size Bought" FROM t WHERE "Reviewer Age" > 70;
-- What are the 2 least common sizes in the dataset?
SELECT "Size Bought" FROM t GROUP BY "Size Bought" ORDER BY count(*) LIMIT 2;
-- List the star ratings of the 3 reviews with the fewest helpful votes.
SELECT Rating FROM t ORDER BY "Helpful Votes" LIMIT 3;
-- Some reviews complain that the item runs small. Which department has most of them?
SELECT "Department Name" FROM t WHERE "Review Text" ILIKE '%runs small%' GROUP BY "Department Name" ORDER BY count(*) DESC LIMIT 1;
-- Give the four highest ages among customers who did not recommend their purchase.
SELECT "Reviewer Age" FROM t WHERE "Recommended IND" = 0 ORDER BY "Reviewer Age" DESC LIMIT 4;
-- Did anyone give a single star and still recommend the product?
SELECT count(*) > 0 FROM t WHERE Rating = 1 AND "Recommended IND" = 1;
-- How many helpful votes did the reviews of item 1005 collect in total?
SELECT sum("Helpful Votes") FROM t WHERE "Clothing ID" = 1005;
-- Identify the headline that is used most often in five-star reviews.
SELECT "Review Title" FROM t WHERE Rating = 5 GROUP BY "Review Title" ORDER BY count(*) DESC LIMIT 1;
-- What is the most frequent rating given by customers in their twenties?
SELECT Rating FROM t WHERE "Reviewer Age" BETWEEN 20 AND 29 GROUP BY Rating ORDER BY count(*) DESC LIMIT 1;
-- What is the least purchased size for jackets?
SELECT "Size Bought" FROM t WHERE "Department Name" = 'Jackets' GROUP BY "Size Bought" ORDER BY count(*) LIMIT 1;
-- Which brand gets the best ratings?
NONE: brand;
-- List the three departments with the highest recommendation rate.
SELECT "Department Name" FROM t GROUP BY "Department Name" ORDER BY avg("Recommended IND") DESC LIMIT 3;
-- What percentage of verified buyers recommend the item?
SELECT 100 * count_if("Recommended IND" = 1) / count(*) FROM t WHERE "Verified Purchase" = 'Yes';
-- Nobody under 18 wrote a review.
SELECT count(*) = 0 FROM t WHERE "Reviewer Age" < 18;
-- All five-star reviews recommend the item.
SELECT bool_and("Recommended IND" = 1) FROM t WHERE Rating = 5;
-- Is every review ID unique?
SELECT count(DISTINCT "Review ID") = count(*) FROM t;
-- Which 2 sizes get the lowest average rating?
SELECT "Size Bought" FROM t GROUP BY "Size Bought" ORDER BY avg(Rating) LIMIT 2;
-- Top 4 clothing IDs by total helpful votes
SELECT "Clothing ID" FROM t GROUP BY "Clothing ID" ORDER BY sum("Helpful Votes") DESC LIMIT 4;
-- Count reviewers aged under 40 and 40 or over.
SELECT CASE WHEN "Reviewer Age" < 40 THEN 'under 40' ELSE '40 or over' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the most helpful review a verified purchase?
SELECT "Verified Purchase" = 'Yes' FROM t ORDER BY "Helpful Votes" DESC LIMIT 1;
-- How many titles contain "fit"?
SELECT count(*) FROM t WHERE "Review Title" ILIKE '%fit%';
-- How many different clothing IDs appear?
SELECT count(DISTINCT "Clothing ID") FROM t;
-- Most common department among one-star reviews?
SELECT "Department Name" FROM t WHERE Rating = 1 GROUP BY "Department Name" ORDER BY count(*) DESC LIMIT 1;
-- How long is the longest review text in characters?
SELECT max(length("Review Text")) FROM t;
-- How does age correlate with rating?
SELECT corr("Reviewer Age", Rating) FROM t;
