-- Internal. All that a UDF must know about its caller. tabql/extension/transfer.py explains the table transfer.
-- The transfer needs the table names while the statement is bound, but query() rejects an argument that is a column.
-- json_extract evaluates its path while binding only if that is a constant or a bound parameter. The `declare` UDF
-- therefore sees exactly those names, just before the `transfer` UDF runs, and typeof() removes it from the plan.
CREATE OR REPLACE TEMP MACRO _tabql_caller(tables) AS to_json({
    'declared': typeof(json_extract('0', _tabql_udf_declare(_tabql_names(tables)))),
    'session': _tabql_session(),
    'temporary': _tabql_temporary(),
    'variables': (
        SELECT coalesce(list({'name': name, 'value': value, 'type': type}), [])
        FROM duckdb_variables() WHERE type <> '"NULL"'
    ),
    'transfer': (FROM query(_tabql_udf_transfer(_tabql_session(), _tabql_statement())))
})::VARCHAR;
