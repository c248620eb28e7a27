-- FROM ask_schema(table): the profile, one row per column, with how each was read. No model is loaded.
--   SELECT column_name, read_as, note FROM ask_schema('orders');
CREATE OR REPLACE TEMP MACRO ask_schema(tables) AS TABLE
    SELECT c.*
    FROM (SELECT unnest(entries) AS c FROM (
        SELECT _tabql_udf_schema(_tabql_caller(tables), json_array(_tabql_names(tables))) AS entries
    ));
