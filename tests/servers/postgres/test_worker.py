"""Backpressure, timeouts, cancel requests and disconnects."""

import threading

import psutil
import pytest
from psycopg import errors
from serving import (
    ENDLESS_QUERY,
    TOTAL_QUESTION,
    fetch_value,
    format_blocking_arguments,
    wait_until,
)


def test_result_streams_with_backpressure(client):
    before = psutil.Process().memory_info().rss
    rows = client.cursor().stream("SELECT range, repeat('x', 200) FROM range(1000000000000)")
    assert [next(rows)[0] for _ in range(5000)] == list(range(5000))
    threading.Event().wait(1)
    assert psutil.Process().memory_info().rss - before < 200 * 2**20
    rows.close()  # This cancels the query.
    assert fetch_value(client, "SELECT 1") == 1


def test_statement_timeout_cancels_query(client):
    client.execute("SET statement_timeout = '200ms'")
    with pytest.raises(errors.QueryCanceled, match="timeout"):
        client.execute(ENDLESS_QUERY)


@pytest.mark.parametrize("call", ["SELECT ask({})", "FROM ask_table({})"])
def test_cancel_request_interrupts_model(server, client, pool, call):
    future = pool.submit(client.execute, call.format(format_blocking_arguments("cancel")))
    wait_until(lambda: server.model.blocked)
    client.cancel_safe()
    assert isinstance(future.exception(30), errors.QueryCanceled)
    assert not server.model.blocked
    assert fetch_value(client, f"SELECT ask_number('orders', '{TOTAL_QUESTION}')") == 70


def test_disconnect_cancels_question_and_closes_cursors(server):
    wait_until(lambda: not server.database.extension.users)
    client = server.connect()
    client.pgconn.send_query(f"SELECT ask({format_blocking_arguments('leaving')})".encode())
    wait_until(lambda: server.model.blocked)
    client.close()
    wait_until(lambda: not server.model.blocked and not server.database.extension.users)
