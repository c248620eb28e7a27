"""Compare the operations in a query with those that the question asks for."""

from collections.abc import Sequence

from sqlglot import exp

from tabql.core.schema import Column
from tabql.linking.query_checks import find_row_number_filters
from tabql.linking.question_cues import QuestionCues, extract_cues
from tabql.scoring.token_features import Features
from tabql.sql.scope import NameResolver
from tabql.sql.tree import find_compared_strings, get_limit, has_aggregate
from tabql.utils.numbers import find_numbers
from tabql.utils.text import split_words

_INEQUALITIES = (exp.GT, exp.GTE, exp.LT, exp.LTE)
_REQUIRED_NODES: dict[str, tuple[type[exp.Expr], ...]] = {
    "average": (exp.Avg, exp.Div),
    "ranked_total": (exp.Sum, exp.Count, exp.CountIf, exp.Add),
    "median": (exp.Median, exp.Quantile, exp.PercentileCont),
    "quantile": (exp.Quantile, exp.PercentileCont, exp.PercentileDisc),
    "spread": (exp.Stddev, exp.StddevPop, exp.StddevSamp, exp.Variance, exp.VariancePop),
    "share": (exp.Div, exp.Avg),
    "difference": (exp.Sub, exp.DateDiff),
    "distinct": (exp.Distinct, exp.Group, exp.SetOperation),
    "frequent": (exp.Group, exp.Mode),
    "extreme": (exp.Order, exp.Max, exp.Min, exp.Mode, exp.ArgMax, exp.ArgMin, exp.LTE, exp.GTE),
}


def extract_operation_features(
    tree: exp.Query, expanded: exp.Query, columns: Sequence[Column], resolver: NameResolver, question_cues: QuestionCues
) -> Features:
    names = " ".join(column.name.replace("_", " ") for column in columns)
    # "average" can be part of a column's name, such as average_price, and then asks for no operation.
    cues = question_cues.cues - extract_cues(names).cues - ({"ranked_total"} if "total" in names else set())
    filters_on_rank_one = any(predicate.expression == exp.Literal.number(1) for predicate in tree.find_all(exp.EQ))
    required = [_REQUIRED_NODES[c] for c in cues & set(_REQUIRED_NODES) if c != "extreme" or not filters_on_rank_one]
    return {
        "wrong_direction": _has_wrong_direction(tree, cues),
        "missing_operation": any(not expanded.find(*node_types) for node_types in required),
        "text_as_number": "alphabet" not in cues and _orders_numeric_text(tree, resolver),
        "some_for_all": "all" in cues and "any" not in cues and _tests_existence(tree),
        "missing_negation": "negation" in cues and not _has_negation(tree),
        "missing_comparison": bool(cues & {"above", "below"}) and not expanded.find(*_INEQUALITIES, exp.Between),
        "missing_breakdown": "each" in cues and not tree.find(exp.Group) and any(map(has_aggregate, tree.selects)),
        "unasked_limit": get_limit(tree) is not None and not question_cues.cues & {"extreme", "either", "frequent"},
        "unasked_distinct": tree.find(exp.Distinct) is not None and "distinct" not in cues,
        "circular": _is_circular(tree),
    }


def _has_wrong_direction(tree: exp.Query, cues: frozenset[str]) -> bool:
    if cues & {"young", "old"} and not cues & {"high", "low"}:  # The oldest has the highest age, or the lowest date.
        keys = (c.name for node in tree.find_all(exp.Order, exp.Min, exp.Max) for c in node.find_all(exp.Column))
        cues |= {"high" if ("old" in cues) == ("age" in split_words(" ".join(keys))) else "low"}
    first_keys = [order.expressions[0] for order in tree.find_all(exp.Order)]
    takes_high = any(key.args.get("desc") for key in first_keys) or tree.find(exp.Max, exp.Mode, exp.ArgMax) is not None
    takes_low = any(not key.args.get("desc") for key in first_keys) or tree.find(exp.Min, exp.ArgMin) is not None
    comparisons = [node for node in tree.find_all(*_INEQUALITIES) if node.expression != exp.Literal.number(0)]
    tests_above = any(isinstance(node, (exp.GT, exp.GTE)) for node in comparisons)
    tests_below = any(isinstance(node, (exp.LT, exp.LTE)) for node in comparisons)
    contradictions = [
        "low" in cues and takes_high and not takes_low,
        "high" in cues and "low" not in cues and takes_low and not takes_high and (get_limit(tree) or not first_keys),
        "above" in cues and "below" not in cues and tests_below and not tests_above,
        "below" in cues and "above" not in cues and tests_above and not tests_below,
        "alphabet" in cues and any(order.expressions[-1].args.get("desc") for order in tree.find_all(exp.Order)),
        "any" in cues and not cues & {"all", "negation"} and tree.find(exp.LogicalAnd) is not None,
    ]
    return any(contradictions)


def _has_negation(tree: exp.Query) -> bool:
    return tree.find(exp.Not, exp.NEQ, exp.Except, exp.Is, exp.Boolean) is not None or any(
        node.name.lower().startswith(("0", "n", "f", "un")) and not isinstance(node.parent, exp.GT)
        for node in tree.find_all(exp.Literal)
    )


def _tests_existence(tree: exp.Query) -> bool:
    """Whether the query selects only `count(*) > 0`."""
    if len(tree.selects) != 1 or not isinstance(predicate := tree.selects[0], exp.GT):
        return False
    is_row_count = isinstance(predicate.left, exp.Count) and isinstance(predicate.left.this, exp.Star)
    return is_row_count and predicate.right == exp.Literal.number(0)


def _orders_numeric_text(tree: exp.Query, resolver: NameResolver) -> bool:
    """As text, "9 km" is greater than "10 km"."""
    operations = [
        *tree.find_all(exp.Min, exp.Max, *_INEQUALITIES, exp.Between),
        *(order.expressions[0] for order in tree.find_all(exp.Order) if get_limit(order.parent or order)),
    ]
    bindings = filter(None, (resolver.resolve_column(node.this) for node in operations))
    return any(b.column.kind == "text" and find_numbers(" ".join(b.column.frequent)) for b in bindings)


def _is_circular(tree: exp.Query) -> bool:
    """Whether the query returns the value that it filters on, or compares an expression with itself."""

    def strip_factors(node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.Mul):
            return strip_factors(node.right if node.left.is_number else node.left)
        return node.unnest()

    filtered: list[exp.Expr] = [node for node, _ in find_compared_strings(tree) if node.parent_select is tree]
    returns_filter = len(tree.selects) == 1 and filtered.count(tree.selects[0]) == 1
    operations = tree.find_all(exp.Div, exp.Sub, exp.EQ, exp.NEQ, *_INEQUALITIES)
    return (
        (returns_filter and not tree.find(exp.Or, exp.Not, exp.NEQ, exp.ArrayContains))
        or bool(find_row_number_filters(tree))
        or any(strip_factors(node.left) == strip_factors(node.right) for node in operations)
    )
