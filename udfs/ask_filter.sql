-- ask_filter(table, condition): set a table's default filter, which applies unless a query tests its columns.
--   SELECT ask_filter('orders', 'NOT is_test');
CREATE OR REPLACE TEMP MACRO ask_filter(tables, condition) AS
    _tabql_udf_teach(_tabql_caller(tables), json_array('filter', _tabql_names(tables), condition::VARCHAR));
