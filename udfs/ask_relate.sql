-- ask_relate(tables, condition): teach a foreign key that the database does not declare.
--   SELECT ask_relate(['orders', 'customers'], 'orders.buyer = customers.id');
CREATE OR REPLACE TEMP MACRO ask_relate(tables, condition) AS
    _tabql_udf_teach(_tabql_caller(tables), json_array('relate', _tabql_names(tables), condition::VARCHAR));
