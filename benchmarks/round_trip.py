"""Rewrite the multi-table gold queries of a Spider-format set as logical SQL, compile them, and compare the results.

python benchmarks/round_trip.py DIRECTORY --split dev [--declared-keys] [--failures]
"""

import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import click
from sqlglot import exp
from tokenizers import Tokenizer

from tabql.batch.cases import Case, sample_cases
from tabql.batch.staging import stage_tables
from tabql.catalog.keys import verify_joins
from tabql.catalog.resolver import resolve_sources
from tabql.core.candidate import Failure
from tabql.core.comparison import are_results_identical
from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.result import Result
from tabql.core.schema import Join, Schema
from tabql.core.settings import Settings, load_settings
from tabql.database.connection import Database
from tabql.evaluation.load import load_cases
from tabql.semantics.model import SemanticModel
from tabql.service.context_builder import load_schema
from tabql.sql.compilation import execute_query
from tabql.sql.compiler.contract_joins import iter_logical_forms
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.normalize import normalize_query
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql
from tabql.store.store import Store

TOKENIZER = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
CONTRACTED, PARTLY_CONTRACTED = "all joins removed", "some joins removed"
NO_JOINS = "kept as written: no JOIN, only subqueries or set operations"
NO_FORM = "kept as written: no logical form"
DIFFERENT = "kept as written: every logical form gives another result"
GOLD_FAILED = "lost: the gold query does not run"


@dataclass(frozen=True)
class RoundTrip:
    outcome: str
    plain_sql: str
    logical_sql: str
    expansion_seconds: float = 0.0


def run_round_trip(sql: str, schema: Schema, database: Database, settings: Settings) -> RoundTrip:
    """The reference is the gold query's result in DuckDB, after the repairs that SQLite's dialect needs."""
    gold = execute_query(sql, schema, database, settings)
    if isinstance(gold, Failure):
        return RoundTrip(GOLD_FAILED, sql, sql)
    plain_sql = gold.query.program
    with suppress(QuestionError):  # A repair can have left an implicit join, whose column is not in FROM.
        plain_sql = normalize_query(plain_sql, schema)
    tree = parse_query(plain_sql)
    outcome = NO_FORM if tree.find(exp.Join) else NO_JOINS
    for form in iter_logical_forms(tree, schema):
        outcome, logical_sql = DIFFERENT, format_prompt_sql(form)
        actual = execute_query(logical_sql, schema, database, settings)
        is_unrepaired = not isinstance(actual, Failure) and actual.query.program == logical_sql
        if is_unrepaired and is_same_result(actual.execution.result, gold.execution.result):
            start = time.process_time()
            expand_logical_sql(form, schema, Annotations())
            seconds = time.process_time() - start
            return RoundTrip(PARTLY_CONTRACTED if form.find(exp.Join) else CONTRACTED, plain_sql, logical_sql, seconds)
    return RoundTrip(outcome, plain_sql, plain_sql)


def is_same_result(actual: Result, expected: Result) -> bool:
    """ORDER BY is carried over unchanged, and leaves the order of tied rows open, so row order is not compared."""
    return are_results_identical(actual, expected, in_order=False)


def list_declared_joins(case: Case, schema: Schema) -> Iterator[Join]:
    tables = {table.source.name.lower(): table for table in schema.tables}
    for grid in case.grids:
        for key in grid["foreign_keys"]:
            table, target = tables[grid["title"].lower()], tables.get(key["table"].lower())
            column, referenced = table.get_column(key["column"]), target and target.get_column(key["references"] or "")
            if column and target and referenced:
                yield Join(table.alias, (column.name,), target.alias, (referenced.name,))


def run_cases(cases: list[Case], settings: Settings, has_declared_keys: bool) -> Iterator[RoundTrip]:
    store = Store(settings.home)
    for _, group in groupby(sorted(cases, key=lambda case: case.group), key=lambda case: case.group):
        first, *_ = database_cases = list(group)
        with stage_tables(first) as database:
            schema = load_schema(database, resolve_sources(database, first.tables), SemanticModel(), store, settings)
            if has_declared_keys:
                declared = list(list_declared_joins(first, schema))
                columns = {(join.table, join.columns) for join in declared}
                joins = (*declared, *(join for join in schema.joins if (join.table, join.columns) not in columns))
                schema = verify_joins(database, replace(schema, joins=tuple(dict.fromkeys(joins))), set(), store)
            sqls = [str(case.sql) for case in database_cases]
            trips = {sql: run_round_trip(sql, schema, database, settings) for sql in dict.fromkeys(sqls)}
            yield from (trips[sql] for sql in sqls)


def print_report(trips: list[RoundTrip]) -> None:
    tokenizer = Tokenizer.from_pretrained(TOKENIZER)
    counts = Counter(trip.outcome for trip in trips)
    click.echo(f"{len(trips)} queries; {1 - counts[GOLD_FAILED] / len(trips):.1%} keep their result")
    for outcome in (CONTRACTED, PARTLY_CONTRACTED, NO_JOINS, NO_FORM, DIFFERENT, GOLD_FAILED):
        click.echo(f"  {counts[outcome]:5} {counts[outcome] / len(trips):6.1%}  {outcome}")
    contracted = [trip for trip in trips if trip.plain_sql != trip.logical_sql]
    for label, subset in (("all queries", trips), ("rewritten queries", contracted)):
        plain = statistics.mean(len(tokenizer.encode(trip.plain_sql).ids) for trip in subset)
        logical = statistics.mean(len(tokenizer.encode(trip.logical_sql).ids) for trip in subset)
        click.echo(f"Mean tokens, {label}: {plain:.1f} -> {logical:.1f} ({1 - logical / plain:.1%} saved)")
    percentiles = statistics.quantiles((trip.expansion_seconds * 1000 for trip in contracted), n=100)
    click.echo(f"Expansion CPU time: median {percentiles[49]:.1f} ms, 99th percentile {percentiles[98]:.1f} ms")


@click.command(help=__doc__)
@click.argument("directory", type=click.Path(exists=True, path_type=Path))
@click.option("--split", default="dev", show_default=True)
@click.option("--limit", type=int, help="Take this many queries, from a seeded sample of whole databases.")
@click.option("--declared-keys", is_flag=True, help="Use the set's foreign keys too, and not only inferred ones.")
@click.option("--failures", is_flag=True, help="Print each query that keeps its joins or does not run.")
def main(directory: Path, split: str, limit: int | None, declared_keys: bool, failures: bool) -> None:
    cases = load_cases(directory, split, "several")
    cases = sample_cases(cases, limit, per_table=len(cases))
    with tempfile.TemporaryDirectory() as home:
        trips = list(run_cases(cases, load_settings(home=home), declared_keys))
    for trip in dict.fromkeys(trips) if failures else ():
        if trip.outcome in (NO_FORM, DIFFERENT, GOLD_FAILED):
            click.echo(f"{trip.outcome}: {trip.plain_sql}")
    print_report(trips)


if __name__ == "__main__":
    main()
