-- A dubbing studio. A star schema without foreign keys, two paths to a language, and a list of structs.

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

CREATE TABLE dim_language (lang_key INTEGER PRIMARY KEY, iso_cd VARCHAR, lang_name VARCHAR);
INSERT INTO dim_language VALUES
    (1, 'es', 'Spanish'), (2, 'de', 'German'), (3, 'fr', 'French'), (4, 'pt', 'Portuguese'), (5, 'it', 'Italian'),
    (6, 'pl', 'Polish'), (7, 'tr', 'Turkish'), (8, 'ja', 'Japanese'), (9, 'ko', 'Korean'), (10, 'en', 'English');

CREATE TABLE dim_distributor (distributor_key INTEGER PRIMARY KEY, distributor_name VARCHAR, hq_region VARCHAR);
INSERT INTO dim_distributor VALUES
    (1, 'Lanternfish', 'Americas'), (2, 'Kitsune Media', 'APAC'), (3, 'Obelisk', 'EMEA'), (4, 'Redwing', 'Americas'),
    (5, 'Hanbit Pictures', 'APAC'), (6, 'Tramline', 'EMEA'), (7, 'Paper Kite', 'EMEA'), (8, 'Vantage Row', 'Americas');

CREATE TABLE dim_title (
    title_key INTEGER PRIMARY KEY, title_name VARCHAR, distributor_key INTEGER, content_type VARCHAR, orig_lang_key INTEGER,
    runtime_min INTEGER, age_rating VARCHAR
);
INSERT INTO dim_title
SELECT i,
    ['Hollow', 'Crimson', 'Last', 'Winter', 'Broken', 'Secret', 'Iron', 'Distant', 'Burning', 'Glass', 'Midnight'][1 + (i - 1) % 11]
        || ' ' || ['Orchard', 'Signal', 'Kingdom', 'Harvest', 'Voyage', 'Mirror', 'Frontier', 'Carnival', 'Witness'][1 + (i - 1) % 9],
    draw_item(i, 'distributor', [1, 2, 3, 4, 5, 6, 7, 8]), draw_item(i, 'content', ['drama', 'anime', 'documentary', 'sitcom', 'game']),
    draw_item(i, 'original', [10, 10, 8, 9, 1, 3]), 22 + draw_skewed(i, 'runtime', 170),
    CASE WHEN i % 8 <> 0 THEN draw_item(i, 'rating', ['PG', 'R', 'G']) END
FROM range(1, 100) r(i);

CREATE TABLE dim_talent (
    talent_key INTEGER PRIMARY KEY, stage_name VARCHAR, voice_range VARCHAR, agency VARCHAR, hourly_rate_cents INTEGER,
    native_lang_key INTEGER
);
INSERT INTO dim_talent
SELECT i,
    ['Alba', 'Cem', 'Dita', 'Enzo', 'Greta', 'Hiro', 'Inês', 'Jonas'][1 + (i - 1) % 8]
        || ' ' || ['Marlow', 'Sorel', 'Quint', 'Varga', 'Okafor', 'Lenz', 'Duarte'][1 + (i - 1) % 7],
    draw_item(i, 'voice', ['baritone', 'soprano', 'tenor', 'alto', 'bass']),
    CASE WHEN i % 5 <> 2 THEN draw_item(i, 'agency', ['VoxPop', 'Timbre', 'Open Mic']) END,
    5500 + 25 * draw_skewed(i, 'rate', 700), draw_skewed(i, 'native', 9)
FROM range(1, 57) r(i);

CREATE TABLE dim_booth (booth_key INTEGER PRIMARY KEY, booth_name VARCHAR, city VARCHAR);
INSERT INTO dim_booth VALUES
    (1, 'Amber', 'Madrid'), (2, 'Cobalt', 'Berlin'), (3, 'Jade', 'Madrid'), (4, 'Onyx', 'Lisbon'), (5, 'Coral', 'Berlin'),
    (6, 'Slate', 'Warsaw'), (7, 'Ivory', 'Lisbon');

