-- train-0829
SELECT address = 'R' FROM t ORDER BY absences DESC LIMIT 1;
-- train-0830
SELECT bool_and(age > 17) FROM t WHERE romantic = 'yes';
-- train-0831
SELECT avg(G3) FILTER (Dalc > 2) < avg(G3) FILTER (Dalc <= 2) FROM t;
-- train-0832
SELECT bool_and(freetime > 3) FROM t WHERE Pstatus = 'T';
-- train-0833
SELECT count(*) FROM t WHERE Medu > 3;
-- train-0834
SELECT avg(age) FROM t WHERE higher = 'yes';
-- train-0835
SELECT max(absences) FROM t;
-- train-0836
SELECT count(DISTINCT school) FROM t;
-- train-0837
SELECT Mjob FROM t WHERE higher = 'yes' GROUP BY Mjob ORDER BY count(*) DESC LIMIT 1;
-- train-0838
SELECT sex FROM t ORDER BY G3 DESC LIMIT 1;
-- train-0839
SELECT school FROM t ORDER BY absences DESC LIMIT 1;
-- train-0840
SELECT famsize FROM t ORDER BY G3 DESC LIMIT 1;
-- train-0841
SELECT reason FROM t WHERE higher = 'yes' GROUP BY reason ORDER BY count(*) DESC LIMIT 3;
-- train-0842
SELECT Mjob FROM t WHERE G3 > 10 GROUP BY Mjob ORDER BY count(*) DESC LIMIT 5;
-- train-0843
SELECT school FROM t WHERE absences > 10 GROUP BY school ORDER BY count(*) DESC LIMIT 4;
-- train-0844
SELECT famrel FROM t WHERE G3 < 10 GROUP BY famrel ORDER BY count(*) DESC LIMIT 2;
-- train-0845
SELECT age FROM t WHERE higher = 'yes' GROUP BY age ORDER BY count(*) DESC LIMIT 5;
-- train-0846
SELECT G3 FROM t WHERE absences > 10 ORDER BY G3 LIMIT 3;
-- train-0847
SELECT age FROM t WHERE Medu > 3 GROUP BY age ORDER BY count(*) DESC LIMIT 4;
-- train-0848
SELECT G3 FROM t WHERE higher = 'no' ORDER BY G3 LIMIT 6;
-- Does the student with the best final grade have internet at home?
SELECT internet = 'yes' FROM t ORDER BY G3 DESC LIMIT 1;
-- Is the mother the most common guardian?
SELECT mode(guardian) = 'mother' FROM t;
-- Which 2 father's occupations go with the highest average final grade?
SELECT Fjob FROM t GROUP BY Fjob ORDER BY avg(G3) DESC LIMIT 2;
-- List the 4 highest absence counts among girls living in urban areas.
SELECT absences FROM t WHERE sex = 'F' AND address = 'U' ORDER BY absences DESC LIMIT 4;
-- What are the sizes of the 3 largest age groups?
SELECT count(*) FROM t GROUP BY age ORDER BY count(*) DESC LIMIT 3;
-- Are there students without a recorded first-period grade?
SELECT count(*) > 0 FROM t WHERE G1 IS NULL;
-- How many students have parents with the same job?
SELECT count(*) FROM t WHERE Mjob = Fjob;
-- How many students drink more at weekends than on workdays?
SELECT count(*) FROM t WHERE Walc > Dalc;
-- How many students improved from the first-period grade to the final grade?
SELECT count(*) FROM t WHERE G3 > G1;
-- How many students have at least one parent who is a teacher?
SELECT count(*) FROM t WHERE Mjob = 'teacher' OR Fjob = 'teacher';
-- What is the correlation between study time and the final grade?
SELECT corr(studytime, G3) FROM t;
-- What is the average household income of the students?
NONE: household income;
