"""Find the parts of a query that the question does not account for. Scoring and variants share these."""

from sqlglot import exp

from tabql.core.candidate import Candidate, Failure
from tabql.core.schema import ROW_NUMBER
from tabql.linking.context import Context
from tabql.sql.normalize import find_unknown_columns
from tabql.sql.parser import parse_query
from tabql.sql.tree import get_group_keys, get_limit, has_aggregate, is_required
from tabql.utils.text import compute_name_similarity, extract_stems


def find_tested_strings(tree: exp.Query) -> list[exp.Literal]:
    literals = tree.find_all(exp.Literal)
    return [node for node in literals if node.is_string and node.find_ancestor(exp.Predicate, exp.ArrayContains)]


def find_unmentioned_strings(tree: exp.Query, context: Context) -> list[exp.Literal]:
    """Return the string literals in filters that the question neither contains nor links to."""
    question_stems = extract_stems(context.stated_text)
    allowed = {"true", "false", *(link.value for link in context.links)}
    return [
        node
        for node in find_tested_strings(tree)
        if node.name not in allowed
        and len(node.name) > 3
        and extract_stems(node.name)
        and not compute_name_similarity(node.name, question_stems)
    ]


def find_row_number_filters(tree: exp.Query) -> list[exp.EQ]:
    """Return the filters that leave ORDER BY ... LIMIT only one row to rank."""
    if not tree.args.get("order") or not get_limit(tree) or tree.args.get("joins"):
        return []
    predicates = (predicate for predicate in tree.find_all(exp.EQ) if is_required(predicate, tree))
    return [predicate for predicate in predicates if predicate.left.name == ROW_NUMBER and predicate.right.is_int]


def find_unlabeled_group_keys(tree: exp.Query) -> list[exp.Expr]:
    """Return the GROUP BY keys of a breakdown that selects only aggregates."""
    if tree.args.get("limit") or tree.args.get("distinct") or not all(map(has_aggregate, tree.selects)):
        return []
    constants = [predicate.this for predicate in tree.find_all(exp.EQ) if is_required(predicate, tree)]
    return [key for key in get_group_keys(tree) if key not in constants]


def find_missing_column(candidate: Candidate, context: Context) -> str | None:
    """Return a column that the question names, the failed query reads, and no table has."""
    if not isinstance(candidate.outcome, Failure) or candidate.query is None:
        return None
    question_stems = extract_stems(context.question)
    unknown = find_unknown_columns(parse_query(candidate.query.program), context.schema)
    return next((name for name in unknown if set() < extract_stems(name) <= question_stems), None)
