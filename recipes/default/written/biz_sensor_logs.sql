CREATE TABLE sensor_logs AS SELECT
  i + 1 AS reading_id,
  ['boiler-1', 'boiler-2', 'chiller-1', 'pump-a', 'pump-b', 'press-3'][1 + (hash(i, 248) % 999983 % 6)::INT] AS sensor_name,
  ['Plant A', 'Plant B', 'Plant C'][1 + (hash(i, 249) % 999983 % 3)::INT] AS site,
  TIMESTAMP '2022-01-01' + to_days((hash(i, 240) % 999983 % 1461)::INT) + to_minutes((hash(i, 241) % 999983 % 1440)::INT) AS ts,
  (50 + (hash(i, 242) % 999983 % 901)::INT) / 10 AS temp_c,
  CASE WHEN (hash(i, 243) % 999983 % 10)::INT > 0 THEN (20 + (hash(i, 244) % 999983 % 76)::INT) END AS humidity_pct,
  (90 + (hash(i, 245) % 999983 % 311)::INT) AS pressure_kpa,
  (3 + (hash(i, 246) % 999983 % 98)::INT) AS batt_lvl,
  ['OK', 'OK', 'OK', 'WARN', 'FAULT'][1 + (hash(i, 250) % 999983 % 5)::INT] AS state,
  ((hash(i, 247) % 999983 % 4)::INT = 0) AS alarm
FROM range(200) r(i);

-- avg temp per sensor
SELECT sensor_name, avg(temp_c) FROM t GROUP BY sensor_name ORDER BY sensor_name;
-- latest temperature of boiler 1
SELECT temp_c FROM t WHERE sensor_name = 'boiler-1' ORDER BY ts DESC LIMIT 1;
-- when was pressure highest
SELECT ts FROM t ORDER BY pressure_kpa DESC LIMIT 1;
-- alarms by site
SELECT site, count(*) FROM t WHERE alarm GROUP BY site ORDER BY site;
-- did plant b ever go above 90 degrees
SELECT count(*) > 0 FROM t WHERE site = 'Plant B' AND temp_c > 90;
-- which sensors have reported battery under 10
SELECT DISTINCT sensor_name FROM t WHERE batt_lvl < 10;
-- missing humidity readings count
SELECT count(*) FROM t WHERE humidity_pct IS NULL;
-- sensor with the most faults
SELECT sensor_name FROM t WHERE state = 'FAULT' GROUP BY sensor_name ORDER BY count(*) DESC LIMIT 1;
-- daily max temp in july 2024
SELECT ts::DATE, max(temp_c) FROM t WHERE year(ts) = 2024 AND month(ts) = 7 GROUP BY 1 ORDER BY 1;
-- difference between the highest and lowest temperature
SELECT max(temp_c) - min(temp_c) FROM t;
-- std dev of presure for pump-a
SELECT stddev(pressure_kpa) FROM t WHERE sensor_name = 'pump-a';
-- is temperature correlated with pressure
SELECT corr(temp_c, pressure_kpa) FROM t;
-- percent of readings not ok
SELECT 100 * count_if(state <> 'OK') / count(*) FROM t;
-- show the last 5 warnings
SELECT * FROM t WHERE state = 'WARN' ORDER BY ts DESC LIMIT 5;
-- average temp in fahrenheit
SELECT avg(temp_c) * 9 / 5 + 32 FROM t;
-- how many alarms between 10pm and 6am
SELECT count(*) FROM t WHERE alarm AND (hour(ts) >= 22 OR hour(ts) < 6);
-- How much warmer is Plant A than Plant C on average?
SELECT avg(temp_c) FILTER (site = 'Plant A') - avg(temp_c) FILTER (site = 'Plant C') FROM t;
-- 95th percentile pressure
SELECT quantile_cont(pressure_kpa, 0.95) FROM t;
-- sensors running hotter than the overall average
SELECT sensor_name FROM t GROUP BY sensor_name HAVING avg(temp_c) > (SELECT avg(temp_c) FROM t);
-- 2023年的最高温度是多少？
SELECT max(temp_c) FROM t WHERE year(ts) = 2023;
-- umidità media per stabilimento
SELECT site, avg(humidity_pct) FROM t GROUP BY site ORDER BY site;
-- Quantos sensores diferentes existem?
SELECT count(DISTINCT sensor_name) FROM t;
-- max vibration on press-3
NONE: vibration;
-- what firmware is pump-b on
NONE: firmware;
-- who invented the thermometer
NONE: general knowledge;
-- At which site did the number of readings drop most in 2025?
SELECT site FROM t GROUP BY site ORDER BY count_if(year(ts) = 2025) - count_if(year(ts) = 2024) LIMIT 1;
-- By what percent did alarms change from 2023 to 2024?
SELECT 100 * (sum(alarm::INT) FILTER (year(ts) = 2024) - sum(alarm::INT) FILTER (year(ts) = 2023)) / sum(alarm::INT) FILTER (year(ts) = 2023) FROM t;
-- fault rate per sensor
SELECT sensor_name, count_if(state = 'FAULT') / count(*) FROM t GROUP BY sensor_name ORDER BY sensor_name;
-- Average charge left on pump-a?
SELECT avg(batt_lvl) FROM t WHERE sensor_name = 'pump-a';
-- How many readings came from Plant B?
SELECT count(*) FROM t WHERE site = 'Plant B';
-- Peak pressure in Q1 2024
SELECT max(pressure_kpa) FROM t WHERE year(ts) = 2024 AND quarter(ts) = 1;
-- Which runs hotter on average, boiler-1 or boiler-2?
SELECT sensor_name FROM t WHERE sensor_name IN ('boiler-1', 'boiler-2') GROUP BY sensor_name ORDER BY avg(temp_c) DESC LIMIT 1;
-- mean humidity by sensor at Plant C
SELECT sensor_name, avg(humidity_pct) FROM t WHERE site = 'Plant C' GROUP BY sensor_name ORDER BY sensor_name;
-- What was the highest vibration level?
NONE: vibration;
