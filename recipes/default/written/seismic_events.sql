CREATE TABLE seismic_events AS SELECT
  'eq' || (4100 + i) AS evid,
  TIMESTAMP '2015-01-01' + to_minutes((hash(i * 7919 + 202, 202) % 4176000)::INT) AS time,
  round(-55 + (hash(i * 7919 + 203, 203) % 117001)::INT / 1000, 3) AS lat,
  round(-179 + (hash(i * 7919 + 204, 204) % 358001)::INT / 1000, 3) AS lon,
  round(2 + (hash(i * 7919 + 205, 205) % 6181)::INT / 10, 1) AS depth_km,
  round(4 + (hash(i * 7919 + 206, 206) % 43)::INT / 10, 1) AS mag,
  ['mww', 'mb', 'ml', 'mwr'][1 + (hash(i * 7919 + 207, 207) % 4)::INT] AS magType,
  ['Japan', 'Chile', 'Indonesia', 'Alaska', 'Tonga', 'Turkey', 'Peru'][1 + (hash(i * 7919 + 208, 208) % 7)::INT] AS region,
  (hash(i * 7919 + 209, 209) % 2)::INT AS tsunami,
  CASE WHEN (hash(i * 7919 + 45210, 210) % 7)::INT > 0 THEN ['green', 'green', 'yellow', 'orange', 'red'][1 + (hash(i * 7919 + 210, 210) % 5)::INT] END AS alert,
  12 + (hash(i * 7919 + 211, 211) % 469)::INT AS n_stations
FROM range(120) r(i);

-- Give the identifiers of the five events picked up by the fewest stations.
SELECT evid FROM t ORDER BY n_stations LIMIT 5;
-- How many earthquakes happened in the southern hemisphere (negative latitude)?
SELECT count(*) FROM t WHERE lat < 0;
-- What is the event ID of the latest earthquake in Japan?
SELECT evid FROM t WHERE region = 'Japan' ORDER BY time DESC LIMIT 1;
-- Did more events occur in 2016 than in 2020?
SELECT count_if(year(time) = 2016) > count_if(year(time) = 2020) FROM t;
-- Is the median depth more than 300 kilometres?
SELECT median(depth_km) > 300 FROM t;
-- What is the largest magnitude observed at a depth of less than 70 km?
SELECT max(mag) FROM t WHERE depth_km < 70;
-- What are the top five distinct magnitudes in Indonesia?
SELECT DISTINCT mag FROM t WHERE region = 'Indonesia' ORDER BY mag DESC LIMIT 5;
-- What are the three smallest magnitudes that still caused a tsunami?
SELECT mag FROM t WHERE tsunami = 1 ORDER BY mag LIMIT 3;
-- List the depths of the six strongest earthquakes.
SELECT depth_km FROM t ORDER BY mag DESC LIMIT 6;
-- How many stations detected the deepest event?
SELECT n_stations FROM t ORDER BY depth_km DESC LIMIT 1;
-- Every red alert corresponds to a magnitude of at least 5. True or false?
SELECT bool_and(mag >= 5) FROM t WHERE alert = 'red';
-- What are the longitudes of the 2 earliest events in the dataset?
SELECT lon FROM t ORDER BY time LIMIT 2;
-- Which three regions have experienced the fewest tsunamis?
SELECT region FROM t GROUP BY region ORDER BY sum(tsunami) LIMIT 3;
-- Which magnitude type is the least used?
SELECT magType FROM t GROUP BY magType ORDER BY count(*) LIMIT 1;
-- What are the magnitude types of the two northernmost events?
SELECT magType FROM t ORDER BY lat DESC LIMIT 2;
-- How many people died in the strongest earthquake?
NONE: deaths;
-- In which region did the shallowest earthquake take place?
SELECT region FROM t ORDER BY depth_km LIMIT 1;
-- Identify the region whose quakes are the weakest on average.
SELECT region FROM t GROUP BY region ORDER BY avg(mag) LIMIT 1;
-- Count the quakes in every region. What are the four highest counts?
SELECT count(*) FROM t GROUP BY region ORDER BY count(*) DESC LIMIT 4;
-- What is the variance of the magnitudes in Chile?
SELECT variance(mag) FROM t WHERE region = 'Chile';
-- What alert level was issued most often for events with a tsunami?
SELECT alert FROM t WHERE tsunami = 1 GROUP BY alert ORDER BY count(*) DESC LIMIT 1;
-- Did the strongest earthquake in the dataset trigger a tsunami?
SELECT tsunami = 1 FROM t ORDER BY mag DESC LIMIT 1;
-- Which three regions had the greatest economic damage?
NONE: economic damage;
-- List the regions struck by the 4 most powerful quakes.
SELECT region FROM t ORDER BY mag DESC LIMIT 4;
-- Which year saw the most earthquakes?
SELECT year(time) FROM t GROUP BY year(time) ORDER BY count(*) DESC LIMIT 1;
-- Was any quake above magnitude seven recorded in Turkey?
SELECT count(*) > 0 FROM t WHERE mag > 7 AND region = 'Turkey';
-- List the unique regions in which an orange or red alert was issued.
SELECT DISTINCT region FROM t WHERE alert IN ('orange', 'red');
-- Turkey never had a red alert.
SELECT count(*) = 0 FROM t WHERE region = 'Turkey' AND alert = 'red';
-- All quakes above magnitude 8 caused a tsunami.
SELECT bool_and(tsunami = 1) FROM t WHERE mag > 8;
-- Do all events use the same magnitude type?
SELECT count(DISTINCT magType) = 1 FROM t;
-- Top 4 regions by tsunami rate
SELECT region FROM t GROUP BY region ORDER BY avg(tsunami) DESC LIMIT 4;
-- Which two regions have the shallowest quakes on average?
SELECT region FROM t GROUP BY region ORDER BY avg(depth_km) LIMIT 2;
-- How many events are under 70 km, 70-300 km and over 300 km deep?
SELECT CASE WHEN depth_km < 70 THEN 'under 70' WHEN depth_km <= 300 THEN '70-300' ELSE 'over 300' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Did the strongest quake hit Chile?
SELECT region = 'Chile' FROM t ORDER BY mag DESC LIMIT 1;
-- What is the most common magnitude type?
SELECT magType FROM t GROUP BY magType ORDER BY count(*) DESC LIMIT 1;
-- What is the largest longitude?
SELECT max(lon) FROM t;
-- Which region has the most quakes of magnitude 7 or more?
SELECT region FROM t WHERE mag >= 7 GROUP BY region ORDER BY count(*) DESC LIMIT 1;
-- How many events happened in December?
SELECT count(*) FROM t WHERE month(time) = 12;
-- What is the difference between the largest and smallest magnitude?
SELECT max(mag) - min(mag) FROM t;
