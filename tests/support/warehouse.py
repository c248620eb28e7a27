"""A small database with NULL and orphan keys, and a schema for it that needs no profiler."""

import duckdb

from tabql.core.query import Annotations
from tabql.core.schema import Column, ColumnConversion, Join, Schema, Source, Table
from tabql.sql.binder import bind_query
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.parser import parse_query
from tabql.sql.validator import validate_query
from tabql.utils.names import normalize_names
from tabql.utils.quoting import quote_identifier

_SCRIPT = """
CREATE TABLE countries AS FROM (VALUES (1, 'France'), (2, 'Peru')) v(id, country);
CREATE TABLE customers AS FROM (VALUES
    (1, 'Ana', 1, 100, NULL), (2, 'Bo', 1, 200, 1), (3, 'Cy', 2, 400, 1), (4, 'Di', NULL, 800, 3)
) v(id, name, country_id, credit, referrer_id);
CREATE TABLE orders AS FROM (VALUES
    (1, 1, 'web', 'paid', 10, 2024), (2, 1, 'web', 'open', 20, 2025), (3, 1, 'shop', 'paid', 40, 2025),
    (4, 2, 'shop', 'paid', 80, 2024), (5, NULL, 'web', NULL, 160, 2024), (6, 99, 'web', 'paid', 320, 2025)
) v(id, customer_id, channel, status, amount, placed_year);
CREATE TABLE tickets AS FROM (VALUES (1, 'bug', 1), (1, 'bug', 1), (3, 'idea', 5), (NULL, 'bug', 7))
    v(customer_id, topic, minutes);
CREATE TABLE products AS FROM (VALUES (1, 'pen', 2), (2, 'ink', 3), (3, 'pad', 5)) v(id, name, "Unit Price");
CREATE TABLE items AS FROM (VALUES (1, 1, 1), (1, 2, 2), (2, 1, 3), (4, 1, 4), (4, 1, 5))
    v(order_id, product_id, quantity);
CREATE TABLE airports AS FROM (VALUES ('LIM', 'Lima'), ('CDG', 'Paris'), ('OSL', 'Oslo')) v(code, city);
CREATE TABLE flights AS FROM (VALUES (1, 'LIM', 'CDG'), (2, 'LIM', 'OSL'), (3, 'CDG', 'OSL')) v(id, origin, destination);
"""
JOINS = (
    Join("customers", ("country_id",), "countries", ("id",)),
    Join("customers", ("referrer_id",), "customers", ("id",)),
    Join("orders", ("customer_id",), "customers", ("id",)),
    Join("tickets", ("customer_id",), "customers", ("id",)),
    Join("items", ("order_id",), "orders", ("id",)),
    Join("items", ("product_id",), "products", ("id",)),
    Join("flights", ("origin",), "airports", ("code",)),
    Join("flights", ("destination",), "airports", ("code",)),
)


class Warehouse:
    def __init__(self, script=_SCRIPT, joins=JOINS, metrics=(), connection=None):
        self.connection = connection or duckdb.connect(config={"threads": 1})
        self.connection.execute(script)
        names = [name for (name,) in self.fetch_rows("SHOW TABLES")]
        self.schema = Schema(tuple(map(self._build_table, names)), tuple(joins), tuple(metrics))

    def _build_table(self, name):
        relation = self.connection.table(name)
        headers, types = relation.columns, [str(type_) for type_ in relation.types]
        [null_counts] = relation.aggregate("count(*) - count(COLUMNS(*))").fetchall()
        kinds = [{"VARCHAR": "text", "DATE": "date"}.get(type_, "integer") for type_ in types]
        columns = (
            Column(normalized, header, type_, ColumnConversion(quote_identifier(header), kind), nulls)
            for normalized, header, type_, kind, nulls in zip(
                normalize_names(headers), headers, types, kinds, null_counts, strict=True
            )
        )
        source = Source(name, name, tuple(zip(headers, types, strict=True)), address=("memory", "main", name))
        return Table(name, source, 0, tuple(columns))

    def compile(self, sql, annotations=None):
        tree = expand_logical_sql(parse_query(sql), self.schema, annotations or Annotations())
        validate_query(tree, self.schema)
        return bind_query(tree, self.schema)

    def fetch_rows(self, sql):
        return self.connection.execute(sql).fetchall()

    def run(self, logical_sql):
        """Return the rows of a logical query, sorted unless it has an ORDER BY."""
        rows = self.fetch_rows(self.compile(logical_sql))
        return rows if parse_query(logical_sql).args.get("order") else sort_rows(rows)


def sort_rows(rows):
    return sorted(rows, key=lambda row: [(cell is None, cell) for cell in row])
