"""Compare 200 concurrent questions with sequential ones, on a mock server with a latency of 0.5 seconds."""

import sys
import tempfile
import time
from pathlib import Path

import tabql

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from chat_server import ChatServer


def measure_throughput(question_count, concurrency):
    with ChatServer(latency=0.5) as server, tempfile.TemporaryDirectory() as home:
        connection = tabql.connect(base_url=server.url, model="test", effort="fast", home=home, concurrency=concurrency)
        connection.execute("CREATE TABLE t AS FROM range(1000); SELECT ask('t', 'How many rows?')").fetchall()
        start_time = time.perf_counter()
        query = "SELECT ask('t', 'How many rows? ' || repeat('!', range + 1)).answer FROM range(?)"
        assert connection.execute(query, [question_count]).fetchall() == [("1000",)] * question_count
        return question_count / (time.perf_counter() - start_time)


sequential_rate, concurrent_rate = measure_throughput(10, 1), measure_throughput(200, 64)
print(f"Questions per second: {sequential_rate:.1f} sequentially, {concurrent_rate:.1f} concurrently")
