CREATE TABLE inventory AS SELECT
  'SKU' || (2000 + i) AS sku,
  ['Steel', 'Brass', 'Nylon', 'Copper', 'Rubber'][1 + (hash(i, 85) % 999983 % 5)::INT] || ' ' || ['Bolt', 'Hinge', 'Valve', 'Washer', 'Pipe', 'Clamp', 'Bracket'][1 + (hash(i, 86) % 999983 % 7)::INT] AS item_nm,
  ['Hardware', 'Plumbing', 'Electrical', 'Garden'][1 + (hash(i, 87) % 999983 % 4)::INT] AS cat,
  ['Reno', 'Dallas', 'Newark'][1 + (hash(i, 88) % 999983 % 3)::INT] AS whse,
  greatest(0, (hash(i, 80) % 999983 % 501)::INT - 40) AS qty_oh,
  (20 + (hash(i, 81) % 999983 % 81)::INT) AS reorder_pt,
  (50 + (hash(i, 82) % 999983 % 5951)::INT) / 100 AS unit_cost,
  CASE WHEN (hash(i, 83) % 999983 % 10)::INT > 0 THEN ['Fastco', 'Miller Supply', 'Ironworks', 'Delta Parts', 'Kwik Trade', 'Orion'][1 + (hash(i, 89) % 999983 % 6)::INT] END AS vend,
  DATE '2022-01-01' + (hash(i, 84) % 999983 % 1461)::INT AS last_rcv_dt,
  ['N', 'N', 'N', 'Y'][1 + (hash(i, 90) % 999983 % 4)::INT] AS discont_flg
FROM range(200) r(i);

-- total stock value
SELECT sum(qty_oh * unit_cost) FROM t;
-- what's out of stock
SELECT item_nm FROM t WHERE qty_oh = 0;
-- show items below reorder point
SELECT * FROM t WHERE qty_oh < reorder_pt;
-- units on hand by warehouse
SELECT whse, sum(qty_oh) FROM t GROUP BY whse ORDER BY whse;
-- cheapest plumbing item
SELECT item_nm FROM t WHERE cat = 'Plumbing' ORDER BY unit_cost LIMIT 1;
-- top 5 vendors by inventory value
SELECT vend FROM t GROUP BY vend ORDER BY sum(qty_oh * unit_cost) DESC LIMIT 5;
-- how many skus are discontinued
SELECT count(*) FROM t WHERE discont_flg = 'Y';
-- do we have any valves in stock in reno
SELECT count(*) > 0 FROM t WHERE item_nm ILIKE '%valve%' AND whse = 'Reno' AND qty_oh > 0;
-- quantity of SKU2077
SELECT qty_oh FROM t WHERE sku = 'SKU2077';
-- avg cost per catagory
SELECT cat, avg(unit_cost) FROM t GROUP BY cat ORDER BY cat;
-- skus not received since before 2023
SELECT sku FROM t WHERE year(last_rcv_dt) < 2023;
-- What share of all units sits in Dallas?
SELECT 100 * sum(qty_oh) FILTER (whse = 'Dallas') / sum(qty_oh) FROM t;
-- stock value by warehouse and category
SELECT whse, cat, sum(qty_oh * unit_cost) AS stock_value FROM t GROUP BY whse, cat ORDER BY whse, cat;
-- how many more units in newark than reno
SELECT sum(qty_oh) FILTER (whse = 'Newark') - sum(qty_oh) FILTER (whse = 'Reno') FROM t;
-- number of items with no supplier
SELECT count(*) FROM t WHERE vend IS NULL;
-- when did we last receive something from fastco
SELECT max(last_rcv_dt) FROM t WHERE vend = 'Fastco';
-- name and cost of the 3 priciest items
SELECT item_nm, unit_cost FROM t ORDER BY unit_cost DESC LIMIT 3;
-- how many items cost between $10 and $20
SELECT count(*) FROM t WHERE unit_cost BETWEEN 10 AND 20;
-- list the warehouses
SELECT DISTINCT whse FROM t;
-- Combien d'articles sont en rupture de stock ?
SELECT count(*) FROM t WHERE qty_oh = 0;
-- Qual é o item mais caro?
SELECT item_nm FROM t ORDER BY unit_cost DESC LIMIT 1;
-- quantità totale per categoria
SELECT cat, sum(qty_oh) FROM t GROUP BY cat ORDER BY cat;
-- which items expire next month
NONE: expiry date;
-- heaviest item in the warehouse
NONE: weight;
-- delete the discontinued items
NONE: changes data;
-- Going by last receipt date, which warehouse's SKU count grew most in 2025?
SELECT whse FROM t GROUP BY whse ORDER BY count_if(year(last_rcv_dt) = 2025) - count_if(year(last_rcv_dt) = 2024) DESC LIMIT 1;
-- By what percent does the number of SKUs last received in 2024 differ from 2023?
SELECT 100 * (count_if(year(last_rcv_dt) = 2024) - count_if(year(last_rcv_dt) = 2023)) / count_if(year(last_rcv_dt) = 2023) FROM t;
-- Out-of-stock rate by category
SELECT cat, count_if(qty_oh = 0) / count(*) FROM t GROUP BY cat ORDER BY cat;
-- What is the stock in Reno worth?
SELECT sum(qty_oh * unit_cost) FROM t WHERE whse = 'Reno';
-- How many brass valves do we have in stock?
SELECT sum(qty_oh) FROM t WHERE item_nm = 'Brass Valve';
-- How many SKUs were last received in H1 2022?
SELECT count(*) FROM t WHERE last_rcv_dt BETWEEN '2022-01-01' AND '2022-06-30';
-- Which holds more units, Dallas or Newark?
SELECT whse FROM t WHERE whse IN ('Dallas', 'Newark') GROUP BY whse ORDER BY sum(qty_oh) DESC LIMIT 1;
-- plumbing stock per warehouse
SELECT whse, sum(qty_oh) FROM t WHERE cat = 'Plumbing' GROUP BY whse ORDER BY whse;
-- Which item expires first?
NONE: expiry date;
