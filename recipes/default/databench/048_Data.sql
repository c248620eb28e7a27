-- train-0949
SELECT count(*) > 0 FROM t WHERE Location = 'New York, NY';
-- train-0950
SELECT count(*) > 0 FROM t WHERE Founded > 0 AND Founded < 1900;
-- train-0951
SELECT count(*) > 0 FROM t WHERE python_yn = 1;
-- train-0952
SELECT count(*) > 0 FROM t WHERE "Job Title" = 'Data Engineer';
-- train-0953
SELECT count(DISTINCT "Job Title") FROM t;
-- train-0954
SELECT avg(age) FROM t;
-- train-0955
SELECT max(Rating) FROM t;
-- train-0956
SELECT count(*) FROM t WHERE "Type of ownership" = 'Government';
-- train-0957
SELECT "Job Title" FROM t GROUP BY "Job Title" ORDER BY avg(avg_salary) DESC LIMIT 1;
-- train-0958
SELECT job_state FROM t GROUP BY job_state ORDER BY count(*) DESC LIMIT 1;
-- train-0959
SELECT Sector FROM t ORDER BY max_salary DESC LIMIT 1;
-- train-0960
SELECT Size FROM t GROUP BY Size ORDER BY count(*) DESC LIMIT 1;
-- train-0961
SELECT Sector FROM t GROUP BY Sector ORDER BY count(*) DESC LIMIT 3;
-- train-0962
SELECT Industry FROM t GROUP BY Industry ORDER BY count(*) DESC LIMIT 4;
-- train-0963
SELECT job_state FROM t GROUP BY job_state ORDER BY count(*) DESC LIMIT 5;
-- train-0964
SELECT Size FROM t GROUP BY Size ORDER BY count(*) LIMIT 3;
-- train-0965
SELECT avg(avg_salary) FROM t GROUP BY "Job Title" ORDER BY avg(avg_salary) DESC LIMIT 4;
-- train-0966
SELECT Founded FROM t WHERE Founded > 0 ORDER BY Founded LIMIT 3;
-- train-0967
SELECT Rating FROM t ORDER BY Rating DESC LIMIT 3;
-- train-0968
SELECT avg_salary FROM t ORDER BY Founded DESC LIMIT 6;
-- Does the job with the highest average salary require Python?
SELECT python_yn = 1 FROM t ORDER BY avg_salary DESC LIMIT 1;
-- Is Data Scientist the most frequently advertised role?
SELECT mode("Job Title") = 'Data Scientist' FROM t;
-- Which 3 industries have the best-rated employers on average?
SELECT Industry FROM t GROUP BY Industry ORDER BY avg(Rating) DESC LIMIT 3;
-- List the titles of the 4 jobs with the highest maximum pay that ask for both Spark and AWS.
SELECT "Job Title" FROM t WHERE spark = 1 AND aws = 1 ORDER BY max_salary DESC LIMIT 4;
-- What are the numbers of openings in the 3 most common locations?
SELECT count(*) FROM t GROUP BY Location ORDER BY count(*) DESC LIMIT 3;
-- What is the title of the posting with the longest description?
SELECT "Job Title" FROM t ORDER BY length("Job Description") DESC LIMIT 1;
-- How many postings list no competitors (marked as -1)?
SELECT count(*) FROM t WHERE Competitors = '-1';
-- How many jobs are based in the same place as the company's head office?
SELECT count(*) FROM t WHERE Location = Headquarters;
-- Which role has the widest salary range in a single posting?
SELECT "Job Title" FROM t ORDER BY max_salary - min_salary DESC LIMIT 1;
-- Is Excel requested more often than Python?
SELECT count_if(excel = 1) > count_if(python_yn = 1) FROM t;
-- How many job titles start with 'Senior'?
SELECT count(*) FROM t WHERE "Job Title" LIKE 'Senior%';
-- How many people applied to each job?
NONE: applicants;
