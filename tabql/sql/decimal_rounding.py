"""Find the queries in which DuckDB would round a DECIMAL whose type tabql chose. They read it as DOUBLE."""

from sqlglot import exp

from tabql.core.schema import Column, Table

_INTERPOLATING_FUNCTIONS = ("MEDIAN(", "QUANTILE_CONT(", "PERCENTILE_CONT(", "MAD(")
_CHOICES = (exp.Case, exp.If, exp.Coalesce, exp.Greatest, exp.Least, exp.SetOperation)


def is_inferred_decimal(table: Table, column: Column) -> bool:
    if column.is_converted:
        return "AS DECIMAL(" in column.conversion.expression
    return table.source.has_inferred_types and column.type.startswith("DECIMAL") and not column.is_computed


def rounds_decimals(tree: exp.Expr) -> bool:
    """A quantile keeps the scale of its input, and a choice between wide DECIMALs takes the smaller scale."""
    calls = (node.sql("duckdb").upper() for node in tree.find_all(exp.AggFunc, exp.Anonymous))
    return any(call.startswith(_INTERPOLATING_FUNCTIONS) for call in calls) or any(
        map(_combines_scales, tree.find_all(*_CHOICES))
    )


def _combines_scales(choice: exp.Expr) -> bool:
    if isinstance(choice, (exp.Case, exp.If)):
        values = [branch.args.get(key) for branch in choice.args.get("ifs", [choice]) for key in ("true", "false")]
        branches = [value for value in (*values, choice.args.get("default")) if value]
    else:
        branches = list(choice.iter_expressions())
    scaled = [branch for branch in branches if branch.find(exp.Column) or _is_fraction(branch)]
    return len(scaled) > 1 and any(branch.find(exp.Mul, exp.Sum) or _is_fraction(branch) for branch in scaled)


def _is_fraction(node: exp.Expr) -> bool:
    return node.is_number and not node.is_int
