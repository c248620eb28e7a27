-- FROM ask_explain(table, question): every candidate, with its program or reasoning, result and scores.
-- It always asks the model, even for a cached question.
--   SELECT origin, result, sql, score FROM ask_explain('orders', 'Which region grew most?');
CREATE OR REPLACE TEMP MACRO ask_explain(tables, question, effort := NULL, min_confidence := NULL, after := NULL) AS TABLE
    SELECT c.* REPLACE (c.evidence::JSON AS evidence)
    FROM (SELECT unnest(candidates) AS c FROM (SELECT _tabql_udf_explain(
        _tabql_caller(tables),
        json_array(_tabql_names(tables), question::VARCHAR, effort::VARCHAR, min_confidence::DOUBLE, after::VARCHAR)
    ) AS candidates));
