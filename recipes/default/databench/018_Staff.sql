-- train-0345
SELECT count(*) > 0 FROM t WHERE "Number of Projects" > 7;
-- train-0346
SELECT count(*) > 0 FROM t WHERE "Average Monthly Hours" > 300;
-- train-0347
SELECT bool_and("Satisfaction Level" > 0.5) FROM t;
-- train-0348
SELECT count(*) > 0 FROM t WHERE year("Date Hired") = 2019;
-- train-0349
SELECT count(DISTINCT Department) FROM t;
-- train-0350
SELECT max("Years in the Company") FROM t;
-- train-0351
SELECT count(*) FROM t WHERE "Promoted in the last 5 years?" = 'Yes';
-- train-0352
SELECT avg("Average Monthly Hours") FROM t;
-- train-0353
SELECT Department FROM t GROUP BY Department ORDER BY count(*) DESC LIMIT 1;
-- train-0354
SELECT salary FROM t GROUP BY salary ORDER BY count(*) DESC LIMIT 1;
-- train-0355
SELECT year("Date Hired") FROM t GROUP BY year("Date Hired") ORDER BY count(*) DESC LIMIT 1;
-- train-0356
SELECT salary FROM t WHERE "Work Accident" = 'Yes' GROUP BY salary ORDER BY count(*) LIMIT 1;
-- train-0357
SELECT Department FROM t GROUP BY Department ORDER BY count(*) DESC LIMIT 4;
-- train-0358
SELECT Department FROM t WHERE "Promoted in the last 5 years?" = 'Yes' GROUP BY Department ORDER BY count(*) DESC LIMIT 3;
-- train-0359
SELECT Department FROM t GROUP BY Department ORDER BY avg("Satisfaction Level") LIMIT 3;
-- train-0360
SELECT Department FROM t GROUP BY Department ORDER BY avg("Average Monthly Hours") LIMIT 2;
-- train-0361
SELECT year("Date Hired") FROM t GROUP BY year("Date Hired") ORDER BY count(*) DESC LIMIT 3;
-- train-0362
SELECT "Satisfaction Level" FROM t WHERE "Left" = 'Yes' ORDER BY "Satisfaction Level" DESC LIMIT 3;
-- train-0363
SELECT "Average Monthly Hours" FROM t WHERE "Promoted in the last 5 years?" = 'Yes' ORDER BY "Average Monthly Hours" LIMIT 5;
-- train-0364
SELECT "Last Evaluation" FROM t ORDER BY "Last Evaluation" DESC LIMIT 6;
-- Is the most recently hired employee in sales?
SELECT Department = 'sales' FROM t ORDER BY "Date Hired" DESC LIMIT 1;
-- Is low the most common pay band among people who quit?
SELECT mode(salary) = 'low' FROM t WHERE "Left" = 'Yes';
-- Which 3 departments have the highest share of employees who left?
SELECT Department FROM t GROUP BY Department ORDER BY count_if("Left" = 'Yes') / count(*) DESC LIMIT 3;
-- List the 4 lowest performance review scores among highly paid IT staff.
SELECT "Last Evaluation" FROM t WHERE salary = 'high' AND Department = 'IT' ORDER BY "Last Evaluation" LIMIT 4;
-- What are the headcounts of the 3 smallest departments?
SELECT count(*) FROM t GROUP BY Department ORDER BY count(*) LIMIT 3;
-- Which department has the shortest name?
SELECT Department FROM t ORDER BY length(Department) LIMIT 1;
-- Is the hiring date known for everyone?
SELECT bool_and("Date Hired" IS NOT NULL) FROM t;
-- Are those who left less satisfied on average than those who stayed?
SELECT avg("Satisfaction Level") FILTER ("Left" = 'Yes') < avg("Satisfaction Level") FILTER ("Left" = 'No') FROM t;
-- On which day of the week were the most people hired?
SELECT dayname("Date Hired") FROM t GROUP BY dayname("Date Hired") ORDER BY count(*) DESC LIMIT 1;
-- What is the median tenure of employees who were injured at work?
SELECT median("Years in the Company") FROM t WHERE "Work Accident" = 'Yes';
-- Which departments have more than 1000 employees?
SELECT Department FROM t GROUP BY Department HAVING count(*) > 1000;
-- How many of the employees are women?
NONE: gender;
