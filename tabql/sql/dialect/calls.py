"""Build function calls, and read their names and arguments back."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Literal

from sqlglot import exp

FunctionKind = Literal["scalar", "aggregate", "window", "table", "refused"]

_NAME_KEY = "called_name"
_UNARY, _BINARY = ("this",), ("this", "expression")

# The calls that other code matches by node type: the names that DuckDB knows, and the node's key for each argument.
TYPED_CALLS: dict[type[exp.Expr], tuple[str, tuple[str, ...]]] = {
    exp.ArgMax: ("arg_max argmax max_by", (*_BINARY, "count")),
    exp.ArgMin: ("arg_min argmin min_by", (*_BINARY, "count")),
    exp.ArrayContains: ("list_contains list_has array_contains array_has", _BINARY),
    exp.Avg: ("avg mean", _UNARY),
    exp.Coalesce: ("coalesce", ("this", "expressions")),
    exp.Count: ("count", _UNARY),
    exp.CountIf: ("count_if countif", _UNARY),
    exp.DateDiff: ("date_diff datediff", ("unit", "expression", "this")),
    exp.Explode: ("unnest unlist", ("this", "expressions")),
    exp.If: ("if", ("this", "true", "false")),
    exp.LogicalAnd: ("bool_and", _UNARY),
    exp.LogicalOr: ("bool_or", _UNARY),
    exp.Max: ("max", ("this", "count")),
    exp.Median: ("median", _UNARY),
    exp.Min: ("min", ("this", "count")),
    exp.Mode: ("mode", _UNARY),
    exp.PercentileCont: ("quantile_cont percentile_cont", _BINARY),
    exp.PercentileDisc: ("quantile_disc percentile_disc", _BINARY),
    exp.Quantile: ("quantile", ("this", "quantile")),
    exp.Stddev: ("stddev", _UNARY),
    exp.StddevPop: ("stddev_pop", _UNARY),
    exp.StddevSamp: ("stddev_samp", _UNARY),
    exp.Sum: ("sum", _UNARY),
    exp.Variance: ("variance var_samp", _UNARY),
    exp.VariancePop: ("var_pop", _UNARY),
}
_TYPES_BY_NAME = {name: node_type for node_type, (names, _) in TYPED_CALLS.items() for name in names.split()}
_SYNTAX_NODES = (exp.Binary, exp.Case, exp.Array, exp.Struct, exp.ToMap, exp.Exists, exp.Abs)


@cache
def load_function_names(kind: FunctionKind) -> frozenset[str]:
    """Return one section of functions.txt, which scripts/generate_functions.py writes."""
    text = files("tabql.sql").joinpath("functions.txt").read_text("utf-8")
    return frozenset(text.partition(f"\n[{kind}]\n")[2].partition("\n\n")[0].split())


def build_call(name: str, *arguments: exp.Expr) -> exp.Expr:
    """Build the node that the parser gives for this call. `arguments` are not copied."""
    name = name.lower()
    if node_type := _TYPES_BY_NAME.get(name):
        keys, values = TYPED_CALLS[node_type][1], list[object](arguments)
        if keys[-1] == "expressions" and arguments:
            values = [arguments[0], list(arguments[1:])]
        required_count = sum(node_type.arg_types[key] for key in keys)
        if required_count <= len(values) <= len(keys):
            node = node_type()
            for key, value in zip(keys, values, strict=False):
                node.set(key, value)  # The constructor of DateDiff would rewrite the unit.
            node.meta[_NAME_KEY] = name
            return node
    generic_type = exp.AnonymousAggFunc if name in load_function_names("aggregate") else exp.Anonymous
    return generic_type(this=name, expressions=list(arguments))


def get_function_name(node: exp.Expr) -> str | None:
    """Return the lower-case name by which `node` calls a function. None for any other node, such as an operator."""
    if isinstance(node, (exp.Anonymous, exp.AnonymousAggFunc)):
        return node.name.lower()
    if type(node) in TYPED_CALLS and node.arg_key != "ifs":
        return node.meta_get(_NAME_KEY) or TYPED_CALLS[type(node)][0].split()[0]
    if not isinstance(node, exp.Func) or isinstance(node, (*_SYNTAX_NODES, exp.If)):
        return None
    return node.sql_name().lower()


def get_arguments(call: exp.Expr) -> Sequence[exp.Expr]:
    """Return the arguments of a node that `build_call` returns, in the order of the call."""
    if type(call) not in TYPED_CALLS:
        return call.expressions
    values = filter(None, map(call.args.get, TYPED_CALLS[type(call)][1]))
    return [argument for value in values for argument in (value if isinstance(value, list) else [value])]
