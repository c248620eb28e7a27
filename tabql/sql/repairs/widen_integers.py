"""Repair an integer overflow, such as a negative difference of unsigned bytes."""

import re

from sqlglot import exp

from tabql.core.schema import Schema
from tabql.sql.scope import NameResolver

_INTEGER_TYPE = re.compile(r"U?(TINYINT|SMALLINT|INTEGER|BIGINT)")


def widen_integers(tree: exp.Query, schema: Schema) -> list[str]:
    for node, binding in list(NameResolver(tree, schema).iter_bindings()):
        if isinstance(node.parent, (exp.Add, exp.Sub, exp.Mul)) and _INTEGER_TYPE.fullmatch(binding.column.type):
            node.replace(exp.cast(node, "HUGEINT" if "BIGINT" in binding.column.type else "BIGINT", dialect="duckdb"))
    return []
