CREATE TABLE secondhand_car_ads AS SELECT
  61000 + i * 11 AS ad_id,
  ['Toyota', 'Ford', 'BMW', 'Renault', 'Kia', 'Volvo', 'Fiat'][1 + (hash(i * 7919 + 242, 242) % 7)::INT] AS make,
  ['hatchback', 'sedan', 'SUV', 'estate', 'van'][1 + (hash(i * 7919 + 243, 243) % 5)::INT] AS body,
  2003 + (hash(i * 7919 + 244, 244) % 21)::INT AS reg_year,
  3000 + (hash(i * 7919 + 245, 245) % 287001)::INT AS odometer_km,
  ['Petrol', 'Petrol', 'Diesel', 'Hybrid', 'Electric'][1 + (hash(i * 7919 + 246, 246) % 5)::INT] AS fuel,
  ['Manual', 'Automatic'][1 + (hash(i * 7919 + 247, 247) % 2)::INT] AS gearbox,
  65 + (hash(i * 7919 + 248, 248) % 336)::INT AS hp,
  900 + (hash(i * 7919 + 249, 249) % 61101)::INT AS asking_price_eur,
  CASE WHEN (hash(i * 7919 + 45250, 250) % 7)::INT > 0 THEN ['black', 'white', 'silver', 'red', 'blue'][1 + (hash(i * 7919 + 250, 250) % 5)::INT] END AS colour,
  (hash(i * 7919 + 251, 251) % 2)::INT AS had_accident,
  ['dealer', 'private'][1 + (hash(i * 7919 + 252, 252) % 2)::INT] AS seller_type
FROM range(120) r(i);

-- I am looking for an electric SUV that has never been in an accident. Is there one?
SELECT count(*) > 0 FROM t WHERE fuel = 'Electric' AND body = 'SUV' AND had_accident = 0;
-- What is the median engine power of cars priced under ten thousand euros?
SELECT median(hp) FROM t WHERE asking_price_eur < 10000;
-- What type of transmission does the most powerful vehicle have?
SELECT gearbox FROM t ORDER BY hp DESC LIMIT 1;
-- How many ads leave the colour unspecified?
SELECT count(*) FROM t WHERE colour IS NULL;
-- Are automatics more common than manuals?
SELECT count_if(gearbox = 'Automatic') > count_if(gearbox = 'Manual') FROM t;
-- What are the 4 lowest odometer readings of accident-free cars?
SELECT odometer_km FROM t WHERE had_accident = 0 ORDER BY odometer_km LIMIT 4;
-- Which manufacturer has the lowest average mileage?
SELECT make FROM t GROUP BY make ORDER BY avg(odometer_km) LIMIT 1;
-- Which makes have an average asking price above 30,000 euros?
SELECT make FROM t GROUP BY make HAVING avg(asking_price_eur) > 30000;
-- What are the top five horsepower figures in the dataset?
SELECT hp FROM t ORDER BY hp DESC LIMIT 5;
-- Do all the BMWs have more than a hundred horsepower?
SELECT bool_and(hp > 100) FROM t WHERE make = 'BMW';
-- Which brand has the highest share of cars with an accident history?
SELECT make FROM t GROUP BY make ORDER BY avg(had_accident) DESC LIMIT 1;
-- What are the two rarest makes among automatic cars?
SELECT make FROM t WHERE gearbox = 'Automatic' GROUP BY make ORDER BY count(*) LIMIT 2;
-- Identify the body style that dealers advertise the most.
SELECT body FROM t WHERE seller_type = 'dealer' GROUP BY body ORDER BY count(*) DESC LIMIT 1;
-- List the first three car makes in alphabetical order, without repeats.
SELECT DISTINCT make FROM t ORDER BY make LIMIT 3;
-- How many diesel cars were registered before 2010?
SELECT count(*) FROM t WHERE fuel = 'Diesel' AND reg_year < 2010;
-- How many previous owners has the cheapest car had?
NONE: previous owners;
-- List the three cars with the lowest CO2 emissions.
NONE: CO2 emissions;
-- List the ad IDs of the two least powerful vans.
SELECT ad_id FROM t WHERE body = 'van' ORDER BY hp LIMIT 2;
-- Is the cheapest car in the dataset being sold by a private individual?
SELECT seller_type = 'private' FROM t ORDER BY asking_price_eur LIMIT 1;
-- What proportion of the ads, from 0 to 1, are for red cars?
SELECT count_if(colour = 'red') / count(*) FROM t;
-- Is the least common fuel type hybrid?
SELECT fuel = 'Hybrid' FROM t GROUP BY fuel ORDER BY count(*) LIMIT 1;
-- What is the asking price of the vehicle that has been driven the most?
SELECT asking_price_eur FROM t ORDER BY odometer_km DESC LIMIT 1;
-- How many ads are there for each of the 2 most common fuel types?
SELECT count(*) FROM t GROUP BY fuel ORDER BY count(*) DESC LIMIT 2;
-- Which three body styles have the highest average price?
SELECT body FROM t GROUP BY body ORDER BY avg(asking_price_eur) DESC LIMIT 3;
-- Give the registration years of the three priciest Volvos.
SELECT reg_year FROM t WHERE make = 'Volvo' ORDER BY asking_price_eur DESC LIMIT 3;
-- What does the oldest Ford run on?
SELECT fuel FROM t WHERE make = 'Ford' ORDER BY reg_year LIMIT 1;
-- List the brands of the five least expensive cars.
SELECT make FROM t ORDER BY asking_price_eur LIMIT 5;
-- No dealer is selling a car that had an accident.
SELECT count(*) = 0 FROM t WHERE seller_type = 'dealer' AND had_accident = 1;
-- Every electric car is an automatic.
SELECT bool_and(gearbox = 'Automatic') FROM t WHERE fuel = 'Electric';
-- Are there repeated ad ids?
SELECT count(DISTINCT ad_id) < count(*) FROM t;
-- Which 3 makes have the lowest accident rate?
SELECT make FROM t GROUP BY make ORDER BY avg(had_accident) LIMIT 3;
-- The two priciest body styles on average?
SELECT body FROM t GROUP BY body ORDER BY avg(asking_price_eur) DESC LIMIT 2;
-- Count ads with under 100000 km and 100000 km or more.
SELECT CASE WHEN odometer_km < 100000 THEN 'under 100000' ELSE '100000 or more' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the most powerful car a BMW?
SELECT make = 'BMW' FROM t ORDER BY hp DESC LIMIT 1;
-- How many body types are there?
SELECT count(DISTINCT body) FROM t;
-- Which fuel type is the rarest?
SELECT fuel FROM t GROUP BY fuel ORDER BY count(*) LIMIT 1;
-- Three most common makes among diesels?
SELECT make FROM t WHERE fuel = 'Diesel' GROUP BY make ORDER BY count(*) DESC LIMIT 3;
-- How many ads leave the colour empty?
SELECT count(*) FROM t WHERE colour IS NULL;
-- Correlation between mileage and asking price?
SELECT corr(odometer_km, asking_price_eur) FROM t;
