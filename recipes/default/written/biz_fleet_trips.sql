CREATE TABLE fleet_trips AS SELECT
  i + 1 AS "Trip ID",
  ['Joe Burns', 'Lena Fischer', 'Ali Demir', 'Rosa Vega', 'Pete Wong'][1 + (hash(i, 389) % 999983 % 5)::INT] AS "Driver Name",
  ['Van', 'Truck', 'Car'][1 + (hash(i, 390) % 999983 % 3)::INT] AS "Vehicle Type",
  ['Leeds', 'Bristol', 'Glasgow'][1 + (hash(i, 391) % 999983 % 3)::INT] AS "Depot",
  TIMESTAMP '2022-01-01' + to_days((hash(i, 380) % 999983 % 1461)::INT) + to_minutes((hash(i, 381) % 999983 % 1440)::INT) AS "Departure",
  "Departure" + to_minutes((90 + (hash(i, 382) % 999983 % 391)::INT)) AS "Arrival",
  (40 + (hash(i, 383) % 999983 % 381)::INT) AS "Distance (km)",
  (50 + (hash(i, 384) % 999983 % 851)::INT) / 10 AS "Fuel (L)",
  (140 + (hash(i, 385) % 999983 % 56)::INT) / 100 AS "Fuel Price (£/L)",
  CASE WHEN (hash(i, 386) % 999983 % 10)::INT > 0 THEN (2 + (hash(i, 387) % 999983 % 39)::INT) END AS "Tolls (£)",
  ['On time', 'On time', 'Delayed'][1 + (hash(i, 392) % 999983 % 3)::INT] AS "Status",
  ((hash(i, 388) % 999983 % 4)::INT = 0) AS "Incident"
FROM range(200) r(i);

-- km per driver
SELECT "Driver Name", sum("Distance (km)") FROM t GROUP BY "Driver Name" ORDER BY "Driver Name";
-- total fuel cost in 2025
SELECT sum("Fuel (L)" * "Fuel Price (£/L)") FROM t WHERE year(Departure) = 2025;
-- litres per 100km by vehicle type
SELECT "Vehicle Type", 100 * sum("Fuel (L)") / sum("Distance (km)") AS l_per_100km FROM t GROUP BY "Vehicle Type" ORDER BY "Vehicle Type";
-- average trip duration in minutes
SELECT avg(date_diff('minute', Departure, Arrival)) FROM t;
-- who drove the longest distance in one trip
SELECT "Driver Name" FROM t ORDER BY "Distance (km)" DESC LIMIT 1;
-- who drove the most overall
SELECT "Driver Name" FROM t GROUP BY "Driver Name" ORDER BY sum("Distance (km)") DESC LIMIT 1;
-- depot with the worst delay rate
SELECT Depot FROM t GROUP BY Depot ORDER BY count_if(Status = 'Delayed') / count(*) DESC LIMIT 1;
-- has rosa had any incidents
SELECT count(*) > 0 FROM t WHERE "Driver Name" = 'Rosa Vega' AND Incident;
-- show delayed truck trips from leeds
SELECT * FROM t WHERE Status = 'Delayed' AND "Vehicle Type" = 'Truck' AND Depot = 'Leeds';
-- tolls by quarter
SELECT date_trunc('quarter', Departure), sum("Tolls (£)") FROM t GROUP BY 1 ORDER BY 1;
-- how many trips left before 7am
SELECT count(*) FROM t WHERE hour(Departure) < 7;
-- when was fuel cheapest
SELECT Departure FROM t ORDER BY "Fuel Price (£/L)" LIMIT 1;
-- vans as a share of total distnace
SELECT 100 * sum("Distance (km)") FILTER ("Vehicle Type" = 'Van') / sum("Distance (km)") FROM t;
-- drivers with fewer than 10 incidents
SELECT "Driver Name" FROM t GROUP BY "Driver Name" HAVING count_if(Incident) < 10;
-- How did fuel use change between 2022 and 2023?
SELECT sum("Fuel (L)") FILTER (year(Departure) = 2023) - sum("Fuel (L)") FILTER (year(Departure) = 2022) FROM t;
-- trips by weekday
SELECT dayname(Departure), count(*) FROM t GROUP BY 1 ORDER BY 1;
-- total distance of the 10 longest trips
SELECT sum("Distance (km)") FROM (SELECT "Distance (km)" FROM t ORDER BY "Distance (km)" DESC LIMIT 10);
-- number of trips in october 2023
SELECT count(*) FROM t WHERE year(Departure) = 2023 AND month(Departure) = 10;
-- ali's most recent trip
SELECT * FROM t WHERE "Driver Name" = 'Ali Demir' ORDER BY Departure DESC LIMIT 1;
-- distancia media de los camiones
SELECT avg("Distance (km)") FROM t WHERE "Vehicle Type" = 'Truck';
-- Quel chauffeur a le plus de retards ?
SELECT "Driver Name" FROM t WHERE Status = 'Delayed' GROUP BY "Driver Name" ORDER BY count(*) DESC LIMIT 1;
-- Quanti viaggi superano i 300 km?
SELECT count(*) FROM t WHERE "Distance (km)" > 300;
-- maintenance cost per van
NONE: maintenance cost;
-- which trip carried the heaviest load
NONE: load weight;
-- change the depot of trip 14 to Bristol
NONE: changes data;
-- Whose distance driven rose the most in 2024?
SELECT "Driver Name" FROM t GROUP BY "Driver Name" ORDER BY sum("Distance (km)") FILTER (year(Departure) = 2024) - sum("Distance (km)") FILTER (year(Departure) = 2023) DESC LIMIT 1;
-- percentage change in fuel used, 2022 to 2023
SELECT 100 * (sum("Fuel (L)") FILTER (year(Departure) = 2023) - sum("Fuel (L)") FILTER (year(Departure) = 2022)) / sum("Fuel (L)") FILTER (year(Departure) = 2022) FROM t;
-- What is the incident rate at each depot?
SELECT Depot, avg(Incident::INT) FROM t GROUP BY Depot ORDER BY Depot;
-- Total fuel spend for trucks?
SELECT sum("Fuel (L)" * "Fuel Price (£/L)") FROM t WHERE "Vehicle Type" = 'Truck';
-- How many kilometres did Rosa Vega drive?
SELECT sum("Distance (km)") FROM t WHERE "Driver Name" = 'Rosa Vega';
-- How many trips left in the third quarter of 2025?
SELECT count(*) FROM t WHERE year(Departure) = 2025 AND quarter(Departure) = 3;
-- Which depot paid more in tolls, Leeds or Bristol?
SELECT Depot FROM t WHERE Depot IN ('Leeds', 'Bristol') GROUP BY Depot ORDER BY sum("Tolls (£)") DESC LIMIT 1;
-- delayed trips per driver
SELECT "Driver Name", count(*) FROM t WHERE Status = 'Delayed' GROUP BY "Driver Name" ORDER BY "Driver Name";
-- What is the most frequent destination?
NONE: destination;
