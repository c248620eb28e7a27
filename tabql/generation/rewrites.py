"""Offer the other readings of a query that raised a warning, each as a candidate of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from tabql.core.candidate import Candidate, get_messages, have_same_answer
from tabql.core.schema import Schema
from tabql.generation.candidates import execute_program
from tabql.generation.sql_generator import SqlGenerator
from tabql.sql.compiler.fan_out import FAN_OUT_EDIT, rewrite_fan_out
from tabql.sql.compiler.path_choices import list_path_choices
from tabql.sql.compiler.periods.merged_years import separate_years
from tabql.sql.compiler.periods.partial_days import include_whole_days
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql

_MAX_REWRITTEN_CANDIDATES = 2


def generate_rewrites(generator: SqlGenerator, previous: Sequence[Candidate]) -> list[Candidate]:
    """Only rewrites with a new result are kept, so that a rewrite never adds a vote to one of the model's own."""
    known = [candidate for candidate in previous if candidate.is_valid]
    valid_count = len(known)
    warned = [candidate for candidate in known if candidate.is_executed and get_messages(candidate.outcome)[0]]
    for original in warned[:_MAX_REWRITTEN_CANDIDATES]:
        assert original.query
        for tree, description, flags in _list_rewrites(parse_query(original.query.program), generator.context.schema):
            outcome = execute_program(format_prompt_sql(tree), generator.context, generator.settings)
            rewrite = replace(
                original, origin="rewrite", outcome=outcome, flags=original.flags | flags, edit=description
            )
            if rewrite.is_executed and not any(have_same_answer(rewrite, other) for other in known):
                known.append(rewrite)
    return known[valid_count:]


def _list_rewrites(tree: exp.Query, schema: Schema) -> Iterator[tuple[exp.Query, str, set[str]]]:
    if safe_tree := rewrite_fan_out(tree, schema):
        yield safe_tree, FAN_OUT_EDIT, {"safe_form"}
    if include_whole_days(safe_tree := tree.copy(), schema):
        yield safe_tree, "the date filter covers whole days", {"safe_form"}
    if separate_years(safe_tree := tree.copy(), schema):
        yield safe_tree, "each year's periods are kept apart", set()
    for choice in list_path_choices(tree, schema)[1:]:
        yield choice.tree, choice.description, set()
