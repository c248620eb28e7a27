CREATE TABLE domestic_flight_delays AS SELECT
  DATE '2019-01-01' + (hash(i * 7919 + 141, 141) % 365)::INT AS FL_DATE,
  ['Delta', 'United', 'Southwest', 'JetBlue', 'Alaska', 'Spirit'][1 + (hash(i * 7919 + 142, 142) % 6)::INT] AS CARRIER,
  100 + i * 17 AS FL_NUM,
  ['JFK', 'ATL', 'ORD', 'SEA', 'DFW'][1 + (hash(i * 7919 + 144, 144) % 5)::INT] AS ORIGIN,
  ['LAX', 'MIA', 'DEN', 'SFO', 'BOS', 'LAS'][1 + (hash(i * 7919 + 145, 145) % 6)::INT] AS DEST,
  -15 + (hash(i * 7919 + 146, 146) % 156)::INT AS DEP_DELAY,
  CASE WHEN (hash(i * 7919 + 45147, 147) % 7)::INT > 0 THEN -30 + (hash(i * 7919 + 147, 147) % 191)::INT END AS ARR_DELAY,
  45 + (hash(i * 7919 + 148, 148) % 336)::INT AS AIR_TIME,
  190 + (hash(i * 7919 + 149, 149) % 2511)::INT AS DISTANCE,
  (i % 11 = 3)::INT AS DIVERTED,
  CASE WHEN (hash(i * 7919 + 45151, 151) % 7)::INT > 0 THEN ['Weather', 'Carrier', 'Security', 'Late aircraft', 'Air traffic'][1 + (hash(i * 7919 + 151, 151) % 5)::INT] END AS DELAY_CAUSE
FROM range(120) r(i);

