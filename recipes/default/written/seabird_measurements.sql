CREATE TABLE seabird_measurements AS SELECT
  i + 1 AS "Sample Number",
  ['Atlantic Puffin', 'Razorbill', 'Common Guillemot', 'Kittiwake', 'Fulmar'][1 + (hash(i * 7919 + 82, 82) % 5)::INT] AS Species,
  ['Skomer', 'Lundy', 'Unst', 'Rathlin'][1 + (hash(i * 7919 + 83, 83) % 4)::INT] AS Island,
  round(28 + (hash(i * 7919 + 84, 84) % 301)::INT / 10, 1) AS "Bill Length (mm)",
  round(11 + (hash(i * 7919 + 85, 85) % 251)::INT / 10, 1) AS "Bill Depth (mm)",
  150 + (hash(i * 7919 + 86, 86) % 191)::INT AS "Wing Length (mm)",
  320 + (hash(i * 7919 + 87, 87) % 781)::INT AS "Body Mass (g)",
  CASE WHEN (hash(i * 7919 + 45088, 88) % 7)::INT > 0 THEN ['MALE', 'FEMALE'][1 + (hash(i * 7919 + 88, 88) % 2)::INT] END AS Sex,
  ['Yes', 'Yes', 'No'][1 + (hash(i * 7919 + 89, 89) % 3)::INT] AS Breeding,
  DATE '2017-04-01' + (hash(i * 7919 + 90, 90) % 1200)::INT AS "Date Caught",
  CASE WHEN (hash(i * 7919 + 45091, 91) % 7)::INT > 0 THEN ['Healthy adult', 'Old ring replaced', 'Ticks on the neck', 'No blood sample taken', 'Oil on feathers'][1 + (hash(i * 7919 + 91, 91) % 5)::INT] END AS Comments
FROM range(120) r(i);

-- List the wing lengths of the three heaviest kittiwakes.
SELECT "Wing Length (mm)" FROM t WHERE Species = 'Kittiwake' ORDER BY "Body Mass (g)" DESC LIMIT 3;
-- What is the average weight of the fulmars in kilograms?
SELECT avg("Body Mass (g)") / 1000 FROM t WHERE Species = 'Fulmar';
-- What are the three largest clutch sizes?
NONE: clutch size;
-- Name the distinct islands where the comments mention oil.
SELECT DISTINCT Island FROM t WHERE Comments ILIKE '%oil%';
-- What is the difference in mean beak length between males and females?
SELECT avg("Bill Length (mm)") FILTER (Sex = 'MALE') - avg("Bill Length (mm)") FILTER (Sex = 'FEMALE') FROM t;
-- Were any puffins caught on Lundy?
SELECT count(*) > 0 FROM t WHERE Species = 'Atlantic Puffin' AND Island = 'Lundy';
-- On which island was the lightest female found?
SELECT Island FROM t WHERE Sex = 'FEMALE' ORDER BY "Body Mass (g)" LIMIT 1;
-- What are the bottom five body masses in the dataset?
SELECT "Body Mass (g)" FROM t ORDER BY "Body Mass (g)" LIMIT 5;
-- Which species has the shortest wings on average?
SELECT Species FROM t GROUP BY Species ORDER BY avg("Wing Length (mm)") LIMIT 1;
-- For how many birds was the sex not recorded?
SELECT count(*) FROM t WHERE Sex IS NULL;
-- Which island has the greatest number of breeding birds?
SELECT Island FROM t WHERE Breeding = 'Yes' GROUP BY Island ORDER BY count(*) DESC LIMIT 1;
-- In which distinct years were birds caught?
SELECT DISTINCT year("Date Caught") FROM t;
-- Rank the top three species by median body mass.
SELECT Species FROM t GROUP BY Species ORDER BY median("Body Mass (g)") DESC LIMIT 3;
-- What is the smallest bill depth measured in 2018?
SELECT min("Bill Depth (mm)") FROM t WHERE year("Date Caught") = 2018;
-- Which two islands contributed the fewest samples?
SELECT Island FROM t GROUP BY Island ORDER BY count(*) LIMIT 2;
-- How old is the oldest puffin in the dataset?
NONE: age;
-- What are the sample numbers of the 4 birds with the shallowest bills?
SELECT "Sample Number" FROM t ORDER BY "Bill Depth (mm)" LIMIT 4;
-- Is the heaviest bird in the dataset a male?
SELECT Sex = 'MALE' FROM t ORDER BY "Body Mass (g)" DESC LIMIT 1;
-- Which are the 2 most frequently caught species on Unst?
SELECT Species FROM t WHERE Island = 'Unst' GROUP BY Species ORDER BY count(*) DESC LIMIT 2;
-- Do all razorbills weigh more than 400 grams?
SELECT bool_and("Body Mass (g)" > 400) FROM t WHERE Species = 'Razorbill';
-- The dataset covers exactly five species. True or false?
SELECT count(DISTINCT Species) = 5 FROM t;
-- List the species of the four birds with the longest beaks.
SELECT Species FROM t ORDER BY "Bill Length (mm)" DESC LIMIT 4;
-- How many birds have a wing length between 200 and 250 mm, inclusive?
SELECT count(*) FROM t WHERE "Wing Length (mm)" BETWEEN 200 AND 250;
-- Give the two largest bill lengths among non-breeding birds.
SELECT "Bill Length (mm)" FROM t WHERE Breeding = 'No' ORDER BY "Bill Length (mm)" DESC LIMIT 2;
-- Is there a specimen whose bill is deeper than it is long?
SELECT count(*) > 0 FROM t WHERE "Bill Depth (mm)" > "Bill Length (mm)";
-- What remark was noted for sample number 17?
SELECT Comments FROM t WHERE "Sample Number" = 17;
-- Identify the species of the very first bird that was caught.
SELECT Species FROM t ORDER BY "Date Caught" LIMIT 1;
-- There were no fulmars on Lundy.
SELECT count(*) = 0 FROM t WHERE Species = 'Fulmar' AND Island = 'Lundy';
-- All razorbills weigh over 400 g.
SELECT bool_and("Body Mass (g)" > 400) FROM t WHERE Species = 'Razorbill';
-- Is every sample number different?
SELECT count(DISTINCT "Sample Number") = count(*) FROM t;
-- What are the 3 heaviest species on average?
SELECT Species FROM t GROUP BY Species ORDER BY avg("Body Mass (g)") DESC LIMIT 3;
-- Bottom two islands by mean wing length
SELECT Island FROM t GROUP BY Island ORDER BY avg("Wing Length (mm)") LIMIT 2;
-- Number of birds under 500 g, 500-800 g and over 800 g?
SELECT CASE WHEN "Body Mass (g)" < 500 THEN 'under 500' WHEN "Body Mass (g)" <= 800 THEN '500-800' ELSE 'over 800' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the kittiwake the most frequently caught species?
SELECT mode(Species) = 'Kittiwake' FROM t;
-- What's the median bill depth?
SELECT median("Bill Depth (mm)") FROM t;
-- What is the greatest wing length?
SELECT max("Wing Length (mm)") FROM t;
-- Which two species are most common on Skomer?
SELECT Species FROM t WHERE Island = 'Skomer' GROUP BY Species ORDER BY count(*) DESC LIMIT 2;
-- How many birds were caught in 2019?
SELECT count(*) FROM t WHERE year("Date Caught") = 2019;
-- Average ratio of bill length to bill depth?
SELECT avg("Bill Length (mm)" / "Bill Depth (mm)") FROM t;
