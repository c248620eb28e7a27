-- train-0125
SELECT count(*) > 0 FROM t WHERE "Overall<gx:number>" > "Potential<gx:number>";
-- train-0127
SELECT count(*) > 0 FROM t WHERE "Preferred Foot<gx:category>" = 'Left' AND "Nationality<gx:category>" LIKE 'B%';
-- train-0128
SELECT count(*) > 0 FROM t WHERE "Height_ft<gx:number>" > 6 AND "Agility<gx:number>" > 90;
-- train-0129
SELECT avg("Overall<gx:number>") FROM t WHERE "Nationality<gx:category>" = 'France';
-- train-0130
SELECT count(DISTINCT "Club<gx:category>") FROM t;
-- train-0131
SELECT max("Value_€<gx:currency>") FROM t;
-- train-0132
SELECT count(*) FROM t WHERE "Position<gx:category>" = 'ST';
-- train-0133
SELECT "Nationality<gx:category>" FROM t GROUP BY "Nationality<gx:category>" ORDER BY count(*) DESC LIMIT 1;
-- train-0134
SELECT "Preferred Foot<gx:category>" FROM t GROUP BY "Preferred Foot<gx:category>" ORDER BY count(*) DESC LIMIT 1;
-- train-0135
SELECT "Club<gx:category>" FROM t GROUP BY "Club<gx:category>" ORDER BY count(*) DESC LIMIT 1;
-- train-0136
SELECT "Position<gx:category>" FROM t GROUP BY "Position<gx:category>" ORDER BY count(*) DESC LIMIT 1;
-- train-0137
SELECT "Nationality<gx:category>" FROM t GROUP BY "Nationality<gx:category>" ORDER BY avg("Overall<gx:number>") DESC LIMIT 5;
-- train-0138
SELECT "Club<gx:category>" FROM t GROUP BY "Club<gx:category>" ORDER BY sum("Value_€<gx:currency>") DESC LIMIT 3;
-- train-0139
SELECT "Nationality<gx:category>" FROM t GROUP BY "Nationality<gx:category>" ORDER BY avg("Agility<gx:number>") LIMIT 4;
-- train-0140
SELECT "Club<gx:category>" FROM t GROUP BY "Club<gx:category>" ORDER BY avg("Potential<gx:number>") DESC LIMIT 6;
-- train-0141
SELECT "Overall<gx:number>" FROM t ORDER BY "Overall<gx:number>" DESC LIMIT 3;
-- train-0142
SELECT "Potential<gx:number>" FROM t ORDER BY "Potential<gx:number>" LIMIT 5;
-- train-0143
SELECT "Value_€<gx:currency>" FROM t ORDER BY "Value_€<gx:currency>" DESC LIMIT 4;
-- train-0144
SELECT "Wage_€<gx:currency>" FROM t ORDER BY "Wage_€<gx:currency>" DESC LIMIT 2;
-- Is the best-paid player left-footed?
SELECT "Preferred Foot<gx:category>" = 'Left' FROM t ORDER BY "Wage_€<gx:currency>" DESC LIMIT 1;
-- Is Spain the most common nationality at Real Madrid?
SELECT mode("Nationality<gx:category>") = 'Spain' FROM t WHERE "Club<gx:category>" = 'Real Madrid';
-- Which 3 teams have the biggest wage bill?
SELECT "Club<gx:category>" FROM t GROUP BY "Club<gx:category>" ORDER BY sum("Wage_€<gx:currency>") DESC LIMIT 3;
-- Name the 4 most valuable German players younger than 25.
SELECT "Name<gx:text>" FROM t WHERE "Nationality<gx:category>" = 'Germany' AND "Age<gx:number>" < 25 ORDER BY "Value_€<gx:currency>" DESC LIMIT 4;
-- How many players come from each of the 5 best-represented countries? Just the numbers.
SELECT count(*) FROM t GROUP BY "Nationality<gx:category>" ORDER BY count(*) DESC LIMIT 5;
-- What is the length of the longest club name?
SELECT max(length("Club<gx:category>")) FROM t;
-- How many players have no club?
SELECT count(*) FROM t WHERE "Club<gx:category>" IS NULL;
-- Who has the largest gap between potential and overall rating?
SELECT "Name<gx:text>" FROM t ORDER BY "Potential<gx:number>" - "Overall<gx:number>" DESC LIMIT 1;
-- What are the ages of the 3 best free-kick takers?
SELECT "Age<gx:number>" FROM t ORDER BY "FKAccuracy<gx:number>" DESC LIMIT 3;
-- Do left-footed players dribble better than right-footed ones on average?
SELECT avg("Dribbling<gx:number>") FILTER ("Preferred Foot<gx:category>" = 'Left') > avg("Dribbling<gx:number>") FILTER ("Preferred Foot<gx:category>" = 'Right') FROM t;
-- How many players earn more than the average wage?
SELECT count(*) FROM t WHERE "Wage_€<gx:currency>" > (SELECT avg("Wage_€<gx:currency>") FROM t);
-- Who scored the most goals last season?
NONE: goals scored;
