-- train-0105
SELECT count(DISTINCT neighbourhood_cleansed) = 1 FROM t;
-- train-0106
SELECT bool_and(host_identity_verified = 't') FROM t;
-- train-0107
SELECT bool_and(reviews_per_month > 5) FROM t;
-- train-0108
SELECT count(*) > 0 FROM t WHERE room_type IS NULL;
-- train-0109
SELECT count(DISTINCT neighbourhood_cleansed) FROM t;
-- train-0110
SELECT count(*) FROM t WHERE price IS NULL;
-- train-0111
SELECT count(*) FROM t WHERE review_scores_communication = 0;
-- train-0112
SELECT max(bedrooms) FROM t;
-- train-0113
SELECT neighbourhood_cleansed FROM t GROUP BY neighbourhood_cleansed ORDER BY count(*) DESC LIMIT 1;
-- train-0114
SELECT room_type FROM t GROUP BY room_type ORDER BY count(*) DESC LIMIT 1;
-- train-0115
SELECT property_type FROM t GROUP BY property_type ORDER BY count(*) DESC LIMIT 1;
-- train-0116
SELECT x FROM (SELECT unnest(host_verifications) AS x FROM t) GROUP BY x ORDER BY count(*) LIMIT 1;
-- train-0117
SELECT neighbourhood_cleansed FROM t GROUP BY neighbourhood_cleansed ORDER BY count(*) DESC LIMIT 3;
-- train-0118
SELECT property_type FROM t GROUP BY property_type ORDER BY count(*) DESC LIMIT 4;
-- train-0119
SELECT x FROM (SELECT unnest(host_verifications) AS x FROM t) GROUP BY x ORDER BY count(*) DESC LIMIT 2;
-- train-0120
SELECT room_type FROM t GROUP BY room_type ORDER BY count(*) DESC LIMIT 2;
-- train-0121
SELECT review_scores_location FROM t ORDER BY review_scores_location DESC LIMIT 3;
-- train-0122
SELECT bedrooms FROM t GROUP BY bedrooms ORDER BY count(*) DESC LIMIT 4;
-- train-0123
SELECT calculated_host_listings_count_entire_homes FROM t ORDER BY calculated_host_listings_count_entire_homes DESC LIMIT 5;
-- train-0124
SELECT review_scores_communication FROM t ORDER BY review_scores_communication LIMIT 6;
-- Is the listing with the most monthly reviews a private room?
SELECT room_type = 'Private room' FROM t ORDER BY reviews_per_month DESC LIMIT 1;
-- Is one the most common number of bedrooms?
SELECT mode(bedrooms) = 1 FROM t;
-- Which 3 neighbourhoods have the best average location rating?
SELECT neighbourhood_cleansed FROM t GROUP BY neighbourhood_cleansed ORDER BY avg(review_scores_location) DESC LIMIT 3;
-- List the 2 lowest communication ratings among verified hosts.
SELECT review_scores_communication FROM t WHERE host_identity_verified = 't' ORDER BY review_scores_communication LIMIT 2;
-- Give the number of listings for the 2 most common property types.
SELECT count(*) FROM t GROUP BY property_type ORDER BY count(*) DESC LIMIT 2;
-- How many listings have a host verified by work email?
SELECT count(*) FROM t WHERE list_contains(host_verifications, 'work_email');
-- On average, how many verification methods does a host have?
SELECT avg(len(host_verifications)) FROM t;
-- Is every host verified by phone?
SELECT bool_and(list_contains(host_verifications, 'phone')) FROM t;
-- How many different verification methods appear in the data?
SELECT count(DISTINCT x) FROM (SELECT unnest(host_verifications) AS x FROM t);
-- What percentage of listings lack the host's neighbourhood?
SELECT 100 * count_if(host_neighbourhood IS NULL) / count(*) FROM t;
-- Which property type has the longest name?
SELECT property_type FROM t ORDER BY length(property_type) DESC LIMIT 1;
-- How many listings allow pets?
NONE: pet policy;
