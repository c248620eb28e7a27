-- ask_describe(table, object_name, description): describe a column or a table to the model.
--   SELECT ask_describe('orders', 'channel', 'Where the order was placed', synonyms := ['source']);
CREATE OR REPLACE TEMP MACRO ask_describe(tables, object_name, description, synonyms := NULL) AS
    _tabql_udf_teach(_tabql_caller(tables), json_array(
        'describe', _tabql_names(tables), object_name::VARCHAR, description::VARCHAR, {'synonyms': _tabql_names(synonyms)}
    ));
