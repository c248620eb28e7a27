-- train-0145
SELECT count(*) = 0 FROM t WHERE inj > 500;
-- train-0146
SELECT bool_and(yr > 2000) FROM t;
-- train-0147
SELECT count(*) = 0 FROM t WHERE len > 100;
-- train-0148
SELECT count(*) = 0 FROM t WHERE fat > 100;
-- train-0149
SELECT count(DISTINCT st) FROM t;
-- train-0150
SELECT max(mag) FROM t;
-- train-0151
SELECT max(len) FROM t;
-- train-0152
SELECT max(inj) FROM t;
-- train-0153
SELECT st FROM t GROUP BY st ORDER BY count(*) DESC LIMIT 1;
-- train-0154
SELECT mo FROM t GROUP BY mo ORDER BY count(*) DESC LIMIT 1;
-- train-0155
SELECT date FROM t ORDER BY inj DESC LIMIT 1;
-- train-0156
SELECT date FROM t ORDER BY len DESC LIMIT 1;
-- train-0157
SELECT st FROM t GROUP BY st ORDER BY avg(mag) DESC LIMIT 5;
-- train-0158
SELECT st FROM t GROUP BY st ORDER BY sum(inj) DESC, st LIMIT 2;
-- train-0159
SELECT st FROM t GROUP BY st ORDER BY sum(fat) DESC, st LIMIT 4;
-- train-0160
SELECT st FROM t GROUP BY st ORDER BY avg(len) LIMIT 2;
-- train-0161
SELECT inj FROM t ORDER BY inj DESC LIMIT 3;
-- train-0162
SELECT mag FROM t ORDER BY mag DESC LIMIT 5;
-- train-0163
SELECT len FROM t ORDER BY len DESC LIMIT 4;
-- train-0164
SELECT fat FROM t ORDER BY fat DESC LIMIT 6;
-- Did the deadliest tornado hit Missouri?
SELECT st = 'MO' FROM t ORDER BY fat DESC LIMIT 1;
-- Is May the most common month for tornadoes in Kansas?
SELECT mode(mo) = 5 FROM t WHERE st = 'KS';
-- Which 3 years had the most deaths in total?
SELECT yr FROM t GROUP BY yr ORDER BY sum(fat) DESC LIMIT 3;
-- What are the widths of the 4 widest tornadoes in Oklahoma?
SELECT wid FROM t WHERE st = 'OK' ORDER BY wid DESC LIMIT 4;
-- List the tornado counts of the 3 most active years.
SELECT count(*) FROM t GROUP BY yr ORDER BY count(*) DESC LIMIT 3;
-- Are there any records with a missing ending latitude?
SELECT count(*) > 0 FROM t WHERE elat IS NULL;
-- In which state did the northernmost tornado start?
SELECT st FROM t ORDER BY slat DESC LIMIT 1;
-- How many tornadoes killed more people than they injured?
SELECT count(*) FROM t WHERE fat > inj;
-- How many states have had a magnitude 5 tornado?
SELECT count(DISTINCT st) FROM t WHERE mag = 5;
-- What are the 2 highest yearly totals of injuries?
SELECT sum(inj) FROM t GROUP BY yr ORDER BY sum(inj) DESC LIMIT 2;
-- Is Texas the state with the most total fatalities?
SELECT st = 'TX' FROM t GROUP BY st ORDER BY sum(fat) DESC LIMIT 1;
-- Which tornado caused the most property damage in dollars?
NONE: property damage;
