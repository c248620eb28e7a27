-- ask_mark(id, is_right): a right answer becomes a verified question; a wrong one is forgotten and not given again.
--   SELECT ask_mark('5f0c2a9e41d7b3c8', false);
CREATE OR REPLACE TEMP MACRO ask_mark(id, is_right) AS
    _tabql_udf_teach(to_json({'session': _tabql_session()}), json_array('mark', id::VARCHAR, is_right::BOOLEAN));
