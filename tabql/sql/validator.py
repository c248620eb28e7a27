"""An allow-list on the syntax tree. Only SQL that is printed from a validated tree is executed."""

from threading import Lock

from cachetools import TTLCache, cached
from sqlglot import exp

from tabql.core.errors import QueryBindError, QuestionError
from tabql.core.schema import Schema
from tabql.database.connection import Database
from tabql.sql.dialect.calls import get_function_name, load_function_names
from tabql.sql.dialect.generator import BINARY_OPERATORS
from tabql.sql.table_names import find_cte, find_schema_table

__all__ = [
    "get_function_name",
    "is_allowed_function",
    "is_table_function",
    "reject_shadowed_functions",
    "validate_query",
]

_USER_FUNCTIONS_TTL_SECONDS = 10
# Function calls are checked by name instead.
_ALLOWED_NODES = (
    *BINARY_OPERATORS,
    *(
        getattr(exp, name)
        for name in """Select SetOperation Subquery With CTE From Join Lateral Where Group Having Qualify Order Ordered
        Limit LimitOptions Offset Fetch Distinct Table TableAlias TableSample Nearest Alias Column Identifier Star
        Literal Introducer ByteString RawString Null Boolean Tuple Values Var Interval DataType DataTypeParam ColumnDef Window
        WindowSpec Filter WithinGroup IgnoreNulls RespectNulls Rollup Cube GroupingSets Pivot PivotAlias UnpivotColumns
        Lambda Bracket Slice Dot Struct ToMap PropertyEQ Kwarg AtTimeZone Escape Comprehension Unary Abs And Or Add Sub
        Mul Div Operator Predicate Any All Case If Array Collate Exists PositionalColumn""".split()
    ),
)


def validate_query(tree: exp.Query, schema: Schema) -> None:
    """Raise `QuestionError` unless `tree` reads tables of `schema` and does nothing else."""
    reads_table = False
    for node in tree.walk():
        if isinstance(node, (exp.Table, exp.Lateral)):
            reads_table |= _validate_source(node, schema)
        elif isinstance(node, _ALLOWED_NODES) or is_table_function(node):
            continue
        elif (name := get_function_name(node)) is None:
            raise QuestionError(f"{node.key.upper()} is not allowed in a query.")
        elif name in load_function_names("refused"):
            raise QuestionError(f"The function {name}() is not allowed.")
        elif not is_allowed_function(name):
            raise QueryBindError(f"The function {name}() is not allowed: it is not built into DuckDB.")
    if not reads_table:
        raise QuestionError("The query doesn't read the table.")


def is_allowed_function(name: str) -> bool:
    return any(name in load_function_names(kind) for kind in ("scalar", "aggregate", "window"))


def is_table_function(node: exp.Expr) -> bool:
    return isinstance(node, exp.Func) and isinstance(node.parent, (exp.Table, exp.Lateral)) and node.arg_key == "this"


def reject_shadowed_functions(tree: exp.Query, database: Database) -> None:
    """A user's macro with the name of a built-in function or of a logical form could read any table."""
    called = {get_function_name(node) for node in tree.find_all(exp.Func)} - {None}
    if called and (shadowed := called & _fetch_user_function_names(database)):
        raise QuestionError(f"The database has its own {shadowed.pop()}(), which a generated query may not call.")


# The scan takes about 20 ms. Each request has its own cancellation token, so only its own candidates share an entry.
@cached(TTLCache(64, _USER_FUNCTIONS_TTL_SECONDS), lambda database: (database.cancel, id(database.connection)), Lock())
def _fetch_user_function_names(database: Database) -> frozenset[str]:
    rows = database.fetch_rows("SELECT DISTINCT lower(function_name) FROM duckdb_functions() WHERE NOT internal")
    return frozenset(name for (name,) in rows)


def _validate_source(node: exp.Table | exp.Lateral, schema: Schema) -> bool:
    """Return whether `node` is a table of `schema`."""
    if isinstance(node.this, (exp.Subquery, exp.Values)):
        return False
    if isinstance(node, exp.Lateral) or not isinstance(node.this, exp.Identifier):
        allowed_names = load_function_names("table")
        if node.args.get("db") or get_function_name(node.this) not in allowed_names:
            raise QuestionError(f"Only these table functions are allowed: {', '.join(sorted(allowed_names))}.")
        return False
    if find_cte(node):
        return False
    if not find_schema_table(node, schema):
        raise QuestionError(f"There is no table {exp.table_name(node)}. Use only: {', '.join(schema.tables_by_alias)}.")
    return True
