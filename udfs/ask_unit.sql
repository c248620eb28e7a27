-- ask_unit(table, column_name, unit): teach the unit of a column, and optionally the unit that answers must use.
--   SELECT ask_unit('orders', 'fee_cents', 'cents', answer_unit := 'euros', factor := 100);
CREATE OR REPLACE TEMP MACRO ask_unit(tables, column_name, unit, answer_unit := NULL, factor := NULL) AS
    _tabql_udf_teach(_tabql_caller(tables), json_array(
        'unit', _tabql_names(tables), column_name::VARCHAR, unit::VARCHAR,
        {'answer_unit': answer_unit::VARCHAR, 'factor': factor::DOUBLE}
    ));
