-- train-0405
SELECT count(*) > 2000 FROM t WHERE MonthlyCharges > 80;
-- train-0406
SELECT bool_and(PhoneService = 'Yes') FROM t;
-- train-0407
SELECT count(*) > 0 FROM t WHERE InternetService = 'No';
-- train-0408
SELECT count(*) > 0 FROM t WHERE SeniorCitizen = 1 AND Dependents = 'Yes';
-- train-0409
SELECT count(DISTINCT customerID) FROM t;
-- train-0410
SELECT max(MonthlyCharges) FROM t;
-- train-0411
SELECT count(*) FROM t;
-- train-0412
SELECT max(tenure) FROM t;
-- train-0413
SELECT PaymentMethod FROM t GROUP BY PaymentMethod ORDER BY count(*) DESC LIMIT 1;
-- train-0414
SELECT Contract FROM t GROUP BY Contract ORDER BY count(*) DESC LIMIT 1;
-- train-0415
SELECT customerID FROM t ORDER BY TotalCharges DESC LIMIT 1;
-- train-0416
SELECT customerID FROM t ORDER BY MonthlyCharges DESC LIMIT 1;
-- train-0417
SELECT InternetService FROM t GROUP BY InternetService ORDER BY count(*) DESC LIMIT 3;
-- train-0418
SELECT PaymentMethod FROM t GROUP BY PaymentMethod ORDER BY count(*) DESC LIMIT 4;
-- train-0419
SELECT Contract FROM t GROUP BY Contract ORDER BY count(*) DESC LIMIT 2;
-- train-0421
SELECT TotalCharges FROM t ORDER BY TotalCharges DESC LIMIT 5;
-- train-0422
SELECT MonthlyCharges FROM t ORDER BY MonthlyCharges DESC LIMIT 4;
-- train-0423
SELECT tenure FROM t ORDER BY tenure DESC LIMIT 6;
-- train-0424
SELECT tenure FROM t ORDER BY tenure LIMIT 3;
-- Has the customer with the largest total bill churned?
SELECT Churn = 'Yes' FROM t ORDER BY TotalCharges DESC LIMIT 1;
-- Is fiber the most common internet service among seniors?
SELECT mode(InternetService) = 'Fiber optic' FROM t WHERE SeniorCitizen = 1;
-- Which 2 payment methods have the highest churn rate?
SELECT PaymentMethod FROM t GROUP BY PaymentMethod ORDER BY count_if(Churn = 'Yes') / count(*) DESC LIMIT 2;
-- Which contract type brings in the most monthly revenue?
SELECT Contract FROM t GROUP BY Contract ORDER BY sum(MonthlyCharges) DESC LIMIT 1;
-- List the 3 cheapest monthly bills of DSL customers on a two-year contract.
SELECT MonthlyCharges FROM t WHERE InternetService = 'DSL' AND Contract = 'Two year' ORDER BY MonthlyCharges LIMIT 3;
-- Give the frequencies of the 4 most common tenures.
SELECT count(*) FROM t GROUP BY tenure ORDER BY count(*) DESC LIMIT 4;
-- Are all customer IDs exactly 10 characters long?
SELECT bool_and(length(customerID) = 10) FROM t;
-- For how many customers is the total charge missing?
SELECT count(*) FROM t WHERE TotalCharges IS NULL;
-- How many women stream both TV and films?
SELECT count(*) FROM t WHERE gender = 'Female' AND StreamingTV = 'Yes' AND StreamingMovies = 'Yes';
-- How many customers pay by an automatic method?
SELECT count(*) FROM t WHERE PaymentMethod ILIKE '%automatic%';
-- Is every customer ID unique?
SELECT count(DISTINCT customerID) = count(*) FROM t;
-- Which city has the most customers?
NONE: city;
