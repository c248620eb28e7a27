-- Internal. What a new cursor needs in order to read names and times as the caller does.
CREATE OR REPLACE TEMP MACRO _tabql_session() AS to_json({
    'connection': current_connection_id(),
    'query': current_query_id(),
    'database': current_database(),
    'search_path': current_setting('search_path'),
    'time_zone': current_setting('TimeZone'),
    'settings': {'file_search_path': current_setting('file_search_path')}
})::VARCHAR;
