-- The tables of PostgreSQL 15's pg_catalog that clients read. catalog.py creates the internal_ tables used as input.
-- Macro parameters start with an underscore, so that they cannot collide with column names.

CREATE MACRO internal_oid(_oid) AS _oid + 16384;  -- Lower OIDs are reserved for system objects.
CREATE MACRO internal_user() AS getvariable('settings')['session_authorization'];
CREATE MACRO internal_schema() AS getvariable('path')[1];
CREATE MACRO internal_is_visible(_schema) AS list_contains(getvariable('path') || ['pg_catalog'], _schema);
CREATE MACRO internal_database() AS (SELECT database FROM internal_server);
CREATE MACRO quote_ident(_name) AS
    CASE WHEN regexp_full_match(_name, '[a-z_][a-z0-9_]*') AND NOT list_contains(internal_reserved_words(), _name)
        THEN _name ELSE '"' || replace(_name, '"', '""') || '"' END;
CREATE MACRO internal_quote_list(_names) AS array_to_string(list_transform(_names, lambda _each: quote_ident(_each)), ', ');

CREATE TABLE pg_namespace AS
    SELECT *, 10 AS nspowner, NULL::TEXT[] AS nspacl FROM (
        SELECT internal_oid(oid) AS oid, schema_name AS nspname FROM internal_schemas
        WHERE schema_name NOT IN ('pg_catalog', 'information_schema')
        UNION ALL VALUES (11, 'pg_catalog'), (12, 'information_schema'));

-- pgJDBC derives the maximum identifier length from this type's size.
INSERT INTO internal_types BY NAME
    SELECT 19 AS oid, 'name' AS name, 'name' AS sql_name, 'S' AS category, 256 AS size, 0 AS element_oid, 0 AS array_oid;
CREATE TABLE pg_type AS
    SELECT oid, name AS typname, 11 AS typnamespace, 10 AS typowner, size::INT2 AS typlen, size > 0 AS typbyval,
        'b' AS typtype, category AS typcategory, false AS typispreferred, true AS typisdefined, ',' AS typdelim,
        0 AS typrelid, element_oid AS typelem, array_oid AS typarray,
        CASE WHEN element_oid > 0 THEN 'array_in' ELSE name || 'in' END AS typinput,
        CASE WHEN element_oid > 0 THEN 'array_recv' ELSE name || 'recv' END AS typreceive,
        'i' AS typalign, 'p' AS typstorage, false AS typnotnull, 0 AS typbasetype, -1 AS typtypmod, 0 AS typndims,
        0 AS typcollation, NULL::TEXT AS typdefault, NULL::TEXT[] AS typacl
    FROM internal_types;

-- Only the types' input functions are listed. Npgsql identifies array types by joining them to pg_type.
CREATE TABLE pg_proc (
    oid INT8, proname TEXT, pronamespace INT8, proowner INT8, prolang INT8, prokind TEXT, proretset BOOL, pronargs INT2,
    prorettype INT8, proargtypes INT8[], proallargtypes INT8[], proargmodes TEXT[], proargnames TEXT[],
    proargdefaults TEXT, prosrc TEXT, proacl TEXT[]);
INSERT INTO pg_proc BY NAME
    SELECT 10000 + row_number() OVER (ORDER BY proname) AS oid, proname, 11 AS pronamespace, 10 AS proowner,
        'f' AS prokind, false AS proretset, 0 AS pronargs
    FROM (SELECT typinput AS proname FROM pg_type UNION SELECT typreceive FROM pg_type);

CREATE TABLE internal_keys AS
    SELECT 1000000000 + 2 * row_number() OVER () AS oid, c.*, internal_oid(target.oid) AS target_oid,
        constraint_type IN ('PRIMARY KEY', 'UNIQUE') AS has_index,
        list_transform(constraint_column_indexes, lambda i: i + 1)::INT2[] AS numbers,
        (SELECT list(column_index ORDER BY list_position(referenced_column_names, column_name))::INT2[]
         FROM internal_columns o WHERE o.table_oid = target.oid AND column_name IN referenced_column_names) AS target_numbers
    FROM internal_constraints c
    LEFT JOIN internal_relations target ON target.schema_oid = c.schema_oid AND lower(target.name) = lower(referenced_table);

