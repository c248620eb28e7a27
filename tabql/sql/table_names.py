"""Find what a table name in a query refers to."""

from sqlglot import exp

from tabql.catalog.metadata import parse_table_name
from tabql.core.schema import Schema, Source, Table
from tabql.utils.quoting import fold_identifier


def find_cte(table: exp.Table) -> exp.CTE | None:
    """Return the CTE that `table` refers to, if one of that name is in scope."""
    if table.db or not isinstance(table.this, exp.Identifier):
        return None
    name = fold_identifier(table.name)
    node: exp.Expr = table
    while (parent := node.parent) is not None:
        if isinstance(parent, exp.With):
            visible = parent.expressions[: node.index]
        else:
            ctes = parent.args.get("with_")
            visible = ctes.expressions if ctes and ctes is not node else []
        # A CTE is visible inside itself only on the right of its own recursive UNION.
        cte = parent.parent if isinstance(parent, exp.Union) and node is parent.expression else None
        if isinstance(cte, exp.CTE) and cte.parent and cte.parent.args.get("recursive"):
            visible = [*visible, cte]
        if match := next((cte for cte in visible if fold_identifier(cte.alias) == name), None):
            return match
        node = parent
    return None


def find_schema_table(node: exp.Table, schema: Schema) -> Table | None:
    """Match `node` by the table's own name, qualified or not, or else by its alias in prompts."""
    if not isinstance(node.this, exp.Identifier) or find_cte(node):
        return None
    parts = [fold_identifier(part.name) for part in node.parts]
    namesakes = [table for table in schema.tables if fold_identifier(table.source.name) == parts[-1]]
    if len(parts) > 1:
        return next((table for table in namesakes if _has_qualifiers(table.source, parts[:-1])), None)
    # DuckDB resolves an unqualified name to the table that the caller named without qualifiers too.
    unqualified = [table for table in namesakes if len(_get_name_parts(table.source)) <= 1]
    matches = namesakes if len(namesakes) == 1 else unqualified
    return matches[0] if len(matches) == 1 else schema.get_table(node.name)


def _get_name_parts(source: Source) -> list[str]:
    name = parse_table_name(source.sql)
    return [fold_identifier(part.name) for part in name.parts] if name else []


def _has_qualifiers(source: Source, qualifiers: list[str]) -> bool:
    if source.address is None:
        return qualifiers == _get_name_parts(source)[:-1] or qualifiers == ["main"]
    database, schema, _ = map(fold_identifier, source.address)
    return qualifiers in ([database, schema], [schema]) or (qualifiers == [database] and schema == "main")
