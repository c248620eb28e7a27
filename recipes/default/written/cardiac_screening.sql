CREATE TABLE cardiac_screening AS SELECT
  1001 + i AS pid,
  29 + (hash(i * 7919 + 22, 22) % 51)::INT AS age,
  ['M', 'M', 'F'][1 + (hash(i * 7919 + 23, 23) % 3)::INT] AS sex,
  ['typical', 'atypical', 'non-anginal', 'asymptomatic'][1 + (hash(i * 7919 + 24, 24) % 4)::INT] AS cp_type,
  94 + (hash(i * 7919 + 25, 25) % 102)::INT AS rest_bp,
  CASE WHEN (hash(i * 7919 + 45026, 26) % 7)::INT > 0 THEN 130 + (hash(i * 7919 + 26, 26) % 281)::INT END AS chol,
  80 + (hash(i * 7919 + 27, 27) % 121)::INT AS max_hr,
  48 + (hash(i * 7919 + 28, 28) % 58)::INT AS rest_hr,
  ['Normal', 'Normal', 'ST', 'LVH'][1 + (hash(i * 7919 + 29, 29) % 4)::INT] AS ecg,
  (hash(i * 7919 + 30, 30) % 2)::INT AS smoker,
  (hash(i * 7919 + 31, 31) % 2)::INT AS hrt_disease,
  ['Cleveland', 'Zurich', 'Budapest', 'Long Beach', 'Basel'][1 + (hash(i * 7919 + 32, 32) % 5)::INT] AS site
FROM range(120) r(i);

-- Provide the IDs of all patients whose cholesterol value is missing.
SELECT pid FROM t WHERE chol IS NULL;
-- What is the average body mass index of the male patients?
NONE: body mass index;
-- How many men older than sixty are free of heart disease?
SELECT count(*) FROM t WHERE sex = 'M' AND age > 60 AND hrt_disease = 0;
-- What is the mean cholesterol level of the female patients?
SELECT avg(chol) FROM t WHERE sex = 'F';
-- Focus on women who smoke. What are their top five maximum heart rates?
SELECT max_hr FROM t WHERE sex = 'F' AND smoker = 1 ORDER BY max_hr DESC LIMIT 5;
-- Is there a woman under forty whose cholesterol exceeds 300?
SELECT count(*) > 0 FROM t WHERE sex = 'F' AND age < 40 AND chol > 300;
-- What type of chest pain is most common among patients diagnosed with heart disease?
SELECT cp_type FROM t WHERE hrt_disease = 1 GROUP BY cp_type ORDER BY count(*) DESC LIMIT 1;
-- Is the oldest patient diabetic?
NONE: diabetes;
-- Which 3 sites have the most heart disease cases?
SELECT site FROM t WHERE hrt_disease = 1 GROUP BY site ORDER BY count(*) DESC LIMIT 3;
-- What percentage of the participants smoke?
SELECT 100 * count_if(smoker = 1) / count(*) FROM t;
-- At which site was the youngest non-smoker examined?
SELECT site FROM t WHERE smoker = 0 ORDER BY age LIMIT 1;
-- Give the sex of the three people with the highest resting pulse.
SELECT sex FROM t ORDER BY rest_hr DESC LIMIT 3;
-- Which two sites have the lowest mean cholesterol?
SELECT site FROM t GROUP BY site ORDER BY avg(chol) LIMIT 2;
-- Does the oldest patient in the study have heart disease?
SELECT hrt_disease = 1 FROM t ORDER BY age DESC LIMIT 1;
-- Which site has the highest proportion of smokers?
SELECT site FROM t GROUP BY site ORDER BY avg(smoker) DESC LIMIT 1;
-- List the three lowest distinct resting blood pressure readings.
SELECT DISTINCT rest_bp FROM t ORDER BY rest_bp LIMIT 3;
-- What is the gender of the person with the lowest maximum heart rate?
SELECT sex FROM t ORDER BY max_hr LIMIT 1;
-- What is the range of ages (oldest minus youngest) in the dataset?
SELECT max(age) - min(age) FROM t;
-- What are the ages of the 4 patients with the highest cholesterol?
SELECT age FROM t ORDER BY chol DESC LIMIT 4;
-- Calculate the correlation between age and resting blood pressure.
SELECT corr(age, rest_bp) FROM t;
-- List the chest pain types of the five youngest patients.
SELECT cp_type FROM t ORDER BY age LIMIT 5;
-- Is it true that no smoker has a resting blood pressure below 100?
SELECT count(*) = 0 FROM t WHERE smoker = 1 AND rest_bp < 100;
-- Identify the electrocardiogram result that occurs least often.
SELECT ecg FROM t GROUP BY ecg ORDER BY count(*) LIMIT 1;
-- The majority of the patients are male. Is this statement correct?
SELECT count_if(sex = 'M') > count(*) / 2 FROM t;
-- What are the three most common ages in the dataset?
SELECT age FROM t GROUP BY age ORDER BY count(*) DESC LIMIT 3;
-- What are the distinct ECG results recorded in Zurich?
SELECT DISTINCT ecg FROM t WHERE site = 'Zurich';
-- Is the most frequent ECG result a normal one?
SELECT mode(ecg) = 'Normal' FROM t;
-- No woman has a resting blood pressure above 190.
SELECT count(*) = 0 FROM t WHERE sex = 'F' AND rest_bp > 190;
-- All smokers are older than 30.
SELECT bool_and(age > 30) FROM t WHERE smoker = 1;
-- Do all patients come from the same site?
SELECT count(DISTINCT site) = 1 FROM t;
-- List the two sites with the highest heart disease rate.
SELECT site FROM t GROUP BY site ORDER BY avg(hrt_disease) DESC LIMIT 2;
-- Bottom 3 chest pain types by mean cholesterol
SELECT cp_type FROM t GROUP BY cp_type ORDER BY avg(chol) LIMIT 3;
-- How many patients are under 45, 45-60 and over 60?
SELECT CASE WHEN age < 45 THEN 'under 45' WHEN age <= 60 THEN '45-60' ELSE 'over 60' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Does the oldest patient smoke?
SELECT smoker = 1 FROM t ORDER BY age DESC LIMIT 1;
-- What is the average resting heart rate?
SELECT avg(rest_hr) FROM t;
-- What is the lowest max heart rate?
SELECT min(max_hr) FROM t;
-- Which ECG result is most frequent in men?
SELECT ecg FROM t WHERE sex = 'M' GROUP BY ecg ORDER BY count(*) DESC LIMIT 1;
-- For how many patients is cholesterol missing?
SELECT count(*) FROM t WHERE chol IS NULL;
-- What is the range between the highest and lowest cholesterol?
SELECT max(chol) - min(chol) FROM t;
