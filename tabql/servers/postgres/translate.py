"""Translate a PostgreSQL catalog query to DuckDB SQL over the tables and macros of the catalog database."""

import re

from sqlglot import exp
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers

CATALOG_SCHEMAS = ("pg_catalog", "information_schema")
EMPTY_TABLES = frozenset(
    """pg_policy pg_policies pg_statistic_ext pg_publication pg_publication_rel pg_subscription pg_trigger
    pg_event_trigger pg_rewrite pg_rules pg_extension pg_available_extensions pg_foreign_table pg_foreign_server
    pg_foreign_data_wrapper pg_partitioned_table pg_matviews pg_sequences pg_auth_members pg_default_acl pg_aggregate
    pg_conversion pg_db_role_setting pg_stat_wal_receiver information_schema_routines information_schema_triggers
    information_schema_sequences information_schema_routine_privileges""".split()
)
"""Catalogs of objects that a served database never has. A query on one is answered without binding its columns."""
VECTOR_COLUMNS = {"indkey", "indoption", "indclass", "indcollation"}

_CAST_TYPES = dict.fromkeys(("oid", "xid"), "BIGINT") | dict.fromkeys(("name", "char", "regprocedure"), "TEXT")
_OID_ALIAS_TYPES = {"regclass", "regtype", "regnamespace"}
_REGPROC_COLUMNS = {"typinput", "typreceive"}
_OPERATOR_TEMPLATES = {"~": "regexp_matches({}, {})", "!~": "NOT regexp_matches({}, {})", "=": "{} = {}"}
_FORMAT_FUNCTIONS = {"%s": "concat", "%I": "quote_ident", "%L": "quote_literal"}
_SESSION_FUNCTIONS: dict[type[exp.Expr], str] = {
    exp.CurrentUser: "internal_user",
    exp.SessionUser: "internal_user",
    exp.CurrentRole: "internal_user",
    exp.CurrentDatabase: "internal_database",
    exp.CurrentCatalog: "internal_database",
    exp.CurrentSchema: "internal_schema",
    exp.CurrentVersion: "version",
}


def translate_tree(tree: exp.Query) -> str:
    root = exp.Paren(this=normalize_identifiers(tree, dialect="postgres"))
    for select in list(root.find_all(exp.Select)):
        _alias_columns(select)
        _replace_empty_select(select)
    for node in reversed(list(root.dfs())):  # Children before their parents.
        if (translated := _translate_node(node)) is not node:
            node.replace(translated)
    return str(root.this.sql("duckdb", comments=False))


def get_local_name(table: exp.Table) -> str:
    """Return the table's name in the catalog database, which has a single schema."""
    prefix = "information_schema_" if table.db.lower() == "information_schema" else ""
    return prefix + table.name.lower()


def _alias_columns(select: exp.Select) -> None:
    """PostgreSQL names a column after its function, or after the operand of its cast."""
    for column in list(select.expressions):
        inner = column
        while isinstance(inner, (exp.Cast, exp.Dot)):
            inner = inner.this if isinstance(inner, exp.Cast) else inner.expression
        if isinstance(inner, exp.Func) or (inner is not column and isinstance(inner, (exp.Column, exp.Identifier))):
            name = inner.sql("postgres").partition("(")[0].lower() if isinstance(inner, exp.Func) else inner.name
            column.replace(exp.alias_(column.copy(), name, quoted=True))


def _replace_empty_select(select: exp.Select) -> None:
    source = select.args.get("from_")
    inner_joined = [join.this for join in select.args.get("joins") or [] if not join.side]
    tables = [table for table in [source and source.this, *inner_joined] if isinstance(table, exp.Table)]
    if any(get_local_name(table) in EMPTY_TABLES for table in tables):
        columns = [
            exp.alias_(
                "count(*)" if column.find(exp.Count) else "NULL::TEXT", column.output_name or "?column?", quoted=True
            )
            for column in select.expressions
        ]
        select.args.clear()
        select.set("expressions", columns)
        select.where("false", copy=False)


