-- ask(table, question): the answer, its confidence and its SQL, as a STRUCT.
--   SELECT ask('orders', 'Which region grew most?').answer;
CREATE OR REPLACE TEMP MACRO ask(tables, question, effort := NULL, min_confidence := NULL, after := NULL) AS CAST(
    _tabql_udf_ask(
        _tabql_caller(tables),
        json_array(_tabql_names(tables), question::VARCHAR, effort::VARCHAR, min_confidence::DOUBLE, after::VARCHAR)
    ) AS STRUCT(
        answer VARCHAR, confidence DOUBLE, status VARCHAR, kind VARCHAR,
        value JSON, sql VARCHAR, reason VARCHAR, id VARCHAR
    )
);
