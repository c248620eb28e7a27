-- A fish farming company. Fifteen tables with module and column prefixes, no foreign keys, JSON and a list of structs.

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

CREATE TABLE org_region (rgn_id INTEGER PRIMARY KEY, rgn_name VARCHAR);
INSERT INTO org_region VALUES (1, 'Vestland'), (2, 'Nordland'), (3, 'Troms');

CREATE TABLE org_site (site_id INTEGER PRIMARY KEY, site_name VARCHAR, site_rgn_id INTEGER, site_max_biomass_t INTEGER, site_licensed_on DATE);
INSERT INTO org_site VALUES
    (1, 'Kvitnes', 1, 4680, '2008-04-14'), (2, 'Storvika', 2, 3900, '2011-08-22'), (3, 'Langøya', 2, 5460, '2013-02-04'),
    (4, 'Brattholm', 1, 3120, '2015-06-29'), (5, 'Selsund', 3, 2340, '2017-10-09'), (6, 'Ytterskjær', 3, 3600, '2019-03-18'),
    (7, 'Furuvik', 1, 1560, '2021-12-06'), (8, 'Raudberg', 2, 780, '2023-05-15');

CREATE TABLE org_staff (stf_id INTEGER PRIMARY KEY, stf_name VARCHAR, stf_site_id INTEGER, stf_role VARCHAR, stf_hired_on DATE);
INSERT INTO org_staff
SELECT i,
    ['Sindre', 'Tuva', 'Eirik', 'Maren', 'Jostein', 'Ragna', 'Pawel', 'Liv', 'Aksel'][1 + (i - 1) % 9]
        || ' ' || ['Berg', 'Nygård', 'Solheim', 'Dahl', 'Myhre'][1 + (i - 1) % 5],
    draw_item(i, 'staff site', [1, 2, 3, 4, 5, 6, 7, 8]),
    CASE WHEN i <= 9 THEN 'veterinarian' ELSE draw_item(i, 'role', ['technician', 'diver', 'skipper', 'foreman']) END,
    DATE '2016-01-04' + i::INTEGER * 80 + draw_int(i, 'hired', 0, 70)
FROM range(1, 46) r(i);

CREATE TABLE org_vendor (vnd_id INTEGER PRIMARY KEY, vnd_name VARCHAR, vnd_country VARCHAR);
INSERT INTO org_vendor VALUES
    (1, 'Havfor', 'Norway'), (2, 'Pelagia Nutri', 'Denmark'), (3, 'Marinex', 'Scotland'), (4, 'Elvesmolt', 'Norway'),
    (5, 'Fossa Hatchery', 'Iceland'), (6, 'Tindra Smolt', 'Norway'), (7, 'Notverk', 'Norway');

CREATE TABLE prd_pen (pen_id INTEGER PRIMARY KEY, pen_code VARCHAR, pen_site_id INTEGER, pen_depth_m INTEGER, pen_rig JSON);
INSERT INTO prd_pen
SELECT i, printf('P%02d', i), CASE WHEN i <= 8 THEN i ELSE draw_item(i, 'pen site', [1, 2, 3, 4, 5, 6, 7, 8]) END, draw_int(i, 'depth', 15, 48),
    json_object(
        'net', json_object('material', draw_item(i, 'material', ['nylon', 'HDPE', 'copper']), 'mesh_mm', draw_int(i, 'mesh', 15, 32)),
        'cameras', draw_skewed(i, 'cameras', 6), 'skirt', draw_unit(i, 'skirt') < 0.4)
FROM range(1, 45) r(i);

CREATE TABLE prd_stocking (
    stk_id INTEGER PRIMARY KEY, stk_pen_id INTEGER, stk_vnd_id INTEGER, stk_date DATE, stk_species VARCHAR, stk_fish_cnt INTEGER,
    stk_avg_wt_g INTEGER
);
INSERT INTO prd_stocking
SELECT i, 1 + (i - 1) % 42, draw_item(i, 'hatchery', [4, 5, 6]), draw_date(i, 'stocking', 130),
    draw_item(i, 'species', ['salmon', 'salmon', 'trout', 'char']), 100 * draw_int(i, 'stocked', 400, 1900), 80 + draw_skewed(i, 'smolt weight', 320)
FROM range(1, 131) r(i);

CREATE TABLE prd_feed_type (fdt_id INTEGER PRIMARY KEY, fdt_name VARCHAR, fdt_vnd_id INTEGER, fdt_pellet_mm DECIMAL(3, 1), fdt_protein_pct INTEGER);
INSERT INTO prd_feed_type VALUES
    (1, 'Grower Max', 1, 9.0, 38), (2, 'Polar Energy', 2, 7.0, 41), (3, 'Smolt Start', 1, 3.0, 48), (4, 'Shield', 3, 6.0, 43),
    (5, 'Finisher', 2, 12.0, 35), (6, 'Algae Blend', 3, 4.5, 45);

CREATE TABLE prd_feeding (fdg_id INTEGER PRIMARY KEY, fdg_pen_id INTEGER, fdg_fdt_id INTEGER, fdg_time BIGINT, fdg_kg INTEGER);
INSERT INTO prd_feeding
SELECT i, draw_skewed(i, 'fed pen', 42), draw_item(i, 'feed', [1, 2, 3, 4, 5, 6]), epoch_ms(draw_timestamp(i, 'feeding', 3200)),
    150 + draw_skewed(i, 'feed weight', 3800)