def _translate_node(node: exp.Expr) -> exp.Expr:
    if isinstance(node, exp.Table):
        return _translate_table(node)
    if isinstance(node, exp.Column):
        return _translate_column(node)
    if isinstance(node, exp.Cast):
        return _translate_cast(node)
    if isinstance(node, exp.Format) and node.this.is_string:
        return _translate_format(node)
    if isinstance(node, exp.Collate):
        return node.this
    if isinstance(node, exp.Operator) and (template := _OPERATOR_TEMPLATES.get(node.text("operator").split(".")[-1])):
        sql = template.format(node.this.sql("duckdb"), node.expression.sql("duckdb"))
        return exp.maybe_parse(sql, dialect="duckdb")
    if isinstance(node, exp.Dot) and node.this.name in CATALOG_SCHEMAS:
        return _translate_qualified_function(node.expression)
    if isinstance(node, exp.Bracket) and node.this.name in VECTOR_COLUMNS:  # Vectors are indexed from 0.
        node.set("expressions", [exp.paren(node.expressions[0]) + 1])
    if isinstance(node, exp.Anonymous) and node.name == "json_build_object":
        node.set("this", "json_object")
    if type(node) in _SESSION_FUNCTIONS:
        return _build_call(_SESSION_FUNCTIONS[type(node)])
    return node


def _translate_qualified_function(function: exp.Expr) -> exp.Expr:
    """sqlglot parses a schema-qualified function as an anonymous one."""
    is_session_function = function.name in ("current_database", "current_schema")
    return _build_call("internal" + function.name.removeprefix("current")) if is_session_function else function


def _translate_column(column: exp.Column) -> exp.Expr:
    if column.db in CATALOG_SCHEMAS:
        column.set("db", None)
    if column.sql() in ("user", "session_user", "current_role"):
        return _build_call("internal_user")
    # A regproc column is stored as a function name, and is converted where it is compared with an OID.
    if column.name in _REGPROC_COLUMNS and isinstance(column.parent, exp.EQ):
        is_compared_with_oid = "oid" in (column.parent.left.name, column.parent.right.name)
        return _build_call("to_regproc", column.copy()) if is_compared_with_oid else column
    return column


def _translate_table(table: exp.Table) -> exp.Expr:
    alias = table.args.get("alias")
    if isinstance(table.this, exp.Identifier):
        if table.db and not alias:
            table.set("alias", exp.TableAlias(this=table.this.copy()))
        table.set("this", exp.to_identifier(get_local_name(table), quoted=True) if table.db else table.this)
    elif alias and not alias.columns:  # In PostgreSQL the alias of a function also names its one column.
        if isinstance(table.this, exp.StringToArray):  # DuckDB allows no scalar function in FROM.
            return exp.select(exp.alias_(table.this.copy(), alias.this.copy())).subquery(alias.this.copy())
        if "series" in table.this.sql("postgres").partition("(")[0].lower():
            alias.set("columns", [alias.this.copy()])
    table.set("db", None)
    table.set("catalog", None)
    return table


def _translate_cast(cast: exp.Cast) -> exp.Expr:
    type_sql = cast.to.sql("postgres").lower().replace("pg_catalog.", "").replace('"', "")
    name, brackets, _ = type_sql.partition("[]")
    if name in _OID_ALIAS_TYPES and not brackets:
        # Such a value is an OID in a comparison, and a name in the output.
        is_output = isinstance(cast.parent, (exp.Alias, exp.DPipe)) or (
            isinstance(cast.parent, exp.Cast) and "text" in cast.parent.to.sql("postgres").lower()
        )
        oid = _build_call(f"to_{name}", cast.this)
        return _build_call(f"internal_{name}_name", oid) if is_output else oid
    if name == "regproc" and not brackets:
        return _build_call("internal_regproc_name", cast.this)
    if isinstance(cast.this, exp.Column) and cast.this.name in VECTOR_COLUMNS and name in ("text", "varchar"):
        return _build_call("array_to_string", cast.this, exp.Literal.string(" "))
    cast.set("to", exp.DataType.build(_CAST_TYPES.get(name, name) + brackets, dialect="postgres", udt=True))
    return cast


def _translate_format(call: exp.Format) -> exp.Expr:
    """Expand format() with a constant pattern to concat(), since DuckDB's format() has another syntax."""
    pieces = re.split(r"(%.)", call.this.name)
    if sum(piece in _FORMAT_FUNCTIONS for piece in pieces) != len(call.expressions):
        return call
    arguments = iter(call.expressions)
    parts = [
        _build_call(_FORMAT_FUNCTIONS[piece], next(arguments))
        if piece in _FORMAT_FUNCTIONS
        else exp.Literal.string(piece.replace("%%", "%"))
        for piece in pieces
    ]
    return _build_call("concat", *parts)


def _build_call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=name, expressions=list(arguments))
