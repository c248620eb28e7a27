CREATE TABLE inpatient_stays AS SELECT
  73000 + i * 4 AS encounter_id,
  ['Alan', 'Bea', 'Carlos', 'Dina', 'Ewa', 'Farid', 'Grace', 'Hugo'][1 + (hash(i * 7919 + 342, 342) % 8)::INT] || ' ' || ['Berg', 'Diaz', 'Evans', 'Fox', 'Gill', 'Haas', 'Imai'][1 + (hash(i * 7919 + 5342, 342) % 7)::INT] AS patient_name,
  1 + (hash(i * 7919 + 343, 343) % 94)::INT AS age_at_admission,
  ['A+', 'A-', 'B+', 'O+', 'O-', 'AB+'][1 + (hash(i, 77) % 6)::INT] AS blood_group,
  ['Pneumonia', 'Diabetes', 'Fracture', 'Asthma', 'Stroke', 'Sepsis'][1 + (hash(i * 7919 + 345, 345) % 6)::INT] AS primary_dx,
  ['Emergency', 'Elective', 'Urgent'][1 + (hash(i * 7919 + 346, 346) % 3)::INT] AS admission_type,
  ['Dr. Rao', 'Dr. Klein', 'Dr. Mensah', 'Dr. Ortiz', 'Dr. Wu'][1 + (hash(i * 7919 + 347, 347) % 5)::INT] AS attending_physician,
  DATE '2021-01-01' + (hash(i * 7919 + 348, 348) % 1090)::INT AS admitted_on,
  1 + (hash(i * 7919 + 349, 349) % 32)::INT AS los_days,
  list_slice(['aspirin', 'insulin', 'heparin', 'amoxicillin', 'salbutamol', 'morphine'], 1 + (hash(i * 7919 + 350, 350) % 6)::INT, 1 + (hash(i * 7919 + 350, 350) % 6)::INT + (hash(i * 7919 + 5350, 350) % 4)::INT) AS medications,
  round(800 + (hash(i * 7919 + 351, 351) % 6720001)::INT / 100, 2) AS total_charges,
  (hash(i * 7919 + 352, 352) % 2)::INT = 1 AS readmitted_30d,
  CASE WHEN (hash(i * 7919 + 45353, 353) % 7)::INT > 0 THEN ['Medicare', 'Aetna', 'Cigna', 'Medicaid'][1 + (hash(i * 7919 + 353, 353) % 4)::INT] END AS insurer
FROM range(120) r(i);

