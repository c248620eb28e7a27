-- train-0305
SELECT count(*) > 0 FROM t WHERE Occupation = 'Large Business';
-- train-0306
SELECT count(*) > 0 FROM t WHERE ProductPitched = 'King';
-- train-0307
SELECT count(*) > 0 FROM t WHERE Designation = 'VP';
-- train-0308
SELECT count(*) > 0 FROM t WHERE MaritalStatus = 'Unmarried';
-- train-0309
SELECT count(*) FROM t;
-- train-0310
SELECT count(DISTINCT Occupation) FROM t;
-- train-0311
SELECT count(DISTINCT Designation) FROM t;
-- train-0312
SELECT count(DISTINCT MaritalStatus) FROM t;
-- train-0313
SELECT Occupation FROM t WHERE CustomerID = 200000;
-- train-0314
SELECT ProductPitched FROM t WHERE CustomerID = 200001;
-- train-0315
SELECT Designation FROM t WHERE CustomerID = 200002;
-- train-0316
SELECT MaritalStatus FROM t WHERE CustomerID = 200003;
-- train-0317
SELECT Occupation FROM t GROUP BY Occupation ORDER BY count(*) DESC LIMIT 3;
-- train-0318
SELECT ProductPitched FROM t GROUP BY ProductPitched ORDER BY count(*) DESC LIMIT 2;
-- train-0319
SELECT Occupation FROM t GROUP BY Occupation ORDER BY count(*) LIMIT 4;
-- train-0320
SELECT ProductPitched FROM t GROUP BY ProductPitched ORDER BY count(*) LIMIT 2;
-- train-0321
SELECT Age FROM t ORDER BY Age DESC LIMIT 3;
-- train-0322
SELECT Age FROM t ORDER BY Age LIMIT 4;
-- train-0323
SELECT MonthlyIncome FROM t ORDER BY MonthlyIncome DESC LIMIT 2;
-- train-0324
SELECT DurationOfPitch FROM t GROUP BY DurationOfPitch ORDER BY count(*) DESC LIMIT 4;
-- Does the top earner hold a passport?
SELECT Passport = 1 FROM t ORDER BY MonthlyIncome DESC LIMIT 1;
-- Is Deluxe the package most often pitched to managers?
SELECT mode(ProductPitched) = 'Deluxe' FROM t WHERE Designation = 'Manager';
-- Which 3 job titles earn the most on average?
SELECT Designation FROM t GROUP BY Designation ORDER BY avg(MonthlyIncome) DESC LIMIT 3;
-- Which 2 pitched products have the highest purchase rate?
SELECT ProductPitched FROM t GROUP BY ProductPitched ORDER BY avg(ProdTaken) DESC LIMIT 2;
-- List the IDs of the 4 highest-earning divorced car owners.
SELECT CustomerID FROM t WHERE MaritalStatus = 'Divorced' AND OwnCar = 1 ORDER BY MonthlyIncome DESC LIMIT 4;
-- How many customers have the most common marital status?
SELECT count(*) FROM t GROUP BY MaritalStatus ORDER BY count(*) DESC LIMIT 1;
-- How many customers are missing both age and income?
SELECT count(*) FROM t WHERE Age IS NULL AND MonthlyIncome IS NULL;
-- Which occupation has the most customers with an unknown age?
SELECT Occupation FROM t WHERE Age IS NULL GROUP BY Occupation ORDER BY count(*) DESC LIMIT 1;
-- How long was the longest sales presentation to someone who bought the package?
SELECT max(DurationOfPitch) FROM t WHERE ProdTaken = 1;
-- Do most customers travel with children?
SELECT count_if(NumberOfChildrenVisiting > 0) > count(*) / 2 FROM t;
-- What is the standard deviation of income among single customers?
SELECT stddev(MonthlyIncome) FROM t WHERE MaritalStatus = 'Single';
-- What is the most popular holiday destination?
NONE: destination;
