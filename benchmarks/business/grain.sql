-- A grain cooperative. Upper-case legacy names, status codes, a composite key, orphan keys, no foreign keys.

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

CREATE TABLE GRWR_MST (
    GRWR_NO INTEGER PRIMARY KEY, GRWR_NM VARCHAR, CNTY_NM VARCHAR, MBR_FLG VARCHAR, FARM_ACRES INTEGER, JOIN_DT DATE
);
COMMENT ON TABLE GRWR_MST IS 'Growers';
INSERT INTO GRWR_MST
SELECT 7000 + i,
    ['Aldrich', 'Bauer', 'Cermak', 'Dvorak', 'Engstrom', 'Fiala', 'Gruber', 'Haugen', 'Ihde', 'Janssen', 'Kroll', 'Lindqvist', 'Moeller'][1 + (i - 1) % 13]
        || ' ' || ['Farms', 'Brothers', 'Acres', 'Ranch', 'Ag'][1 + (i - 1) % 5],
    draw_item(i, 'county', ['Saline', 'Fillmore', 'Thayer', 'Gage', 'Jewell', 'Republic']),
    CASE WHEN draw_unit(i, 'member') < 0.75 THEN 'Y' ELSE 'N' END, 160 + draw_skewed(i, 'acres', 4800),
    DATE '2005-02-01' + draw_int(i, 'joined', 0, 7000)
FROM range(1, 66) r(i);

CREATE TABLE CMDTY_REF (CMDTY_CD VARCHAR PRIMARY KEY, CMDTY_DESC VARCHAR, LB_PER_BU INTEGER);
INSERT INTO CMDTY_REF VALUES
    ('YC', 'Corn', 56), ('SB', 'Soybeans', 60), ('HRW', 'Wheat', 60), ('GS', 'Sorghum', 56), ('OT', 'Oats', 32),
    ('BL', 'Barley', 48), ('RY', 'Rye', 56);

CREATE TABLE ELEV_LOC (LOC_CD VARCHAR PRIMARY KEY, LOC_NM VARCHAR, ST_CD VARCHAR, RAIL_FLG VARCHAR);
INSERT INTO ELEV_LOC VALUES
    ('L1', 'Dorchester', 'NE', 'Y'), ('L2', 'Geneva', 'NE', 'Y'), ('L3', 'Hebron', 'NE', 'N'),
    ('L4', 'Belleville', 'KS', 'Y'), ('L5', 'Mankato', 'KS', 'N');

CREATE TABLE STOR_BIN (LOC_CD VARCHAR, BIN_NO INTEGER, CAP_BU INTEGER, BIN_TYP VARCHAR, PRIMARY KEY (LOC_CD, BIN_NO));
INSERT INTO STOR_BIN
SELECT 'L' || site, bin, 1000 * (20 + draw_skewed(site * 10 + bin, 'capacity', 480)),
    draw_item(site * 10 + bin, 'bin type', ['STEEL', 'CONCRETE', 'BUNKER'])
FROM range(1, 6) s(site), range(1, 9) b(bin) WHERE bin <= 9 - site ORDER BY site, bin;

CREATE TABLE SCALE_TKT (
    TKT_NO INTEGER PRIMARY KEY, GRWR_NO INTEGER, LOC_CD VARCHAR, BIN_NO INTEGER, CMDTY_CD VARCHAR, WGH_TS TIMESTAMP,
    NET_LB INTEGER, MOIST_PCT DECIMAL(4, 1), GRADE_NO INTEGER, PAY_AMT DECIMAL(10, 2)
);
COMMENT ON TABLE SCALE_TKT IS 'One row for each truckload delivered by a grower';
INSERT INTO SCALE_TKT
SELECT 300000 + i,
    CASE WHEN i % 173 = 0 THEN NULL WHEN i % 211 = 0 THEN 7900 + i % 3 ELSE 7000 + draw_skewed(i, 'grower', 61) END,
    'L' || site, draw_skewed(i, 'bin', 9 - site), ['YC', 'SB', 'HRW', 'GS', 'OT'][crop], draw_timestamp(i, 'weighed', 3000),
    pounds, (105 + draw_skewed(i, 'moisture', 110)) * 0.1,
    CASE WHEN draw_unit(i, 'ungraded') > 0.07 THEN draw_item(i, 'grade', [2, 1, 3, 4]) END,
    (pounds * ([78, 172, 98, 71, 108][crop] + draw_int(i, 'basis', -6, 6)) // 10) * 0.01
FROM (
    SELECT i, draw_item(i, 'site', [1, 2, 3, 4, 5]) AS site, draw_skewed(i, 'crop', 5) AS crop,
        58000 - 2 * draw_skewed(i, 'pounds', 21000) AS pounds
    FROM range(1, 3001) r(i)
);

CREATE TABLE FWD_CNTR (
    CNTR_NO INTEGER PRIMARY KEY, GRWR_NO INTEGER, CMDTY_CD VARCHAR, SIGN_DT DATE, QTY_BU INTEGER, PRC_CENTS_PER_BU INTEGER,
    STAT_CD VARCHAR
);
COMMENT ON TABLE FWD_CNTR IS 'Forward contracts';
COMMENT ON COLUMN FWD_CNTR.STAT_CD IS 'O = open, F = filled, R = rolled';
INSERT INTO FWD_CNTR
SELECT 9000 + i, 7000 + draw_skewed(i, 'contract grower', 63), ['YC', 'SB', 'HRW', 'GS'][crop], draw_date(i, 'signed', 520),
    500 * draw_skewed(i, 'bushels', 50), [440, 1030, 590, 400][crop] + draw_int(i, 'price', -55, 75),
    CASE WHEN draw_unit(i, 'open') * 150 < i - 390 THEN 'O' WHEN draw_unit(i, 'rolled') < 0.12 THEN 'R' ELSE 'F' END
FROM (SELECT i, draw_skewed(i, 'contract crop', 4) AS crop FROM range(1, 521) r(i));

CREATE TABLE LOC_XFER (
    XFER_NO INTEGER PRIMARY KEY, FROM_LOC_CD VARCHAR, TO_LOC_CD VARCHAR, CMDTY_CD VARCHAR, XFER_DT DATE, QTY_BU INTEGER,
    FRT_AMT DECIMAL(9, 2)
);
INSERT INTO LOC_XFER
SELECT i, 'L' || origin, 'L' || (1 + (origin - 1 + draw_skewed(i, 'destination', 4)) % 5),
    draw_item(i, 'transfer crop', ['YC', 'SB', 'HRW', 'GS']), draw_date(i, 'transfer', 380), bushels,
    bushels * draw_int(i, 'freight', 9, 24) * 0.01
FROM (
    SELECT i, draw_item(i, 'origin', [5, 3, 4, 2, 1]) AS origin, 800 + 10 * draw_skewed(i, 'transfer bushels', 900) AS bushels
    FROM range(1, 381) r(i)
);
