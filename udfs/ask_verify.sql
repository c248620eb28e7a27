-- ask_verify(table, question, sql): from now on, answer this question with this SQL.
--   SELECT ask_verify('orders', 'net sales', 'SELECT sum(amount) FROM orders WHERE status = ''delivered''');
CREATE OR REPLACE TEMP MACRO ask_verify(tables, question, sql) AS
    _tabql_udf_teach(_tabql_caller(tables), json_array('verify', _tabql_names(tables), question::VARCHAR, sql::VARCHAR));
