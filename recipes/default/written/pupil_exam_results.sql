CREATE TABLE pupil_exam_results AS SELECT
  20200 + i AS StudentID,
  ['Amy', 'Ben', 'Chloe', 'Dev', 'Elif', 'Femi', 'Gus', 'Hana'][1 + (hash(i * 7919 + 162, 162) % 8)::INT] || ' ' || ['Adams', 'Costa', 'Ito', 'Khan', 'Novak', 'Olsen', 'Ruiz', 'Shaw'][1 + (hash(i * 7919 + 5162, 162) % 8)::INT] AS FullName,
  ['F', 'M'][1 + (hash(i * 7919 + 163, 163) % 2)::INT] AS Gender,
  ['Northgate', 'St Mary', 'Riverside', 'Oakfield', 'Hillcrest'][1 + (hash(i * 7919 + 164, 164) % 5)::INT] AS School,
  ['teacher', 'health', 'services', 'at_home', 'other'][1 + (hash(i * 7919 + 165, 165) % 5)::INT] AS MotherJob,
  ['teacher', 'health', 'services', 'at_home', 'other'][1 + (hash(i * 7919 + 166, 166) % 5)::INT] AS FatherJob,
  ['none', 'completed'][1 + (hash(i * 7919 + 167, 167) % 2)::INT] AS TestPrepCourse,
  ['yes', 'yes', 'no'][1 + (hash(i * 7919 + 168, 168) % 3)::INT] AS InternetAtHome,
  round(0 + (hash(i * 7919 + 169, 169) % 251)::INT / 10, 1) AS StudyHoursWeekly,
  (hash(i * 7919 + 170, 170) % 29)::INT AS Absences,
  22 + (hash(i * 7919 + 171, 171) % 79)::INT AS MathScore,
  30 + (hash(i * 7919 + 172, 172) % 71)::INT AS ReadingScore,
  list_slice(['chess', 'drama', 'football', 'choir', 'robotics', 'debate'], 1 + (hash(i * 7919 + 173, 173) % 6)::INT, 1 + (hash(i * 7919 + 173, 173) % 6)::INT + (hash(i * 7919 + 5173, 173) % 4)::INT) AS Clubs
FROM range(120) r(i);

