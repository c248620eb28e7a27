-- ask_bool(table, question): a BOOLEAN; NULL unless the question is answered with yes or no.
--   SELECT ask_bool('orders', 'Is any order above 5000?');
CREATE OR REPLACE TEMP MACRO ask_bool(tables, question, effort := NULL, min_confidence := NULL, after := NULL) AS
    _tabql_value(ask(tables, question, effort := effort, min_confidence := min_confidence, after := after), ['boolean'])::BOOLEAN;
