-- train-0525
SELECT count(*) > 0 FROM t WHERE Total > 1000;
-- train-0526
SELECT count(*) > 0 FROM t WHERE Payment = 'Cash';
-- train-0527
SELECT "Customer type" = 'Member' FROM t ORDER BY Total DESC LIMIT 1;
-- train-0528
SELECT count(*) > 0 FROM t WHERE Rating > 9 AND Payment = 'Ewallet';
-- train-0529
SELECT count(DISTINCT Branch) FROM t;
-- train-0530
SELECT max(Quantity) FROM t;
-- train-0531
SELECT min(Total) FROM t;
-- train-0532
SELECT count(*) FROM t WHERE City = 'Yangon';
-- train-0533
SELECT Payment FROM t ORDER BY Total DESC LIMIT 1;
-- train-0534
SELECT "Product line" FROM t ORDER BY Total DESC LIMIT 1;
-- train-0535
SELECT "Customer type" FROM t ORDER BY Total LIMIT 1;
-- train-0536
SELECT Gender FROM t ORDER BY Total DESC LIMIT 1;
-- train-0537
SELECT Payment FROM t ORDER BY Total DESC LIMIT 3;
-- train-0538
SELECT "Product line" FROM t ORDER BY Total LIMIT 2;
-- train-0539
SELECT "Customer type" FROM t ORDER BY Total DESC LIMIT 5;
-- train-0540
SELECT Gender FROM t ORDER BY Total LIMIT 4;
-- train-0541
SELECT Quantity FROM t ORDER BY Total DESC LIMIT 4;
-- train-0542
SELECT "Unit price" FROM t ORDER BY Total LIMIT 3;
-- train-0543
SELECT Rating FROM t ORDER BY Total DESC LIMIT 5;
-- train-0544
SELECT "gross income" FROM t ORDER BY Total LIMIT 2;
-- Was the cheapest purchase paid in cash?
SELECT Payment = 'Cash' FROM t ORDER BY Total LIMIT 1;
-- Is the e-wallet the most used way to pay in Mandalay?
SELECT mode(Payment) = 'Ewallet' FROM t WHERE City = 'Mandalay';
-- Which 3 product categories sold the most units?
SELECT "Product line" FROM t GROUP BY "Product line" ORDER BY sum(Quantity) DESC LIMIT 3;
-- Is branch C the one with the best average rating?
SELECT Branch = 'C' FROM t GROUP BY Branch ORDER BY avg(Rating) DESC LIMIT 1;
-- List the invoice numbers of the 3 largest purchases by female members.
SELECT "Invoice ID" FROM t WHERE Gender = 'Female' AND "Customer type" = 'Member' ORDER BY Total DESC LIMIT 3;
-- How many transactions took place on each of the 2 busiest dates? Only the counts.
SELECT count(*) FROM t GROUP BY Date ORDER BY count(*) DESC LIMIT 2;
-- Which product line has the longest name?
SELECT "Product line" FROM t ORDER BY length("Product line") DESC LIMIT 1;
-- Is any sale missing a rating?
SELECT count(*) > 0 FROM t WHERE Rating IS NULL;
-- What was the total cost of goods sold in February?
SELECT sum(cogs) FROM t WHERE month(Date) = 2;
-- What is the sum of the 5 largest purchase totals?
SELECT sum(Total) FROM (SELECT Total FROM t ORDER BY Total DESC LIMIT 5);
-- What is the second highest tax amount?
SELECT "Tax 5%" FROM t ORDER BY "Tax 5%" DESC LIMIT 1 OFFSET 1;
-- Which cashier handled the most sales?
NONE: cashier;
