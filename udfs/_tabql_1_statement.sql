-- Internal. The statement's text. While Python's con.sql() only binds, there is none, and asking for it is an error.
CREATE OR REPLACE TEMP MACRO _tabql_statement() AS
    CASE WHEN current_query_id() < 18446744073709551615 THEN current_query() END;
