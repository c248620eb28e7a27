-- FROM ask_history(): past questions and their answers, oldest first.
--   SELECT asked_at, question, answer FROM ask_history();
CREATE OR REPLACE TEMP MACRO ask_history() AS TABLE
    SELECT h.* REPLACE (h.asked_at::TIMESTAMPTZ::TIMESTAMP AS asked_at)
    FROM (SELECT unnest(entries) AS h FROM (
        SELECT _tabql_udf_history(to_json({'session': _tabql_session()}), '[]') AS entries
    ));
