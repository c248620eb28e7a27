-- ask_number(table, question): a DOUBLE; NULL unless the question is answered with a number.
--   SELECT ask_number('orders', 'What is the average amount?');
CREATE OR REPLACE TEMP MACRO ask_number(tables, question, effort := NULL, min_confidence := NULL, after := NULL) AS
    _tabql_value(ask(tables, question, effort := effort, min_confidence := min_confidence, after := after), ['number'])::DOUBLE;