-- What are the three lowest reading marks among those who finished the prep course?
SELECT ReadingScore FROM t WHERE TestPrepCourse = 'completed' ORDER BY ReadingScore LIMIT 3;
-- List the math scores of the five students who study the most.
SELECT MathScore FROM t ORDER BY StudyHoursWeekly DESC LIMIT 5;
-- Name every Oakfield student who belongs to the chess club.
SELECT FullName FROM t WHERE School = 'Oakfield' AND list_contains(Clubs, 'chess');
-- Which school has the worst average result in mathematics?
SELECT School FROM t GROUP BY School ORDER BY avg(MathScore) LIMIT 1;
-- How many students have a math score above the overall average?
SELECT count(*) FROM t WHERE MathScore > (SELECT avg(MathScore) FROM t);
-- What is the most usual occupation among the mothers?
SELECT MotherJob FROM t GROUP BY MotherJob ORDER BY count(*) DESC LIMIT 1;
-- Which club has the most female members?
SELECT x FROM (SELECT unnest(Clubs) AS x FROM t WHERE Gender = 'F') GROUP BY x ORDER BY count(*) DESC LIMIT 1;
-- Do the majority of Riverside students have an internet connection at home?
SELECT count_if(InternetAtHome = 'yes') > count(*) / 2 FROM t WHERE School = 'Riverside';
-- How many different clubs appear in the dataset?
SELECT count(DISTINCT x) FROM (SELECT unnest(Clubs) AS x FROM t);
-- What are the mothers' jobs of the four lowest scorers in math?
SELECT MotherJob FROM t ORDER BY MathScore LIMIT 4;
-- What is the average science score at Northgate?
NONE: science score;
-- Who are the top three students by combined math and reading score?
SELECT FullName FROM t ORDER BY MathScore + ReadingScore DESC LIMIT 3;
-- Which three clubs are the least popular?
SELECT x FROM (SELECT unnest(Clubs) AS x FROM t) GROUP BY x ORDER BY count(*) LIMIT 3;
-- Did the student with the best mark in mathematics complete the preparation course?
SELECT TestPrepCourse = 'completed' FROM t ORDER BY MathScore DESC LIMIT 1;
-- For how many students do both parents have the same type of job?
SELECT count(*) FROM t WHERE MotherJob = FatherJob;
-- Some students were never absent. What are their weekly study hours?
SELECT StudyHoursWeekly FROM t WHERE Absences = 0;
-- Give the IDs of the 4 students who missed the most classes.
SELECT StudentID FROM t ORDER BY Absences DESC LIMIT 4;
-- List the 2 schools with the least absences in total.
SELECT School FROM t GROUP BY School ORDER BY sum(Absences) LIMIT 2;
-- Does the best reader have any siblings?
NONE: siblings;
-- How many pupils are enrolled in each of the three smallest schools?
SELECT count(*) FROM t GROUP BY School ORDER BY count(*) LIMIT 3;
-- Is there a pupil who scored above ninety in both math and reading?
SELECT count(*) > 0 FROM t WHERE MathScore > 90 AND ReadingScore > 90;
-- Do girls score higher than boys in reading on average?
SELECT avg(ReadingScore) FILTER (Gender = 'F') > avg(ReadingScore) FILTER (Gender = 'M') FROM t;
-- What does the father of the most frequently absent student do for a living?
SELECT FatherJob FROM t ORDER BY Absences DESC LIMIT 1;
-- The highest number of absences is below thirty. Is that right?
SELECT max(Absences) < 30 FROM t;
-- What is the student ID of the weakest reader?
SELECT StudentID FROM t ORDER BY ReadingScore LIMIT 1;
-- What is the average reading score of pupils without internet access?
SELECT avg(ReadingScore) FROM t WHERE InternetAtHome = 'no';
-- Identify by name the boy who studies the least each week.
SELECT FullName FROM t WHERE Gender = 'M' ORDER BY StudyHoursWeekly LIMIT 1;
-- Nobody at Oakfield scored 100 in math.
SELECT count(*) = 0 FROM t WHERE School = 'Oakfield' AND MathScore = 100;
-- Every pupil at Riverside has internet at home.
SELECT bool_and(InternetAtHome = 'yes') FROM t WHERE School = 'Riverside';
-- Are there any duplicated full names?
SELECT count(DISTINCT FullName) < count(*) FROM t;
-- Which 3 schools do best in reading on average?
SELECT School FROM t GROUP BY School ORDER BY avg(ReadingScore) DESC LIMIT 3;
-- Give the two schools with the fewest total absences.
SELECT School FROM t GROUP BY School ORDER BY sum(Absences) LIMIT 2;
-- How many pupils scored below 50, 50-79 and 80+ in math?
SELECT CASE WHEN MathScore < 50 THEN 'below 50' WHEN MathScore < 80 THEN '50-79' ELSE '80+' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the best math student a girl?
SELECT Gender = 'F' FROM t ORDER BY MathScore DESC LIMIT 1;
-- How many pupils have a father who is a teacher?
SELECT count(*) FROM t WHERE FatherJob = 'teacher';
-- How many mothers work in health?
SELECT count(*) FROM t WHERE MotherJob = 'health';
-- Which school has the most pupils who completed test prep?
SELECT School FROM t WHERE TestPrepCourse = 'completed' GROUP BY School ORDER BY count(*) DESC LIMIT 1;
-- How many pupils are in exactly one club?
SELECT count(*) FROM t WHERE len(Clubs) = 1;
-- By how much does the mean reading score exceed the mean math score?
SELECT avg(ReadingScore) - avg(MathScore) FROM t;
