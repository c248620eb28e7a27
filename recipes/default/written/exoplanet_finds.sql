CREATE TABLE exoplanet_finds AS SELECT
  ['Kepler-', 'TOI-', 'WASP-', 'HD '][1 + i % 4] || (20 + i * 3) || ' b' AS pl_name,
  ['Transit', 'Transit', 'Radial Velocity', 'Imaging', 'Microlensing'][1 + (hash(i * 7919 + 362, 362) % 5)::INT] AS disc_method,
  1999 + (hash(i * 7919 + 363, 363) % 26)::INT AS disc_year,
  ['Kepler', 'TESS', 'La Silla', 'Keck', 'SuperWASP', 'Paranal'][1 + (hash(i * 7919 + 364, 364) % 6)::INT] AS disc_facility,
  round(0.5 + (hash(i * 7919 + 365, 365) % 89951)::INT / 100, 2) AS orb_period_d,
  round(0.5 + (hash(i * 7919 + 366, 366) % 2151)::INT / 100, 2) AS pl_radius_earth,
  CASE WHEN (hash(i * 7919 + 45367, 367) % 7)::INT > 0 THEN round(0.3 + (hash(i * 7919 + 367, 367) % 24998)::INT / 10, 1) END AS pl_mass_earth,
  CASE WHEN (hash(i * 7919 + 45368, 368) % 7)::INT > 0 THEN 150 + (hash(i * 7919 + 368, 368) % 2251)::INT END AS pl_temp_k,
  2800 + (hash(i * 7919 + 369, 369) % 4801)::INT AS star_temp_k,
  ['G', 'K', 'M', 'F', 'A'][1 + (hash(i * 7919 + 370, 370) % 5)::INT] AS star_class,
  round(1.3 + (hash(i * 7919 + 371, 371) % 11988)::INT / 10, 1) AS dist_pc,
  ['False', 'False', 'False', 'True'][1 + (hash(i * 7919 + 372, 372) % 4)::INT] AS habitable_zone
FROM range(120) r(i);

-- Give the bottom five masses of planets lying outside the habitable zone.
SELECT pl_mass_earth FROM t WHERE habitable_zone = 'False' ORDER BY pl_mass_earth LIMIT 5;
-- In what year was the most massive planet found?
SELECT disc_year FROM t ORDER BY pl_mass_earth DESC LIMIT 1;
-- Was the closest planet discovered using the transit method?
SELECT disc_method = 'Transit' FROM t ORDER BY dist_pc LIMIT 1;
-- What is the mean temperature of the M-class stars?
SELECT avg(star_temp_k) FROM t WHERE star_class = 'M';
-- Which 3 facilities have made the fewest discoveries?
SELECT disc_facility FROM t GROUP BY disc_facility ORDER BY count(*) LIMIT 3;
-- Which two years had the highest number of discoveries?
SELECT disc_year FROM t GROUP BY disc_year ORDER BY count(*) DESC LIMIT 2;
-- What are the three shortest orbital periods?
SELECT orb_period_d FROM t ORDER BY orb_period_d LIMIT 3;
-- Are all of the host stars hotter than 3000 kelvin?
SELECT bool_and(star_temp_k > 3000) FROM t;
-- What is the spectral class of the star that hosts the largest planet by radius?
SELECT star_class FROM t ORDER BY pl_radius_earth DESC LIMIT 1;
-- By which methods were the four smallest planets by radius detected?
SELECT disc_method FROM t ORDER BY pl_radius_earth LIMIT 4;
-- Is there a planet in the habitable zone with a radius under two Earth radii?
SELECT count(*) > 0 FROM t WHERE habitable_zone = 'True' AND pl_radius_earth < 2;
-- For how many planets is the mass known?
SELECT count(pl_mass_earth) FROM t;
-- Which planet has the most moons?
NONE: moons;
-- Were most of the planets discovered after 2010?
SELECT count_if(disc_year > 2010) > count(*) / 2 FROM t;
-- What are the temperatures of the three nearest planets found at La Silla?
SELECT pl_temp_k FROM t WHERE disc_facility = 'La Silla' ORDER BY dist_pc LIMIT 3;
-- Which discovery method was used the least before 2015?
SELECT disc_method FROM t WHERE disc_year < 2015 GROUP BY disc_method ORDER BY count(*) LIMIT 1;
-- What are the two most common star classes among transiting planets?
SELECT star_class FROM t WHERE disc_method = 'Transit' GROUP BY star_class ORDER BY count(*) DESC LIMIT 2;
-- What is the average orbital eccentricity in the dataset?
NONE: eccentricity;
-- Name all the planets found by direct imaging since 2018.
SELECT pl_name FROM t WHERE disc_method = 'Imaging' AND disc_year >= 2018;
-- List the five most distant planets.
SELECT pl_name FROM t ORDER BY dist_pc DESC LIMIT 5;
-- Which observatory has discovered the most habitable-zone planets?
SELECT disc_facility FROM t WHERE habitable_zone = 'True' GROUP BY disc_facility ORDER BY count(*) DESC LIMIT 1;
-- Identify the detection technique with the lowest average planet mass.
SELECT disc_method FROM t GROUP BY disc_method ORDER BY avg(pl_mass_earth) LIMIT 1;
-- How many planets complete an orbit in less than a hundred days?
SELECT count(*) FROM t WHERE orb_period_d < 100;
-- How far away, in parsecs, is the planet TOI-23 b?
SELECT dist_pc FROM t WHERE pl_name = 'TOI-23 b';
-- List the radii of the 4 planets orbiting the hottest stars.
SELECT pl_radius_earth FROM t ORDER BY star_temp_k DESC LIMIT 4;
-- TESS has found more planets than Keck. Is this supported by the data?
SELECT count_if(disc_facility = 'TESS') > count_if(disc_facility = 'Keck') FROM t;
-- What is the name of the coldest planet in the dataset?
SELECT pl_name FROM t ORDER BY pl_temp_k LIMIT 1;
-- No planets were found by imaging before 2004.
SELECT count(*) = 0 FROM t WHERE disc_method = 'Imaging' AND disc_year < 2004;
-- Every TESS planet was found by transit.
SELECT bool_and(disc_method = 'Transit') FROM t WHERE disc_facility = 'TESS';
-- Are the planet names all distinct?
SELECT count(DISTINCT pl_name) = count(*) FROM t;
-- Which 3 facilities find the heaviest planets on average?
SELECT disc_facility FROM t GROUP BY disc_facility ORDER BY avg(pl_mass_earth) DESC LIMIT 3;
-- The two star classes with the shortest mean orbital period?
SELECT star_class FROM t GROUP BY star_class ORDER BY avg(orb_period_d) LIMIT 2;
-- How many discoveries before 2010 and from 2010 on?
SELECT CASE WHEN disc_year < 2010 THEN 'before 2010' ELSE 'from 2010' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the farthest planet in the habitable zone?
SELECT habitable_zone = 'True' FROM t ORDER BY dist_pc DESC LIMIT 1;
-- What is the average star temperature?
SELECT avg(star_temp_k) FROM t;
-- How many planets have a radius above 10 Earths?
SELECT count(*) FROM t WHERE pl_radius_earth > 10;
-- Most used discovery method since 2015?
SELECT disc_method FROM t WHERE disc_year >= 2015 GROUP BY disc_method ORDER BY count(*) DESC LIMIT 1;
-- How many planets lack a mass value?
SELECT count(*) FROM t WHERE pl_mass_earth IS NULL;
-- Give the standard deviation of planet temperature.
SELECT stddev(pl_temp_k) FROM t;
