"""Many clients on one `tabql serve`: plain SQL, cached questions and new questions.

    python benchmarks/server_load.py --clients 50 --seconds 300
    python benchmarks/server_load.py --model HuggingFaceTB/SmolLM2-1.7B-Instruct

Without --model, a stub model returns the correct SQL after a delay, so that only the server is measured.
A reply is wrong if it differs from what DuckDB gives for the same SQL. With a real model that is the
answer's own SQL: `tabql eval` measures whether the model understood the question.
"""

import asyncio
import itertools
import json
import multiprocessing
import random
import re
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import click
import duckdb
import psutil
import psycopg

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion, Token
from tabql.core.settings import load_settings
from tabql.models.protocol import ModelCapabilities, Request
from tabql.servers.common.auth import AccessPolicy
from tabql.servers.postgres.database import open_served_database
from tabql.servers.postgres.listener import serve_until_signalled
from tabql.service.service import Service

QUESTION = "What is the total amount of orders with an amount above {}?"
SQL = "SELECT sum(amount) FROM orders WHERE amount > {}"
ASK = "SELECT value, sql FROM ask('orders', %s, min_confidence := 0)"
CACHED_BOUNDS = range(1, 6)
MAX_AMOUNT = 1_000_000


class StubModel:
    capabilities = ModelCapabilities("stub", context_length=8192, concurrency=16)

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        time.sleep(0.5)
        bounds = (re.findall(r"amount above (\d+)", request.messages[-1]["content"])[-1] for request in requests)
        queries = (f"select sum(amount) from t where amount > {bound}" for bound in bounds)
        return [[Completion(sql, (Token(sql, -0.01, 0.001),))] * r.n for sql, r in zip(queries, requests, strict=True)]


def run_server(path: Path, settings: dict[str, Any], clients: int, ready: Connection) -> None:
    service = Service(load_settings(**settings), None if settings["model"] else StubModel())
    service.load_models()
    with open_served_database(path, service, queue_size=clients) as database:
        policy = AccessPolicy({"tabql": "load"}, "127.0.0.1", 0, max_clients=clients + 1)
        serve_until_signalled(database, policy, ready.send)


