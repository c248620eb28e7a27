-- FROM ask_table(table, question): real rows and columns, of any size. Unless the question is answered,
-- it is an error that shows the best guess. DuckDB needs the columns while it plans the statement, so the
-- arguments are constants or parameters, and the table is a stored one, a view or a file.
--   FROM ask_table('orders', 'revenue by month');
CREATE OR REPLACE TEMP MACRO ask_table(tables, question, effort := NULL, min_confidence := NULL, after := NULL) AS TABLE
    FROM query(_tabql_udf_table(
        _tabql_session(), _tabql_statement(), _tabql_names(tables), question, effort, min_confidence, after::VARCHAR
    ));
