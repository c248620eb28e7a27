"""The queue in front of the model."""

import pytest
from psycopg import errors
from serving import (
    TOTAL_QUESTION,
    fetch_value,
    format_blocking_arguments,
    wait_until,
)


def test_slow_questions_are_queued_and_block_no_other_query(server, client, pool):
    fetch_value(client, f"SELECT ask('orders', '{TOTAL_QUESTION}')")
    with server.connect() as a, server.connect() as b, server.connect() as c:
        # Scanning a large table puts the UDF on DuckDB's own threads too.
        scan = "SELECT max(ask_number('orders', 'total amount, slowly, ' || n // 400000)) FROM archive.many"
        futures = [pool.submit(fetch_value, a, scan)]
        wait_until(lambda: server.model.blocked)
        futures += [
            pool.submit(fetch_value, other, f"SELECT ask_number({format_blocking_arguments(id(other))})")
            for other in (b, c)
        ]
        wait_until(lambda: server.database.queue.waiter_count == 2)
        with pytest.raises(errors.InsufficientResources, match=r"^The model is busy and its queue of 2 is full"):
            client.execute(f"SELECT ask({format_blocking_arguments('one too many')})")
        assert fetch_value(client, "SELECT count(DISTINCT n) FROM archive.many") == 400000
        assert fetch_value(client, f"SELECT ask_number('orders', '{TOTAL_QUESTION}')") == 70
        c.cancel_safe()
        assert isinstance(futures.pop().exception(30), errors.QueryCanceled)
        assert server.database.queue.waiter_count == 1
        server.model.gate.set()
        assert [future.result(30) for future in futures] == [70, 70]