CREATE TABLE pg_constraint AS
    SELECT oid, constraint_name AS conname, internal_oid(schema_oid) AS connamespace, lower(constraint_type[1]) AS contype,
        false AS condeferrable, false AS condeferred, true AS convalidated, internal_oid(table_oid) AS conrelid, 0 AS contypid,
        CASE WHEN has_index THEN oid + 1 ELSE coalesce((
            SELECT min(t.oid) + 1 FROM internal_keys t
            WHERE t.has_index AND internal_oid(t.table_oid) = k.target_oid AND t.numbers = k.target_numbers), 0) END AS conindid,
        0 AS conparentid, coalesce(target_oid, 0) AS confrelid, 'a' AS confupdtype, 'a' AS confdeltype,
        's' AS confmatchtype, true AS conislocal, 0 AS coninhcount, false AS connoinherit, numbers AS conkey,
        target_numbers AS confkey, expression AS conbin
    FROM internal_keys k;

CREATE TABLE pg_index AS
    SELECT oid + 1 AS indexrelid, internal_oid(table_oid) AS indrelid, len(numbers)::INT2 AS indnatts, indnatts AS indnkeyatts,
        true AS indisunique, false AS indnullsnotdistinct, constraint_type = 'PRIMARY KEY' AS indisprimary,
        false AS indisexclusion, true AS indimmediate, false AS indisclustered, true AS indisvalid, true AS indisready,
        true AS indislive, false AS indisreplident, numbers AS indkey,
        list_transform(numbers, lambda n: 0)::INT2[] AS indoption, indoption AS indclass, indoption AS indcollation,
        NULL::TEXT AS indexprs, NULL::TEXT AS indpred
    FROM internal_keys WHERE has_index;

CREATE TABLE pg_attribute AS
    SELECT internal_oid(table_oid) AS attrelid, column_name AS attname, type_oid AS atttypid, -1 AS attstattarget,
        typlen AS attlen, column_index::INT2 AS attnum, (typelem > 0)::INT4 AS attndims, modifier AS atttypmod,
        'p' AS attstorage, '' AS attcompression, NOT is_nullable AS attnotnull, column_default IS NOT NULL AS atthasdef,
        '' AS attidentity, '' AS attgenerated, false AS attisdropped, true AS attislocal, 0 AS attinhcount,
        0 AS attcollation, NULL::TEXT[] AS attacl, NULL::TEXT[] AS attoptions, NULL::TEXT[] AS attfdwoptions
    FROM internal_columns JOIN pg_type ON pg_type.oid = type_oid;
INSERT INTO pg_attribute
    SELECT a.* REPLACE (indexrelid AS attrelid, list_position(indkey, attnum) AS attnum)
    FROM pg_attribute a JOIN pg_index ON indrelid = attrelid AND attnum IN indkey;

CREATE TABLE pg_class AS
    SELECT oid, relname, relnamespace, 0 AS reltype, 0 AS reloftype, 10 AS relowner,
        CASE relkind WHEN 'r' THEN 2 WHEN 'i' THEN 403 ELSE 0 END AS relam, 0 AS reltablespace, 0 AS relpages,
        size::REAL AS reltuples, 0 AS reltoastrelid, oid IN (SELECT indrelid FROM pg_index) AS relhasindex,
        false AS relisshared, 'p' AS relpersistence, relkind,
        (SELECT count(*) FROM pg_attribute WHERE attrelid = r.oid)::INT2 AS relnatts,
        (SELECT count(*) FROM pg_constraint WHERE conrelid = r.oid AND contype = 'c')::INT2 AS relchecks,
        false AS relhasrules, false AS relhasoids,
        -- psql looks for foreign keys only where there are triggers.
        EXISTS (FROM pg_constraint WHERE contype = 'f' AND r.oid IN (conrelid, confrelid)) AS relhastriggers,
        false AS relhassubclass, false AS relrowsecurity, false AS relforcerowsecurity, true AS relispopulated,
        'd' AS relreplident, false AS relispartition, NULL::TEXT[] AS relacl, NULL::TEXT[] AS reloptions,
        NULL::TEXT AS relpartbound
    FROM (
        SELECT internal_oid(oid) AS oid, name AS relname, internal_oid(schema_oid) AS relnamespace, kind AS relkind, size
        FROM internal_relations
        UNION ALL SELECT oid + 1, constraint_name, internal_oid(schema_oid), 'i', 0 FROM internal_keys WHERE has_index
        UNION ALL VALUES (1259, 'pg_class', 11, 'r', 0), (2615, 'pg_namespace', 11, 'r', 0),
            (2606, 'pg_constraint', 11, 'r', 0), (1247, 'pg_type', 11, 'r', 0), (1255, 'pg_proc', 11, 'r', 0)
    ) r;

