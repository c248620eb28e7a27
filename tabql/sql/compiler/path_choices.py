"""List the unambiguous rewrites of a query whose implicit joins could follow several paths."""

from dataclasses import dataclass
from itertools import islice, product

from sqlglot import exp

from tabql.core.query import Annotations
from tabql.core.schema import Schema
from tabql.sql.compiler.expand_joins import expand_joins
from tabql.sql.compiler.expand_metrics import expand_metrics
from tabql.sql.compiler.grains import GRAIN_ARGUMENT
from tabql.sql.compiler.join_paths import MAX_PATHS, Path, describe_path
from tabql.sql.compiler.references import PathResolver, Reference
from tabql.sql.compiler.sources import SourceResolver, build_column


@dataclass(frozen=True)
class PathChoice:
    tree: exp.Query
    description: str
    """A clause such as "airports is reached through flights.origin"."""


def list_path_choices(tree: exp.Query, schema: Schema) -> list[PathChoice]:
    """Return nothing if `tree` is unambiguous. The first choice is the one that the compiler would make."""
    if not schema.joins:
        return []
    with_metrics = expand_metrics(tree.copy(), schema, Annotations())
    ambiguities = _list_ambiguities(with_metrics, schema)
    if not ambiguities:
        return []
    # A path inside a metric can be named only once the metric is replaced by its definition.
    base = tree if _list_ambiguities(tree, schema) == ambiguities else with_metrics
    choices = []
    for paths in islice(product(*dict.fromkeys(ambiguities)), MAX_PATHS):
        if rewritten := _name_paths(base.copy(), dict(zip(dict.fromkeys(ambiguities), paths, strict=True)), schema):
            if any(node.args.get(GRAIN_ARGUMENT) for node in rewritten.find_all(exp.AggFunc)):
                rewritten = expand_joins(rewritten, schema, Annotations())  # A metric's grain has no logical syntax.
            clauses = (f"{path.table} is reached through {describe_path(path)}" for path in paths)
            choices.append(PathChoice(rewritten, "; ".join(dict.fromkeys(clauses))))
    return choices


def _list_ambiguities(tree: exp.Query, schema: Schema) -> list[tuple[Path, ...]]:
    return [reference.paths for reference in _find_ambiguous(PathResolver(SourceResolver(tree, schema)))]


def _find_ambiguous(resolver: PathResolver) -> list[Reference]:
    return [reference for reference in resolver.find_references() if len(reference.paths) > 1]


def _name_paths(tree: exp.Query, chosen: dict[tuple[Path, ...], Path], schema: Schema) -> exp.Query | None:
    resolver = PathResolver(SourceResolver(tree, schema))
    spellings = [
        (r.node, resolver.find_qualifiers(r.node, r.select, chosen[r.paths])) for r in _find_ambiguous(resolver)
    ]
    for node, qualifiers in spellings:
        if qualifiers is None:
            return None
        node.replace(build_column(node.name, *qualifiers))
    return tree
