CREATE TABLE holiday_lets AS SELECT
  50100 + i * 7 AS id,
  ['Sunny', 'Cosy', 'Modern', 'Quiet', 'Rustic', 'Bright'][1 + (hash(i * 7919 + 2, 2) % 6)::INT] || ' ' || ['loft', 'studio', 'flat', 'room'][1 + (hash(i * 7919 + 5002, 2) % 4)::INT] || ' ' || ['with terrace', 'near the river', 'in the old town', 'with sea view'][1 + (hash(i * 7919 + 10002, 2) % 4)::INT] AS name,
  ['Ines', 'Rui', 'Marta', 'Joao', 'Claire', 'Tiago', 'Sofia', 'Hans'][1 + (hash(i * 7919 + 3, 3) % 8)::INT] AS host_name,
  ['t', 'f', 'f'][1 + (hash(i * 7919 + 4, 4) % 3)::INT] AS host_is_superhost,
  ['Alfama', 'Belem', 'Graca', 'Estrela', 'Baixa', 'Ajuda', 'Benfica'][1 + (hash(i * 7919 + 5, 5) % 7)::INT] AS neighbourhood_cleansed,
  ['Entire home/apt', 'Entire home/apt', 'Private room', 'Shared room', 'Hotel room'][1 + (hash(i * 7919 + 6, 6) % 5)::INT] AS room_type,
  1 + (hash(i * 7919 + 7, 7) % 9)::INT AS accommodates,
  25 + (hash(i * 7919 + 8, 8) % 396)::INT AS price,
  CASE WHEN (hash(i * 7919 + 45009, 9) % 7)::INT > 0 THEN round(3 + (hash(i * 7919 + 9, 9) % 201)::INT / 100, 2) END AS review_scores_rating,
  CASE WHEN (hash(i * 7919 + 45010, 10) % 7)::INT > 0 THEN round(3 + (hash(i * 7919 + 10, 10) % 201)::INT / 100, 2) END AS review_scores_cleanliness,
  list_slice(['Wifi', 'Kitchen', 'Washer', 'Balcony', 'Pool', 'Elevator', 'Crib'], 1 + (hash(i * 7919 + 11, 11) % 7)::INT, 1 + (hash(i * 7919 + 11, 11) % 7)::INT + (hash(i * 7919 + 5011, 11) % 4)::INT) AS amenities,
  CASE WHEN (hash(i * 7919 + 45012, 12) % 7)::INT > 0 THEN DATE '2021-01-01' + (hash(i * 7919 + 12, 12) % 1000)::INT END AS last_review
FROM range(120) r(i);

