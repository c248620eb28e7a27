"""Collect the lessons of another tool's semantic model, and the items that have no equivalent."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.semantics.expressions import format_relationship
from tabql.sql.printer import format_sql
from tabql.store.lesson_types import Definition, DefinitionKind, Description, Lesson, Relationship, TableId
from tabql.utils.names import normalize_names

MAX_EXPRESSION_NODES = 2_000
"""Inlining definitions that reference each other can grow an expression exponentially."""
_TABLE_KEY = "table_id"


class ForeignModel:
    """Its lessons are unbound, and their SQL references stored columns only."""

    def __init__(self) -> None:
        self._lessons: dict[str, Lesson] = {}
        self.skipped: list[str] = []
        """A line for each item that has no lesson, with the reason."""

    @property
    def lessons(self) -> list[Lesson]:
        return list(self._lessons.values())

    @contextmanager
    def skip_on_error(self, item: str) -> Iterator[None]:
        try:
            yield
        except QuestionError as error:
            self.skipped.append(f"{item}: {error}")
        except RecursionError:
            self.skipped.append(f"{item}: Its definition references itself.")

    def add_lesson(self, lesson: Lesson) -> None:
        self._lessons[lesson.key] = lesson

    def add_description(self, table: TableId, header: str, text: str | None, synonyms: Sequence[str] = ()) -> None:
        """`header` is empty for the table itself. The first description of a column is kept, with all synonyms."""
        lesson = Description((table,), header, _normalize_text(text), _filter_synonyms(header or table.name, synonyms))
        if isinstance(old := self._lessons.get(lesson.key), Description):
            synonyms = tuple(dict.fromkeys((*old.synonyms, *lesson.synonyms)))
            lesson = Description((table,), header, old.description or lesson.description, synonyms)
        if lesson.description or lesson.synonyms:
            self.add_lesson(lesson)

    def add_definition(
        self,
        kind: DefinitionKind,
        table: TableId | None,
        name: str,
        formula: exp.Expr,
        text: str | None,
        synonyms: Sequence[str] = (),
    ) -> None:
        """Columns of `formula` come from `build_column`. Without `table`, that of the first column is used."""
        columns = list(formula.find_all(exp.Column, bfs=False))
        tables = tuple(dict.fromkeys(filter(None, (table, *(column.meta.get(_TABLE_KEY) for column in columns)))))
        formula = formula.unnest()
        if not tables:
            raise QuestionError("It references no column.")
        if kind == "term" and isinstance(formula, exp.Column) and len(tables) == 1:
            self.add_description(tables[0], formula.name, text, (name, *synonyms))
        else:
            synonyms = _filter_synonyms(name, synonyms)
            self.add_lesson(Definition(tables, name, format_sql(formula), kind, None, _normalize_text(text), synonyms))

    def add_relationship(self, table: TableId, columns: Sequence[str], target: TableId, keys: Sequence[str]) -> None:
        text = format_relationship(table.name, columns, target.name, keys)
        self.add_lesson(Relationship(tuple(dict.fromkeys((table, target))), text, tuple(columns), tuple(keys)))


def build_column(table: TableId, name: str | exp.Star) -> exp.Column:
    column = exp.column(name, table.name)
    column.meta[_TABLE_KEY] = table
    return column


def substitute_node(node: exp.Expr, replacement: exp.Expr) -> None:
    is_atomic = isinstance(replacement.unnest(), (exp.Column, exp.AggFunc, exp.Filter))
    root = node.replace(replacement.unnest() if is_atomic else exp.paren(replacement.unnest(), copy=False)).root()
    if sum(1 for _ in root.walk()) > MAX_EXPRESSION_NODES:
        raise QuestionError(f"Its expanded definition has more than {MAX_EXPRESSION_NODES:,} parts.")


def get_column_name(formula: exp.Expr) -> str:
    column = formula.unnest()
    if not isinstance(column, exp.Column):
        raise QuestionError(f"Its key {format_sql(column)} is an expression, not a column.")
    return column.name


def _normalize_text(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None


def _filter_synonyms(name: str, synonyms: Sequence[str]) -> tuple[str, ...]:
    different = (synonym for synonym in synonyms if synonym and normalize_names([synonym]) != normalize_names([name]))
    return tuple(dict.fromkeys(different))