-- What are the admission types of the five cheapest stays?
SELECT admission_type FROM t ORDER BY total_charges LIMIT 5;
-- Which ward has the longest average stay?
NONE: ward;
-- Give the encounter IDs of the two least expensive emergency admissions.
SELECT encounter_id FROM t WHERE admission_type = 'Emergency' ORDER BY total_charges LIMIT 2;
-- How many patients with O negative blood were admitted in 2022?
SELECT count(*) FROM t WHERE blood_group = 'O-' AND year(admitted_on) = 2022;
-- Has any child under twelve been given morphine?
SELECT count(*) > 0 FROM t WHERE age_at_admission < 12 AND list_contains(medications, 'morphine');
-- What are the top 3 amounts billed to Medicare patients?
SELECT total_charges FROM t WHERE insurer = 'Medicare' ORDER BY total_charges DESC LIMIT 3;
-- What is the lower quartile of the patients' ages?
SELECT quantile_cont(age_at_admission, 0.25) FROM t;
-- Emergencies make up more than half of the admissions. True or false?
SELECT count_if(admission_type = 'Emergency') > count(*) / 2 FROM t;
-- Which three conditions lead to the most readmissions?
SELECT primary_dx FROM t WHERE readmitted_30d GROUP BY primary_dx ORDER BY count(*) DESC LIMIT 3;
-- List the ages of the four patients who stayed the longest.
SELECT age_at_admission FROM t ORDER BY los_days DESC LIMIT 4;
-- Which are the three least prescribed medications?
SELECT x FROM (SELECT unnest(medications) AS x FROM t) GROUP BY x ORDER BY count(*) LIMIT 3;
-- Do the total charges in the dataset exceed four million?
SELECT sum(total_charges) > 4000000 FROM t;
-- Who was the doctor in charge of the costliest hospitalisation?
SELECT attending_physician FROM t ORDER BY total_charges DESC LIMIT 1;
-- What are the five lowest unique ages among asthma patients?
SELECT DISTINCT age_at_admission FROM t WHERE primary_dx = 'Asthma' ORDER BY age_at_admission LIMIT 5;
-- How many of the patients are women?
NONE: gender;
-- How many stays have no insurance provider on file?
SELECT count(*) FROM t WHERE insurer IS NULL;
-- Identify the rarest blood type in the dataset.
SELECT blood_group FROM t GROUP BY blood_group ORDER BY count(*) LIMIT 1;
-- Was the patient with the longest stay readmitted within thirty days?
SELECT readmitted_30d FROM t ORDER BY los_days DESC LIMIT 1;
-- Did all stroke patients stay in hospital for at least two days?
SELECT bool_and(los_days >= 2) FROM t WHERE primary_dx = 'Stroke';
-- What drug is prescribed most often to people with pneumonia?
SELECT x FROM (SELECT unnest(medications) AS x FROM t WHERE primary_dx = 'Pneumonia') GROUP BY x ORDER BY count(*) DESC LIMIT 1;
-- Name the 4 patients who were admitted most recently.
SELECT patient_name FROM t ORDER BY admitted_on DESC LIMIT 4;
-- Which diagnosis is associated with the shortest average length of stay?
SELECT primary_dx FROM t GROUP BY primary_dx ORDER BY avg(los_days) LIMIT 1;
-- List the case counts for the three most common diagnoses.
SELECT count(*) FROM t GROUP BY primary_dx ORDER BY count(*) DESC LIMIT 3;
-- What is the average bill for an elective admission?
SELECT avg(total_charges) FROM t WHERE admission_type = 'Elective';
-- What is the name of the oldest patient treated by Dr. Wu?
SELECT patient_name FROM t WHERE attending_physician = 'Dr. Wu' ORDER BY age_at_admission DESC LIMIT 1;
-- How many days did the youngest sepsis patient spend in hospital?
SELECT los_days FROM t WHERE primary_dx = 'Sepsis' ORDER BY age_at_admission LIMIT 1;
-- List the two physicians with the fewest cases.
SELECT attending_physician FROM t GROUP BY attending_physician ORDER BY count(*) LIMIT 2;
-- Dr. Wu never treated a stroke.
SELECT count(*) = 0 FROM t WHERE attending_physician = 'Dr. Wu' AND primary_dx = 'Stroke';
-- All sepsis stays lasted more than 2 days.
SELECT bool_and(los_days > 2) FROM t WHERE primary_dx = 'Sepsis';
-- Are the encounter ids unique?
SELECT count(DISTINCT encounter_id) = count(*) FROM t;
-- Which 3 diagnoses have the highest readmission rate?
SELECT primary_dx FROM t GROUP BY primary_dx ORDER BY avg(readmitted_30d::INT) DESC LIMIT 3;
-- The 2 physicians with the lowest total charges?
SELECT attending_physician FROM t GROUP BY attending_physician ORDER BY sum(total_charges) LIMIT 2;
-- Count stays of up to 7 days, 8-14 days and over 14 days.
SELECT CASE WHEN los_days <= 7 THEN 'up to 7' WHEN los_days <= 14 THEN '8-14' ELSE 'over 14' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Was the costliest stay an emergency?
SELECT admission_type = 'Emergency' FROM t ORDER BY total_charges DESC LIMIT 1;
-- How many different physicians are there?
SELECT count(DISTINCT attending_physician) FROM t;
-- What is the highest age at admission?
SELECT max(age_at_admission) FROM t;
-- Most frequent diagnosis for patients over 65?
SELECT primary_dx FROM t WHERE age_at_admission > 65 GROUP BY primary_dx ORDER BY count(*) DESC LIMIT 1;
-- How many admissions fell on a Sunday?
SELECT count(*) FROM t WHERE dayname(admitted_on) = 'Sunday';
-- What's the standard deviation of length of stay?
SELECT stddev(los_days) FROM t;
