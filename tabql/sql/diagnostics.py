"""Find what the answer must say about the tables and conversions that a query uses."""

from sqlglot import exp

from tabql.core.query import Alternative, Annotations
from tabql.core.schema import Table
from tabql.sql.binder import Conversions, bind_query, find_converted_references, get_active_default_filter
from tabql.sql.scope import NameResolver


def annotate_tables(tables: list[Table], resolver: NameResolver, annotations: Annotations) -> None:
    for table in tables:
        annotations.warnings += filter(None, [table.source.warning])
        annotations.notes += filter(None, [table.source.answer_note])
        if condition := get_active_default_filter(table, resolver):
            annotations.notes.append(f"The default filter of {table.source.name} applies: {condition}.")


def annotate_conversions(tree: exp.Query, resolver: NameResolver, annotations: Annotations) -> None:
    """Report a conversion wherever it loses values, is ambiguous, or changes a result that DuckDB would give."""

    def add_alternative(conversions: Conversions, message: str, is_warning: bool = True) -> None:
        annotations.alternatives.append(
            Alternative(bind_query(tree, resolver.schema, conversions), message, is_warning)
        )

    converted = dict.fromkeys(b.column for _, b in find_converted_references(resolver, Conversions.TYPED_USES))
    used = [column for column in resolver.find_used_columns() if column in converted or not column.is_converted]
    conversions = [column.conversion for column in used if column.conversion.warning]
    annotations.warnings += [str(conversion.warning) for conversion in conversions if not conversion.alternative]
    if ambiguous := next((conversion for conversion in conversions if conversion.alternative), None):
        add_alternative(Conversions.AMBIGUOUS, str(ambiguous.warning))
    if converted:
        notes = (f"{c.header!r} is stored as text, and was read as {c.kind} values." for c in converted)
        add_alternative(Conversions.NONE, " ".join(notes), is_warning=False)
    null_tested = find_converted_references(resolver, Conversions.NULL_TESTS)
    if column := next((b.column for node, b in null_tested if isinstance(node.parent, (exp.Is, exp.Count))), None):
        add_alternative(
            Conversions.NULL_TESTS, f"{column.header!r} has texts such as N/A, which were not taken as NULL."
        )
