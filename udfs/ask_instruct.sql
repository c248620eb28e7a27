-- ask_instruct(table, instruction): show a short text to the model with every question about the table.
--   SELECT ask_instruct('orders', 'Report countries by name, not by code.');
CREATE OR REPLACE TEMP MACRO ask_instruct(tables, instruction) AS
    _tabql_udf_teach(_tabql_caller(tables), json_array('instruct', _tabql_names(tables), instruction::VARCHAR));
