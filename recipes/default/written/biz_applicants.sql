CREATE TABLE applicants AS SELECT
  i + 1 AS app_id,
  ['Anna', 'Ben', 'Carla', 'David', 'Elena', 'Farid', 'Hana', 'James', 'Maria', 'Noah', 'Olivia', 'Wei'][1 + (hash(i, 366) % 999983 % 12)::INT] || ' ' || ['Smith', 'Garcia', 'Chen', 'Patel', 'Weber', 'Rossi', 'Kim', 'Silva', 'Brown', 'Okafor', 'Dubois'][1 + (hash(i, 367) % 999983 % 11)::INT] AS candidate,
  ['Data Analyst', 'Backend Engineer', 'Account Executive', 'Designer', 'Support Specialist'][1 + (hash(i, 368) % 999983 % 5)::INT] AS role,
  ['London', 'Berlin', 'Toronto', 'Lisbon'][1 + (hash(i, 369) % 999983 % 4)::INT] AS office,
  ['LinkedIn', 'Referral', 'Careers Page', 'Agency'][1 + (hash(i, 370) % 999983 % 4)::INT] AS src,
  DATE '2022-01-01' + (hash(i, 360) % 999983 % 1461)::INT AS applied_on,
  (hash(i, 361) % 999983 % 19)::INT AS yrs_exp,
  CASE WHEN (hash(i, 362) % 999983 % 10)::INT > 0 THEN (35 + (hash(i, 363) % 999983 % 106)::INT) * 1000 END AS exp_salary,
  ['applied', 'screening', 'interview', 'offer', 'hired', 'rejected'][1 + (hash(i, 371) % 999983 % 6)::INT] AS stage,
  CASE WHEN stage <> 'applied' THEN (30 + (hash(i, 364) % 999983 % 71)::INT) END AS test_score,
  ((hash(i, 365) % 999983 % 4)::INT = 0) AS needs_visa
FROM range(200) r(i);

-- candidates per stage
SELECT stage, count(*) FROM t GROUP BY stage ORDER BY stage;
-- how many did we hire in berlin
SELECT count(*) FROM t WHERE stage = 'hired' AND office = 'Berlin';
-- which source gives the most hires
SELECT src FROM t WHERE stage = 'hired' GROUP BY src ORDER BY count(*) DESC LIMIT 1;
-- avg expected salary for designers
SELECT avg(exp_salary) FROM t WHERE role = 'Designer';
-- top 5 backend candidates by score
SELECT candidate FROM t WHERE role = 'Backend Engineer' ORDER BY test_score DESC LIMIT 5;
-- show analysts with at least 5 years experiance who dont need a visa
SELECT * FROM t WHERE role = 'Data Analyst' AND yrs_exp >= 5 AND NOT needs_visa;
-- applications by month in 2024
SELECT date_trunc('month', applied_on), count(*) FROM t WHERE year(applied_on) = 2024 GROUP BY 1 ORDER BY 1;
-- rejection rate by role
SELECT role, 100 * count_if(stage = 'rejected') / count(*) FROM t GROUP BY role ORDER BY role;
-- Do referrals score higher than agency candidates?
SELECT avg(test_score) FILTER (src = 'Referral') > avg(test_score) FILTER (src = 'Agency') FROM t;
-- who scored above average
SELECT candidate FROM t WHERE test_score > (SELECT avg(test_score) FROM t);
-- how many haven't taken the test
SELECT count(*) FROM t WHERE test_score IS NULL;
-- what role did the most experienced person apply for
SELECT role FROM t ORDER BY yrs_exp DESC LIMIT 1;
-- anyone at offer stage in lisbon?
SELECT count(*) > 0 FROM t WHERE stage = 'offer' AND office = 'Lisbon';
-- who applied more than twice
SELECT candidate FROM t GROUP BY candidate HAVING count(*) > 2;
-- applicants by office and source
SELECT office, src, count(*) FROM t GROUP BY office, src ORDER BY office, src;
-- 3 lowest salary expectations
SELECT exp_salary FROM t ORDER BY exp_salary LIMIT 3;
-- how many applied in the past 6 months
SELECT count(*) FROM t WHERE applied_on >= current_date - INTERVAL 6 MONTH;
-- percent growth in applications 2025 over 2024
SELECT 100 * (count_if(year(applied_on) = 2025) / count_if(year(applied_on) = 2024) - 1) FROM t;
-- candidates whose name starts with M
SELECT candidate FROM t WHERE candidate ILIKE 'M%';
-- Wie viele Bewerber brauchen ein Visum?
SELECT count(*) FROM t WHERE needs_visa;
-- média de anos de experiência dos contratados
SELECT avg(yrs_exp) FROM t WHERE stage = 'hired';
-- 哪个职位的申请人最少？
SELECT role FROM t GROUP BY role ORDER BY count(*) LIMIT 1;
-- how many have a masters degree
NONE: degree;
-- average notice period
NONE: notice period;
-- what are good interview questions
NONE: general knowledge;
-- Which role saw the biggest drop in applications in 2025?
SELECT role FROM t GROUP BY role ORDER BY count_if(year(applied_on) = 2025) - count_if(year(applied_on) = 2024) LIMIT 1;
-- Percent change in applications, 2024 vs 2023?
SELECT 100 * (count_if(year(applied_on) = 2024) - count_if(year(applied_on) = 2023)) / count_if(year(applied_on) = 2023) FROM t;
-- hire rate by source
SELECT src, count_if(stage = 'hired') / count(*) FROM t GROUP BY src ORDER BY src;
-- What pay do designers ask for on average?
SELECT avg(exp_salary) FROM t WHERE role = 'Designer';
-- How many people applied to the Berlin office?
SELECT count(*) FROM t WHERE office = 'Berlin';
-- How many applied in the first half of 2024?
SELECT count(*) FROM t WHERE applied_on BETWEEN '2024-01-01' AND '2024-06-30';
-- Do we get more candidates from LinkedIn or referrals?
SELECT src FROM t WHERE src IN ('LinkedIn', 'Referral') GROUP BY src ORDER BY count(*) DESC LIMIT 1;
-- Lisbon applicants by stage
SELECT stage, count(*) FROM t WHERE office = 'Lisbon' GROUP BY stage ORDER BY stage;
-- What is the average age of the candidates?
NONE: age;
