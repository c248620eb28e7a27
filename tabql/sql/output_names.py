"""Give each computed column of a result a readable name."""

from sqlglot import exp

from tabql.sql.tree import collect_identifiers, expands_to_columns, iter_output_selects
from tabql.sql.validator import get_function_name
from tabql.utils.names import normalize_names

_MAX_WORDS = 4
_FUNCTION_WORDS = {"sum": "total", "avg": "average", "mean": "average", "count_if": "count", "mode": "most_common"}
_OPERATOR_WORDS = {exp.Div: "ratio", exp.Sub: "difference", exp.Predicate: "result", exp.Connector: "result"}
_SILENT_FUNCTIONS = {"cast", "try_cast", "coalesce", "ifnull", "round", "strftime", "unnest", "arg_max", "arg_min"}


def name_output_columns(tree: exp.Query) -> None:
    """A new alias differs from every identifier in the query, so it captures no reference."""
    selects = list(iter_output_selects(tree))
    # ORDER BY of a set operation, and BY NAME, match columns by their default names.
    is_by_name = any(operation.args.get("by_name") for operation in tree.find_all(exp.SetOperation))
    if not selects or (len(selects) > 1 and (tree.args.get("order") or is_by_name)):
        return
    unnamed = [item for item in selects[0].selects if _needs_name(item)]
    for item, name in zip(
        unnamed, normalize_names(map(_suggest_name, unnamed), collect_identifiers(tree)), strict=True
    ):
        item.replace(exp.Alias(this=item.copy(), alias=exp.to_identifier(name, quoted=False)))


def _needs_name(item: exp.Expr) -> bool:
    return not (isinstance(item, (exp.Alias, exp.Aliases, exp.Column)) or item.alias or expands_to_columns(item))


def _suggest_name(node: exp.Expr) -> str:
    words = list(dict.fromkeys(_describe(node)))[:_MAX_WORDS]
    # A name equal to the column's own would get a numeric suffix.
    return " ".join(words if len(words) > 1 or not node.find(exp.Column) else [*words, "value"]) or "value"


def _describe(node: exp.Expr) -> list[str]:
    if isinstance(node, exp.Column):
        return [node.table if node.is_star else node.name]
    if isinstance(node, (exp.Window, exp.Filter, exp.Subquery, exp.Alias)):
        return _describe(node.this)
    if isinstance(node, exp.Select):
        return _describe(node.selects[0])
    if isinstance(node, exp.Case):
        return [*(column.name for column in list(node.find_all(exp.Column))[:1]), "group"]
    operator_word = next((word for kind, word in _OPERATOR_WORDS.items() if isinstance(node, kind)), None)
    if operator_word:
        return [*(column.name for column in list(node.find_all(exp.Column))[:1]), operator_word]
    words = [word for child in node.iter_expressions() for word in _describe(child)]
    name = (
        get_function_name(node)
        if isinstance(node, exp.Func)
        else "distinct"
        if isinstance(node, exp.Distinct)
        else None
    )
    if name == "count":
        return [*words, name]
    if name in ("date_trunc", "date_part", "extract", "period") and (unit := node.find(exp.Literal, exp.Var)):
        return [*words, unit.name]
    return words if name is None or name in _SILENT_FUNCTIONS else [_FUNCTION_WORDS.get(name, name), *words]