-- On what date did the United flight with the least time in the air take place?
SELECT FL_DATE FROM t WHERE CARRIER = 'United' ORDER BY AIR_TIME LIMIT 1;
-- Which airline has the smallest average delay on arrival?
SELECT CARRIER FROM t GROUP BY CARRIER ORDER BY avg(ARR_DELAY) LIMIT 1;
-- List the bottom 4 air times of Delta flights.
SELECT AIR_TIME FROM t WHERE CARRIER = 'Delta' ORDER BY AIR_TIME LIMIT 4;
-- From which airport do the fewest flights depart?
SELECT ORIGIN FROM t GROUP BY ORIGIN ORDER BY count(*) LIMIT 1;
-- Identify the cause given for the flight that took off with the biggest delay.
SELECT DELAY_CAUSE FROM t ORDER BY DEP_DELAY DESC LIMIT 1;
-- How many passengers did JetBlue carry in total?
NONE: passengers;
-- How many flights does the busiest airline operate?
SELECT count(*) FROM t GROUP BY CARRIER ORDER BY count(*) DESC LIMIT 1;
-- Enumerate the different carriers that had a diverted flight.
SELECT DISTINCT CARRIER FROM t WHERE DIVERTED = 1;
-- Which aircraft model is delayed most often?
NONE: aircraft model;
-- Which airlines operated the four shortest flights by distance?
SELECT CARRIER FROM t ORDER BY DISTANCE LIMIT 4;
-- How many flights go from ORD to either LAX or SFO?
SELECT count(*) FROM t WHERE ORIGIN = 'ORD' AND DEST IN ('LAX', 'SFO');
-- What were the arrival delays of the two latest flights out of Seattle?
SELECT ARR_DELAY FROM t WHERE ORIGIN = 'SEA' ORDER BY FL_DATE DESC LIMIT 2;
-- List the three airlines that covered the least total distance.
SELECT CARRIER FROM t GROUP BY CARRIER ORDER BY sum(DISTANCE) LIMIT 3;
-- Provide the five greatest unique distances in the dataset.
SELECT DISTINCT DISTANCE FROM t ORDER BY DISTANCE DESC LIMIT 5;
-- Did any Spirit flight get diverted?
SELECT count(*) > 0 FROM t WHERE CARRIER = 'Spirit' AND DIVERTED = 1;
-- What is the most frequent destination for flights leaving Atlanta?
SELECT DEST FROM t WHERE ORIGIN = 'ATL' GROUP BY DEST ORDER BY count(*) DESC LIMIT 1;
-- What are the destinations of the 5 flights that arrived with the longest delays?
SELECT DEST FROM t ORDER BY ARR_DELAY DESC LIMIT 5;
-- Which three months, as numbers, had the fewest flights?
SELECT month(FL_DATE) FROM t GROUP BY month(FL_DATE) ORDER BY count(*) LIMIT 3;
-- What is the total distance flown by Delta in March?
SELECT sum(DISTANCE) FROM t WHERE CARRIER = 'Delta' AND month(FL_DATE) = 3;
-- Is the average arrival delay greater than the average departure delay?
SELECT avg(ARR_DELAY) > avg(DEP_DELAY) FROM t;
-- Which two departure airports suffer the most weather delays?
SELECT ORIGIN FROM t WHERE DELAY_CAUSE = 'Weather' GROUP BY ORIGIN ORDER BY count(*) DESC LIMIT 2;
-- Is weather the most commonly reported reason for delays?
SELECT mode(DELAY_CAUSE) = 'Weather' FROM t;
-- Does the longest flight by distance depart from JFK?
SELECT ORIGIN = 'JFK' FROM t ORDER BY DISTANCE DESC LIMIT 1;
-- What are the flight numbers of the three most delayed departures?
SELECT FL_NUM FROM t ORDER BY DEP_DELAY DESC LIMIT 3;
-- What is the 90th percentile of the arrival delay?
SELECT quantile_cont(ARR_DELAY, 0.9) FROM t;
-- There are at least ten flights bound for Miami in the dataset. True or false?
SELECT count(*) >= 10 FROM t WHERE DEST = 'MIA';
-- How many flights left ahead of schedule, i.e. with a negative departure delay?
SELECT count(*) FROM t WHERE DEP_DELAY < 0;
-- Delta never had a diverted flight.
SELECT count(*) = 0 FROM t WHERE CARRIER = 'Delta' AND DIVERTED = 1;
-- All flights from JFK are over 200 miles.
SELECT bool_and(DISTANCE > 200) FROM t WHERE ORIGIN = 'JFK';
-- Is any flight number repeated?
SELECT count(DISTINCT FL_NUM) < count(*) FROM t;
-- Which three carriers have the lowest diversion rate?
SELECT CARRIER FROM t GROUP BY CARRIER ORDER BY avg(DIVERTED) LIMIT 3;
-- Top 2 destinations by average arrival delay
SELECT DEST FROM t GROUP BY DEST ORDER BY avg(ARR_DELAY) DESC LIMIT 2;
-- Count flights by distance: below 500, 500 to 1500, above 1500.
SELECT CASE WHEN DISTANCE < 500 THEN 'below 500' WHEN DISTANCE <= 1500 THEN '500 to 1500' ELSE 'above 1500' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Was the longest-distance flight operated by United?
SELECT CARRIER = 'United' FROM t ORDER BY DISTANCE DESC LIMIT 1;
-- What was the worst departure delay?
SELECT max(DEP_DELAY) FROM t;
-- How many flights had an arrival delay over an hour?
SELECT count(*) FROM t WHERE ARR_DELAY > 60;
-- Where does Spirit fly to most often?
SELECT DEST FROM t WHERE CARRIER = 'Spirit' GROUP BY DEST ORDER BY count(*) DESC LIMIT 1;
-- How many flights were in July?
SELECT count(*) FROM t WHERE month(FL_DATE) = 7;
-- Correlation of departure and arrival delays?
SELECT corr(DEP_DELAY, ARR_DELAY) FROM t;
