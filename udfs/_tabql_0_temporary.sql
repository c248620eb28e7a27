-- Internal. The TEMP tables, TEMP views and registered frames, which only the caller sees.
-- Like DuckDB, this folds the case of ASCII letters only. Unlike duckdb_tables(), SHOW reads only one schema.
CREATE OR REPLACE TEMP MACRO _tabql_temporary() AS (
    SELECT coalesce(list(translate(name, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')), [])
    FROM (SHOW TABLES FROM temp.main)
);
