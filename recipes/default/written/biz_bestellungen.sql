CREATE TABLE bestellungen AS SELECT
  10000 + i AS Bestellnr,
  ['Müller GmbH', 'Schmidt AG', 'Bäckerei Koch', 'Weber & Söhne', 'Autohaus Lang', 'Praxis Vogel'][1 + (hash(i, 265) % 999983 % 6)::INT] AS Kundenname,
  DATE '2022-01-01' + (hash(i, 260) % 999983 % 1461)::INT AS Bestelldatum,
  ['Bürostuhl', 'Schreibtisch', 'Monitor', 'Drucker', 'Lampe', 'Regal'][1 + (hash(i, 266) % 999983 % 6)::INT] AS Artikel,
  (1 + (hash(i, 261) % 999983 % 25)::INT) AS Menge,
  (1900 + (hash(i, 262) % 999983 % 58101)::INT) / 100 AS "Einzelpreis (€)",
  CASE WHEN (hash(i, 263) % 999983 % 10)::INT > 0 THEN (1 + (hash(i, 264) % 999983 % 4)::INT) * 5 END AS "Rabatt %",
  ['Bayern', 'Hessen', 'Berlin', 'Sachsen', 'Hamburg'][1 + (hash(i, 267) % 999983 % 5)::INT] AS Bundesland,
  ['geliefert', 'geliefert', 'offen', 'storniert'][1 + (hash(i, 268) % 999983 % 4)::INT] AS Status,
  ['ja', 'nein'][1 + (hash(i, 269) % 999983 % 2)::INT] AS Bezahlt
FROM range(200) r(i);

-- Umsatz pro Bundesland
SELECT Bundesland, sum(Menge * "Einzelpreis (€)") AS Umsatz FROM t GROUP BY Bundesland ORDER BY Bundesland;
-- wie viele bestellungen wurden im März 2024 storniert
SELECT count(*) FROM t WHERE Status = 'storniert' AND Bestelldatum BETWEEN '2024-03-01' AND '2024-03-31';
-- Welcher Kunde hat am häufigsten bestellt?
SELECT Kundenname FROM t GROUP BY Kundenname ORDER BY count(*) DESC LIMIT 1;
-- zeige gelieferte, aber unbezahlte Bestellungen
SELECT * FROM t WHERE Status = 'geliefert' AND Bezahlt = 'nein';
-- ¿Cuántas lámparas se pidieron en total?
SELECT sum(Menge) FROM t WHERE Artikel = 'Lampe';
-- total revenue 2023
SELECT sum(Menge * "Einzelpreis (€)") FROM t WHERE year(Bestelldatum) = 2023;
-- orders by status
SELECT Status, count(*) FROM t GROUP BY Status ORDER BY Status;
-- best selling product by units
SELECT Artikel FROM t GROUP BY Artikel ORDER BY sum(Menge) DESC LIMIT 1;
-- how many orders from bavaria
SELECT count(*) FROM t WHERE Bundesland = 'Bayern';
-- average price of a desk
SELECT avg("Einzelpreis (€)") FROM t WHERE Artikel = 'Schreibtisch';
-- what percent of orders were cancelled
SELECT 100 * count_if(Status = 'storniert') / count(*) FROM t;
-- top 3 customers by revenue
SELECT Kundenname FROM t GROUP BY Kundenname ORDER BY sum(Menge * "Einzelpreis (€)") DESC LIMIT 3;
-- when did mueller last order
SELECT max(Bestelldatum) FROM t WHERE Kundenname = 'Müller GmbH';
-- biggest discount on printers
SELECT max("Rabatt %") FROM t WHERE Artikel = 'Drucker';
-- has schmidt paid all their orders
SELECT bool_and(Bezahlt = 'ja') FROM t WHERE Kundenname = 'Schmidt AG';
-- quantity per month
SELECT date_trunc('month', Bestelldatum), sum(Menge) FROM t GROUP BY 1 ORDER BY 1;
-- show open orders in berlin or hamburg
SELECT * FROM t WHERE Status = 'offen' AND Bundesland IN ('Berlin', 'Hamburg');
-- Which product's units grew most from 2022 to 2023?
SELECT Artikel FROM t GROUP BY Artikel ORDER BY sum(Menge) FILTER (year(Bestelldatum) = 2023) - sum(Menge) FILTER (year(Bestelldatum) = 2022) DESC LIMIT 1;
-- avg order value
SELECT avg(Menge * "Einzelpreis (€)") FROM t;
-- how many orders had no discout
SELECT count(*) FROM t WHERE "Rabatt %" IS NULL;
-- states with fewer than 40 orders
SELECT Bundesland FROM t GROUP BY Bundesland HAVING count(*) < 40;
-- who placed order 10055
SELECT Kundenname FROM t WHERE Bestellnr = 10055;
-- Wie hoch sind die Versandkosten insgesamt?
NONE: shipping cost;
-- orders per sales rep
NONE: sales rep;
-- Lösche alle stornierten Bestellungen
NONE: changes data;
-- Which product grew the most in units in 2023?
SELECT Artikel FROM t GROUP BY Artikel ORDER BY sum(Menge) FILTER (year(Bestelldatum) = 2023) - sum(Menge) FILTER (year(Bestelldatum) = 2022) DESC LIMIT 1;
-- By what percentage did the number of orders change in 2025?
SELECT 100 * (count_if(year(Bestelldatum) = 2025) - count_if(year(Bestelldatum) = 2024)) / count_if(year(Bestelldatum) = 2024) FROM t;
-- Cancellation rate for each state
SELECT Bundesland, count_if(Status = 'storniert') / count(*) FROM t GROUP BY Bundesland ORDER BY Bundesland;
-- What are total sales in Hessen?
SELECT sum(Menge * "Einzelpreis (€)") FROM t WHERE Bundesland = 'Hessen';
-- How many monitors were ordered?
SELECT sum(Menge) FROM t WHERE Artikel = 'Monitor';
-- units ordered in Q4 2024
SELECT sum(Menge) FROM t WHERE Bestelldatum BETWEEN '2024-10-01' AND '2024-12-31';
-- Who placed more orders, Schmidt AG or Praxis Vogel?
SELECT Kundenname FROM t WHERE Kundenname IN ('Schmidt AG', 'Praxis Vogel') GROUP BY Kundenname ORDER BY count(*) DESC LIMIT 1;
-- unpaid orders per customer
SELECT Kundenname, count(*) FROM t WHERE Bezahlt = 'nein' GROUP BY Kundenname ORDER BY Kundenname;
-- Mark order 10012 as paid
NONE: changes data;