class LoadTest:
    def __init__(self, path: Path, port: int) -> None:
        self.address = f"postgresql://tabql:load@127.0.0.1:{port}/{path.stem}"
        self.reference = duckdb.connect(path, read_only=True)
        self.new_bounds = itertools.count(
            random.randrange(CACHED_BOUNDS.stop, MAX_AMOUNT // 2)
        )  # New to a reused --home too.
        self.latencies: defaultdict[str, list[float]] = defaultdict(list)
        self.replies: list[tuple[int, Any, str | None]] = []
        self.lost: Counter[str] = Counter()

    def measure_overhead(self) -> dict[str, float]:
        """Return the median milliseconds of a cached question and of its SQL alone, alternating on an idle server."""
        question_seconds, sql_seconds = [], []
        with psycopg.connect(self.address, autocommit=True) as client:
            replies = {n: client.execute(ASK, [QUESTION.format(n)]).fetchall()[0] for n in CACHED_BOUNDS}
            answered = [(n, sql) for n, (value, sql) in replies.items() if sql and value is not None]
            if not answered:
                raise click.ClickException("The model answered none of the questions, so none is cached.")
            for bound, sql in answered * 20:
                start_time = time.perf_counter()
                client.execute(ASK, [QUESTION.format(bound)]).fetchall()
                midpoint = time.perf_counter()
                client.execute(sql).fetchall()
                question_seconds.append(midpoint - start_time)
                sql_seconds.append(time.perf_counter() - midpoint)
        question, sql = (1000 * statistics.median(times) for times in (question_seconds, sql_seconds))
        return {"question": round(question, 1), "bare_sql": round(sql, 1), "added": round(question - sql, 1)}

    async def run_clients(self, clients: int, seconds: float, pause: float, server: psutil.Process) -> list[int]:
        """Return the server's resident megabytes at each tenth of the time."""
        tasks = [
            asyncio.create_task(self.run_client(seed, time.monotonic() + seconds, pause)) for seed in range(clients)
        ]
        memory = []
        for _ in range(10):
            await asyncio.sleep(seconds / 10)
            memory.append(server.memory_info().rss >> 20)
        await asyncio.gather(*tasks)
        return memory

    async def run_client(self, seed: int, deadline: float, pause: float) -> None:
        generator = random.Random(seed)
        async with await psycopg.AsyncConnection.connect(self.address, autocommit=True) as client:
            while time.monotonic() < deadline and not client.closed:
                [kind] = generator.choices(["plain", "cached", "new"], [60, 35, 5])
                bound = generator.choice(CACHED_BOUNDS) if kind == "cached" else next(self.new_bounds)
                start_time = time.perf_counter()
                try:
                    reply = await asyncio.wait_for(self.send_request(client, kind, bound), 1800)
                except (psycopg.Error, TimeoutError) as error:
                    self.lost[repr(error)] += 1
                else:
                    self.latencies[kind].append(time.perf_counter() - start_time)
                    self.replies.append((bound, *reply))
                await asyncio.sleep(generator.uniform(0, 2 * pause))

    async def send_request(self, client: psycopg.AsyncConnection, kind: str, bound: int) -> tuple[Any, str | None]:
        sql, parameter = (SQL.format("%s"), bound) if kind == "plain" else (ASK, QUESTION.format(bound))
        [row] = await (await client.execute(sql, [parameter])).fetchall()
        return (row[0], SQL.format(bound)) if kind == "plain" else row

    def count_wrong(self, is_stub: bool) -> int:
        checks = Counter(
            (json.dumps(v, default=int), SQL.format(n) if is_stub else v is not None and sql)
            for n, v, sql in self.replies
        )
        return sum(
            count
            for (value, sql), count in checks.items()
            if sql and not self.matches_reference(json.loads(value), sql)
        )

    def matches_reference(self, value: Any, sql: str) -> bool:
        rows = self.reference.execute(sql).fetchall()
        return isinstance(value, list) or value == (rows[0][0] if rows else None)  # A list is not compared.


def summarize_latencies(seconds: list[float]) -> dict[str, float]:
    ordered = sorted(seconds)
    return {"replies": len(ordered)} | {f"p{p}_ms": round(1000 * ordered[len(ordered) * p // 100], 1) for p in (50, 95)}


@click.command(help=__doc__)
@click.option("--clients", default=50, show_default=True)
@click.option("--seconds", default=300.0, show_default=True)
@click.option("--pause", default=0.5, show_default=True, help="A client's mean pause between requests.")
@click.option("--rows", default=100_000, show_default=True)
@click.option("--model", help="A real model instead of the stub.")
@click.option("--base-url", help="The server that runs it.")
@click.option("--threads", type=int, help="CPU threads for llama.cpp.")
@click.option("--home", help="A store that already has the model's weights. A temporary one by default.")
def main(clients: int, seconds: float, pause: float, rows: int, home: str | None, **settings: Any) -> None:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "load.duckdb")
        with duckdb.connect(path) as connection:
            amounts = "SELECT range AS id, (hash(range) % $2)::BIGINT AS amount FROM range($1)"
            connection.execute(f"CREATE TABLE orders AS {amounts}", [rows, MAX_AMOUNT])
        settings |= {"home": home or Path(directory, "home"), "effort": "fast", "history": True}
        receiver, sender = multiprocessing.Pipe(duplex=False)
        server = multiprocessing.get_context("spawn").Process(target=run_server, args=(path, settings, clients, sender))
        server.start()
        sender.close()  # If the server fails to start, recv() then raises instead of blocking.
        try:
            load = LoadTest(path, receiver.recv())
            overhead = load.measure_overhead()
            memory = asyncio.run(load.run_clients(clients, seconds, pause, psutil.Process(server.pid)))
        finally:
            server.terminate()
            server.join()
        wrong = load.count_wrong(is_stub=not settings["model"])
    report = {kind: summarize_latencies(times) for kind, times in sorted(load.latencies.items())}
    for name, value in (
        report | {"wrong": wrong, "lost": dict(load.lost), "memory_mb": memory, "idle_ms": overhead}
    ).items():
        click.echo(f"{name}: {value}")
    if wrong or load.lost or server.exitcode:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
