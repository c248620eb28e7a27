"""A database with its real profile, on which tests execute logical SQL."""

from dataclasses import replace

import duckdb

from tabql.catalog.profiler import profile_table
from tabql.catalog.resolver import resolve_sources
from tabql.core.candidate import Executed
from tabql.core.query import Annotations
from tabql.core.schema import Calendar, Schema
from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.sql.binder import bind_query
from tabql.sql.compilation import execute_query
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.parser import parse_query


class ProfiledDatabase:
    def __init__(self, script, joins=(), metrics=(), time_zone="UTC"):
        self.connection = duckdb.connect(config={"threads": 1})
        self.connection.execute(f"SET GLOBAL TimeZone = '{time_zone}'; {script}")
        self.database = Database(self.connection)
        names = [name for (name,) in self.connection.execute("SHOW TABLES").fetchall()]
        profiles = (profile_table(self.database, source) for source in resolve_sources(self.database, names))
        tables = tuple(replace(table, alias=table.source.name) for table in profiles)
        self.schema = Schema(tables, tuple(joins), tuple(metrics))

    def compile_sql(self, sql, **calendar):
        schema = replace(self.schema, calendar=Calendar(**calendar))
        return bind_query(expand_logical_sql(parse_query(sql), schema, Annotations()), schema)

    def fetch_rows(self, sql, **calendar):
        """Skips the probes, which makes it fast enough for property tests."""
        return self.connection.execute(self.compile_sql(sql, **calendar)).fetchall()

    def execute(self, sql, **calendar):
        """Return the `ExecutionResult`, or the error message."""
        schema = replace(self.schema, calendar=Calendar(**calendar))
        outcome = execute_query(sql, schema, self.database, load_settings())
        return outcome.execution if isinstance(outcome, Executed) else outcome.error
