-- train-0206
SELECT bool_and(Resolution <> 'Open or Active') FROM t WHERE "Incident Day of Week" = 'Monday';
-- train-0207
SELECT count(*) > 0 FROM t WHERE "Police District" = 'Central' AND "Supervisor District" = 5;
-- train-0208
SELECT count(*) > 0 FROM (SELECT Latitude, Longitude FROM t GROUP BY Latitude, Longitude HAVING count(*) > 1);
-- train-0209
SELECT count(DISTINCT "Incident Category") FROM t;
-- train-0210
SELECT count(*) FROM t WHERE "Filed Online";
-- train-0211
SELECT count(DISTINCT "Police District") FROM t;
-- train-0212
SELECT count(*) / count(DISTINCT "Incident Year") FROM t;
-- train-0213
SELECT "Incident Category" FROM t GROUP BY "Incident Category" ORDER BY count(*) DESC LIMIT 1;
-- train-0214
SELECT "Incident Day of Week" FROM t GROUP BY "Incident Day of Week" ORDER BY count(*) DESC LIMIT 1;
-- train-0215
SELECT Resolution FROM t WHERE "Filed Online" GROUP BY Resolution ORDER BY count(*) DESC LIMIT 1;
-- train-0216
SELECT "Police District" FROM t GROUP BY "Police District" ORDER BY count(*) DESC LIMIT 1;
-- train-0217
SELECT "Incident Description" FROM t GROUP BY "Incident Description" ORDER BY count(*) DESC LIMIT 3;
-- train-0218
SELECT "Police District" FROM t GROUP BY "Police District" ORDER BY count(*) DESC LIMIT 4;
-- train-0219
SELECT "Incident Category" FROM t WHERE "Incident Day of Week" = 'Friday' GROUP BY "Incident Category" ORDER BY count(*) DESC LIMIT 3;
-- train-0220
SELECT Resolution FROM t GROUP BY Resolution ORDER BY count(*) DESC LIMIT 6;
-- train-0221
SELECT "Incident Year" FROM t GROUP BY "Incident Year" ORDER BY count(*) DESC LIMIT 4;
-- train-0222
SELECT "Incident Year" FROM t GROUP BY "Incident Year" ORDER BY count(*) FILTER ("Filed Online"), "Incident Year" DESC LIMIT 3;
-- train-0223
SELECT "Incident Year" FROM t GROUP BY "Incident Year" ORDER BY count(*) DESC LIMIT 2;
-- train-0224
SELECT "Incident Year" FROM t GROUP BY "Incident Year" ORDER BY count(DISTINCT "Incident Category") DESC LIMIT 6;
-- Is the incident with the highest number still open?
SELECT Resolution = 'Open or Active' FROM t ORDER BY "Incident Number" DESC LIMIT 1;
-- Is assault the most common type of crime?
SELECT mode("Incident Category") = 'Assault' FROM t;
-- Which 2 police districts see the most different crime categories?
SELECT "Police District" FROM t GROUP BY "Police District" ORDER BY count(DISTINCT "Incident Category") DESC LIMIT 2;
-- List the 3 lowest case numbers among larceny thefts.
SELECT "Incident Number" FROM t WHERE "Incident Category" = 'Larceny Theft' ORDER BY "Incident Number" LIMIT 3;
-- What are the incident counts of the 3 busiest weekdays?
SELECT count(*) FROM t GROUP BY "Incident Day of Week" ORDER BY count(*) DESC LIMIT 3;
-- What is the category of the incident with the shortest description?
SELECT "Incident Category" FROM t ORDER BY length("Incident Description") LIMIT 1;
-- How many incidents have no coordinates?
SELECT count(*) FROM t WHERE Latitude IS NULL OR Longitude IS NULL;
-- How many descriptions contain the word 'vehicle'?
SELECT count(*) FROM t WHERE "Incident Description" ILIKE '%vehicle%';
-- Were there more incidents in 2019 than in 2021?
SELECT count_if("Incident Year" = 2019) > count_if("Incident Year" = 2021) FROM t;
-- Which is the second most common police district?
SELECT "Police District" FROM t GROUP BY "Police District" ORDER BY count(*) DESC LIMIT 1 OFFSET 1;
-- Which crime categories occur exactly once?
SELECT "Incident Category" FROM t GROUP BY "Incident Category" HAVING count(*) = 1;
-- What is the average age of the suspects?
NONE: suspect age;
