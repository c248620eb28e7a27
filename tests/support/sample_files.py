"""A small table as CSV text, and functions that read files as `ask` does."""

from datetime import date

import duckdb

from tabql.catalog.profiler import profile_table
from tabql.catalog.resolver import resolve_sources
from tabql.database.connection import Database

HEADER = "day,city,units,amount\n"
BODY = "2024-01-03,Zürich,1,1200.5\n2024-02-13,São Paulo,2,30.25\n2024-03-05,Oslo,4,7\n"
CLEAN = HEADER + BODY
ROWS = [
    (date(2024, 1, 3), "Zürich", 1, 1200.5),
    (date(2024, 2, 13), "São Paulo", 2, 30.25),
    (date(2024, 3, 5), "Oslo", 4, 7),
]
NAMES = ["day", "city", "units", "amount"]
GERMAN = "day;city;units;amount\n03.01.2024;Zürich;1;1.200,5\n13.02.2024;São Paulo;2;30,25\n05.03.2024;Oslo;4;7\n"
CONNECTION = duckdb.connect(config={"threads": 1})


def read_source(path, **database_options):
    return resolve_sources(Database(CONNECTION, **database_options), [path])[0]


def read_table(path, **database_options):
    """Return the normalized column names, and the rows with every conversion applied."""
    source = read_source(path, **database_options)
    columns = profile_table(Database(CONNECTION), source).columns
    cells = ", ".join(column.conversion.expression for column in columns)
    return [column.name for column in columns], CONNECTION.sql(f"SELECT {cells} FROM {source.sql}").fetchall()


def run_sql(sql):
    """Run `sql` on a connection that has nothing of tabql."""
    with duckdb.connect() as connection:
        return connection.sql(sql).fetchall()
