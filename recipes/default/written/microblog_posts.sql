CREATE TABLE microblog_posts AS SELECT
  880000 + i * 13 AS post_id,
  300 + i % 7 AS author_id,
  ['Ada Byrne', 'CityNews', 'Leo Marsh', 'GreenWatch', 'Priya N', 'TechDaily', 'Omar Said'][1 + i % 7] AS author_name,
  ['Just read about', 'So tired of', 'Big news on', 'Who else follows', 'My thread on'][1 + (hash(i * 7919 + 104, 104) % 5)::INT] || ' ' || ['the election', 'climate policy', 'the new phone', 'rent prices'][1 + (hash(i * 7919 + 5104, 104) % 4)::INT] || ' ' || ['today!', 'again?', '- thoughts below', 'https://example.com/p'][1 + (hash(i * 7919 + 10104, 104) % 4)::INT] AS text,
  ['en', 'en', 'en', 'es', 'de', 'pt'][1 + (hash(i * 7919 + 105, 105) % 6)::INT] AS lang,
  (hash(i * 7919 + 106, 106) % 5201)::INT AS favorites,
  (hash(i * 7919 + 107, 107) % 1401)::INT AS retweets,
  (hash(i * 7919 + 108, 108) % 61)::INT AS replies,
  (hash(i * 7919 + 109, 109) % 2)::INT = 1 AS is_reply,
  list_slice(['news', 'politics', 'climate', 'tech', 'housing', 'opinion'], 1 + (hash(i * 7919 + 110, 110) % 6)::INT, 1 + (hash(i * 7919 + 110, 110) % 6)::INT + (hash(i * 7919 + 5110, 110) % 4)::INT) AS hashtags,
  ['positive', 'neutral', 'negative'][1 + (hash(i * 7919 + 111, 111) % 3)::INT] AS sentiment,
  TIMESTAMP '2022-01-01' + to_minutes((hash(i * 7919 + 112, 112) % 1008000)::INT) AS created_at
FROM range(120) r(i);

-- Is CityNews the author with the highest total number of retweets?
SELECT author_name = 'CityNews' FROM t GROUP BY author_name ORDER BY sum(retweets) DESC LIMIT 1;
-- What is the ID of the author with the most likes in total?
SELECT author_id FROM t GROUP BY author_id ORDER BY sum(favorites) DESC LIMIT 1;
-- Are more than a third of the posts negative in tone?
SELECT count_if(sentiment = 'negative') > count(*) / 3 FROM t;
-- What is the average number of characters in a post?
SELECT avg(length(text)) FROM t;
-- What does the most shared post say?
SELECT text FROM t ORDER BY retweets DESC LIMIT 1;
-- How many posts carry more than two hashtags?
SELECT count(*) FROM t WHERE len(hashtags) > 2;
-- How many posts were sent from an iPhone?
NONE: device;
-- Give the author IDs of the two most retweeted posts that are not replies.
SELECT author_id FROM t WHERE NOT is_reply ORDER BY retweets DESC LIMIT 2;
-- What are the sentiments of the five most recent posts?
SELECT sentiment FROM t ORDER BY created_at DESC LIMIT 5;
-- Which author has the most followers?
NONE: followers;
-- Which hashtag appears the least in the dataset?
SELECT x FROM (SELECT unnest(hashtags) AS x FROM t) GROUP BY x ORDER BY count(*) LIMIT 1;
-- All posts in the dataset are shorter than 140 characters. Answer true or false.
SELECT bool_and(length(text) < 140) FROM t;
-- Which three languages are used least frequently?
SELECT lang FROM t GROUP BY lang ORDER BY count(*) LIMIT 3;
-- Who wrote the three least liked posts?
SELECT author_name FROM t ORDER BY favorites LIMIT 3;
-- What are the 3 highest like counts among Spanish-language posts?
SELECT favorites FROM t WHERE lang = 'es' ORDER BY favorites DESC LIMIT 3;
-- What is the name of the author who gets the fewest replies on average?
SELECT author_name FROM t GROUP BY author_name ORDER BY avg(replies) LIMIT 1;
-- Is there any post that got more retweets than likes?
SELECT count(*) > 0 FROM t WHERE retweets > favorites;
-- What sentiment prevails in posts that talk about the election?
SELECT sentiment FROM t WHERE text ILIKE '%election%' GROUP BY sentiment ORDER BY count(*) DESC LIMIT 1;
-- Add up the retweets that Leo Marsh received during 2023. What is the total?
SELECT sum(retweets) FROM t WHERE author_name = 'Leo Marsh' AND year(created_at) = 2023;
-- Was the most liked post written in German?
SELECT lang = 'de' FROM t ORDER BY favorites DESC LIMIT 1;
-- List the top 2 hashtags used in positive posts.
SELECT x FROM (SELECT unnest(hashtags) AS x FROM t WHERE sentiment = 'positive') GROUP BY x ORDER BY count(*) DESC LIMIT 2;
-- List the IDs of the four posts with the fewest retweets.
SELECT post_id FROM t ORDER BY retweets LIMIT 4;
-- How many replies did each of the six earliest posts get?
SELECT replies FROM t ORDER BY created_at LIMIT 6;
-- How many posts in Portuguese are replies to someone else?
SELECT count(*) FROM t WHERE lang = 'pt' AND is_reply;
-- What are the three hours of the day with the most posts?
SELECT hour(created_at) FROM t GROUP BY hour(created_at) ORDER BY count(*) DESC LIMIT 3;
-- On which day of the week were the most posts published?
SELECT dayname(created_at) FROM t GROUP BY dayname(created_at) ORDER BY count(*) DESC LIMIT 1;
-- Identify the two authors who publish the longest posts on average.
SELECT author_name FROM t GROUP BY author_name ORDER BY avg(length(text)) DESC LIMIT 2;
-- CityNews never posted in German.
SELECT count(*) = 0 FROM t WHERE author_name = 'CityNews' AND lang = 'de';
-- Every post has at least one hashtag.
SELECT bool_and(len(hashtags) >= 1) FROM t;
-- Are all of the posts in one language?
SELECT count(DISTINCT lang) = 1 FROM t;
-- Names of the 3 authors with the highest average retweets?
SELECT author_name FROM t GROUP BY author_name ORDER BY avg(retweets) DESC LIMIT 3;
-- Which 2 languages got the fewest favorites in total?
SELECT lang FROM t GROUP BY lang ORDER BY sum(favorites) LIMIT 2;
-- How many posts have under 1000 favorites and how many 1000 or more?
SELECT CASE WHEN favorites < 1000 THEN 'under 1000' ELSE '1000 or more' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the most retweeted post negative?
SELECT sentiment = 'negative' FROM t ORDER BY retweets DESC LIMIT 1;
-- How many replies were received in total?
SELECT sum(replies) FROM t;
-- Which author ID posts most often?
SELECT author_id FROM t GROUP BY author_id ORDER BY count(*) DESC LIMIT 1;
-- What is the usual sentiment of Spanish posts?
SELECT sentiment FROM t WHERE lang = 'es' GROUP BY sentiment ORDER BY count(*) DESC LIMIT 1;
-- Average post length in characters?
SELECT avg(length(text)) FROM t;
-- How strongly are favorites and retweets correlated?
SELECT corr(favorites, retweets) FROM t;
