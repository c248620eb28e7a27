-- The functions of pg_catalog that clients call, and the views that depend on them.

-- The lookup table of these functions. A macro's argument is bound inside its subquery, so the column names have a
-- prefix that no caller's column has.
CREATE TABLE internal_objects AS
    SELECT c.oid AS internal_id, 'class' AS internal_kind, relname AS internal_name, nspname AS internal_namespace,
        regexp_replace(sql, '(?s)^CREATE VIEW .*? AS ', '') AS internal_text, NULL::TEXT[] AS internal_list
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace LEFT JOIN internal_relations r ON internal_oid(r.oid) = c.oid
    UNION ALL SELECT oid, 'type', name, 'pg_catalog', sql_name, NULL FROM internal_types
    UNION ALL SELECT oid, 'function', proname, 'pg_catalog', NULL, NULL FROM pg_proc
    UNION ALL SELECT oid, 'namespace', nspname, NULL, NULL, NULL FROM pg_namespace
    UNION ALL SELECT oid, 'constraint', constraint_name, schema_name, CASE constraint_type
        WHEN 'CHECK' THEN 'CHECK (' || expression || ')'
        ELSE constraint_type || ' (' || internal_quote_list(constraint_column_names) || ')' || coalesce(
            ' REFERENCES ' || CASE WHEN schema_name = 'main' THEN '' ELSE quote_ident(schema_name) || '.' END
            || quote_ident(referenced_table) || '(' || internal_quote_list(referenced_column_names) || ')', '') END, NULL
        FROM internal_keys
    UNION ALL SELECT oid + 1, 'index', constraint_name, schema_name,
        'CREATE UNIQUE INDEX ' || quote_ident(constraint_name) || ' ON ' || quote_ident(table_name)
        || ' USING btree (' || internal_quote_list(constraint_column_names) || ')', constraint_column_names
        FROM internal_keys WHERE has_index
    UNION ALL SELECT objoid, 'comment ' || objsubid, NULL, NULL, description, NULL FROM pg_description;
CREATE MACRO internal_find_object(_kind, _id) AS (
    SELECT any_value(internal_objects) FROM internal_objects WHERE internal_kind = _kind AND internal_id = _id::INT8);
CREATE MACRO internal_find_oid(_kind, _name) AS coalesce(TRY_CAST(_name AS INT8), (
    SELECT min(internal_id) FROM internal_objects WHERE internal_kind = _kind AND (
        replace(_name::TEXT, '"', '') IN (internal_namespace || '.' || internal_name, internal_text)
        OR replace(_name::TEXT, '"', '') = internal_name AND coalesce(internal_is_visible(internal_namespace), true))));

CREATE MACRO to_regclass(_name) AS internal_find_oid('class', _name);
CREATE MACRO to_regtype(_name) AS internal_find_oid('type', _name);
CREATE MACRO to_regnamespace(_name) AS internal_find_oid('namespace', _name);
CREATE MACRO to_regproc(_name) AS internal_find_oid('function', _name);
CREATE MACRO pg_table_is_visible(_id) AS internal_is_visible(internal_find_object('class', _id).internal_namespace);
CREATE MACRO internal_regclass_name(_id) AS
    CASE WHEN pg_table_is_visible(_id) THEN '' ELSE quote_ident(internal_find_object('class', _id).internal_namespace) || '.' END
    || quote_ident(internal_find_object('class', _id).internal_name);
CREATE MACRO internal_regtype_name(_id) AS internal_find_object('type', _id).internal_text;
CREATE MACRO internal_regnamespace_name(_id) AS internal_find_object('namespace', _id).internal_name;
CREATE MACRO internal_regproc_name(_name) AS replace(_name::TEXT, 'pg_catalog.', '');
CREATE MACRO format_type(_id, _modifier) AS regexp_replace(internal_regtype_name(_id), '^numeric',
    CASE WHEN _modifier >= 4 THEN 'numeric(' || ((_modifier - 4) >> 16) || ',' || ((_modifier - 4) & 65535) || ')' ELSE 'numeric' END);
CREATE MACRO col_description(_id, _number) AS internal_find_object('comment ' || _number, _id).internal_text;
CREATE MACRO obj_description(_id, _catalog := NULL) AS col_description(_id, 0);
CREATE MACRO pg_get_constraintdef(_id, _pretty := NULL) AS internal_find_object('constraint', _id).internal_text;
CREATE MACRO pg_get_viewdef(_name, _pretty := NULL) AS internal_find_object('class', to_regclass(_name)).internal_text;
CREATE MACRO pg_get_indexdef(_id, _number := 0, _pretty := NULL) AS
    CASE WHEN _number = 0 THEN internal_find_object('index', _id).internal_text ELSE quote_ident(internal_find_object('index', _id).internal_list[_number]) END;
