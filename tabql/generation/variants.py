"""Edit a query that failed a check. An edit changes the meaning, so it is a separate candidate that says so."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from tabql.core.candidate import Candidate, ScoredCandidate, have_same_answer
from tabql.generation.candidates import execute_program
from tabql.generation.sql_generator import SqlGenerator
from tabql.linking.context import Context
from tabql.linking.query_checks import find_row_number_filters, find_unlabeled_group_keys, find_unmentioned_strings
from tabql.linking.question_cues import extract_cues
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql
from tabql.sql.repairs.repair_joins import join_on_keys
from tabql.sql.scope import NameResolver
from tabql.sql.tree import find_compared_strings, get_group_keys, get_sort_keys, has_aggregate, resolve_output_reference

_MAX_EDITED_CANDIDATES = 2

Edit = Callable[[exp.Query, Context], Iterator[str]]
"""Modifies the tree in place, and yields a description of each state that is worth executing."""


def generate_variants(
    generator: SqlGenerator, scored: Sequence[ScoredCandidate], fails_check: Callable[[Candidate, str], bool]
) -> list[Candidate]:
    """Only variants with a new result are kept, so that an edit never adds a vote to one of the model's own."""
    valid = [item for item in scored if item.candidate.is_valid]
    known = [item.candidate for item in valid]
    for item in [item for item in valid if item.candidate.query][:_MAX_EDITED_CANDIDATES]:
        for check, edit in _EDITS:
            for variant in _apply_edit(edit, item.candidate, generator) if item.features.get(check) else ():
                if not fails_check(variant, check) and not any(have_same_answer(variant, old) for old in known):
                    known.append(variant)
    return known[len(valid) :]


def _apply_edit(edit: Edit, original: Candidate, generator: SqlGenerator) -> Iterator[Candidate]:
    assert original.query
    tree = parse_query(original.query.program)
    for description in edit(tree, generator.context):
        if (sql := format_prompt_sql(tree)) != original.query.program:
            outcome = execute_program(sql, generator.context, generator.settings)
            flags = original.flags | {"edited"}
            variant = replace(original, origin="variant", outcome=outcome, votes=1, flags=flags, edit=description)
            if variant.is_executed:
                yield variant


def _reverse_sort(tree: exp.Query, context: Context) -> Iterator[str]:
    for key in list(tree.find_all(exp.Ordered)):
        is_descending = key.args.get("desc")
        key.set("desc", None if is_descending else True)
        yield "the sort order is reversed"
        key.set("desc", is_descending)


def _set_limit(tree: exp.Query, context: Context) -> Iterator[str]:
    if tree.args.get("order"):
        limit = extract_cues(context.question).length or 1
        tree.limit(limit, copy=False)
        yield f"the LIMIT is {limit}"


def _aggregate_condition(tree: exp.Query, context: Context) -> Iterator[str]:
    if isinstance(tree, exp.Select) and len(tree.selects) == 1 and not has_aggregate(tree.selects[0]):
        condition = tree.selects[0].unalias()
        if isinstance(condition, (exp.Predicate, exp.Connector)):
            is_all = "all" in extract_cues(context.question).cues
            aggregate = (exp.LogicalAnd if is_all else exp.LogicalOr)(this=condition)
            tree.select(aggregate, append=False, copy=False).set("order", None)
            yield f"it tests whether the condition holds for {'every' if is_all else 'any'} row"


def _drop_unmentioned_filters(tree: exp.Query, context: Context) -> Iterator[str]:
    literals = find_unmentioned_strings(tree, context)
    for literal in literals:
        _drop_predicate(literal.find_ancestor(exp.Predicate, exp.ArrayContains))
    yield f"the filter on {', '.join(repr(literal.name) for literal in literals)} is dropped"


def _drop_row_number_filters(tree: exp.Query, context: Context) -> Iterator[str]:
    for predicate in find_row_number_filters(tree):
        _drop_predicate(predicate)
    yield "all rows are ranked, not only one"


def _drop_predicate(predicate: exp.Expr | None) -> None:
    parent = predicate and predicate.parent
    if isinstance(parent, exp.And):
        parent.replace(parent.right if parent.left is predicate else parent.left)
    elif isinstance(parent, exp.Where):
        parent.pop()


def _move_filter(tree: exp.Query, context: Context) -> Iterator[str]:
    links = {link.value.lower(): link for link in reversed(context.links)}
    moves = []
    for column, literal in list(find_compared_strings(tree)):
        if (link := links.get(literal.name.lower())) and link.column != column.name:
            column.replace(exp.column(link.column, link.table if len(context.schema.tables) > 1 else None))
            moves.append(f"{literal.name!r} is looked up in {link.column}")
    yield ", ".join(moves)


def _match_list_items(tree: exp.Query, context: Context) -> Iterator[str]:
    resolver = NameResolver(tree, context.schema)
    for column, literal in list(find_compared_strings(tree)):
        binding = resolver.resolve_column(column)
        if binding and binding.column.kind == "list" and isinstance(column.parent, exp.EQ):
            column.parent.replace(exp.ArrayContains(this=column.copy(), expression=literal.copy()))
    yield "a list matches if it contains the value"


def _skip_null_groups(tree: exp.Query, context: Context) -> Iterator[str]:
    for select in list(tree.find_all(exp.Select)):
        for key in get_group_keys(select) if select.args.get("limit") else ():
            key = resolve_output_reference(select, key)
            if not has_aggregate(key):
                select.where(key.copy().is_(exp.null()).not_(), copy=False)
    yield "rows whose group is NULL are left out"


def _skip_nan(tree: exp.Query, context: Context) -> Iterator[str]:
    for node, binding in list(NameResolver(tree, context.schema).iter_bindings()):
        if binding.column.type in ("FLOAT", "DOUBLE") and binding.column.conversion.alternative:
            node.replace(exp.Anonymous(this="nullif", expressions=[node.copy(), exp.Literal.string("NaN")]))
    yield "NaN is read as NULL"


def _label_groups(tree: exp.Query, context: Context) -> Iterator[str]:
    labels = [key.copy() for key in find_unlabeled_group_keys(tree)]
    for key in get_sort_keys(tree):
        if key.is_int:
            key.replace(exp.Literal.number(int(key.name) + len(labels)))
    tree.set("expressions", labels + tree.selects)
    yield "each group's name is shown too"


def _rejoin_on_keys(tree: exp.Query, context: Context) -> Iterator[str]:
    join_on_keys(tree, context.schema, context.question)
    yield "only the tables that it needs are joined, on their keys"


_EDITS: tuple[tuple[str, Edit], ...] = (
    ("wrong_direction", _reverse_sort),
    ("wrong_length", _set_limit),
    ("wrong_kind", _aggregate_condition),
    ("unasked_value", _drop_unmentioned_filters),
    ("circular", _drop_row_number_filters),
    ("absent_value", _move_filter),
    ("absent_value", _match_list_items),
    ("empty", _skip_null_groups),
    ("empty", _skip_nan),
    ("unlabeled_groups", _label_groups),
    ("stray_join", _rejoin_on_keys),
)
