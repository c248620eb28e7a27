-- A commercial laundry. Abbreviated snake_case names, no foreign keys.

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

CREATE TABLE client (
    client_no INTEGER PRIMARY KEY, client_nm VARCHAR, segment VARCHAR, town VARCHAR, acct_mgr VARCHAR,
    onboarded_dt DATE, is_active BOOLEAN
);
INSERT INTO client
SELECT 100 + i,
    ['Ashgrove', 'Belmont', 'Cedar', 'Dunmore', 'Elmfield', 'Foxhall', 'Glenview', 'Harcourt'][1 + (i - 1) % 8]
        || ' ' || ['House', 'Court', 'Lodge', 'Park', 'Manor', 'Place'][1 + (i - 1) // 8],
    draw_item(i, 'segment', ['hotel', 'restaurant', 'care home', 'spa', 'clinic']),
    draw_item(i, 'town', ['Galway', 'Limerick', 'Ennis', 'Sligo', 'Athlone', 'Tuam']),
    CASE WHEN i % 7 <> 3 THEN draw_item(i, 'manager', ['Orla Keane', 'Declan Moy', 'Priya Nair', 'Tomasz Wolny']) END,
    DATE '2019-01-07' + i::INTEGER * 39 + draw_int(i, 'onboarded', 0, 30),
    i < 40 OR i % 3 = 0
FROM range(1, 49) r(i);

CREATE TABLE article (
    art_cd VARCHAR PRIMARY KEY, art_desc VARCHAR, art_grp VARCHAR, unit_wt_g INTEGER, repl_cost DECIMAL(8, 2)
);
INSERT INTO article VALUES
    ('A01', 'Pillowcase', 'bedding', 140, 2.10), ('A02', 'Bath towel', 'towelling', 560, 6.40),
    ('A03', 'King sheet', 'bedding', 920, 14.50), ('A04', 'Napkin', 'table', 55, 0.95),
    ('A05', 'Hand towel', 'towelling', 230, 2.80), ('A06', 'Duvet cover', 'bedding', 1350, 21.00),
    ('A07', 'Tablecloth', 'table', 640, 12.25), ('A08', 'Chef jacket', 'workwear', 480, 18.90),
    ('A09', 'Bathrobe', 'towelling', 1180, 24.00), ('A10', 'Apron', 'workwear', 210, 5.60),
    ('A11', 'Scrub top', 'workwear', 190, 9.30), ('A12', 'Single sheet', 'bedding', 610, 9.75),
    ('A13', 'Chair cover', 'table', 330, 7.15), ('A14', 'Cot blanket', 'bedding', 420, 11.40);

CREATE TABLE docket_ln (
    docket_no INTEGER, ln_no INTEGER, client_no INTEGER, docket_dt DATE, route_cd VARCHAR, art_cd VARCHAR,
    pcs INTEGER, pcs_rejected INTEGER, charge_amt DECIMAL(10, 2), PRIMARY KEY (docket_no, ln_no)
);
INSERT INTO docket_ln
SELECT 50000 + i, line, 100 + draw_skewed(i, 'client', 45), draw_date(i, 'docket', 1100),
    draw_item(i, 'route', ['R1', 'R2', 'R3', 'R4', 'R5']), printf('A%02d', article_index), pieces,
    CASE WHEN draw_unit(seed, 'rejected') < 0.2 THEN draw_skewed(seed, 'rejected count', 9) ELSE 0 END,
    pieces * (38 + article_index * 11 + i // 200) * 0.01
FROM (
    SELECT i, line, i * 10 + line AS seed, 1 + (draw_skewed(i, 'article', 12) + line - 2) % 12 AS article_index,
        10 + draw_skewed(i * 10 + line, 'pieces', 420) AS pieces
    FROM range(1, 1101) r(i), range(1, 6) l(line) WHERE line <= draw_skewed(i, 'lines', 5)
) ORDER BY i, line;

CREATE TABLE wash_load (
    load_id INTEGER PRIMARY KEY, washer VARCHAR, started_at TIMESTAMP, programme VARCHAR, load_kg DECIMAL(6, 1),
    water_l INTEGER, cycle_secs INTEGER, operator_nm VARCHAR, rewash_flg VARCHAR, client_no INTEGER
);
COMMENT ON COLUMN wash_load.client_no IS 'Set only for a load dedicated to one client';
INSERT INTO wash_load
SELECT i, draw_item(i, 'washer', ['Tunnel 1', 'Tunnel 2', 'Extractor A', 'Extractor B']),
    draw_timestamp(i, 'load', 2600), draw_item(i, 'programme', ['whites', 'colours', 'thermal', 'heavy soil', 'delicates']),
    draw_int(i, 'weight', 250, 1180) * 0.1, draw_int(i, 'weight', 200, 900) + draw_skewed(i, 'water', 400),
    1500 + draw_skewed(i, 'cycle', 3400), draw_item(i, 'operator', ['Marek', 'Siobhan', 'Ade', 'Lucia', 'Fintan', 'Noor']),
    CASE WHEN draw_unit(i, 'rewash') < 0.08 THEN 'Y' ELSE 'N' END,
    CASE WHEN draw_unit(i, 'dedicated') < 0.15 THEN 100 + draw_skewed(i, 'load client', 44) END
FROM range(1, 2601) r(i);
