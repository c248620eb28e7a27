"""Time tabql through each interface, on a quiet machine: python benchmarks/speed.py [ROWS...]

It needs psycopg, and the `server` and `mcp` extras.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil
import psycopg
from mcp import Client, StdioServerParameters

import tabql

QUESTIONS = ["What is the average m1?", "How many rows have label k7?", "Which label has the highest total m2?"]
BREAKDOWN = "What is the total m3 for each label?"
TABQL = [sys.executable, "-m", "tabql"]


def measure_seconds(run_once, repeats=1):
    def measure_run():
        start_time = time.perf_counter()
        run_once()
        return time.perf_counter() - start_time

    return statistics.median(measure_run() for _ in range(repeats))


def report_seconds(name, run_once, repeats=1):
    print(f"  {name}: {measure_seconds(run_once, repeats):.3f} s", flush=True)


def measure_peak_memory(run_once):
    """Return the seconds taken, and the peak growth of the process in megabytes."""
    process, finished = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def sample_memory():
        while not finished.wait(0.005):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=sample_memory).start()
    seconds = measure_seconds(run_once)
    finished.set()
    return seconds, (max(sizes) - sizes[0]) / 2**20


def measure_sql(interface, connection, table):
    def run(sql):
        return connection.execute(sql).fetchall()

    print(
        "  {}, profile: {:.2f} s, {:.0f} MB".format(
            interface, *measure_peak_memory(lambda: run(f"FROM ask_schema('{table}')"))
        )
    )
    calls = [f"SELECT sql FROM ask('{table}', '{question}')" for question in QUESTIONS]
    for name, call in zip(("the first question on the table", "another", "a third"), calls, strict=True):
        report_seconds(f"{interface}, {name}", lambda call=call: run(call))
    [(sql,)] = run(calls[0])
    print(
        f"  {interface}, cached, over its bare SQL: {measure_seconds(lambda: run(calls[0]), 21) - measure_seconds(lambda: run(sql), 21):.3f} s"
    )
    table_call = f"FROM ask_table('{table}', '{BREAKDOWN}', min_confidence := 0)"
    report_seconds(f"{interface}, ask_table, new", lambda: run(table_call))
    report_seconds(f"{interface}, ask_table, cached", lambda: run(table_call), 5)
    report_seconds(f"{interface}, ask_explain", lambda: run(f"FROM ask_explain('{table}', '{QUESTIONS[0]}')"))
    report_seconds(f"{interface}, ask_history", lambda: run("FROM ask_history()"), 5)


def measure_server(database, table, home):
    command = [*TABQL, "serve", database, "--port", "0", "--home", home]
    start_time = time.perf_counter()
    with subprocess.Popen(
        command, env=os.environ | {"TABQL_PASSWORD": "x"}, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(line for line in server.stderr if line.startswith("Serving")).split()[1]
            print(f"  Server, start: {time.perf_counter() - start_time:.2f} s")
            report_seconds("Server, connect", lambda: psycopg.connect(address, password="x").close(), 5)
            with psycopg.connect(address, password="x", autocommit=True) as client:
                measure_sql("Server", client, table)
                report_seconds(
                    "Server, up to 100,000 whole rows", lambda: client.execute(f"FROM {table} LIMIT 100000").fetchall()
                )
        finally:
            server.terminate()


async def measure_mcp(database, table, home):
    async def report_call(name, tool, **arguments):
        start_time = time.perf_counter()
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        print(f"  MCP, {name}: {time.perf_counter() - start_time:.3f} s", flush=True)

    arguments = [*TABQL[1:], "mcp", str(database), "--table", table, "--home", str(home)]
    start_time = time.perf_counter()
    async with Client(StdioServerParameters(command=TABQL[0], args=arguments, env=dict(os.environ))) as client:
        print(f"  MCP, start: {time.perf_counter() - start_time:.2f} s")
        await report_call("list_tables", "list_tables")
        await report_call("describe_table", "describe_table", table=table)
        await report_call("the first question, loading the model", "ask", question=QUESTIONS[0])
        await report_call("another", "ask", question=QUESTIONS[1])
        await report_call("cached", "ask", question=QUESTIONS[0])


def measure_cli(path, home, directory):
    def run(*arguments):
        subprocess.run([*TABQL, *arguments, "--home", home], check=True, capture_output=True)

    for name in ("new", "cached"):
        report_seconds(f"CLI on Parquet, {name}", lambda: run("ask", path, QUESTIONS[2]))
    questions = directory / "questions.csv"
    questions.write_text("\n".join(["question", *(f"What is the highest m{i}?" for i in range(10))]))
    for name in ("new", "cached"):
        output_path = directory / f"{path.stem}-{name}.parquet"
        report_seconds(
            f"CLI, a batch of 10, {name}",
            lambda output_path=output_path: run("batch", questions, "--table", path, "--out", output_path),
        )


def measure_table(row_count, directory):
    # Each size has its own table name, so that one store serves them all and nothing is known beforehand.
    home, table = directory / "home", f"big{row_count}"
    path, database = directory / f"file{row_count}.parquet", directory / f"{row_count}.duckdb"
    numbers = ", ".join(f"(hash(range, {i}) % 100000)::INT AS m{i}" for i in range(16))
    texts = "'k' || range % 50 AS label, 'city ' || hash(range) % 900 AS city, 'user ' || range AS person"
    print(f"{row_count:,} rows by 20 columns")
    with tabql.connect(database, home=home) as con:
        con.execute(
            f"""CREATE TABLE {table} AS SELECT DATE '2020-01-01' + (range % 999)::INT AS day, {texts}, {numbers} FROM range({row_count});
            CHECKPOINT; COPY {table} TO '{path}'; CREATE TABLE tiny AS SELECT 1 AS x"""
        )
        con.execute(f"SELECT ask('tiny', 'What is x, of {row_count}?')").fetchall()  # Loads the model.
        con.execute(f"SELECT max(COLUMNS(*)) FROM {table}").fetchall()  # The table's own pages are not tabql's memory.
        measure_sql("SQL", con, table)
        verify = f"SELECT ask_verify('{table}', 'takings', 'SELECT sum(m4) FROM {table}')"
        report_seconds("SQL, ask_verify", lambda: con.execute(verify).fetchall())
        report_seconds(
            "SQL, a verified question", lambda: con.execute(f"SELECT ask('{table}', 'takings')").fetchall(), 5
        )
    for name in ("new", "cached"):
        report_seconds(f"Python on Parquet, {name}", lambda: tabql.ask(path, QUESTIONS[0], home=home))
    measure_cli(path, home, directory)
    measure_server(database, table, directory / f"served{row_count}")
    asyncio.run(measure_mcp(database, table, directory / f"mcp{row_count}"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for count in map(int, sys.argv[1:] or [100, 10_000_000]):
            measure_table(count, Path(scratch))
    print(f"Memory in use, with the model: {psutil.Process().memory_info().rss / 2**30:.1f} GB")
