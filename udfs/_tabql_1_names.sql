-- Internal. One table name, or a list of them, as a list.
CREATE OR REPLACE TEMP MACRO _tabql_names(names) AS
    CASE WHEN typeof(names) LIKE '%]' THEN TRY_CAST(names AS VARCHAR[]) ELSE [names::VARCHAR] END;
