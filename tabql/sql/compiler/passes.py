"""The compiler's passes, in order."""

from collections.abc import Callable, Sequence

from sqlglot import exp

from tabql.core.query import Annotations
from tabql.core.schema import Schema
from tabql.sql.compiler.expand_analytics import expand_analytics
from tabql.sql.compiler.expand_joins import expand_joins
from tabql.sql.compiler.expand_limit_by import expand_limit_by
from tabql.sql.compiler.expand_metrics import expand_metrics
from tabql.sql.compiler.expand_periods import expand_periods
from tabql.sql.compiler.replace_current_date import replace_current_date

CompilerPass = Callable[[exp.Query, Schema, Annotations], exp.Query]
"""May modify the tree in place, and returns its root. Raises `QuestionError` for a form that it can't expand."""

PASSES: tuple[CompilerPass, ...] = (
    expand_limit_by,
    expand_analytics,
    expand_metrics,
    expand_joins,
    replace_current_date,
    expand_periods,
)


def expand_logical_sql(
    tree: exp.Query, schema: Schema, annotations: Annotations, passes: Sequence[CompilerPass] = PASSES
) -> exp.Query:
    tree = tree.copy()
    for expand in passes:
        tree = expand(tree, schema, annotations)
    return tree


def expand_through_joins(tree: exp.Query, schema: Schema, annotations: Annotations) -> exp.Query:
    """Leave the forms of the later passes, so that they still annotate a query that is derived from the result."""
    return expand_logical_sql(tree, schema, annotations, PASSES[: PASSES.index(expand_joins) + 1])
