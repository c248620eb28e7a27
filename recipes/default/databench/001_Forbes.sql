-- train-0000
SELECT selfMade FROM t ORDER BY finalWorth DESC LIMIT 1;
-- train-0001
SELECT gender = 'M' FROM t ORDER BY age LIMIT 1;
-- train-0002
SELECT country = 'United States' FROM t GROUP BY city, country ORDER BY count(*) DESC LIMIT 1;
-- train-0003
SELECT count(*) > 0 FROM t WHERE NOT selfMade AND rank <= 5;
-- train-0004
SELECT philanthropyScore = 5 FROM t ORDER BY age DESC LIMIT 1;
-- train-0005
SELECT min(age) FROM t;
-- train-0006
SELECT count(*) FROM t WHERE category = 'Technology';
-- train-0007
SELECT sum(finalWorth) FROM t WHERE category = 'Automotive';
-- train-0008
SELECT count(*) FROM t WHERE philanthropyScore > 3;
-- train-0009
SELECT rank FROM t WHERE NOT selfMade ORDER BY finalWorth DESC LIMIT 1;
-- train-0010
SELECT category FROM t ORDER BY finalWorth DESC LIMIT 1;
-- train-0011
SELECT country FROM t ORDER BY age DESC LIMIT 1;
-- train-0012
SELECT gender FROM t ORDER BY philanthropyScore DESC LIMIT 1;
-- train-0013
SELECT source FROM t ORDER BY age LIMIT 1;
-- train-0014
SELECT title FROM t ORDER BY rank DESC LIMIT 1;
-- train-0015
SELECT country FROM t GROUP BY country ORDER BY count(*) DESC LIMIT 3;
-- train-0016
SELECT source FROM t GROUP BY source ORDER BY count(*) DESC LIMIT 2;
-- train-0017
SELECT city FROM t ORDER BY age LIMIT 4;
-- train-0018
SELECT category FROM t GROUP BY category ORDER BY count(*) LIMIT 4;
-- train-0019
SELECT country FROM t GROUP BY country ORDER BY count(*), country LIMIT 2;
-- train-0020
SELECT rank FROM t WHERE NOT selfMade ORDER BY rank LIMIT 5;
-- train-0021
SELECT age FROM t WHERE philanthropyScore = 5 ORDER BY age LIMIT 3;
-- train-0022
SELECT finalWorth FROM t WHERE category = 'Technology' ORDER BY finalWorth DESC LIMIT 6;
-- train-0023
SELECT rank FROM t WHERE gender = 'F' ORDER BY rank LIMIT 4;
-- train-0024
SELECT finalWorth FROM t WHERE category = 'Automotive' ORDER BY finalWorth DESC LIMIT 2;
-- Does the richest woman live in France?
SELECT country = 'France' FROM t WHERE gender = 'F' ORDER BY finalWorth DESC LIMIT 1;
-- Is technology the most common sector among Chinese billionaires?
SELECT mode(category) = 'Technology' FROM t WHERE country = 'China';
-- Which 4 countries hold the largest combined fortune?
SELECT country FROM t GROUP BY country ORDER BY sum(finalWorth) DESC LIMIT 4;
-- List the 3 industries whose billionaires are youngest on average.
SELECT category FROM t GROUP BY category ORDER BY avg(age) LIMIT 3;
-- Name the 5 wealthiest self-made people under 40.
SELECT personName FROM t WHERE selfMade AND age < 40 ORDER BY finalWorth DESC LIMIT 5;
-- How many billionaires live in each of the 3 most common cities? Give only the counts.
SELECT count(*) FROM t GROUP BY city ORDER BY count(*) DESC LIMIT 3;
-- Who has the longest biography?
SELECT personName FROM t ORDER BY length(bio) DESC LIMIT 1;
-- How many people have no date of birth recorded?
SELECT count(*) FROM t WHERE birthDate IS NULL;
-- How many biographies mention Harvard?
SELECT count(*) FROM t WHERE bio ILIKE '%Harvard%';
-- What percentage of Indian billionaires are self-made?
SELECT 100 * count_if(selfMade) / count(*) FROM t WHERE country = 'India';
-- Is the richest person worth more than twice as much as the richest woman?
SELECT max(finalWorth) > 2 * max(finalWorth) FILTER (gender = 'F') FROM t;
-- How many children does the richest person have?
NONE: children;
