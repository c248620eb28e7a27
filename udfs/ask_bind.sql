-- ask_bind(table): attach the unbound lessons to the tables with the same names, or copy those of the file origin.
--   SELECT ask_bind('main');
CREATE OR REPLACE TEMP MACRO ask_bind(tables, origin := NULL) AS
    _tabql_udf_teach(_tabql_caller(tables), json_array('bind', _tabql_names(tables), {'origin': origin::VARCHAR}));
