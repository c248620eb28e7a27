"""Measure the CPU time of compiling logical SQL, and of running the result beside hand-written SQL.

python benchmarks/compiler_speed.py [--rows 10000000] [QUERY NAMES]
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import click
import duckdb

from tabql.catalog.resolver import resolve_sources
from tabql.core.query import Annotations
from tabql.core.schema import Metric
from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.semantics.model import SemanticModel
from tabql.service.context_builder import load_schema
from tabql.sql.compilation import compile_query
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.parser import parse_query
from tabql.store.store import Store

TABLES = {
    "customers": "SELECT range AS id, 'country ' || range % 50 AS country, 18 + range % 60 AS age FROM range($rows // 50)",
    "orders": """SELECT range AS id, (hash(range) % ($rows // 51))::BIGINT AS customer_id, range % 997 AS amount,
        ['web', 'shop', 'phone'][1 + range % 3] AS channel FROM range($rows)""",
    "tickets": """SELECT range AS id, (hash(-range) % ($rows // 50))::BIGINT AS customer_id, range % 90 AS minutes
        FROM range($rows // 10)""",
}
METRICS = (Metric("web_aov", "orders", "sum(orders.amount) / count(*)", "orders.channel = 'web'"),)
JOIN = "orders o LEFT JOIN customers c ON c.id = o.customer_id"
QUERIES = {
    "to-one": (
        "select country, sum(amount) from orders group by 1",
        f"SELECT country, sum(amount) FROM {JOIN} GROUP BY 1",
    ),
    "to-one, against an inner join": (  # It would lose any order without a customer.
        "select country, sum(amount) from orders group by 1",
        "SELECT country, sum(amount) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY 1",
    ),
    "to-one filter": (
        "select sum(amount) from orders where age < 30",
        f"SELECT sum(amount) FROM {JOIN} WHERE age < 30",
    ),
    "metric": (
        "select country, web_aov from orders group by 1",
        f"SELECT country, sum(amount) FILTER (channel = 'web') / count(*) FILTER (channel = 'web') FROM {JOIN} GROUP BY 1",
    ),
    "child filter": (
        "select count(*) from customers where amount > 900",
        "SELECT count(*) FROM customers WHERE id IN (SELECT customer_id FROM orders WHERE amount > 900)",
    ),
    "never ordered": (
        "select count(*) from customers where orders.id is null",
        "SELECT count(*) FROM customers c ANTI JOIN orders o ON c.id = o.customer_id",
    ),
    "one child": (
        "select country, sum(amount) from customers group by 1",
        "SELECT country, sum(amount) FROM customers c LEFT JOIN orders o ON c.id = o.customer_id GROUP BY 1",
    ),
    "two children": (
        "select country, sum(amount), sum(minutes), count(*) from customers group by 1",
        """SELECT country, sum(a), sum(m), count(*) FROM customers
        LEFT JOIN (SELECT customer_id, sum(amount) AS a FROM orders GROUP BY 1) o ON o.customer_id = id
        LEFT JOIN (SELECT customer_id, sum(minutes) AS m FROM tickets GROUP BY 1) t ON t.customer_id = id GROUP BY 1""",
    ),
    "parent": (
        "select channel, avg(age) from orders group by 1",
        """SELECT channel, avg(age) FROM (SELECT DISTINCT channel, customer_id FROM orders)
        JOIN customers ON id = customer_id GROUP BY 1""",
    ),
    "count in WHERE": (
        "select count(*) from customers where count(orders.*) > 60",
        """SELECT count(*) FROM customers
        JOIN (SELECT customer_id FROM orders GROUP BY 1 HAVING count(*) > 60) ON id = customer_id""",
    ),
}


def measure_milliseconds(functions: list[Callable[[], object]], repeats: int) -> list[float]:
    """Return each function's median CPU time. The runs alternate, so that a change in load affects all alike."""
    samples: list[list[float]] = [[] for _ in functions]
    for _ in range(repeats):
        for function, times in zip(functions, samples, strict=True):
            start = time.process_time()
            function()
            times.append((time.process_time() - start) * 1000)
    return list(map(statistics.median, samples))


class RecordedDatabase:
    """Answers a repeated lookup from memory, to leave the database's time out of the compiler's."""

    def __init__(self, database: Database) -> None:
        self.database, self.results = database, {}

    def __getattr__(self, name: str) -> object:
        return getattr(self.database, name)

    def fetch_rows(self, *arguments: object) -> list:
        if arguments not in self.results:
            self.results[arguments] = self.database.fetch_rows(*arguments)
        return self.results[arguments]


@click.command(help=__doc__)
@click.option("--rows", default=10_000_000, show_default=True, help="Rows of the largest table.")
@click.option("--repeats", default=3, show_default=True, help="Executions of each query.")
@click.argument("names", nargs=-1, type=click.Choice(list(QUERIES)))
def main(rows: int, repeats: int, names: tuple[str, ...]) -> None:
    with duckdb.connect(config={"threads": 1}) as connection, tempfile.TemporaryDirectory() as home:
        for name, sql in TABLES.items():
            connection.execute(f"CREATE TABLE {name} AS {sql}", {"rows": rows})
        database, settings = Database(connection), load_settings(home=home)
        sources = resolve_sources(database, list(TABLES))
        schema = load_schema(database, sources, SemanticModel(), Store(settings.home), settings)
        schema = replace(schema, metrics=METRICS)
        click.echo("query\texpand ms\tcompile ms\tcompiled SQL ms\thand-written SQL ms\tratio")
        for name in names or QUERIES:
            logical_sql, plain_sql = QUERIES[name]
            tree = parse_query(logical_sql)
            compile_tree = partial(compile_query, tree, schema, RecordedDatabase(database), logical_sql)
            runs = [partial(database.fetch_rows, sql) for sql in (compile_tree().sql, plain_sql)]
            if sorted(runs[0]()) != sorted(runs[1]()):
                raise click.ClickException(f"The two forms of the query {name!r} give different results.")
            times = measure_milliseconds([partial(expand_logical_sql, tree, schema, Annotations()), compile_tree], 15)
            times += measure_milliseconds(runs, repeats)
            click.echo("\t".join([name, *(f"{value:.1f}" for value in times), f"{times[2] / times[3]:.2f}"]))


if __name__ == "__main__":
    main()
