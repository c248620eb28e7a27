"""Compare tabql with DuckDB on generated queries over awkward data."""

import random

import duckdb
import pytest

from tabql.core.candidate import Executed
from tabql.core.result import Result
from tabql.database.connection import Database
from tabql.sql.compilation import compile_user_query, execute_query
from tabql.sql.runner import run_query
from tabql.utils.quoting import quote_literal

QUERIES_PER_SEED = 40
TEXTS = {
    "label": ["paid", "not paid", "Paid", "A*", "A", "a.b@x.io", "a_b@x.io", "パン", "バン", "", " ", "it's", None],
    "plan": ["401k", "403b", "401k", "457b", None],
    "code": ["250.1", "250.10", "1.10", "1.1", "N/A", None],
    "zip": ["94105", "10001", "94110", None],
    '"Ship Date"': ["31-Jul-21", "01-Aug-21", "15-Jan-22", None],
    "tags": ["[a, b]", "[a]", "[b]", None],
}
NUMBERS = {
    "n::INTEGER": [0, 1, 2, 7, -3, None],
    '"Net Sales"::DECIMAL(18, 2)': [0.1, 12345678901234.56, -5, 20, None],
    "x::DOUBLE": [0.5, 1.25, -2.0, 1e6, None],
}
OTHERS = {
    "day::DATE": ["2024-02-29", "2023-12-31", "infinity", None],
    "seen::TIMESTAMPTZ": ["2024-03-01 00:00:00+00", "2024-03-01 23:59:59+00", None],
    "flag::BOOLEAN": [True, False, None],
}
ALIASES = ["row_num", "t", "net_sales", "label", "total", "count", "sort_key", '"Total"']


def create_table(connection, generator):
    columns = {f"{name}::VARCHAR": values for name, values in TEXTS.items()} | NUMBERS | OTHERS
    definitions = ", ".join(column.replace("::", " ") for column in columns)
    connection.execute(f"CREATE TABLE data (id INTEGER, {definitions})")
    # Every value occurs, so that a literal which the generator picks exists and is never respelled.
    cells = [generator.sample((values * 20)[:20], 20) for values in columns.values()]
    for index, row in enumerate(zip(*cells, strict=True)):
        connection.execute(f"INSERT INTO data VALUES ({index}, {', '.join(map(quote_literal, row))})")


class QueryGenerator:
    def __init__(self, generator):
        self.choose = generator.choice

    def pick_column(self, *groups):
        return self.choose([name.split("::")[0] for group in groups or (TEXTS, NUMBERS, OTHERS) for name in group])

    def build_number(self):
        first, second = self.pick_column(NUMBERS), self.pick_column(NUMBERS)
        forms = [first, f"{first} + {second}", "n * 7", "n // 2", f"coalesce({first}, 0)", f"abs({first})",
                 f"len({self.pick_column(['label', 'plan', 'zip'])})", f"case when {self.build_predicate()} then {first} end"]  # fmt: skip
        return self.choose(forms)

    def build_scalar(self):
        text = self.pick_column(TEXTS)
        forms = [self.pick_column(), text, self.build_number(), f"upper({text})", f"{text} || '!'", f"left({text}, 3)",
                 f"coalesce({text}, 'none')", f"try_cast({text} as int)", f"lpad({text}, 6, '0')", "day + n", "year(seen)"]  # fmt: skip
        return self.choose(forms)

    def build_predicate(self):
        text = self.pick_column(TEXTS)
        first, second = (quote_literal(self.choose(TEXTS[text]) or "zzz") for _ in range(2))
        forms = [f"{text} = {first}", f"{text} <> {first}", f"{first} = {text}", f"{text} in ({first}, {second})",
                 f"{text} like '%1%'", f"{text} >= {first}", f"{self.pick_column()} is null", "flag", "not flag",
                 f"{self.pick_column(NUMBERS)} > 0", f"{text} not in (select {text} from data where n > 1)"]  # fmt: skip
        return self.choose(forms)

    def build_aggregate(self):
        column, number = self.pick_column(), self.build_number()
        forms = ["count(*)", f"count({column})", f"count(distinct {column})", f"sum({number})", f"max({number})",
                 f"arg_max({column}, id)", f"arg_min({column}, id)", f"count(*) filter ({self.build_predicate()})",
                 f"list({column} order by id)", "max(day)", "min(label)", "bool_or(flag)"]  # fmt: skip
        return self.choose(forms)

    def build_query(self):
        key, scalar, aggregate = self.pick_column(), self.build_scalar(), self.build_aggregate()
        where, alias = self.choose(["", f"where {self.build_predicate()}"]), self.choose(ALIASES)
        window = f"row_number() over (partition by {key} order by id desc)"
        forms = [
            f"select {aggregate} from data {where}",
            f"select {scalar}, {self.build_scalar()} as {alias} from data {where}",
            f"select distinct {key} from data {where}",
            f"select * from data {where} order by id desc limit 3",
            f"select {key}, {aggregate} from data {where} group by {self.choose([key, '1', 'all'])}",
            f"select {aggregate} from data {where} group by {key}",
            f"select {key}, sum(id) as {alias} from data {where} group by 1 order by count(*) desc, min(id) limit 2",
            f"select sum(n) / sum(sum(n)) over () from data group by {key} order by count(*) desc, min(id) limit 1",
            f"select id, {key} from (select id, {key}, {window} as row_num from data {where}) where row_num = 1",
            f"select id, {window} as row_num from data qualify row_num <= 2",
            f"with t as (select * from data {where}) select {aggregate} from t",
            f"with t as (select max(n) as top from data) select {scalar} from data, t where n < t.top",
            f"with data as (select * from data {where}) select {scalar} from data",
            f"select a.id, b.{key} from data a {self.choose(['', 'left'])} join data b on a.{key} = b.{key}",
            f"select id from data a where exists (select 1 from data where {key} = a.{key} and id > a.id)",
            f"select {key} from data {self.choose(['union', 'except', 'intersect'])} select {key} from data {where}",
            f"select main.data.id, data.{key} from main.data {where}",
        ]
        return self.choose(forms)


def get_rows(result, is_ordered):
    return list(result.rows) if is_ordered else sorted(result.rows, key=repr)


@pytest.mark.parametrize("seed", range(5))
def test_result_equals_duckdbs(service, seed):
    generator = random.Random(seed)
    with duckdb.connect() as connection:
        create_table(connection, generator)
        database = Database(connection)
        schema = service.build_context(database, ["data"], "Which?").schema
        compared_count = 0
        for sql in (QueryGenerator(generator).build_query() for _ in range(QUERIES_PER_SEED)):
            try:
                expected = Result.from_arrow(database.fetch_arrow(sql))
            except duckdb.Error:
                continue
            outcome = execute_query(sql, schema, database, service.settings)
            assert isinstance(outcome, Executed), (sql, outcome.error)
            verified = run_query(database, compile_user_query(sql, [schema.tables[0].source], database), 10)
            rerun = Result.from_arrow(database.fetch_arrow(outcome.execution.sql))
            for actual in (outcome.execution.result, verified.result, rerun):
                assert get_rows(actual, outcome.query.is_ordered) == get_rows(expected, outcome.query.is_ordered), sql
            compared_count += 1
    assert compared_count > 0.8 * QUERIES_PER_SEED
