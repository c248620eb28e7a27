-- ask_define(table, term, sql): teach a condition or formula on one row, or a metric if sql has an aggregate.
--   SELECT ask_define('orders', 'big order', 'amount >= 1000');
--   SELECT ask_define('orders', 'revenue', 'sum(amount)', filter := 'status = ''paid''', synonyms := ['sales']);
CREATE OR REPLACE TEMP MACRO ask_define(tables, term, sql, synonyms := NULL, description := NULL, filter := NULL) AS
    _tabql_udf_teach(_tabql_caller(tables), json_array(
        'define', _tabql_names(tables), term::VARCHAR, sql::VARCHAR,
        {'synonyms': _tabql_names(synonyms), 'description': description::VARCHAR, 'filter': filter::VARCHAR}
    ));
