"""pg_stat_activity, pg_cancel_backend() and pg_terminate_backend()."""

import pytest
from psycopg import errors
from serving import ENDLESS_QUERY, fetch_value, wait_until


def test_session_is_listed_and_its_query_can_be_cancelled(server, client, pool):
    with server.connect(application_name="report") as target:
        pid = fetch_value(target, "SELECT pg_backend_pid()")
        assert pid == target.info.backend_pid
        activity_sql = f"SELECT application_name, state, query FROM pg_stat_activity WHERE pid = {pid}"
        assert client.execute(activity_sql).fetchall() == [("report", "idle", "SELECT pg_backend_pid()")]
        future = pool.submit(target.execute, ENDLESS_QUERY)
        wait_until(lambda: client.execute(activity_sql).fetchall() == [("report", "active", ENDLESS_QUERY)])
        assert fetch_value(client, "SELECT pg_cancel_backend(%s)", pid)
        assert isinstance(future.exception(30), errors.QueryCanceled)
        assert fetch_value(target, "SELECT 1") == 1


def test_sessions_of_other_users_are_hidden_and_cannot_be_signalled(server, client):
    pid = client.info.backend_pid
    with server.connect(user="ana") as ana:
        assert ana.execute("SELECT DISTINCT usename FROM pg_stat_activity").fetchall() == [("ana",)]
        assert not fetch_value(ana, f"SELECT count(*) FROM pg_stat_activity WHERE pid = {pid}")
        assert not fetch_value(ana, f"SELECT pg_terminate_backend({pid})")
        for call in (f"_tabql_signal_backend('tabql', {pid}, true)", "_tabql_list_backends('tabql')"):
            with pytest.raises(errors.InsufficientPrivilege):
                ana.execute(f"SELECT {call} FROM pg_database")
    assert fetch_value(client, "SELECT 1") == 1
