CREATE TABLE web_sessions AS SELECT
  's' || (70000 + i) AS sessionId,
  CASE WHEN (hash(i, 100) % 999983 % 10)::INT > 0 THEN ['jdoe', 'mkim', 'alex99', 'sara_p', 'lwang', 'bruno', 'nina.k', 'omar7'][1 + (hash(i, 106) % 999983 % 8)::INT] END AS userName,
  TIMESTAMP '2022-01-01' + to_days((hash(i, 101) % 999983 % 1461)::INT) + to_minutes((hash(i, 102) % 999983 % 1440)::INT) AS startedAt,
  ['mobile', 'desktop', 'tablet'][1 + (hash(i, 107) % 999983 % 3)::INT] AS deviceType,
  ['google', 'direct', 'facebook', 'newsletter', 'bing'][1 + (hash(i, 108) % 999983 % 5)::INT] AS trafficSource,
  ['US', 'GB', 'DE', 'IN', 'BR', 'FR'][1 + (hash(i, 109) % 999983 % 6)::INT] AS countryCode,
  ['/home', '/pricing', '/blog/tips', '/blog/news', '/signup'][1 + (hash(i, 110) % 999983 % 5)::INT] AS landingPage,
  (1 + (hash(i, 103) % 999983 % 12)::INT) AS pageViews,
  (3 + (hash(i, 104) % 999983 % 1498)::INT) AS durationSec,
  pageViews = 1 AS bounced,
  ((hash(i, 105) % 999983 % 4)::INT = 0) AS converted
FROM range(200) r(i);

-- sessions by device
SELECT deviceType, count(*) FROM t GROUP BY deviceType ORDER BY deviceType;
-- bounce rate
SELECT 100 * count_if(bounced) / count(*) FROM t;
-- conversion rate on mobile
SELECT 100 * count_if(converted) / count(*) FROM t WHERE deviceType = 'mobile';
-- which source has the best conversion rate
SELECT trafficSource FROM t GROUP BY trafficSource ORDER BY count_if(converted) / count(*) DESC LIMIT 1;
-- avg session length in minutes
SELECT avg(durationSec) / 60 FROM t;
-- unique users in 2024
SELECT count(DISTINCT userName) FROM t WHERE year(startedAt) = 2024;
-- top 3 landing pages
SELECT landingPage FROM t GROUP BY landingPage ORDER BY count(*) DESC LIMIT 3;
-- visits from germany
SELECT count(*) FROM t WHERE countryCode = 'DE';
-- traffic by hour of day
SELECT hour(startedAt), count(*) FROM t GROUP BY 1 ORDER BY 1;
-- monthly pageviews 2025
SELECT date_trunc('month', startedAt), sum(pageViews) FROM t WHERE year(startedAt) = 2025 GROUP BY 1 ORDER BY 1;
-- how many sessions on weekends
SELECT count(*) FROM t WHERE dayname(startedAt) IN ('Saturday', 'Sunday');
-- Is most of our traffic mobile?
SELECT count_if(deviceType = 'mobile') > count(*) / 2 FROM t;
-- show sessions over 20 min that didnt convert
SELECT * FROM t WHERE durationSec > 1200 AND NOT converted;
-- share of sessions by source
SELECT trafficSource, 100 * count(*) / sum(count(*)) OVER () AS percent FROM t GROUP BY trafficSource ORDER BY trafficSource;
-- which country gained the most sessions in 2025 vs 2024
SELECT countryCode FROM t GROUP BY countryCode ORDER BY count_if(year(startedAt) = 2025) - count_if(year(startedAt) = 2024) DESC LIMIT 1;
-- how many landed on a blog page
SELECT count(*) FROM t WHERE landingPage ILIKE '%blog%';
-- pages per session, desktop vs tablet
SELECT deviceType, avg(pageViews) FROM t WHERE deviceType IN ('desktop', 'tablet') GROUP BY deviceType ORDER BY deviceType;
-- when was mkim last seen
SELECT max(startedAt) FROM t WHERE userName = 'mkim';
-- how many sesions yesterday
SELECT count(*) FROM t WHERE startedAt::DATE = current_date - 1;
-- ¿Cuántas sesiones vinieron de Brasil?
SELECT count(*) FROM t WHERE countryCode = 'BR';
-- durée moyenne des sessions par appareil
SELECT deviceType, avg(durationSec) FROM t GROUP BY deviceType ORDER BY deviceType;
-- 哪个来源的访问量最多
SELECT trafficSource FROM t GROUP BY trafficSource ORDER BY count(*) DESC LIMIT 1;
-- most used browser
NONE: browser;
-- revenue from newsletter visitors
NONE: revenue;
-- how do I improve my SEO
NONE: general knowledge;
-- Which source gained the most sessions in 2025?
SELECT trafficSource FROM t GROUP BY trafficSource ORDER BY count_if(year(startedAt) = 2025) - count_if(year(startedAt) = 2024) DESC LIMIT 1;
-- By what percent did page views change between 2023 and 2024?
SELECT 100 * (sum(pageViews) FILTER (year(startedAt) = 2024) - sum(pageViews) FILTER (year(startedAt) = 2023)) / sum(pageViews) FILTER (year(startedAt) = 2023) FROM t;
-- conversion rate by device
SELECT deviceType, avg(converted::INT) FROM t GROUP BY deviceType ORDER BY deviceType;
-- What's the traffic volume from Germany?
SELECT count(*) FROM t WHERE countryCode = 'DE';
-- How many pages were viewed on tablets?
SELECT sum(pageViews) FROM t WHERE deviceType = 'tablet';
-- How many visits in Q4 2023?
SELECT count(*) FROM t WHERE year(startedAt) = 2023 AND quarter(startedAt) = 4;
-- Are sessions longer on mobile or desktop?
SELECT deviceType FROM t WHERE deviceType IN ('mobile', 'desktop') GROUP BY deviceType ORDER BY avg(durationSec) DESC LIMIT 1;
-- newsletter visits per landing page
SELECT landingPage, count(*) FROM t WHERE trafficSource = 'newsletter' GROUP BY landingPage ORDER BY landingPage;
-- Which browser is used most?
NONE: browser;