CREATE MACRO pg_get_expr(_expression, _id, _pretty := NULL) AS _expression;
CREATE MACRO pg_get_serial_sequence(_table, _column) AS NULL::TEXT;
CREATE MACRO pg_get_partkeydef(_id) AS NULL::TEXT;
CREATE MACRO pg_get_function_result(_id) AS NULL::TEXT;
CREATE MACRO pg_get_function_arguments(_id) AS NULL::TEXT;
CREATE MACRO pg_get_userbyid(_id) AS internal_user();
CREATE MACRO pg_partition_ancestors(_id) AS to_regclass(_id);
CREATE MACRO pg_encoding_to_char(_number) AS 'UTF8';
CREATE MACRO pg_is_in_recovery() AS false;
CREATE MACRO pg_backend_pid() AS getvariable('pid')::INT4;
CREATE MACRO pg_cancel_backend(_pid) AS _tabql_signal_backend(internal_user()::TEXT, _pid::INT8, false);
CREATE MACRO pg_terminate_backend(_pid) AS _tabql_signal_backend(internal_user()::TEXT, _pid::INT8, true);
CREATE MACRO pg_advisory_unlock_all() AS '';
CREATE MACRO pg_database_size(_database) AS (SELECT size_bytes FROM internal_server);
CREATE MACRO pg_tablespace_location(_id) AS '';
CREATE MACRO pg_stat_get_numscans(_id) AS 0::INT8;
CREATE MACRO pg_table_size(_id) AS NULL::INT8;
CREATE MACRO pg_relation_size(_id) AS NULL::INT8;
CREATE MACRO pg_total_relation_size(_id) AS NULL::INT8;
CREATE MACRO pg_get_keywords() AS TABLE SELECT keyword_name AS word FROM duckdb_keywords();
CREATE MACRO _pg_expandarray(_list) AS unnest(list_transform(_list, lambda _x, _n: {'x': _x, 'n': _n::INT4}));
CREATE MACRO array_lower(_list, _dimension) AS CASE WHEN len(_list) > 0 THEN 1 END;
CREATE MACRO array_upper(_list, _dimension) AS nullif(len(_list), 0);
CREATE MACRO quote_literal(_text) AS '''' || replace(_text::TEXT, '''', '''''') || '''';
CREATE MACRO parse_ident(_text) AS list_transform(regexp_extract_all(_text, '"(?:[^"]|"")*"|[^".\s]+'), lambda _part:
    CASE WHEN _part[1] = '"' THEN replace(_part[2:-2], '""', '"') ELSE lower(_part) END);

-- Every user may read everything and change nothing. The last argument is a comma-separated list of privileges.
CREATE MACRO internal_is_granted(_privileges) AS regexp_matches(_privileges, '(?i)(^|,)\s*(select|usage|connect)\s*(,|$)');
CREATE MACRO has_table_privilege
    (_table, _privileges) AS internal_is_granted(_privileges), (_user, _table, _privileges) AS internal_is_granted(_privileges);
CREATE MACRO has_any_column_privilege
    (_table, _privileges) AS internal_is_granted(_privileges), (_user, _table, _privileges) AS internal_is_granted(_privileges);
CREATE MACRO has_schema_privilege
    (_schema, _privileges) AS internal_is_granted(_privileges), (_user, _schema, _privileges) AS internal_is_granted(_privileges);
CREATE MACRO has_database_privilege
    (_database, _privileges) AS internal_is_granted(_privileges), (_user, _database, _privileges) AS internal_is_granted(_privileges);
CREATE MACRO has_column_privilege
    (_table, _column, _privileges) AS internal_is_granted(_privileges),
    (_user, _table, _column, _privileges) AS internal_is_granted(_privileges);

CREATE MACRO version() AS (SELECT 'PostgreSQL ' || version || ' on DuckDB' FROM internal_server);
CREATE MACRO current_schemas(_implicit) AS CASE WHEN _implicit THEN ['pg_catalog'] ELSE [] END || getvariable('path');
CREATE MACRO current_setting(_name, _missing_ok := false) AS coalesce(
    getvariable('settings')[lower(_name)], CASE WHEN NOT _missing_ok THEN error('There is no setting ' || _name || '.') END);

CREATE VIEW pg_tables AS
    SELECT nspname AS schemaname, relname AS tablename, internal_user()::TEXT AS tableowner, NULL::TEXT AS tablespace,
        relhasindex AS hasindexes, false AS hasrules, false AS hastriggers, false AS rowsecurity
    FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind = 'r';
CREATE VIEW pg_views AS
    SELECT nspname AS schemaname, relname AS viewname, internal_user()::TEXT AS viewowner, pg_get_viewdef(c.oid) AS definition
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind = 'v';
CREATE TABLE pg_indexes AS
    SELECT schema_name AS schemaname, table_name AS tablename, constraint_name AS indexname, NULL::TEXT AS tablespace,
        pg_get_indexdef(oid + 1) AS indexdef
    FROM internal_keys WHERE has_index;
CREATE TABLE pg_stat_user_tables AS
    SELECT c.oid AS relid, nspname AS schemaname, relname, reltuples::INT8 AS n_live_tup
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind = 'r' AND n.oid > 12;
