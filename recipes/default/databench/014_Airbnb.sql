-- train-0265
SELECT count(*) > 0 FROM t WHERE bedrooms = 5;
-- train-0266
SELECT count(*) > 0 FROM t WHERE host_is_superhost = 't' AND instant_bookable = 't';
-- train-0267
SELECT count(*) > 0 FROM t WHERE accommodates > 10;
-- train-0268
SELECT count(*) > 0 FROM t WHERE review_scores_rating = 5;
-- train-0269
SELECT count(*) FROM t;
-- train-0270
SELECT max(bedrooms) FROM t;
-- train-0271
SELECT max(price) FROM t;
-- train-0272
SELECT max(number_of_reviews) FROM t;
-- train-0273
SELECT host_response_time FROM t ORDER BY bedrooms DESC LIMIT 1;
-- train-0274
SELECT room_type FROM t ORDER BY price DESC LIMIT 1;
-- train-0275
SELECT property_type FROM t ORDER BY number_of_reviews DESC LIMIT 1;
-- train-0276
SELECT host_acceptance_rate FROM t ORDER BY accommodates DESC LIMIT 1;
-- train-0277
SELECT host_response_rate FROM t WHERE host_response_rate > 0 ORDER BY host_response_rate LIMIT 2;
-- train-0278
SELECT host_response_rate FROM t ORDER BY host_response_rate LIMIT 2;
-- train-0279
SELECT host_acceptance_rate FROM t ORDER BY host_acceptance_rate DESC LIMIT 4;
-- train-0280
SELECT source FROM t GROUP BY source ORDER BY count(*) LIMIT 2;
-- train-0281
SELECT price FROM t ORDER BY price DESC LIMIT 3;
-- train-0282
SELECT price FROM t ORDER BY price LIMIT 2;
-- train-0283
SELECT number_of_reviews FROM t ORDER BY number_of_reviews DESC LIMIT 2;
-- train-0284
SELECT accommodates FROM t ORDER BY accommodates DESC LIMIT 5;
-- Is the most reviewed listing run by a superhost?
SELECT host_is_superhost = 't' FROM t ORDER BY number_of_reviews DESC LIMIT 1;
-- Do hosts most commonly reply within an hour?
SELECT mode(host_response_time) = 'within an hour' FROM t;
-- Which 2 property types have the best average cleanliness score?
SELECT property_type FROM t GROUP BY property_type ORDER BY avg(review_scores_cleanliness) DESC LIMIT 2;
-- List the IDs of the 3 most reviewed listings that sleep at least 4 people.
SELECT id FROM t WHERE accommodates >= 4 ORDER BY number_of_reviews DESC LIMIT 3;
-- What are the listing counts of the 3 most common neighbourhood groups?
SELECT count(*) FROM t GROUP BY neighbourhood_group_cleansed ORDER BY count(*) DESC LIMIT 3;
-- Who hosts the listing with the longest description?
SELECT host_name FROM t ORDER BY length(description) DESC LIMIT 1;
-- What are the 5 most common amenities?
SELECT x FROM (SELECT unnest(amenities) AS x FROM t) GROUP BY x ORDER BY count(*) DESC LIMIT 5;
-- What is the name of the listing that offers the most amenities?
SELECT name FROM t ORDER BY len(amenities) DESC LIMIT 1;
-- How many listings have heating but no air conditioning?
SELECT count(*) FROM t WHERE list_contains(amenities, 'Heating') AND NOT list_contains(amenities, 'Air conditioning');
-- How many listings have a license on record?
SELECT count(*) FROM t WHERE license IS NOT NULL;
-- Which host has been on the platform the longest?
SELECT host_name FROM t ORDER BY host_since LIMIT 1;
-- What is the average size of the flats in square meters?
NONE: floor area;
