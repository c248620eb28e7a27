CREATE TABLE bikeshare_rides AS SELECT
  440000 + i * 9 AS tripid,
  TIMESTAMP '2023-03-01' + to_minutes((hash(i * 7919 + 302, 302) % 345600)::INT) AS starttime,
  90 + (hash(i * 7919 + 303, 303) % 5311)::INT AS tripduration_sec,
  ['Union Square', 'Canal St', 'City Hall', 'Museum Mile', 'Pier 4', 'Central Station'][1 + (hash(i * 7919 + 304, 304) % 6)::INT] AS "start station name",
  ['Union Square', 'Canal St', 'City Hall', 'Museum Mile', 'Pier 4', 'Central Station'][1 + (hash(i * 7919 + 305, 305) % 6)::INT] AS "end station name",
  1500 + (hash(i * 7919 + 306, 306) % 31)::INT AS bikeid,
  ['classic_bike', 'classic_bike', 'electric_bike', 'cargo_bike'][1 + (hash(i * 7919 + 307, 307) % 4)::INT] AS rideable_type,
  ['Subscriber', 'Subscriber', 'Customer'][1 + (hash(i * 7919 + 308, 308) % 3)::INT] AS usertype,
  CASE WHEN (hash(i * 7919 + 45309, 309) % 7)::INT > 0 THEN 1950 + (hash(i * 7919 + 309, 309) % 56)::INT END AS "birth year",
  ['M', 'F', 'U'][1 + (hash(i * 7919 + 310, 310) % 3)::INT] AS gender,
  round(0.3 + (hash(i * 7919 + 311, 311) % 1571)::INT / 100, 2) AS dist_km
FROM range(120) r(i);

-- Is it true that no rider was born before 1945?
SELECT count(*) = 0 FROM t WHERE "birth year" < 1945;
-- What different gender codes occur in the data?
SELECT DISTINCT gender FROM t;
-- What is the total distance ridden by subscribers in June 2023?
SELECT sum(dist_km) FROM t WHERE usertype = 'Subscriber' AND year(starttime) = 2023 AND month(starttime) = 6;
-- Identify the type of user that travels farther on average.
SELECT usertype FROM t GROUP BY usertype ORDER BY avg(dist_km) DESC LIMIT 1;
-- How many trips lasted more than half an hour?
SELECT count(*) FROM t WHERE tripduration_sec > 1800;
-- How many unique bicycles appear in the dataset?
SELECT count(DISTINCT bikeid) FROM t;
-- Do electric bikes account for over 30% of the trips?
SELECT 100 * count_if(rideable_type = 'electric_bike') / count(*) > 30 FROM t;
-- Which weekday has the lowest number of rides?
SELECT dayname(starttime) FROM t GROUP BY dayname(starttime) ORDER BY count(*) LIMIT 1;
-- How many trips took place while it was raining?
NONE: weather;
-- Which 2 bike types have the lowest average trip duration?
SELECT rideable_type FROM t GROUP BY rideable_type ORDER BY avg(tripduration_sec) LIMIT 2;
-- What is the average duration, in minutes, of rides departing from Pier 4?
SELECT avg(tripduration_sec) / 60 FROM t WHERE "start station name" = 'Pier 4';
-- How many arrivals did each of the three least popular end stations get?
SELECT count(*) FROM t GROUP BY "end station name" ORDER BY count(*) LIMIT 3;
-- List the top three destinations of trips that start at Canal St.
SELECT "end station name" FROM t WHERE "start station name" = 'Canal St' GROUP BY "end station name" ORDER BY count(*) DESC LIMIT 3;
-- What are the birth years of the riders on the 4 shortest trips by distance?
SELECT "birth year" FROM t ORDER BY dist_km LIMIT 4;
-- Give the user types of the five oldest riders.
SELECT usertype FROM t ORDER BY "birth year" LIMIT 5;
-- List the three shortest trip durations on cargo bikes.
SELECT tripduration_sec FROM t WHERE rideable_type = 'cargo_bike' ORDER BY tripduration_sec LIMIT 3;
-- What is the ID of the bike that was rented the most times?
SELECT bikeid FROM t GROUP BY bikeid ORDER BY count(*) DESC LIMIT 1;
-- Is City Hall the most popular place to finish a ride?
SELECT mode("end station name") = 'City Hall' FROM t;
-- Which five bike IDs have covered the most kilometres in total?
SELECT bikeid FROM t GROUP BY bikeid ORDER BY sum(dist_km) DESC LIMIT 5;
-- What was the average fare paid by subscribers?
NONE: fare;
-- Where do women most often end their trips?
SELECT "end station name" FROM t WHERE gender = 'F' GROUP BY "end station name" ORDER BY count(*) DESC LIMIT 1;
-- Which station is the least used as a starting point?
SELECT "start station name" FROM t GROUP BY "start station name" ORDER BY count(*) LIMIT 1;
-- Did any ride end at the same station where it began?
SELECT count(*) > 0 FROM t WHERE "start station name" = "end station name";
-- Provide the IDs of the first two trips in the dataset by start time.
SELECT tripid FROM t ORDER BY starttime LIMIT 2;
-- What are the departure stations of the four shortest rides by distance?
SELECT "start station name" FROM t ORDER BY dist_km LIMIT 4;
-- Was the longest-lasting trip made by a subscriber?
SELECT usertype = 'Subscriber' FROM t ORDER BY tripduration_sec DESC LIMIT 1;
-- What kind of bicycle did the youngest rider use?
SELECT rideable_type FROM t ORDER BY "birth year" DESC LIMIT 1;
-- There were no rides longer than 20 km.
SELECT count(*) = 0 FROM t WHERE dist_km > 20;
-- Every cargo bike trip was made by a subscriber.
SELECT bool_and(usertype = 'Subscriber') FROM t WHERE rideable_type = 'cargo_bike';
-- Are there duplicate trip ids?
SELECT count(DISTINCT tripid) < count(*) FROM t;
-- Name the 3 start stations with the longest average trip duration.
SELECT "start station name" FROM t GROUP BY "start station name" ORDER BY avg(tripduration_sec) DESC LIMIT 3;
-- Which five bikes covered the least total distance?
SELECT bikeid FROM t GROUP BY bikeid ORDER BY sum(dist_km) LIMIT 5;
-- Number of rides under 5 km, 5 to 10 km, and over 10 km
SELECT CASE WHEN dist_km < 5 THEN 'under 5' WHEN dist_km <= 10 THEN '5 to 10' ELSE 'over 10' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is Pier 4 the most common end station?
SELECT mode("end station name") = 'Pier 4' FROM t;
-- How many trips end at City Hall?
SELECT count(*) FROM t WHERE "end station name" = 'City Hall';
-- How many distinct bike ids are there?
SELECT count(DISTINCT bikeid) FROM t;
-- Where do electric bike rides most often start?
SELECT "start station name" FROM t WHERE rideable_type = 'electric_bike' GROUP BY "start station name" ORDER BY count(*) DESC LIMIT 1;
-- How many rides began in the 8 am hour?
SELECT count(*) FROM t WHERE hour(starttime) = 8;
-- Standard deviation of the distance?
SELECT stddev(dist_km) FROM t;
