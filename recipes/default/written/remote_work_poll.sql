CREATE TABLE remote_work_poll AS SELECT
  i + 1 AS Respondent,
  19 + (hash(i * 7919 + 62, 62) % 48)::INT AS "How old are you?",
  ['Woman', 'Man', 'Woman', 'Man', 'Non-binary'][1 + (hash(i * 7919 + 63, 63) % 5)::INT] AS "What is your gender?",
  ['Spain', 'Canada', 'India', 'Germany', 'Brazil', 'Kenya'][1 + (hash(i * 7919 + 64, 64) % 6)::INT] AS "In which country do you live?",
  ['High school', 'Bachelor''s degree', 'Master''s degree', 'PhD'][1 + (hash(i * 7919 + 65, 65) % 4)::INT] AS "What is the highest level of education you have completed?",
  (hash(i * 7919 + 66, 66) % 6)::INT AS "How many days a week do you work from home?",
  ['Yes', 'No'][1 + (hash(i * 7919 + 67, 67) % 2)::INT] AS "Do you have children?",
  1 + (hash(i * 7919 + 68, 68) % 10)::INT AS "On a scale of 1 to 10, how satisfied are you with your job?",
  list_slice(['Slack', 'Zoom', 'Teams', 'Notion', 'Jira', 'Email'], 1 + (hash(i * 7919 + 69, 69) % 6)::INT, 1 + (hash(i * 7919 + 69, 69) % 6)::INT + (hash(i * 7919 + 5069, 69) % 4)::INT) AS "Which tools do you use daily?",
  CASE WHEN (hash(i * 7919 + 45070, 70) % 7)::INT > 0 THEN 5 + (hash(i * 7919 + 70, 70) % 106)::INT END AS "How long is your commute (minutes)?"
FROM range(120) r(i);

