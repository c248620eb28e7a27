-- The views of information_schema that clients read, each named with the prefix information_schema_.

CREATE TABLE internal_tables AS
    SELECT c.oid AS internal_id, relkind, internal_database() AS table_catalog, nspname AS table_schema, relname AS table_name
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind <> 'i' AND n.oid > 12;
CREATE TABLE information_schema_character_sets AS
    SELECT 'UTF8' AS character_set_name, 'UCS' AS character_repertoire, 'UTF8' AS form_of_use;
CREATE TABLE information_schema_schemata AS SELECT internal_database() AS catalog_name, nspname AS schema_name FROM pg_namespace;
CREATE TABLE information_schema_tables AS
    SELECT COLUMNS('^table_'), CASE relkind WHEN 'v' THEN 'VIEW' ELSE 'BASE TABLE' END AS table_type, 'NO' AS is_insertable_into
    FROM internal_tables;
CREATE TABLE information_schema_views AS
    SELECT COLUMNS('^table_'), internal_find_object('class', t.id).internal_text AS view_definition
    FROM (SELECT * RENAME (internal_id AS id) FROM internal_tables) t WHERE relkind = 'v';
CREATE TABLE information_schema_columns AS
    SELECT table_catalog, table_schema, table_name, attname AS column_name, attnum::INT4 AS ordinal_position,
        adbin AS column_default, CASE WHEN attnotnull THEN 'NO' ELSE 'YES' END AS is_nullable,
        CASE WHEN element_oid > 0 THEN 'ARRAY' ELSE sql_name END AS data_type, NULL::INT4 AS character_maximum_length,
        NULL::INT4 AS character_octet_length,
        CASE name WHEN 'int2' THEN 16 WHEN 'int4' THEN 32 WHEN 'int8' THEN 64 WHEN 'float4' THEN 24 WHEN 'float8' THEN 53
            ELSE (nullif(atttypmod, -1) - 4) >> 16 END AS numeric_precision,
        CASE WHEN name = 'numeric' THEN 10 WHEN category = 'N' THEN 2 END AS numeric_precision_radix,
        CASE WHEN name IN ('int2', 'int4', 'int8') THEN 0 ELSE (nullif(atttypmod, -1) - 4) & 65535 END AS numeric_scale,
        CASE WHEN name = 'date' THEN 0 WHEN category IN ('D', 'T') THEN 6 END AS datetime_precision,
        NULL::TEXT AS collation_name, NULL::TEXT AS domain_name, table_catalog AS udt_catalog, 'pg_catalog' AS udt_schema,
        name AS udt_name, 'NO' AS is_identity, 'NEVER' AS is_generated, 'NO' AS is_updatable
    FROM internal_tables JOIN pg_attribute ON attrelid = internal_id JOIN internal_types t ON t.oid = atttypid
    LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
    ORDER BY table_schema, table_name, attnum;
CREATE TABLE internal_key_names AS
    SELECT oid, internal_database() AS constraint_catalog, schema_name AS constraint_schema, constraint_name,
        internal_database() AS table_catalog, schema_name AS table_schema, table_name
    FROM internal_keys;
CREATE TABLE information_schema_table_constraints AS
    SELECT n.* EXCLUDE (oid), constraint_type FROM internal_key_names n JOIN internal_keys USING (oid);
CREATE TABLE information_schema_key_column_usage AS
    SELECT n.* EXCLUDE (oid), unnest(constraint_column_names) AS column_name,
        generate_subscripts(numbers, 1)::INT4 AS ordinal_position,
        CASE WHEN NOT has_index THEN generate_subscripts(numbers, 1)::INT4 END AS position_in_unique_constraint
    FROM internal_key_names n JOIN internal_keys USING (oid) WHERE constraint_type <> 'CHECK';
CREATE TABLE information_schema_constraint_column_usage AS
    SELECT n.* EXCLUDE (oid) REPLACE (coalesce(referenced_table, n.table_name) AS table_name),
        unnest(CASE WHEN referenced_table IS NULL THEN constraint_column_names ELSE referenced_column_names END) AS column_name
    FROM internal_key_names n JOIN internal_keys USING (oid);
CREATE TABLE information_schema_referential_constraints AS
    SELECT f.constraint_catalog, f.constraint_schema, f.constraint_name, u.constraint_catalog AS unique_constraint_catalog,
        u.constraint_schema AS unique_constraint_schema, u.constraint_name AS unique_constraint_name,
        'NONE' AS match_option, 'NO ACTION' AS update_rule, 'NO ACTION' AS delete_rule
    FROM internal_key_names f JOIN pg_constraint USING (oid) JOIN internal_key_names u ON u.oid + 1 = conindid WHERE contype = 'f';
