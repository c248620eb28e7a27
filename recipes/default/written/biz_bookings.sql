CREATE TABLE bookings AS SELECT
  'BK' || (4000 + i) AS "booking ref",
  ['Anna', 'Ben', 'Carla', 'David', 'Elena', 'Farid', 'Hana', 'James', 'Maria', 'Noah', 'Olivia', 'Wei'][1 + (hash(i, 186) % 999983 % 12)::INT] || ' ' || ['Smith', 'Garcia', 'Chen', 'Patel', 'Weber', 'Rossi', 'Kim', 'Silva', 'Brown', 'Okafor', 'Dubois'][1 + (hash(i, 187) % 999983 % 11)::INT] AS "guest name",
  ['Single', 'Double', 'Suite', 'Family'][1 + (hash(i, 188) % 999983 % 4)::INT] AS "room type",
  DATE '2022-01-01' + (hash(i, 180) % 999983 % 1461)::INT AS "check in",
  (1 + (hash(i, 181) % 999983 % 14)::INT) AS nights,
  (1 + (hash(i, 182) % 999983 % 5)::INT) AS guests,
  (60 + (hash(i, 183) % 999983 % 361)::INT) AS "rate per night",
  ['Direct', 'Booking.com', 'Expedia', 'Airbnb'][1 + (hash(i, 189) % 999983 % 4)::INT] AS "booked via",
  ['confirmed', 'checked out', 'checked out', 'cancelled', 'no-show'][1 + (hash(i, 190) % 999983 % 5)::INT] AS status,
  ['yes', 'no'][1 + (hash(i, 191) % 999983 % 2)::INT] AS breakfast,
  CASE WHEN (hash(i, 184) % 999983 % 10)::INT > 0 THEN (1 + (hash(i, 185) % 999983 % 10)::INT) END AS "review score"
FROM range(200) r(i);

-- total revenue excluding cancellations
SELECT sum(nights * "rate per night") FROM t WHERE status <> 'cancelled';
-- average length of stay
SELECT avg(nights) FROM t;
-- bookings by room type
SELECT "room type", count(*) FROM t GROUP BY "room type" ORDER BY "room type";
-- which channel has the highest cancellation rate
SELECT "booked via" FROM t GROUP BY "booked via" ORDER BY count_if(status = 'cancelled') / count(*) DESC LIMIT 1;
-- how many guests in august 2024
SELECT sum(guests) FROM t WHERE "check in" BETWEEN '2024-08-01' AND '2024-08-31';
-- cheapest suite rate
SELECT min("rate per night") FROM t WHERE "room type" = 'Suite';
-- who stayed the longest
SELECT "guest name" FROM t ORDER BY nights DESC LIMIT 1;
-- list the no shows
SELECT * FROM t WHERE status = 'no-show';
-- repeat guests
SELECT "guest name" FROM t GROUP BY "guest name" HAVING count(*) > 1;
-- do direct bookings get better reviews than expedia
SELECT avg("review score") FILTER ("booked via" = 'Direct') > avg("review score") FILTER ("booked via" = 'Expedia') FROM t;
-- what share of family rooms include breakfast
SELECT 100 * count_if(breakfast = 'yes') / count(*) FROM t WHERE "room type" = 'Family';
-- revenue per year
SELECT year("check in"), sum(nights * "rate per night") AS revenue FROM t GROUP BY 1 ORDER BY 1;
-- when does BK4031 check out
SELECT "check in" + nights FROM t WHERE "booking ref" = 'BK4031';
-- avg nightly rate june to august
SELECT avg("rate per night") FROM t WHERE month("check in") BETWEEN 6 AND 8;
-- how many bookngs have no review
SELECT count(*) FROM t WHERE "review score" IS NULL;
-- top 3 guests by total spend
SELECT "guest name" FROM t GROUP BY "guest name" ORDER BY sum(nights * "rate per night") DESC LIMIT 3;
-- arrivals in the next 7 days
SELECT * FROM t WHERE "check in" BETWEEN current_date AND current_date + 7;
-- how many more bookings in 2025 than 2022
SELECT count_if(year("check in") = 2025) - count_if(year("check in") = 2022) FROM t;
-- average review rounded to 1 decimal
SELECT round(avg("review score"), 1) FROM t;
-- precio medio por noche de una habitación doble
SELECT avg("rate per night") FROM t WHERE "room type" = 'Double';
-- Y a-t-il des réservations de plus de 10 nuits ?
SELECT count(*) > 0 FROM t WHERE nights > 10;
-- Quante prenotazioni sono state cancellate nel 2023?
SELECT count(*) FROM t WHERE status = 'cancelled' AND year("check in") = 2023;
-- guests by nationality
NONE: nationality;
-- how many bookings included parking
NONE: parking;
-- cancel booking BK4010
NONE: changes data;
-- Which channel gained the most bookings in 2024?
SELECT "booked via" FROM t GROUP BY "booked via" ORDER BY count_if(year("check in") = 2024) - count_if(year("check in") = 2023) DESC LIMIT 1;
-- By what percent did nights booked change between 2022 and 2023?
SELECT 100 * (sum(nights) FILTER (year("check in") = 2023) - sum(nights) FILTER (year("check in") = 2022)) / sum(nights) FILTER (year("check in") = 2022) FROM t;
-- What's the no-show rate per room type?
SELECT "room type", count_if(status = 'no-show') / count(*) FROM t GROUP BY "room type" ORDER BY "room type";
-- How much revenue came from suites?
SELECT sum(nights * "rate per night") FROM t WHERE "room type" = 'Suite';
-- How many nights were booked through Airbnb?
SELECT sum(nights) FROM t WHERE "booked via" = 'Airbnb';
-- Number of bookings checking in from June to August 2024
SELECT count(*) FROM t WHERE "check in" BETWEEN '2024-06-01' AND '2024-08-31';
-- Which has the higher average nightly rate, Expedia or Direct?
SELECT "booked via" FROM t WHERE "booked via" IN ('Expedia', 'Direct') GROUP BY "booked via" ORDER BY avg("rate per night") DESC LIMIT 1;
-- cancellations by channel
SELECT "booked via", count(*) FROM t WHERE status = 'cancelled' GROUP BY "booked via" ORDER BY "booked via";
-- Which nationality is most common among guests?
NONE: nationality;