-- Does any listing in Alfama count a pool among its amenities?
SELECT count(*) > 0 FROM t WHERE neighbourhood_cleansed = 'Alfama' AND list_contains(amenities, 'Pool');
-- What cleanliness score did the most expensive hotel room receive?
SELECT review_scores_cleanliness FROM t WHERE room_type = 'Hotel room' ORDER BY price DESC LIMIT 1;
-- How many listings have no overall rating?
SELECT count(*) FROM t WHERE review_scores_rating IS NULL;
-- Name the two hosts whose properties can accommodate the most guests in total.
SELECT host_name FROM t GROUP BY host_name ORDER BY sum(accommodates) DESC LIMIT 2;
-- Identify the neighbourhood with the lowest average nightly price.
SELECT neighbourhood_cleansed FROM t GROUP BY neighbourhood_cleansed ORDER BY avg(price) LIMIT 1;
-- Is the most expensive listing in the dataset run by a superhost?
SELECT host_is_superhost = 't' FROM t ORDER BY price DESC LIMIT 1;
-- Who hosts the property that was reviewed most recently?
SELECT host_name FROM t ORDER BY last_review DESC LIMIT 1;
-- Give the IDs of the 3 listings with the best cleanliness score.
SELECT id FROM t ORDER BY review_scores_cleanliness DESC LIMIT 3;
-- In which neighbourhoods does Marta have a listing? Give each only once.
SELECT DISTINCT neighbourhood_cleansed FROM t WHERE host_name = 'Marta';
-- Which three amenities are the rarest in entire homes?
SELECT x FROM (SELECT unnest(amenities) AS x FROM t WHERE room_type = 'Entire home/apt') GROUP BY x ORDER BY count(*) LIMIT 3;
-- List the number of listings of the three most active hosts.
SELECT count(*) FROM t GROUP BY host_name ORDER BY count(*) DESC LIMIT 3;
-- What is the average number of bathrooms per listing?
NONE: bathrooms;
-- Are entire homes pricier on average than private rooms?
SELECT avg(price) FILTER (room_type = 'Entire home/apt') > avg(price) FILTER (room_type = 'Private room') FROM t;
-- Every property in Belem costs at least 40 a night. True or false?
SELECT bool_and(price >= 40) FROM t WHERE neighbourhood_cleansed = 'Belem';
-- How many guests fit in each of the four most expensive properties?
SELECT accommodates FROM t ORDER BY price DESC LIMIT 4;
-- Which amenity is offered most often across all the listings?
SELECT x FROM (SELECT unnest(amenities) AS x FROM t) GROUP BY x ORDER BY count(*) DESC LIMIT 1;
-- What is the median price of a private room in the dataset?
SELECT median(price) FROM t WHERE room_type = 'Private room';
-- What are the five lowest prices in the dataset?
SELECT price FROM t ORDER BY price LIMIT 5;
-- What is the name of the cheapest place that sleeps at least four people?
SELECT name FROM t WHERE accommodates >= 4 ORDER BY price LIMIT 1;
-- Which three listings charge the highest cleaning fee?
NONE: cleaning fee;
-- List the three neighbourhoods with the fewest listings.
SELECT neighbourhood_cleansed FROM t GROUP BY neighbourhood_cleansed ORDER BY count(*) LIMIT 3;
-- What are the room types of the 4 worst rated properties?
SELECT room_type FROM t ORDER BY review_scores_rating LIMIT 4;
-- Consider only the superhosts. What kind of room do they list the least?
SELECT room_type FROM t WHERE host_is_superhost = 't' GROUP BY room_type ORDER BY count(*) LIMIT 1;
-- Are there any shared rooms that can host more than six guests?
SELECT count(*) > 0 FROM t WHERE room_type = 'Shared room' AND accommodates > 6;
-- What is the largest number of amenities offered by a single listing?
SELECT max(len(amenities)) FROM t;
-- What are the bottom 2 overall ratings among superhost listings in Graca?
SELECT review_scores_rating FROM t WHERE host_is_superhost = 't' AND neighbourhood_cleansed = 'Graca' ORDER BY review_scores_rating LIMIT 2;
-- How many properties mention a terrace in their title?
SELECT count(*) FROM t WHERE name ILIKE '%terrace%';
-- There are no shared rooms in Belem.
SELECT count(*) = 0 FROM t WHERE room_type = 'Shared room' AND neighbourhood_cleansed = 'Belem';
-- Every superhost listing costs at least 50.
SELECT bool_and(price >= 50) FROM t WHERE host_is_superhost = 't';
-- Are all listings the same room type?
SELECT count(DISTINCT room_type) = 1 FROM t;
-- List the 3 cheapest neighbourhoods by average price.
SELECT neighbourhood_cleansed FROM t GROUP BY neighbourhood_cleansed ORDER BY avg(price) LIMIT 3;
-- Which 2 hosts can accommodate the most guests in total?
SELECT host_name FROM t GROUP BY host_name ORDER BY sum(accommodates) DESC LIMIT 2;
-- Count listings priced under 100, 100 to 250, and over 250.
SELECT CASE WHEN price < 100 THEN 'under 100' WHEN price <= 250 THEN '100 to 250' ELSE 'over 250' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is Marta the host with the most listings?
SELECT mode(host_name) = 'Marta' FROM t;
-- Mean cleanliness score?
SELECT avg(review_scores_cleanliness) FROM t;
-- How many different host names are there?
SELECT count(DISTINCT host_name) FROM t;
-- Which neighbourhood has the most private rooms?
SELECT neighbourhood_cleansed FROM t WHERE room_type = 'Private room' GROUP BY neighbourhood_cleansed ORDER BY count(*) DESC LIMIT 1;
-- What is the average number of amenities?
SELECT avg(len(amenities)) FROM t;
-- What's the gap between the highest and lowest price?
SELECT max(price) - min(price) FROM t;
