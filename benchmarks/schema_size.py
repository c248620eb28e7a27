"""Measure CPU seconds per question as a schema grows: python benchmarks/schema_size.py [TABLE_COUNT...]

The TABQL_* variables choose the model. Use one on a server, so that its time is not counted.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import product
from pathlib import Path

import duckdb

import tabql

QUESTION = "What is the total amount of the orders?"
NEW_QUESTION = "What is the total amount of the orders of Ana?"


def measure_cpu_seconds(run: Callable[[], object], repeats: int = 1) -> float:
    def read_cpu_seconds() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    def measure_run() -> float:
        start = read_cpu_seconds()
        run()
        return read_cpu_seconds() - start

    return statistics.median(measure_run() for _ in range(repeats))


def create_database(path: Path, table_count: int) -> None:
    """Create `orders`, and a tree of tables in which each references its parent by an undeclared key."""
    names = ["".join(letters) + "k" for letters in product("bcdfgjlmnp", "aiou", "bcdfgjlmnp", "aiou", "lmnr")]
    statements = ["CREATE TABLE orders AS SELECT range AS id, 'Ana' AS customer, range * 2 AS amount FROM range(100)"]
    statements += [
        f"""CREATE TABLE {names[index]} AS SELECT range AS id, range // 2 AS {names[index // 2]}_id,
            'label ' || range % 7 AS label FROM range(100)"""
        for index in range(1, table_count)
    ]
    with duckdb.connect(path) as connection:
        connection.execute(f"BEGIN; {'; '.join(statements)}; COMMIT")


def measure_schema(table_count: int, directory: Path) -> None:
    path, home = directory / "shop.duckdb", directory / "home"
    create_database(path, table_count)

    def report(label: str, run: Callable[[], object], repeats: int = 1) -> None:
        print(f"{table_count} tables, {label}: {measure_cpu_seconds(run, repeats):.3f}", flush=True)

    def ask_sql(question: str) -> None:
        [(answer,)] = connection.execute(f"SELECT ask('main', '{question}').answer").fetchall()
        assert answer is not None

    with tabql.connect(path, home=home) as connection:
        report("first question", lambda: ask_sql(QUESTION))
        report("new question", lambda: ask_sql(NEW_QUESTION))
        report("repeated, SQL", lambda: ask_sql(QUESTION), 3)
        connection.execute("UPDATE orders SET amount = amount + 1; CHECKPOINT")
        report("repeated after an update, SQL", lambda: ask_sql(QUESTION))
    with tabql.connect(path, read_only=True, home=home) as connection:
        report("repeated, SQL, read-only", lambda: ask_sql(QUESTION), 3)
    report("DuckDB opening the file", lambda: duckdb.connect(path, read_only=True).close(), 3)
    report("repeated, Python", lambda: tabql.ask(path, QUESTION, home=home), 3)
    command = [sys.executable, "-m", "tabql", "ask", str(path), QUESTION, "--home", str(home)]
    report("repeated, CLI", lambda: subprocess.run(command, check=True, capture_output=True))


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or [3, 30, 300, 3_000]):
        with tempfile.TemporaryDirectory() as scratch_directory:
            measure_schema(count, Path(scratch_directory))