CREATE TABLE fct_dub_job (
    job_key INTEGER PRIMARY KEY, title_key INTEGER, target_lang_key INTEGER, ordered_dt DATE, due_dt DATE, delivered_dt DATE,
    job_sts VARCHAR, billed_usd DECIMAL(10, 2)
);
COMMENT ON COLUMN fct_dub_job.job_sts IS 'DLV = delivered, WIP = in progress, HLD = on hold';
INSERT INTO fct_dub_job
SELECT i, title_key, CASE WHEN target = orig_lang_key THEN 2 ELSE target END, ordered, ordered + draw_int(i, 'due', 25, 50),
    CASE WHEN NOT is_held AND finished <= DATE '2026-11-18' THEN finished END,
    CASE WHEN is_held THEN 'HLD' WHEN finished <= DATE '2026-11-18' THEN 'DLV' ELSE 'WIP' END,
    (90000 + runtime_min * draw_int(i, 'billed', 4000, 11000)) * 0.01
FROM (
    SELECT i, draw_skewed(i, 'title', 96) AS title_key, draw_skewed(i, 'target', 8) AS target, draw_date(i, 'ordered', 640) AS ordered,
        ordered + 14 + draw_skewed(i, 'turnaround', 45) AS finished, draw_unit(i, 'held') < 0.04 AS is_held
    FROM range(1, 641) r(i)
) JOIN dim_title USING (title_key) ORDER BY i;

CREATE TABLE fct_rec_session (
    session_key INTEGER PRIMARY KEY, job_key INTEGER, talent_key INTEGER, booth_key INTEGER, start_ts TIMESTAMP,
    dur_min INTEGER, n_takes INTEGER
);
COMMENT ON COLUMN fct_rec_session.talent_key IS 'NULL for a crowd recording';
INSERT INTO fct_rec_session
SELECT row_number() OVER (ORDER BY seed), job_key, CASE WHEN draw_unit(seed, 'crowd') > 0.05 THEN draw_skewed(seed, 'talent', 52) END,
    draw_item(seed, 'booth', [1, 2, 3, 4, 5, 6]), recorded + to_minutes(15 * draw_int(seed, 'start', 32, 78)),
    25 + 5 * draw_skewed(seed, 'duration', 55), 4 + draw_skewed(seed, 'takes', 120)
FROM (
    SELECT job_key, job_key * 10 + part AS seed, ordered_dt + draw_int(job_key * 10 + part, 'recorded', 1, 12) AS recorded
    FROM fct_dub_job, range(1, 8) p(part) WHERE part <= 1 + draw_skewed(job_key, 'sessions', 6)
) WHERE recorded <= DATE '2026-11-18' ORDER BY seed;

CREATE TABLE fct_qc_review (
    review_key INTEGER PRIMARY KEY, job_key INTEGER, reviewed_dt DATE, reviewer VARCHAR, score INTEGER,
    defects STRUCT(kind VARCHAR, severity VARCHAR, fix_min INTEGER)[]
);
INSERT INTO fct_qc_review
SELECT row_number() OVER (ORDER BY seed), job_key, delivered_dt - pass::INTEGER,
    draw_item(seed, 'reviewer', ['Maite', 'Oskar', 'Yuna', 'Rafael', 'Zofia']),
    100 - 7 * defect_count - draw_int(seed, 'score', 0, 12),
    list_transform(range(defect_count), lambda n: {
        'kind': draw_item(seed * 10 + n, 'kind', ['lip sync', 'noise', 'mistranslation', 'clipping', 'missing line']),
        'severity': draw_item(seed * 10 + n, 'severity', ['minor', 'major', 'critical']),
        'fix_min': 4 + draw_skewed(seed * 10 + n, 'fix', 80)})
FROM (
    SELECT job_key, delivered_dt, pass, job_key * 10 + pass AS seed, draw_skewed(job_key * 10 + pass, 'defects', 6) - 1 AS defect_count
    FROM fct_dub_job, range(1, 4) p(pass)
    WHERE delivered_dt IS NOT NULL AND pass <= draw_skewed(job_key, 'passes', 3) AND job_key % 23 <> 0
) ORDER BY seed;
