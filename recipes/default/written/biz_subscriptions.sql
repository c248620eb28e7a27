CREATE TABLE subscriptions AS SELECT
  'sub_' || (300 + i) AS sub_id,
  ['Bright', 'Nova', 'Pixel', 'Cedar', 'Atlas', 'Lumen'][1 + (hash(i, 145) % 999983 % 6)::INT] || ' ' || ['Studio', 'Health', 'Logistics', 'Legal', 'Media', 'Bank'][1 + (hash(i, 146) % 999983 % 6)::INT] AS account_name,
  ['starter', 'pro', 'business', 'enterprise'][1 + (hash(i, 147) % 999983 % 4)::INT] AS plan,
  ['monthly', 'annual'][1 + (hash(i, 148) % 999983 % 2)::INT] AS billing_cycle,
  (1 + (hash(i, 140) % 999983 % 60)::INT) AS seats,
  seats * (9 + (hash(i, 141) % 999983 % 32)::INT) AS mrr,
  DATE '2022-01-01' + (hash(i, 142) % 999983 % 1461)::INT AS signup_date,
  ['active', 'active', 'trialing', 'past_due', 'canceled'][1 + (hash(i, 149) % 999983 % 5)::INT] AS status,
  CASE WHEN status = 'canceled' THEN least(signup_date + (20 + (hash(i, 143) % 999983 % 381)::INT), DATE '2025-12-31') END AS canceled_on,
  CASE WHEN status = 'canceled' THEN ['too expensive', 'missing features', 'switched vendor'][1 + (hash(i, 150) % 999983 % 3)::INT] END AS cancel_reason,
  (hash(i, 144) % 999983 % 2)::INT AS auto_renew
FROM range(200) r(i);

-- active mrr
SELECT sum(mrr) FROM t WHERE status = 'active';
-- ARR from active enterprise accounts
SELECT sum(mrr) * 12 FROM t WHERE status = 'active' AND plan = 'enterprise';
-- signups per month last year
SELECT date_trunc('month', signup_date), count(*) FROM t WHERE year(signup_date) = year(current_date) - 1 GROUP BY 1 ORDER BY 1;
-- churn rate by plan
SELECT plan, 100 * count_if(status = 'canceled') / count(*) FROM t GROUP BY plan ORDER BY plan;
-- top reason people cancel
SELECT cancel_reason FROM t WHERE status = 'canceled' GROUP BY cancel_reason ORDER BY count(*) DESC LIMIT 1;
-- how many cancelled in 2024
SELECT count(*) FROM t WHERE year(canceled_on) = 2024;
-- on average how many days before they cancel
SELECT avg(date_diff('day', signup_date, canceled_on)) FROM t;
-- which accounts are past due
SELECT account_name FROM t WHERE status = 'past_due';
-- biggest subscription by seats
SELECT * FROM t ORDER BY seats DESC LIMIT 1;
-- mrr per seat for each plan
SELECT plan, sum(mrr) / sum(seats) AS mrr_per_seat FROM t GROUP BY plan ORDER BY plan;
-- are there more annual than monthly subs
SELECT count_if(billing_cycle = 'annual') > count_if(billing_cycle = 'monthly') FROM t;
-- active with auto renew off, how many
SELECT count(*) FROM t WHERE status = 'active' AND auto_renew = 0;
-- subs by plan and billing cycle
SELECT plan, billing_cycle, count(*) FROM t GROUP BY plan, billing_cycle ORDER BY plan, billing_cycle;
-- Who was our very first customer?
SELECT account_name FROM t ORDER BY signup_date LIMIT 1;
-- accounts with more than one subscripton
SELECT account_name FROM t GROUP BY account_name HAVING count(*) > 1;
-- what % of mrr comes from pro
SELECT 100 * sum(mrr) FILTER (plan = 'pro') / sum(mrr) FROM t;
-- show trials with 20+ seats
SELECT * FROM t WHERE status = 'trialing' AND seats >= 20;
-- mrr lost to cancellations in Q1 2025
SELECT sum(mrr) FROM t WHERE year(canceled_on) = 2025 AND quarter(canceled_on) = 1;
-- cumulative signups by year
SELECT year(signup_date), sum(count(*)) OVER (ORDER BY year(signup_date)) AS cumulative FROM t GROUP BY 1 ORDER BY 1;
-- ¿Cuál es el plan más popular?
SELECT plan FROM t GROUP BY plan ORDER BY count(*) DESC LIMIT 1;
-- Combien d'abonnements annuels sont actifs ?
SELECT count(*) FROM t WHERE billing_cycle = 'annual' AND status = 'active';
-- 每个套餐的平均席位数
SELECT plan, avg(seats) FROM t GROUP BY plan ORDER BY plan;
-- mrr by country
NONE: country;
-- average nps of pro customers
NONE: NPS;
-- predict our churn for next year
NONE: forecast;
-- Which plan's signups fell the most in 2025?
SELECT plan FROM t GROUP BY plan ORDER BY count_if(year(signup_date) = 2025) - count_if(year(signup_date) = 2024) LIMIT 1;
-- What was the percent growth in signups in 2024?
SELECT 100 * (count_if(year(signup_date) = 2024) - count_if(year(signup_date) = 2023)) / count_if(year(signup_date) = 2023) FROM t;
-- What fraction cancels on each billing cycle?
SELECT billing_cycle, count_if(status = 'canceled') / count(*) FROM t GROUP BY billing_cycle ORDER BY billing_cycle;
-- Monthly revenue from active subscriptions?
SELECT sum(mrr) FROM t WHERE status = 'active';
-- How many seats are on the pro plan?
SELECT sum(seats) FROM t WHERE plan = 'pro';
-- How many signed up in H2 2023?
SELECT count(*) FROM t WHERE signup_date BETWEEN '2023-07-01' AND '2023-12-31';
-- Which has more MRR, business or enterprise?
SELECT plan FROM t WHERE plan IN ('business', 'enterprise') GROUP BY plan ORDER BY sum(mrr) DESC LIMIT 1;
-- mrr per plan, annual billing only
SELECT plan, sum(mrr) FROM t WHERE billing_cycle = 'annual' GROUP BY plan ORDER BY plan;
-- When was the most recent login?
NONE: login date;
