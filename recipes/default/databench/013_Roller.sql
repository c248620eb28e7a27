-- train-0245
SELECT Status = 'Operating' FROM t ORDER BY year_introduced LIMIT 1;
-- train-0246
SELECT count(*) > 0 FROM t WHERE speed_mph > 100;
-- train-0247
SELECT bool_and(Status = 'Removed') FROM t WHERE Designer = 'Werner Stengel';
-- train-0248
SELECT bool_and(Gforce_clean IS NOT NULL) FROM t;
-- train-0249
SELECT max(speed_mph) FROM t;
-- train-0250
SELECT count(*) FROM t WHERE year_introduced = 2000;
-- train-0251
SELECT avg(Gforce_clean) FROM t;
-- train-0252
SELECT count(*) FROM t WHERE Designer = 'Edwin Madeupname';
-- train-0253
SELECT Manufacturer FROM t ORDER BY speed_mph DESC LIMIT 1;
-- train-0254
SELECT Status FROM t ORDER BY Gforce_clean DESC LIMIT 1;
-- train-0255
SELECT Type FROM t ORDER BY year_introduced LIMIT 1;
-- train-0256
SELECT Location FROM t ORDER BY Inversions_clean DESC LIMIT 1;
-- train-0257
SELECT coaster_name FROM t ORDER BY speed_mph DESC LIMIT 3;
-- train-0258
SELECT coaster_name FROM t ORDER BY Inversions_clean DESC LIMIT 2;
-- train-0259
SELECT Location FROM t ORDER BY Gforce_clean DESC LIMIT 5;
-- train-0260
SELECT coaster_name FROM t ORDER BY year_introduced LIMIT 4;
-- train-0261
SELECT speed_mph FROM t ORDER BY speed_mph DESC LIMIT 3;
-- train-0262
SELECT Gforce_clean FROM t ORDER BY Gforce_clean DESC LIMIT 2;
-- train-0263
SELECT height_ft FROM t ORDER BY height_ft DESC LIMIT 4;
-- train-0264
SELECT year_introduced FROM t ORDER BY year_introduced LIMIT 6;
-- Is the fastest ride made of steel?
SELECT Type_Main = 'Steel' FROM t ORDER BY speed_mph DESC LIMIT 1;
-- Is Vekoma the most common builder?
SELECT mode(Manufacturer) = 'Vekoma' FROM t;
-- Which 3 makers have the highest average speed?
SELECT Manufacturer FROM t GROUP BY Manufacturer ORDER BY avg(speed_mph) DESC LIMIT 3;
-- Name the 3 fastest wooden coasters that are still operating.
SELECT coaster_name FROM t WHERE Type_Main = 'Wood' AND Status = 'Operating' ORDER BY speed_mph DESC LIMIT 3;
-- How many coasters were introduced in each of the 4 busiest years? List the counts.
SELECT count(*) FROM t GROUP BY year_introduced ORDER BY count(*) DESC LIMIT 4;
-- List the lengths, in characters, of the 3 longest coaster names.
SELECT length(coaster_name) FROM t ORDER BY length(coaster_name) DESC LIMIT 3;
-- Is the designer unknown for more than half of the coasters?
SELECT count_if(Designer IS NULL) > count(*) / 2 FROM t;
-- How many Cedar Point rides have no cost listed?
SELECT count(*) FROM t WHERE Location = 'Cedar Point' AND Cost IS NULL;
-- How many coasters are at a Six Flags park?
SELECT count(*) FROM t WHERE Location ILIKE '%Six Flags%';
-- In which year was the first coaster faster than 100 mph introduced?
SELECT min(year_introduced) FROM t WHERE speed_mph > 100;
-- Which 2 parks have the most inversions in total?
SELECT Location FROM t GROUP BY Location ORDER BY sum(Inversions_clean) DESC LIMIT 2;
-- Which coaster has had the most accidents?
NONE: accidents;
