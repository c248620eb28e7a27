-- PostgreSQL's date formats, which BI tools use in their time filters. An unknown pattern is an error.
CREATE TEMP MACRO _tabql_format(pattern) AS CASE
    WHEN regexp_full_match(pattern, '(YYYY|HH24|HH12|Mon|MM|DD|MI|SS|US|MS|AM|[-/:., ])*') THEN list_reduce(
        [['YYYY', '%Y'], ['HH24', '%H'], ['HH12', '%I'], ['Mon', '%b'], ['MM', '%m'], ['DD', '%d'], ['MI', '%M'],
         ['SS', '%S'], ['US', '%f'], ['MS', '%g'], ['AM', '%p']],
        lambda result, pair: [replace(result[1], pair[1], pair[2])],
        [pattern]
    )[1]
    -- A format must be constant, so error() cannot be used. DuckDB rejects this format and quotes it in its message.
    ELSE '%! (this date format is not supported; use strftime or strptime) ' || pattern
END;
CREATE TEMP MACRO to_char(value, pattern) AS strftime(value, _tabql_format(pattern));
CREATE TEMP MACRO to_date(text, pattern) AS strptime(text, _tabql_format(pattern))::DATE;
CREATE TEMP MACRO to_timestamp
    (seconds) AS system.main.to_timestamp(seconds),
    (text, pattern) AS strptime(text, _tabql_format(pattern))::TIMESTAMPTZ;

-- The targets of the rewrites in dialect.py.
CREATE TEMP MACRO to_json_pointer(keys) AS
    array_to_string(list_transform(keys, lambda key: '/' || replace(replace(key, '~', '~0'), '/', '~1')), '');
CREATE TEMP MACRO regexp_substring(text, group_index, pattern) AS
    CASE WHEN regexp_matches(text, pattern) THEN regexp_extract(text, pattern, group_index) END;
