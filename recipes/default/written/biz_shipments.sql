CREATE TABLE shipments AS SELECT
  'TRK' || (880000 + i) AS TRACKING_NO,
  ['Anna', 'Ben', 'Carla', 'David', 'Elena', 'Farid', 'Hana', 'James', 'Maria', 'Noah', 'Olivia', 'Wei'][1 + (hash(i, 165) % 999983 % 12)::INT] || ' ' || ['Smith', 'Garcia', 'Chen', 'Patel', 'Weber', 'Rossi', 'Kim', 'Silva', 'Brown', 'Okafor', 'Dubois'][1 + (hash(i, 166) % 999983 % 11)::INT] AS RECIPIENT_NAME,
  ['DHL', 'UPS', 'FedEx', 'USPS'][1 + (hash(i, 167) % 999983 % 4)::INT] AS CARRIER,
  ['Chicago', 'Memphis', 'Seattle'][1 + (hash(i, 168) % 999983 % 3)::INT] AS ORIGIN,
  ['New York', 'Los Angeles', 'Denver', 'Miami', 'Boston', 'Austin'][1 + (hash(i, 169) % 999983 % 6)::INT] AS DEST_CITY,
  DATE '2022-01-01' + (hash(i, 160) % 999983 % 1461)::INT AS SHIP_DT,
  ['DELIVERED', 'DELIVERED', 'DELIVERED', 'IN_TRANSIT', 'RETURNED', 'LOST'][1 + (hash(i, 170) % 999983 % 6)::INT] AS STATUS,
  CASE WHEN STATUS = 'DELIVERED' THEN SHIP_DT + (1 + (hash(i, 161) % 999983 % 12)::INT) END AS DELIV_DT,
  (2 + (hash(i, 162) % 999983 % 899)::INT) / 10 AS WEIGHT_KG,
  (600 + (hash(i, 163) % 999983 % 23401)::INT) / 100 AS FREIGHT_AMT,
  ((hash(i, 164) % 999983 % 4)::INT = 0) AS IS_EXPRESS
FROM range(200) r(i);

-- shipments per carrier
SELECT CARRIER, count(*) FROM t GROUP BY CARRIER ORDER BY CARRIER;
-- fastest carrier on average
SELECT CARRIER FROM t GROUP BY CARRIER ORDER BY avg(date_diff('day', SHIP_DT, DELIV_DT)) LIMIT 1;
-- status of TRK880123
SELECT STATUS FROM t WHERE TRACKING_NO = 'TRK880123';
-- how many packages did ups lose
SELECT count(*) FROM t WHERE CARRIER = 'UPS' AND STATUS = 'LOST';
-- freight cost between jan 15 and apr 30 2024
SELECT sum(FREIGHT_AMT) FROM t WHERE SHIP_DT BETWEEN '2024-01-15' AND '2024-04-30';
-- cost per kg by carrier
SELECT CARRIER, sum(FREIGHT_AMT) / sum(WEIGHT_KG) AS cost_per_kg FROM t GROUP BY CARRIER ORDER BY CARRIER;
-- show everything in transit to LA
SELECT * FROM t WHERE STATUS = 'IN_TRANSIT' AND DEST_CITY = 'Los Angeles';
-- busiest route
SELECT ORIGIN, DEST_CITY FROM t GROUP BY ORIGIN, DEST_CITY ORDER BY count(*) DESC LIMIT 1;
-- How much more does express cost than non-express on average?
SELECT avg(FREIGHT_AMT) FILTER (IS_EXPRESS) - avg(FREIGHT_AMT) FILTER (NOT IS_EXPRESS) FROM t;
-- return rate
SELECT 100 * count_if(STATUS = 'RETURNED') / count(*) FROM t;
-- was the heaviest shipment sent by dhl
SELECT CARRIER = 'DHL' FROM t ORDER BY WEIGHT_KG DESC LIMIT 1;
-- how many delivered within 3 days
SELECT count(*) FROM t WHERE date_diff('day', SHIP_DT, DELIV_DT) <= 3;
-- total wieght from chicago to miami
SELECT sum(WEIGHT_KG) FROM t WHERE ORIGIN = 'Chicago' AND DEST_CITY = 'Miami';
-- freight by year and carrier
SELECT year(SHIP_DT), CARRIER, sum(FREIGHT_AMT) FROM t GROUP BY 1, 2 ORDER BY 1, 2;
-- which month had the most shipments in 2023
SELECT monthname(SHIP_DT) FROM t WHERE year(SHIP_DT) = 2023 GROUP BY 1 ORDER BY count(*) DESC LIMIT 1;
-- destinations with over $4000 in freight
SELECT DEST_CITY FROM t GROUP BY DEST_CITY HAVING sum(FREIGHT_AMT) > 4000;
-- tracking numbers of the 5 cheapest shipments
SELECT TRACKING_NO FROM t ORDER BY FREIGHT_AMT LIMIT 5;
-- longest delivery time
SELECT max(date_diff('day', SHIP_DT, DELIV_DT)) FROM t;
-- how many shipped this month
SELECT count(*) FROM t WHERE date_trunc('month', SHIP_DT) = date_trunc('month', current_date);
-- Wie viele Sendungen wiegen mehr als 50 kg?
SELECT count(*) FROM t WHERE WEIGHT_KG > 50;
-- frete médio por transportadora
SELECT CARRIER, avg(FREIGHT_AMT) FROM t GROUP BY CARRIER ORDER BY CARRIER;
-- Mostra le spedizioni smarrite
SELECT * FROM t WHERE STATUS = 'LOST';
-- which driver made the most deliveries
NONE: driver;
-- total insured value of lost parcels
NONE: insured value;
-- what's the weather in denver
NONE: weather;
-- Which carrier's shipment count fell most in 2024?
SELECT CARRIER FROM t GROUP BY CARRIER ORDER BY count_if(year(SHIP_DT) = 2024) - count_if(year(SHIP_DT) = 2023) LIMIT 1;
-- By what percent did freight costs rise in 2025?
SELECT 100 * (sum(FREIGHT_AMT) FILTER (year(SHIP_DT) = 2025) - sum(FREIGHT_AMT) FILTER (year(SHIP_DT) = 2024)) / sum(FREIGHT_AMT) FILTER (year(SHIP_DT) = 2024) FROM t;
-- Return rate by carrier
SELECT CARRIER, count_if(STATUS = 'RETURNED') / count(*) FROM t GROUP BY CARRIER ORDER BY CARRIER;
-- What's our shipping spend with DHL?
SELECT sum(FREIGHT_AMT) FROM t WHERE CARRIER = 'DHL';
-- How many kilos went to Miami?
SELECT sum(WEIGHT_KG) FROM t WHERE DEST_CITY = 'Miami';
-- parcels shipped from Nov 15 to Dec 24, 2023, count
SELECT count(*) FROM t WHERE SHIP_DT BETWEEN '2023-11-15' AND '2023-12-24';
-- Which is pricier per shipment, UPS or FedEx?
SELECT CARRIER FROM t WHERE CARRIER IN ('UPS', 'FedEx') GROUP BY CARRIER ORDER BY avg(FREIGHT_AMT) DESC LIMIT 1;
-- express shipments by origin
SELECT ORIGIN, count(*) FROM t WHERE IS_EXPRESS GROUP BY ORIGIN ORDER BY ORIGIN;
-- Who is the most frequent sender by name?
NONE: sender name;
