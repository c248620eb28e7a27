-- A marina. camelCase names, foreign keys, cents, epoch milliseconds and JSON.

-- Pseudo-random values come from MD5, which gives the same rows in every DuckDB version.
CREATE TEMP MACRO draw_unit(seed, salt) AS ('0x' || md5(salt || ':' || seed)[:8])::BIGINT / 4294967296;
CREATE TEMP MACRO draw_int(seed, salt, low, high) AS (low + floor(draw_unit(seed, salt) * (high - low + 1)))::INTEGER;
-- An integer from 1 to high; small values are more frequent.
CREATE TEMP MACRO draw_skewed(seed, salt, high) AS
    (1 + floor(high * draw_unit(seed, salt) * (0.35 + 0.65 * draw_unit(seed, salt || '+'))))::INTEGER;
CREATE TEMP MACRO draw_item(seed, salt, items) AS
    list_extract(items, (1 + floor(len(items) * draw_unit(seed, salt) * (0.5 + 0.5 * draw_unit(seed, salt))))::INTEGER);
-- The date of row seed out of row_count: ascending from 2024-06-01 to 2026-11-18, with growing volume.
CREATE TEMP MACRO draw_date(seed, salt, row_count) AS
    DATE '2024-06-01' + floor(901 * (seed - draw_unit(seed, salt)) / row_count * (1.25 - 0.25 * seed / row_count))::INTEGER;
CREATE TEMP MACRO draw_timestamp(seed, salt, row_count) AS
    draw_date(seed, salt, row_count) + to_seconds(draw_int(seed, salt || ' time', 6 * 3600, 20 * 3600));

CREATE TABLE boatOwner (
    ownerId INTEGER PRIMARY KEY, fullName VARCHAR, homeCountry VARCHAR, memberTier VARCHAR, joinedAtMs BIGINT
);
INSERT INTO boatOwner
SELECT i,
    ['Anke', 'Bruno', 'Carys', 'Dario', 'Elin', 'Femke', 'Gaspard', 'Hedda', 'Ivo', 'Jolanda'][1 + (i - 1) % 10]
        || ' ' || ['Visser', 'Lemaire', 'Brandt', 'Costa', 'Holm', 'Pryce', 'Ruiz'][1 + (i - 1) % 7],
    draw_item(i, 'country', ['Netherlands', 'Germany', 'France', 'Belgium', 'Denmark', 'Spain']),
    CASE WHEN i % 6 <> 0 THEN draw_item(i, 'tier', ['bronze', 'silver', 'gold']) END,
    epoch_ms(draw_timestamp(i, 'joined', 70) - INTERVAL 900 DAY)
FROM range(1, 71) r(i);

CREATE TABLE vessel (
    vesselId INTEGER PRIMARY KEY, vesselName VARCHAR, ownerId INTEGER REFERENCES boatOwner (ownerId), hullType VARCHAR,
    lengthCm INTEGER, buildYear INTEGER, specs JSON
);
INSERT INTO vessel
SELECT i,
    ['Blue', 'Silver', 'Wild', 'Northern', 'Little', 'Morning', 'Salty', 'Lucky', 'Grey', 'Flying', 'Quiet'][1 + (i - 1) % 11]
        || ' ' || ['Heron', 'Tern', 'Otter', 'Star', 'Breeze', 'Marlin', 'Puffin', 'Tide', 'Gannet', 'Pearl'][1 + (i - 1) % 10],
    CASE WHEN i <= 62 THEN i ELSE draw_skewed(i, 'owner', 62) END,
    draw_item(i, 'hull', ['sloop', 'motor cruiser', 'catamaran', 'ketch', 'trawler']),
    650 + draw_skewed(i, 'length', 1700), 2024 - draw_skewed(i, 'built', 48),
    json_object(
        'engine', json_object('kw', 12 + draw_skewed(i, 'power', 310), 'fuel', draw_item(i, 'fuel', ['diesel', 'diesel', 'petrol', 'electric'])),
        'tanks', json_object('waterL', 10 * draw_int(i, 'water', 8, 70)),
        'cabins', draw_skewed(i, 'cabins', 5))
FROM range(1, 111) r(i);

CREATE TABLE berth (berthId INTEGER PRIMARY KEY, berthCode VARCHAR, pontoon VARCHAR, depthCm INTEGER, hasShorePower BOOLEAN);
INSERT INTO berth
SELECT i, printf('%s-%02d', pontoon[1], i), pontoon, 10 * draw_int(i, 'depth', 18, 55), draw_unit(i, 'power') < 0.7
FROM (SELECT i, draw_item(i, 'pontoon', ['North', 'East', 'South', 'West']) AS pontoon FROM range(1, 61) r(i));

CREATE TABLE mooringStay (
    stayId INTEGER PRIMARY KEY, vesselId INTEGER REFERENCES vessel (vesselId), berthId INTEGER REFERENCES berth (berthId),
    arrivedAtMs BIGINT, nights INTEGER, feeCents INTEGER, payStatus INTEGER, bookedVia VARCHAR
);
COMMENT ON COLUMN mooringStay.berthId IS 'NULL for a stay on a buoy';
COMMENT ON COLUMN mooringStay.payStatus IS '1 = paid, 2 = awaiting payment, 3 = disputed';
INSERT INTO mooringStay
SELECT i, draw_skewed(i, 'vessel', 106), CASE WHEN draw_unit(i, 'buoy') > 0.06 THEN draw_skewed(i, 'berth', 56) END,
    epoch_ms(draw_timestamp(i, 'arrived', 2100)), draw_skewed(i, 'nights', 14),
    draw_skewed(i, 'nights', 14) * draw_int(i, 'rate', 2150, 6400), draw_item(i, 'status', [1, 1, 1, 1, 1, 1, 2, 3]),
    draw_item(i, 'channel', ['app', 'radio', 'phone', 'walk-in'])
FROM range(1, 2101) r(i);

CREATE TABLE fuelSale (
    saleId INTEGER PRIMARY KEY, vesselId INTEGER REFERENCES vessel (vesselId), soldAtMs BIGINT, fuelType VARCHAR,
    litres DECIMAL(7, 1), totalCents INTEGER
);
INSERT INTO fuelSale
SELECT i, CASE WHEN draw_unit(i, 'visitor') > 0.1 THEN draw_skewed(i, 'fuel vessel', 104) END,
    epoch_ms(draw_timestamp(i, 'sold', 1500)), draw_item(i, 'fuel type', ['diesel', 'petrol', 'biodiesel']),
    (100 + draw_skewed(i, 'litres', 3900)) * 0.1, (100 + draw_skewed(i, 'litres', 3900)) * draw_int(i, 'price', 172, 214) // 10
FROM range(1, 1501) r(i);

CREATE TABLE liftOut (
    liftId INTEGER PRIMARY KEY, vesselId INTEGER REFERENCES vessel (vesselId), liftDate DATE, reason VARCHAR, chargeCents INTEGER
);
INSERT INTO liftOut
SELECT i, draw_skewed(i, 'lift vessel', 110), draw_date(i, 'lift', 320),
    draw_item(i, 'reason', ['antifouling', 'winter storage', 'survey', 'propeller', 'osmosis']),
    14000 + 25 * draw_skewed(i, 'charge', 2900)
FROM range(1, 321) r(i);