FROM range(1, 3201) r(i);

CREATE TABLE hlt_cause (cau_cd VARCHAR PRIMARY KEY, cau_desc VARCHAR, cau_infectious BOOLEAN);
INSERT INTO hlt_cause VALUES
    ('HND', 'Handling', false), ('GIL', 'Gill disease', true), ('ULC', 'Winter ulcer', true), ('PRD', 'Predators', false),
    ('OXY', 'Low oxygen', false), ('ISA', 'Anaemia virus', true), ('JEL', 'Jellyfish', false);

CREATE TABLE hlt_mortality (mrt_id INTEGER PRIMARY KEY, mrt_pen_id INTEGER, mrt_date DATE, mrt_cau_cd VARCHAR, mrt_fish_cnt INTEGER);
INSERT INTO hlt_mortality
SELECT i, draw_skewed(i, 'mortality pen', 42), draw_date(i, 'mortality', 1400),
    CASE WHEN draw_unit(i, 'unknown') > 0.12 THEN draw_item(i, 'cause', ['HND', 'GIL', 'ULC', 'PRD', 'OXY']) END,
    draw_skewed(i, 'deaths', 60) * draw_skewed(i, 'outbreak', 25)
FROM range(1, 1401) r(i);

CREATE TABLE hlt_treatment (
    trt_id INTEGER PRIMARY KEY, trt_pen_id INTEGER, trt_stf_id INTEGER, trt_started_at TIMESTAMP, trt_method VARCHAR, trt_cost_cents INTEGER
);
COMMENT ON COLUMN hlt_treatment.trt_cost_cents IS 'Euro cents';
INSERT INTO hlt_treatment
SELECT i, draw_skewed(i, 'treated pen', 41),
    CASE WHEN i % 17 = 0 THEN NULL WHEN i % 59 = 0 THEN 99 ELSE draw_skewed(i, 'veterinarian', 7) END, draw_timestamp(i, 'treatment', 760),
    draw_item(i, 'method', ['freshwater', 'thermal', 'flushing', 'peroxide', 'laser']), 60000 + draw_skewed(i, 'cost', 1400000)
FROM range(1, 761) r(i);

CREATE TABLE hlt_lice_check (
    lic_id INTEGER PRIMARY KEY, lic_pen_id INTEGER, lic_date DATE, lic_sampled_fish STRUCT(weight_g INTEGER, lice INTEGER)[]
);
INSERT INTO hlt_lice_check
SELECT i, draw_skewed(i, 'checked pen', 42), draw_date(i, 'check', 420),
    list_transform(range(draw_int(i, 'sample size', 3, 6)), lambda n: {
        'weight_g': draw_int(i * 10 + n, 'fish weight', 600, 5900), 'lice': draw_skewed(i * 10 + n, 'lice', 9) - 1})
FROM range(1, 421) r(i);

CREATE TABLE com_buyer (byr_id INTEGER PRIMARY KEY, byr_name VARCHAR, byr_country VARCHAR, byr_kind VARCHAR);
INSERT INTO com_buyer
SELECT i,
    ['Baltic', 'Atlas', 'Corsair', 'Delmar', 'Estuary', 'Fjordline', 'Gulfstream'][1 + (i - 1) % 7]
        || ' ' || ['Seafood', 'Foods', 'Trading', 'Fish'][1 + (i - 1) % 4],
    draw_item(i, 'buyer country', ['Poland', 'France', 'Spain', 'Japan', 'Germany']),
    CASE WHEN i % 6 <> 1 THEN draw_item(i, 'buyer kind', ['wholesaler', 'smokehouse', 'retailer']) END
FROM range(1, 29) r(i);

CREATE TABLE com_harvest (hrv_id INTEGER PRIMARY KEY, hrv_pen_id INTEGER, hrv_date DATE, hrv_kg INTEGER, hrv_grade VARCHAR);
INSERT INTO com_harvest
SELECT i, draw_skewed(i, 'harvested pen', 42), draw_date(i, 'harvest', 340), 6000 + draw_skewed(i, 'harvest weight', 64000),
    draw_item(i, 'grade', ['superior', 'superior', 'ordinary', 'production'])
FROM range(1, 341) r(i);

CREATE TABLE com_dispatch_line (
    dsp_no INTEGER, dsp_line INTEGER, dsp_byr_id INTEGER, dsp_date DATE, dsp_mode VARCHAR, dsp_product VARCHAR, dsp_kg INTEGER,
    dsp_amount_eur DECIMAL(11, 2), PRIMARY KEY (dsp_no, dsp_line)
);
INSERT INTO com_dispatch_line
SELECT 8000 + i, line, draw_skewed(i, 'buyer', 25), draw_date(i, 'dispatch', 820), draw_item(i, 'mode', ['truck', 'sea', 'air']),
    ['whole', 'fillet', 'portions', 'roe'][product], kilograms,
    kilograms * ([690, 1150, 1380, 2400][product] + draw_int(i, 'spot price', -90, 140)) * 0.01
FROM (
    SELECT i, line, draw_skewed(i * 10 + line, 'product', 4) AS product, 200 + draw_skewed(i * 10 + line, 'dispatch weight', 9000) AS kilograms
    FROM range(1, 821) r(i), range(1, 5) l(line) WHERE line <= draw_skewed(i, 'lines', 4)
) ORDER BY i, line;