CREATE TABLE pg_attrdef AS
    SELECT 2000000000 + row_number() OVER () AS oid, internal_oid(table_oid) AS adrelid, column_index::INT2 AS adnum,
        column_default AS adbin
    FROM internal_columns WHERE column_default IS NOT NULL;

CREATE TABLE pg_description AS
    SELECT internal_oid(oid) AS objoid, 1259 AS classoid, 0 AS objsubid, comment AS description
    FROM internal_relations WHERE comment <> ''
    UNION ALL SELECT internal_oid(table_oid), 1259, column_index, comment FROM internal_columns WHERE comment <> '';

CREATE TABLE pg_am AS FROM (VALUES (2, 'heap', 't'), (403, 'btree', 'i')) v(oid, amname, amtype);
CREATE TABLE pg_tablespace AS
    SELECT 1663 AS oid, 'pg_default' AS spcname, 10 AS spcowner, NULL::TEXT[] AS spcacl, NULL::TEXT[] AS spcoptions;
CREATE TABLE pg_database AS
    SELECT 1 AS oid, internal_database() AS datname, 10 AS datdba, 6 AS encoding, 'c' AS datlocprovider,
        false AS datistemplate, true AS datallowconn, -1 AS datconnlimit, 1663 AS dattablespace, 'C' AS datcollate,
        'C' AS datctype, NULL::TEXT AS daticulocale, NULL::TEXT[] AS datacl;
CREATE VIEW pg_roles AS
    SELECT 10 AS oid, internal_user()::TEXT AS rolname, false AS rolsuper, true AS rolinherit, false AS rolcreaterole,
        false AS rolcreatedb, true AS rolcanlogin, false AS rolreplication, -1 AS rolconnlimit,
        NULL::TIMESTAMPTZ AS rolvaliduntil, false AS rolbypassrls;
CREATE VIEW pg_user AS SELECT rolname AS usename, oid AS usesysid, false AS usecreatedb, false AS usesuper FROM pg_roles;
CREATE VIEW pg_settings AS
    SELECT key AS name, value AS setting, (getvariable('defaults')::MAP(TEXT, TEXT))[key] AS reset_val
    FROM (SELECT unnest(map_entries(getvariable('settings')::MAP(TEXT, TEXT)), recursive := true));
CREATE VIEW pg_stat_activity AS
    SELECT 1 AS datid, internal_database() AS datname, pid, 10 AS usesysid, internal_user()::TEXT AS usename,
        application_name, NULL::TEXT AS client_addr, backend_start, query_start, state, query,
        'client backend' AS backend_type
    FROM (SELECT unnest(from_json(_tabql_list_backends(coalesce(internal_user(), '')), '[{
        "pid": "INT4", "application_name": "TEXT", "state": "TEXT", "query": "TEXT",
        "backend_start": "TIMESTAMPTZ", "query_start": "TIMESTAMPTZ"}]'), recursive := true));

-- These tables are empty, but need their columns, since clients outer-join them to the tables above.
CREATE TABLE pg_collation (oid INT8, collname TEXT, collnamespace INT8);
CREATE TABLE pg_depend (classid INT8, objid INT8, objsubid INT4, refclassid INT8, refobjid INT8, refobjsubid INT4, deptype TEXT);
CREATE TABLE pg_enum (oid INT8, enumtypid INT8, enumsortorder REAL, enumlabel TEXT);
CREATE TABLE pg_inherits (inhrelid INT8, inhparent INT8, inhseqno INT4, inhdetachpending BOOL);
CREATE TABLE pg_language (oid INT8, lanname TEXT);
CREATE TABLE pg_opclass (oid INT8, opcname TEXT, opcdefault BOOL);
CREATE TABLE pg_range (rngtypid INT8, rngsubtype INT8, rngmultitypid INT8);
CREATE TABLE pg_sequence (
    seqrelid INT8, seqtypid INT8, seqstart INT8, seqincrement INT8, seqmax INT8, seqmin INT8, seqcache INT8, seqcycle BOOL);
CREATE TABLE pg_shdescription (objoid INT8, classoid INT8, description TEXT);
