-- One query a line, over the table t of test_dialect.py. DuckDB accepts each of them.
-- Operators
SELECT -2 ** 2, 2 ^ 3 ^ 2, 2 * 3 ** 2, -n // 2, 7 // 2 * 2, 7 * 3 // 2, 7 % 4 // 2, n / 2, -n % 3, - -n, +n, 1 - -n FROM t
SELECT 5!, @ -3 + 1, @n, ~n, ~ -n, n & 3 | 4, id << 2 >> 1, 1 + id << 2, xor(n, 1), 1 OPERATOR(+) n FROM t
SELECT n == 1, n != 1, n <> 1, n IS DISTINCT FROM 1, n IS NOT DISTINCT FROM NULL, n ISNULL, n NOTNULL, n NOT NULL FROM t
SELECT n IS NOT NULL = b, n NOT IN (1, 2) IS NULL, NOT n IN (1) IS NULL, n NOT BETWEEN 1 AND 2 IS NULL, b IS NOT TRUE IS NULL FROM t
SELECT NOT b = true, NOT n IS NULL, NOT NOT b, b IS UNKNOWN, b IS NOT FALSE, b AND NOT b OR b, n = 1 IS NOT NULL FROM t
SELECT s ~ 'a', s !~ 'a', s ~* 'A', s !~* 'A', s ~~ 'a%', s !~~ 'a%', s ~~* 'A%', s !~~* 'A%', s ~~~ 'a*', s ^@ 'a' FROM t
SELECT s GLOB 'a*', s SIMILAR TO 'a.*', s NOT SIMILAR TO 'a.*', s LIKE 'a$%' ESCAPE '$', s NOT ILIKE 'A%' ESCAPE '\' FROM t
SELECT s || n || 'x', s || NULL, l || [9], 'a' || 1 + 2, s COLLATE nocase = 'ALPHA', s COLLATE nocase.noaccent < 'B' FROM t
SELECT l @> [1], l <@ [1, 2, 3], l && [2], [1.0, 2] <-> [2.0, 3], [1.0, 2] <=> [2.0, 3] FROM t
SELECT n IN [1, NULL], n IN (1, NULL), n NOT IN [2], n IN l, 'a' IN s, 'a' IN 'abc', n IN list_value(1), (n, b) IN ((1, true)) FROM t
SELECT n = ANY (l), n = ANY ([1]), n > ALL (SELECT 1), n = SOME (SELECT 1), n IN (FROM (VALUES (1))), EXISTS (FROM t), NOT EXISTS (FROM t) FROM t
SELECT j -> 'a', j ->> '$.a', j -> 'b' -> 0, j ->> '/b/1', j -> '$.b[#-1]', j ->> 'a' = '1', upper(j ->> 'a'), typeof(j -> 'a'), j.a, j['a'] FROM t
SELECT json_extract(j, 'a'), json_extract_string(j, ['a', 'b']), j -> '$.b[*]', j -> '$."a"', len(j -> '$.b[*]') FROM t
-- Literals and types
SELECT 1_000, 1e3, .5, 5., 1.50, 1E-2, 99999999999999999999, 'it''s', e'a\nb\\', $$a'b$$, $q$a$$b$q$, '\', 'é', x'41', b'01', true, NULL FROM t
SELECT DATE '2026-01-02'::VARCHAR, TIMESTAMP '2026-01-02 03:04:05+02', TIMESTAMPTZ '2026-01-02 03:04:05+02', TIME '03:04', JSON '[1]' FROM t
SELECT TIMESTAMP WITH TIME ZONE '2026-01-02', TIMESTAMP WITHOUT TIME ZONE '2026-01-02', DATE '2026-01-02' + 1, date('2026-01-02') FROM t
SELECT x::DECIMAL, x::DECIMAL(5), x::NUMERIC(9, 2), x::FLOAT, x::FLOAT(53), x::FLOAT4, x::FLOAT8, x::DOUBLE PRECISION, x::REAL FROM t
SELECT n::INT1, n::INT2, n::INT4, n::INT8, n::INT16, n::INT64, n::INT128, n::HUGEINT, n::LONG, n::SHORT, n::BIGNUM, abs(n)::UHUGEINT, abs(n)::UINT8 FROM t
SELECT ts::TIMESTAMP(0), ts::TIMESTAMP(3), ts::TIMESTAMP_NS, ts::DATETIME, ts::TIMESTAMPTZ, ts::TIME, ts::TIME::TIME_NS, ts::date::text FROM t
SELECT s::VARCHAR(2), s::CHAR, s::STRING, s::BLOB, s::BYTEA, '101'::BIT, n::BOOL, 'a'::ENUM('a', 'B'), n::VARIANT, j::JSON FROM t
SELECT l::BIGINT[], [l]::TEXT[][], [1, 2]::INT[2], l::BIGINT ARRAY, st::STRUCT(a BIGINT, "B c" TEXT), MAP {1: 2}::MAP(TEXT, INT), n::UNION(Num INT, s TEXT) FROM t
SELECT TRY_CAST(s AS INT), TRY_CAST('01/02/2026' AS DATE), TRY(s::INT), CAST(x AS INT), -x::INT, (n + 1)::TEXT, x::INT::TEXT, 'happy'::mood FROM t
SELECT INTERVAL 1 DAY, INTERVAL 1.5 DAY, INTERVAL '1.5 days', INTERVAL '1.5' HOUR, INTERVAL '1 day 2 hours', INTERVAL (n) MONTH, INTERVAL 2 WEEKS FROM t
SELECT INTERVAL '1 mon', INTERVAL '01:02:03', '1 day'::INTERVAL, INTERVAL (n + 1) YEAR * 2, -INTERVAL 1 QUARTER, INTERVAL 1 DAY::TEXT, INTERVAL '1 day' d FROM t
SELECT d + INTERVAL 1 HOUR, d - INTERVAL '1' DAY + INTERVAL 2 MONTH, d + n * 7, ts AT TIME ZONE 'Asia/Tokyo', ts AT TIME ZONE 'UTC' AT TIME ZONE 'EST' FROM t
-- Nested values
SELECT [], [1, NULL], ARRAY[1, 2], [[1], [2]][2][1], l[1], l[-1], l[0], l[2:], l[:2], l[:], l[1:3:2], l[n], s[2:3], l[n - 1:n] FROM t
SELECT {'a': 1, 'B c': n}, {a: 1}.a, struct_pack(a := n), struct_pack(a => n), row(1, n), (1, n), st.a, t.st.a, st['a'], (st).a, st.* FROM t
SELECT MAP {'a': n}, MAP {'a': n}['a'], map(['a'], [n]), map(), struct_insert(st, z := 1), union_value(k := n), t FROM t
SELECT ARRAY(SELECT n FROM t ORDER BY id), [(SELECT 1)], list_value((SELECT 1)), (SELECT [1, 2])[2] FROM t
SELECT [v * 2 FOR v IN l], [v FOR v IN l IF v > 1], [v + i FOR v, i IN l], list_transform(l, lambda v, i: v * i + n), list_reduce([1, 2], lambda a, c: a + c, 5) FROM t
SELECT list_transform([st], lambda v: v.a), list_transform([{a: {c: 1}}], lambda v: v.a.c), list_transform([s], lambda v: v.upper()), list_transform([[st]], lambda v: v[1].a) FROM t
SELECT id, unnest(l), generate_subscripts(l, 1), unnest(st), unnest([[1], [2]], recursive := true) FROM t
-- Calls
SELECT s.upper(), t.s.upper().lower().len(), upper(s).replace('A', 'x')[1], ('a b').split(' '), (n + 1).abs(), l.list_transform(lambda v: v + 1), st.a.abs() FROM t
SELECT x.sum().round(1), n.max(), main.abs(-1), system.main.lower('A'), "upper"('a'), "+"(1, 2) FROM t
SELECT substring(s FROM 2), substring(s FROM 2 FOR 2), substring(s FOR 2), substring(s, -2), position('l' IN s), overlay(s PLACING 'x' FROM 2 FOR 1) FROM t
SELECT trim(s), trim(s, 'a'), trim('a' FROM s), trim(LEADING 'a' FROM s), trim(TRAILING FROM s), trim(BOTH 'a' FROM s), left(s, 1), right(s, 1) FROM t
SELECT extract(dow FROM d), extract('year' FROM d), extract(epoch FROM ts), extract(week FROM d), extract(microseconds FROM ts), date_part(['year', 'day'], d) FROM t
SELECT date_trunc('week', d), date_diff('week', d, ts), datediff('mon', d, ts), date_sub('day', d, ts), date_add(d, 1), strftime('%-d', d) FROM t
SELECT if(b, 1, 2), ifnull(n, 0), nullif(n, 1), coalesce(n), coalesce(n, x, 0), greatest(n, NULL), concat(s, NULL), CASE n WHEN 1 THEN 'a' END, CASE WHEN b THEN 1 ELSE 2 END FROM t
SELECT log(abs(x) + 1), log(2, 8), round(x, -1), epoch_ms(ts), to_timestamp(n), lpad(s, 7, '*'), printf('%5.1f', x), format('{:>6}', s), regexp_extract(s, '(a)', 1) FROM t
SELECT current_date = today(), current_timestamp = now(), typeof(current_time), typeof(localtime), typeof(localtimestamp), current_date() - 1 < current_date FROM t
SELECT count(), count(*), count(ALL n), count(DISTINCT n), count(DISTINCT (n, b)), count(t.*) FROM (SELECT n, b FROM t) u, (SELECT 1) t WHERE false
SELECT count_if(b), countif(n > 9), bool_and(b), any_value(n ORDER BY id), first(n ORDER BY id DESC), list(n ORDER BY id), array_agg(DISTINCT n ORDER BY n DESC NULLS FIRST) FROM t
SELECT string_agg(s, '|' ORDER BY id DESC), string_agg(DISTINCT s, '|' ORDER BY s), group_concat(s ORDER BY s), listagg(s, '' ORDER BY s), sum(DISTINCT n), sum(n ORDER BY n) FROM t
SELECT max(n, 2), arg_max(s, n), arg_min(s, id, 2), max_by(s, id), arg_max_null(s, id), mean(x), median(n), mode(b), var_samp(x), corr(n, x), wavg(x, id) FROM t
SELECT quantile(n, 0.5), quantile_cont(x, [0.25, 0.5]), quantile_disc(x, 0.3 ORDER BY x DESC), percentile_cont(0.25) WITHIN GROUP (ORDER BY x DESC), mode() WITHIN GROUP (ORDER BY b) FROM t
SELECT sum(n) FILTER (b), count(*) FILTER (WHERE n > 1), count_if(b) FILTER (n > 9), corr(n, x) FILTER (id > 1), list(n ORDER BY id) FILTER (b) FROM t
-- Windows
SELECT id, row_number() OVER w, sum(n) OVER (w ROWS 1 PRECEDING), lag(n, 1, 0) OVER w, corr(n, x) OVER (), count_if(b) OVER w FROM t WINDOW w AS (ORDER BY id)
SELECT id, last_value(n IGNORE NULLS) OVER w, lag(n, 1 IGNORE NULLS) OVER w, first_value(n RESPECT NULLS) OVER w, first(n IGNORE NULLS) OVER w, fill(x) OVER w FROM t WINDOW w AS (ORDER BY id)
SELECT id, rank(ORDER BY n) OVER (), first_value(n ORDER BY x DESC) OVER (), count(DISTINCT n) OVER (PARTITION BY b), sum(n) FILTER (b) OVER (ORDER BY id) FROM t
SELECT id, sum(n) OVER (ORDER BY d RANGE BETWEEN INTERVAL 3 DAYS PRECEDING AND INTERVAL '1 day' FOLLOWING), sum(n) OVER (ORDER BY n GROUPS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW) FROM t
SELECT id FROM t QUALIFY row_number() OVER (PARTITION BY b ORDER BY n DESC NULLS FIRST, id) = 1
-- Select lists
FROM t SELECT total: n + 1, n "a b", n AS 'c', n AS "select", #1, total * 2
SELECT * EXCLUDE (l, j) REPLACE (n + 1 AS n) RENAME (s AS z) FROM t
SELECT t.* EXCLUDE l FROM t
SELECT * LIKE 's%' FROM t
SELECT * NOT SIMILAR TO 's.*' FROM t
SELECT max(COLUMNS('^[nx]$')), min(COLUMNS(['id', 'n'])) AS "min_\0", count(COLUMNS(* EXCLUDE (j))), max(COLUMNS(lambda c: c LIKE 'i%')) FROM t
SELECT coalesce(*COLUMNS(['n', 'id'])), list_value(UNPACK(COLUMNS(['n', 'id']) + 1)) FROM t
SELECT DISTINCT ON (b) b, n FROM t ORDER BY b, id
SELECT ALL n, s, FROM t
SELECT "sum(n)", "mean(x)", "count_star()" FROM (SELECT sum(n), mean(x), count(*) FROM t)
SELECT interval, map, if, year, date, "end", lambda_ FROM (SELECT 1 AS interval, 2 AS map, 3 AS if, 4 AS year, 5 AS date, 6 AS "end", 7 AS lambda_ FROM t)
-- Sources
SELECT * FROM t AS u(a, c)
SELECT u.id FROM u: t
SELECT t.id, u.id FROM t, t u JOIN t v ON u.id = v.id CROSS JOIN (VALUES (1)) w(k)
SELECT t.id, k FROM t CROSS JOIN (VALUES (1)) w(k) RIGHT JOIN (VALUES (9)) z(q) ON q = t.id
SELECT t.id, k FROM t, (VALUES (1)) w(k) RIGHT JOIN (VALUES (9)) z(q) ON q = k
SELECT id FROM t NATURAL JOIN (SELECT id FROM t) FULL OUTER JOIN (SELECT 9 AS id) USING (id)
SELECT t.id FROM t SEMI JOIN t u ON t.id = u.n ANTI JOIN t v ON t.id = v.n + 1
SELECT t.id, u.id FROM t ASOF LEFT JOIN t u ON t.id > u.id POSITIONAL JOIN range(2)
SELECT t.id FROM (t JOIN t u USING (id)) LEFT JOIN (t v JOIN t w ON v.id = w.n) ON v.id = t.id
SELECT id, k FROM t, LATERAL (SELECT n + 1 AS k), LATERAL range(id) r(i), LATERAL unnest(l) u(v)
SELECT id, v, i FROM t LEFT JOIN unnest(l) WITH ORDINALITY u(v, i) ON true
SELECT id, unnest FROM t, unnest(l)
SELECT id, u FROM t, unnest(l) u
SELECT * FROM t, generate_series(1, 2), range(3) WITH ORDINALITY, repeat('a', 2) r(v)
SELECT g.day, count(id) FROM generate_series(DATE '2026-01-01', DATE '2026-01-04', INTERVAL 1 DAY) g(day) LEFT JOIN t ON d = g.day GROUP BY 1
SELECT t.id, e.key, e.value FROM t, json_each(j) e
SELECT id, range(id), generate_series(1, id), range(3), generate_series(d, d + 2, INTERVAL 1 DAY), range(0, 9, id), repeat(s, id), repeat(l, 2), rpad(s, id, '-'), printf(s) FROM t
SELECT count(*) FROM t USING SAMPLE 2
SELECT count(*) FROM t WHERE id > 1 USING SAMPLE 2 ROWS (reservoir, 3)
SELECT id FROM t USING SAMPLE 50% (bernoulli, 7)
SELECT id FROM t USING SAMPLE reservoir(2 ROWS) REPEATABLE (7) ORDER BY id LIMIT 1
SELECT u.id FROM t u TABLESAMPLE 100 PERCENT (bernoulli), (FROM t) v TABLESAMPLE reservoir(50%) REPEATABLE (1)
SELECT t.id, u.id FROM t JOIN t u NEAREST 1 BY DISTANCE abs(t.id - u.id)
-- PIVOT and UNPIVOT
PIVOT t ON s USING sum(n) GROUP BY b
PIVOT t ON s IN ('alpha', 'Beta') USING sum(n) AS total, count(*) GROUP BY b ORDER BY b DESC LIMIT 2
PIVOT (SELECT s, b, n FROM t) ON s, b USING max(n)
PIVOT t ON year(d) USING sum(n) * 2 GROUP BY b
PIVOT_WIDER t ON s || '_' USING round(avg(x), 1) GROUP BY b
WITH u AS (SELECT s, n FROM t) PIVOT u ON s USING sum(n)
WITH p AS (UNPIVOT (SELECT id, n FROM t) ON n) FROM p
WITH p AS (PIVOT t ON s USING sum(n) GROUP BY b) SELECT alpha FROM p
SELECT p.alpha FROM (PIVOT t ON s USING sum(n) GROUP BY b) p
SELECT * FROM (SELECT s, b, n FROM t) PIVOT (sum(n) AS total, mean(n) FOR s IN ('alpha' AS a, 'Beta') GROUP BY b) p
UNPIVOT (SELECT id, n, x FROM t) ON n, x INTO NAME k VALUE v
UNPIVOT (SELECT id, n, x FROM t) ON COLUMNS(* EXCLUDE id) ORDER BY 1, 2
UNPIVOT (SELECT id, n, x, -n AS m, -x AS y FROM t) ON (n, x) AS p, (m, y) AS q INTO NAME k VALUE v, w
SELECT * FROM (SELECT id, n, x FROM t) UNPIVOT INCLUDE NULLS (v FOR k IN (n, x AS other))
-- Grouping, ordering and set operations
SELECT b, s, sum(n), grouping(b), grouping_id(b, s) FROM t GROUP BY GROUPING SETS ((b, s), (b), ())
SELECT b, s, id, count(*) FROM t GROUP BY CUBE (b), id, ROLLUP (s) HAVING count(*) > 0
SELECT b, count(*) FROM t GROUP BY ALL ORDER BY ALL DESC NULLS FIRST
SELECT count(*) FROM t GROUP BY ()
SELECT n FROM t ORDER BY n NULLS LAST, id LIMIT 50%
SELECT n FROM t ORDER BY n DESC, id LIMIT 50 PERCENT OFFSET 1
SELECT n FROM t ORDER BY id OFFSET 1 ROWS FETCH FIRST 2 ROWS ONLY
SELECT n FROM t ORDER BY id FETCH NEXT ROW ONLY
SELECT n FROM t ORDER BY id LIMIT (SELECT 1) + 1
SELECT n FROM t ORDER BY id LIMIT ALL
SELECT n FROM t UNION SELECT 9 INTERSECT SELECT id FROM t EXCEPT ALL SELECT 1 ORDER BY 1 LIMIT 2
(SELECT n FROM t ORDER BY id LIMIT 1) UNION ALL BY NAME (SELECT id FROM t ORDER BY id DESC LIMIT 1) ORDER BY id
SELECT n FROM t UNION ALL VALUES (1), (2)
(SELECT n FROM t)
((SELECT n FROM t ORDER BY id))
(SELECT n FROM t) ORDER BY id DESC LIMIT 2
WITH u AS (FROM t) (SELECT n FROM u)
WITH u(a) AS MATERIALIZED (SELECT n FROM t), v AS NOT MATERIALIZED (VALUES (1)) FROM u, v
WITH RECURSIVE r(i) AS (SELECT min(id) FROM t UNION ALL SELECT i + 1 FROM r WHERE i < 3) FROM r
TABLE t
SELECT /* a /* nested */ comment */ n FROM t -- trailing
