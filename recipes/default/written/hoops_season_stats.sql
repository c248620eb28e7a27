CREATE TABLE hoops_season_stats AS SELECT
  ['Jalen', 'Marcus', 'Luka', 'Tyrese', 'Andre', 'Nico', 'Devin', 'Kofi'][1 + (hash(i * 7919 + 121, 121) % 8)::INT] || ' ' || ['Brooks', 'Okafor', 'Petrov', 'Hayes', 'Silva', 'Walker', 'Moreau', 'Reed'][1 + (hash(i * 7919 + 5121, 121) % 8)::INT] AS Player,
  ['BOS', 'LAL', 'MIA', 'DEN', 'CHI', 'PHX'][1 + (hash(i * 7919 + 122, 122) % 6)::INT] AS Tm,
  ['PG', 'SG', 'SF', 'PF', 'C'][1 + (hash(i * 7919 + 123, 123) % 5)::INT] AS Pos,
  19 + (hash(i * 7919 + 124, 124) % 21)::INT AS Age,
  8 + (hash(i * 7919 + 125, 125) % 75)::INT AS GP,
  40 + (hash(i * 7919 + 126, 126) % 2161)::INT AS PTS,
  15 + (hash(i * 7919 + 127, 127) % 886)::INT AS REB,
  5 + (hash(i * 7919 + 128, 128) % 696)::INT AS AST,
  (hash(i * 7919 + 129, 129) % 171)::INT AS BLK,
  round(0.35 + (hash(i * 7919 + 130, 130) % 291)::INT / 1000, 3) AS "FG%",
  CASE WHEN (hash(i * 7919 + 45131, 131) % 7)::INT > 0 THEN round(0.2 + (hash(i * 7919 + 131, 131) % 261)::INT / 1000, 3) END AS "3P%",
  ['USA', 'USA', 'USA', 'FRA', 'SRB', 'CAN', 'ESP'][1 + (hash(i * 7919 + 132, 132) % 7)::INT] AS Nat,
  ['N', 'N', 'N', 'Y'][1 + (hash(i * 7919 + 133, 133) % 4)::INT] AS AllStar
FROM range(120) r(i);

-- Which nationality is the rarest among point guards?
SELECT Nat FROM t WHERE Pos = 'PG' GROUP BY Nat ORDER BY count(*) LIMIT 1;
-- How old is the player who blocked the most shots?
SELECT Age FROM t ORDER BY BLK DESC LIMIT 1;
-- List the positions of the four leading shot blockers.
SELECT Pos FROM t ORDER BY BLK DESC LIMIT 4;
-- What are the average ages of the two teams with the oldest rosters?
SELECT avg(Age) FROM t GROUP BY Tm ORDER BY avg(Age) DESC LIMIT 2;
-- Which team has the youngest squad on average?
SELECT Tm FROM t GROUP BY Tm ORDER BY avg(Age) LIMIT 1;
-- How many nationalities are represented in the dataset?
SELECT count(DISTINCT Nat) FROM t;
-- Which 3 teams have the most All-Stars?
SELECT Tm FROM t WHERE AllStar = 'Y' GROUP BY Tm ORDER BY count(*) DESC LIMIT 3;
-- List the four lowest three-point percentages.
SELECT "3P%" FROM t ORDER BY "3P%" LIMIT 4;
-- How many games did each of the three oldest players play?
SELECT GP FROM t ORDER BY Age DESC LIMIT 3;
-- Who grabbed the most rebounds among the French players?
SELECT Player FROM t WHERE Nat = 'FRA' ORDER BY REB DESC LIMIT 1;
-- Has every All-Star appeared in at least twenty games?
SELECT bool_and(GP >= 20) FROM t WHERE AllStar = 'Y';
-- What position does the player with the worst field goal percentage play?
SELECT Pos FROM t ORDER BY "FG%" LIMIT 1;
-- List all the Serbian players who are under 25.
SELECT Player FROM t WHERE Nat = 'SRB' AND Age < 25;
-- What are the top 3 point totals among Denver players?
SELECT PTS FROM t WHERE Tm = 'DEN' ORDER BY PTS DESC LIMIT 3;
-- How many players have more assists than rebounds?
SELECT count(*) FROM t WHERE AST > REB;
-- How many points did Boston's players score altogether?
SELECT sum(PTS) FROM t WHERE Tm = 'BOS';
-- What is the mean three-point percentage of players over thirty?
SELECT avg("3P%") FROM t WHERE Age > 30;
-- Add rebounds and assists for every player. What are the five highest sums?
SELECT REB + AST FROM t ORDER BY REB + AST DESC LIMIT 5;
-- What are the five highest salaries among All-Stars?
NONE: salary;
-- Nobody on Miami's roster is older than 38. Is this true?
SELECT count(*) = 0 FROM t WHERE Tm = 'MIA' AND Age > 38;
-- Is the league's top scorer an All-Star?
SELECT AllStar = 'Y' FROM t ORDER BY PTS DESC LIMIT 1;
-- Are there any centers with more than five hundred assists?
SELECT count(*) > 0 FROM t WHERE Pos = 'C' AND AST > 500;
-- Identify the player with the most points per game played.
SELECT Player FROM t ORDER BY PTS / GP DESC LIMIT 1;
-- Name the five players with the fewest appearances.
SELECT Player FROM t ORDER BY GP LIMIT 5;
-- Do American players outnumber those from all other countries combined?
SELECT count_if(Nat = 'USA') > count_if(Nat <> 'USA') FROM t;
-- What are the bottom two teams in terms of total assists?
SELECT Tm FROM t GROUP BY Tm ORDER BY sum(AST) LIMIT 2;
-- Who is the tallest player in the dataset?
NONE: height;
-- Nobody over 35 was an All-Star.
SELECT count(*) = 0 FROM t WHERE Age > 35 AND AllStar = 'Y';
-- Every center has at least one block.
SELECT bool_and(BLK >= 1) FROM t WHERE Pos = 'C';
-- Does any player name appear more than once?
SELECT count(DISTINCT Player) < count(*) FROM t;
-- Name the 3 teams with the most total rebounds.
SELECT Tm FROM t GROUP BY Tm ORDER BY sum(REB) DESC LIMIT 3;
-- Which two positions average the fewest assists?
SELECT Pos FROM t GROUP BY Pos ORDER BY avg(AST) LIMIT 2;
-- Player counts for ages under 25, 25-30, over 30
SELECT CASE WHEN Age < 25 THEN 'under 25' WHEN Age <= 30 THEN '25-30' ELSE 'over 30' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Does the top scorer play for DEN?
SELECT Tm = 'DEN' FROM t ORDER BY PTS DESC LIMIT 1;
-- What is the best three-point percentage?
SELECT max("3P%") FROM t;
-- How many players have a field goal percentage above 0.5?
SELECT count(*) FROM t WHERE "FG%" > 0.5;
-- Which position is most common among French players?
SELECT Pos FROM t WHERE Nat = 'FRA' GROUP BY Pos ORDER BY count(*) DESC LIMIT 1;
-- How many players have no three-point percentage recorded?
SELECT count(*) FROM t WHERE "3P%" IS NULL;
-- Ratio of total points to total assists?
SELECT sum(PTS) / sum(AST) FROM t;
