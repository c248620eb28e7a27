-- train-0809
SELECT count(*) > 0 FROM t WHERE retweet_count > 10;
-- train-0810
SELECT count(*) > 0 FROM t WHERE airline_sentiment = 'negative' AND airline = 'United';
-- train-0811
SELECT count(*) > 0 FROM t WHERE negativereason = 'Late Flight';
-- train-0812
SELECT count(*) > 0 FROM t WHERE user_timezone = 'Eastern Time (US & Canada)' AND airline_sentiment = 'positive';
-- train-0813
SELECT count(DISTINCT user_timezone) FROM t;
-- train-0814
SELECT avg(airline_sentiment_confidence) FROM t;
-- train-0815
SELECT max(retweet_count) FROM t;
-- train-0816
SELECT count(*) FROM t WHERE airline = 'Virgin America';
-- train-0817
SELECT airline FROM t GROUP BY airline ORDER BY avg(airline_sentiment_confidence) DESC LIMIT 1;
-- train-0818
SELECT negativereason FROM t WHERE airline = 'American' GROUP BY negativereason ORDER BY count(*) DESC LIMIT 1;
-- train-0819
SELECT user_timezone FROM t ORDER BY airline_sentiment_confidence DESC LIMIT 1;
-- train-0820
SELECT airline FROM t WHERE airline_sentiment = 'negative' GROUP BY airline ORDER BY count(*) DESC LIMIT 1;
-- train-0821
SELECT airline FROM t GROUP BY airline ORDER BY avg(airline_sentiment_confidence) DESC LIMIT 3;
-- train-0822
SELECT negativereason FROM t GROUP BY negativereason ORDER BY count(*) DESC LIMIT 3;
-- train-0823
SELECT user_timezone FROM t GROUP BY user_timezone ORDER BY count(*) DESC LIMIT 3;
-- train-0824
SELECT airline FROM t GROUP BY airline ORDER BY count(*) LIMIT 2;
-- train-0825
SELECT tweet_id FROM t ORDER BY airline_sentiment_confidence LIMIT 4;
-- train-0826
SELECT retweet_count FROM t ORDER BY retweet_count DESC LIMIT 3;
-- train-0827
SELECT airline_sentiment_confidence FROM t ORDER BY airline_sentiment_confidence LIMIT 2;
-- train-0828
SELECT airline_sentiment_confidence FROM t ORDER BY airline_sentiment_confidence DESC LIMIT 6;
-- Is the most shared tweet negative?
SELECT airline_sentiment = 'negative' FROM t ORDER BY retweet_count DESC LIMIT 1;
-- Is neutral the most common sentiment towards Delta?
SELECT mode(airline_sentiment) = 'neutral' FROM t WHERE airline = 'Delta';
-- Which 2 carriers get the longest tweets on average?
SELECT airline FROM t GROUP BY airline ORDER BY avg(length(text)) DESC LIMIT 2;
-- Who wrote the 3 most retweeted positive tweets?
SELECT name FROM t WHERE airline_sentiment = 'positive' ORDER BY retweet_count DESC LIMIT 3;
-- How many tweets did each of the 5 most active users post? List the numbers.
SELECT count(*) FROM t GROUP BY name ORDER BY count(*) DESC LIMIT 5;
-- How many tweets are longer than 140 characters?
SELECT count(*) FROM t WHERE length(text) > 140;
-- What is the average number of words in a tweet?
SELECT avg(len(string_split(text, ' '))) FROM t;
-- How many tweets about United have no location?
SELECT count(*) FROM t WHERE airline = 'United' AND tweet_location IS NULL;
-- Which airline has the most tweets mentioning luggage?
SELECT airline FROM t WHERE text ILIKE '%luggage%' GROUP BY airline ORDER BY count(*) DESC LIMIT 1;
-- What are the 3 hours of the day with the most tweets?
SELECT hour(tweet_created) FROM t GROUP BY hour(tweet_created) ORDER BY count(*) DESC LIMIT 3;
-- How many users tweeted only once?
SELECT count(*) FROM (SELECT name FROM t GROUP BY name HAVING count(*) = 1);
-- Which user has the most followers?
NONE: followers;
