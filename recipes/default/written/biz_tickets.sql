CREATE TABLE tickets AS SELECT
  5000 + i AS TicketId,
  ['Cannot log in', 'Password reset', 'Refund request', 'App crashes on start', 'Wrong invoice total', 'Export is slow', 'Login page blank', 'Add new user'][1 + (hash(i, 47) % 999983 % 8)::INT] AS Subject,
  TIMESTAMP '2022-01-01' + to_days((hash(i, 40) % 999983 % 1461)::INT) + to_minutes((hash(i, 41) % 999983 % 1440)::INT) AS CreatedAt,
  ['Open', 'Pending', 'Closed', 'Closed'][1 + (hash(i, 48) % 999983 % 4)::INT] AS Status,
  CASE WHEN Status = 'Closed' THEN CreatedAt + to_hours((1 + (hash(i, 42) % 999983 % 120)::INT)) END AS ClosedAt,
  ['Low', 'Medium', 'High', 'Urgent'][1 + (hash(i, 49) % 999983 % 4)::INT] AS Priority,
  ['Email', 'Chat', 'Phone', 'Web'][1 + (hash(i, 50) % 999983 % 4)::INT] AS Channel,
  CASE WHEN (hash(i, 43) % 999983 % 10)::INT > 0 THEN ['Priya Nair', 'Tom Becker', 'Lucia Gomez', 'Ken Sato', 'Amy Clark'][1 + (hash(i, 51) % 999983 % 5)::INT] END AS Agent,
  CASE WHEN (hash(i, 44) % 999983 % 10)::INT > 0 THEN (1 + (hash(i, 45) % 999983 % 5)::INT) END AS CsatScore,
  ((hash(i, 46) % 999983 % 4)::INT = 0) AS Escalated
FROM range(200) r(i);

-- tickets by month
SELECT date_trunc('month', CreatedAt), count(*) FROM t GROUP BY 1 ORDER BY 1;
-- open urgent tickets count
SELECT count(*) FROM t WHERE Status = 'Open' AND Priority = 'Urgent';
-- who closed the most tickets
SELECT Agent FROM t WHERE Status = 'Closed' GROUP BY Agent ORDER BY count(*) DESC LIMIT 1;
-- average resolution time in hours by priority
SELECT Priority, avg(date_diff('hour', CreatedAt, ClosedAt)) FROM t GROUP BY Priority ORDER BY Priority;
-- show unassigned tickets
SELECT * FROM t WHERE Agent IS NULL;
-- escalation rate per channel
SELECT Channel, 100 * count_if(Escalated) / count(*) FROM t GROUP BY Channel ORDER BY Channel;
-- csat for priya
SELECT avg(CsatScore) FROM t WHERE Agent = 'Priya Nair';
-- do we get more chat or phone tickets
SELECT Channel FROM t WHERE Channel IN ('Chat', 'Phone') GROUP BY Channel ORDER BY count(*) DESC LIMIT 1;
-- busiest day of the week
SELECT dayname(CreatedAt) FROM t GROUP BY 1 ORDER BY count(*) DESC LIMIT 1;
-- how many tikets mention refund
SELECT count(*) FROM t WHERE Subject ILIKE '%refund%';
-- What's the oldest ticket that is still open about?
SELECT Subject FROM t WHERE Status = 'Open' ORDER BY CreatedAt LIMIT 1;
-- agents with avg satisfaction under 3
SELECT Agent FROM t GROUP BY Agent HAVING avg(CsatScore) < 3;
-- number of tickets in the last 30 days
SELECT count(*) FROM t WHERE CreatedAt >= current_date - INTERVAL 30 DAY;
-- are all urgent tickets closed
SELECT bool_and(Status = 'Closed') FROM t WHERE Priority = 'Urgent';
-- ticket volume 2023 vs 2024
SELECT year(CreatedAt), count(*) FROM t WHERE year(CreatedAt) IN (2023, 2024) GROUP BY 1 ORDER BY 1;
-- breakdown by priority and status
SELECT Priority, Status, count(*) FROM t GROUP BY Priority, Status ORDER BY Priority, Status;
-- how many took more than 48 hours to close
SELECT count(*) FROM t WHERE date_diff('hour', CreatedAt, ClosedAt) > 48;
-- 10 newest tickets
SELECT * FROM t ORDER BY CreatedAt DESC LIMIT 10;
-- % of tickets that are high or urgent
SELECT 100 * count_if(Priority IN ('High', 'Urgent')) / count(*) FROM t;
-- Quantos chamados foram escalados em 2024?
SELECT count(*) FROM t WHERE Escalated AND year(CreatedAt) = 2024;
-- ticket per canale
SELECT Channel, count(*) FROM t GROUP BY Channel ORDER BY Channel;
-- 哪个客服的平均满意度最高？
SELECT Agent FROM t GROUP BY Agent ORDER BY avg(CsatScore) DESC LIMIT 1;
-- which country sends the most tickets
NONE: country;
-- average first response time
NONE: first response time;
-- tell me a joke
NONE: chit-chat;
-- Which channel's ticket volume increased most in 2024?
SELECT Channel FROM t GROUP BY Channel ORDER BY count_if(year(CreatedAt) = 2024) - count_if(year(CreatedAt) = 2023) DESC LIMIT 1;
-- By what percent did ticket volume change from 2022 to 2023?
SELECT 100 * (count_if(year(CreatedAt) = 2023) - count_if(year(CreatedAt) = 2022)) / count_if(year(CreatedAt) = 2022) FROM t;
-- Show the escalation rate for every priority
SELECT Priority, avg(Escalated::INT) FROM t GROUP BY Priority ORDER BY Priority;
-- What's the support volume over chat?
SELECT count(*) FROM t WHERE Channel = 'Chat';
-- How many tickets has Ken Sato handled?
SELECT count(*) FROM t WHERE Agent = 'Ken Sato';
-- How many tickets came in during the first half of 2024?
SELECT count(*) FROM t WHERE year(CreatedAt) = 2024 AND month(CreatedAt) <= 6;
-- Is satisfaction higher for email or phone?
SELECT Channel FROM t WHERE Channel IN ('Email', 'Phone') GROUP BY Channel ORDER BY avg(CsatScore) DESC LIMIT 1;
-- urgent tickets by agent
SELECT Agent, count(*) FROM t WHERE Priority = 'Urgent' GROUP BY Agent ORDER BY Agent;
-- Which customer opened the most tickets?
NONE: customer;
