-- FROM ask(table, question): the same fields as one row.
--   SELECT answer, confidence FROM ask('orders', 'Which region grew most?');
CREATE OR REPLACE TEMP MACRO ask(tables, question, effort := NULL, min_confidence := NULL, after := NULL) AS TABLE
    SELECT _tabql_answer.*
    FROM (SELECT ask(tables, question, effort := effort, min_confidence := min_confidence, after := after) AS _tabql_answer);