-- What is the education level of the oldest respondent?
SELECT "What is the highest level of education you have completed?" FROM t ORDER BY "How old are you?" DESC LIMIT 1;
-- Give the top four commute times reported in Germany.
SELECT "How long is your commute (minutes)?" FROM t WHERE "In which country do you live?" = 'Germany' ORDER BY "How long is your commute (minutes)?" DESC LIMIT 4;
-- List the job satisfaction scores of the 3 people who commute the longest.
SELECT "On a scale of 1 to 10, how satisfied are you with your job?" FROM t ORDER BY "How long is your commute (minutes)?" DESC LIMIT 3;
-- Which three satisfaction scores were chosen least often?
SELECT "On a scale of 1 to 10, how satisfied are you with your job?" FROM t GROUP BY "On a scale of 1 to 10, how satisfied are you with your job?" ORDER BY count(*) LIMIT 3;
-- Is the person with the longest commute a woman?
SELECT "What is your gender?" = 'Woman' FROM t ORDER BY "How long is your commute (minutes)?" DESC LIMIT 1;
-- Which country of residence is the least represented in the survey?
SELECT "In which country do you live?" FROM t GROUP BY "In which country do you live?" ORDER BY count(*) LIMIT 1;
-- How many childless Canadians took part in the survey?
SELECT count(*) FROM t WHERE "Do you have children?" = 'No' AND "In which country do you live?" = 'Canada';
-- How many respondents use Zoom every day?
SELECT count(*) FROM t WHERE list_contains("Which tools do you use daily?", 'Zoom');
-- Look at those who never work from home. Where do most of them live?
SELECT "In which country do you live?" FROM t WHERE "How many days a week do you work from home?" = 0 GROUP BY "In which country do you live?" ORDER BY count(*) DESC LIMIT 1;
-- What is the standard deviation of the commute length?
SELECT stddev("How long is your commute (minutes)?") FROM t;
-- Are most of the participants married?
NONE: marital status;
-- How many respondents come from each of the two most represented countries?
SELECT count(*) FROM t GROUP BY "In which country do you live?" ORDER BY count(*) DESC LIMIT 2;
-- On average, how many tools does a respondent use daily?
SELECT avg(len("Which tools do you use daily?")) FROM t;
-- Parents are on average more satisfied with their job than non-parents. Is that so?
SELECT avg("On a scale of 1 to 10, how satisfied are you with your job?") FILTER ("Do you have children?" = 'Yes') > avg("On a scale of 1 to 10, how satisfied are you with your job?") FILTER ("Do you have children?" = 'No') FROM t;
-- What are the 2 least common educational levels among men?
SELECT "What is the highest level of education you have completed?" FROM t WHERE "What is your gender?" = 'Man' GROUP BY "What is the highest level of education you have completed?" ORDER BY count(*) LIMIT 2;
-- Identify the gender that reports the lowest average job satisfaction.
SELECT "What is your gender?" FROM t GROUP BY "What is your gender?" ORDER BY avg("On a scale of 1 to 10, how satisfied are you with your job?") LIMIT 1;
-- What are the ages of the five youngest parents?
SELECT "How old are you?" FROM t WHERE "Do you have children?" = 'Yes' ORDER BY "How old are you?" LIMIT 5;
-- Do most of the respondents have kids?
SELECT count_if("Do you have children?" = 'Yes') > count(*) / 2 FROM t;
-- Is there anybody with a doctorate who is younger than thirty?
SELECT count(*) > 0 FROM t WHERE "What is the highest level of education you have completed?" = 'PhD' AND "How old are you?" < 30;
-- What is the average annual income of the respondents?
NONE: income;
-- List the three countries where people work remotely the most days on average.
SELECT "In which country do you live?" FROM t GROUP BY "In which country do you live?" ORDER BY avg("How many days a week do you work from home?") DESC LIMIT 3;
-- What are the unique answers given to the question about education?
SELECT DISTINCT "What is the highest level of education you have completed?" FROM t;
-- What is the median age of those holding a master's degree?
SELECT median("How old are you?") FROM t WHERE "What is the highest level of education you have completed?" = 'Master''s degree';
-- Did every participant state their commuting time?
SELECT count(*) = 0 FROM t WHERE "How long is your commute (minutes)?" IS NULL;
-- Which four tools are mentioned by the most respondents?
SELECT x FROM (SELECT unnest("Which tools do you use daily?") AS x FROM t) GROUP BY x ORDER BY count(*) DESC LIMIT 4;
-- State the genders of the three participants with the shortest commutes.
SELECT "What is your gender?" FROM t ORDER BY "How long is your commute (minutes)?" LIMIT 3;
-- Which daily tool is the most popular among people living in India?
SELECT x FROM (SELECT unnest("Which tools do you use daily?") AS x FROM t WHERE "In which country do you live?" = 'India') GROUP BY x ORDER BY count(*) DESC LIMIT 1;
-- No respondent is older than 70.
SELECT count(*) = 0 FROM t WHERE "How old are you?" > 70;
-- Everyone in Kenya has children.
SELECT bool_and("Do you have children?" = 'Yes') FROM t WHERE "In which country do you live?" = 'Kenya';
-- Did everyone report the same gender?
SELECT count(DISTINCT "What is your gender?") = 1 FROM t;
-- Top 3 countries by average job satisfaction
SELECT "In which country do you live?" FROM t GROUP BY "In which country do you live?" ORDER BY avg("On a scale of 1 to 10, how satisfied are you with your job?") DESC LIMIT 3;
-- Which 2 countries have the shortest average commute?
SELECT "In which country do you live?" FROM t GROUP BY "In which country do you live?" ORDER BY avg("How long is your commute (minutes)?") LIMIT 2;
-- Count respondents under 35 and 35 or older.
SELECT CASE WHEN "How old are you?" < 35 THEN 'under 35' ELSE '35 or older' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Does the oldest respondent live in Spain?
SELECT "In which country do you live?" = 'Spain' FROM t ORDER BY "How old are you?" DESC LIMIT 1;
-- How long is the longest commute?
SELECT max("How long is your commute (minutes)?") FROM t;
-- How many work from home 5 days a week?
SELECT count(*) FROM t WHERE "How many days a week do you work from home?" = 5;
-- Most common education level among parents?
SELECT "What is the highest level of education you have completed?" FROM t WHERE "Do you have children?" = 'Yes' GROUP BY "What is the highest level of education you have completed?" ORDER BY count(*) DESC LIMIT 1;
-- How many people use at least three tools daily?
SELECT count(*) FROM t WHERE len("Which tools do you use daily?") >= 3;
-- Standard deviation of respondents' ages?
SELECT stddev("How old are you?") FROM t;
