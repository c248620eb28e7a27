"""What tabql knows about tables. Its size grows with columns, not rows."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from tabql.utils.quoting import fold_identifier, quote_identifier

ROW_NUMBER = "row_num"
"""The name under which a query can read a row's position, unless the table or the query defines that name."""

Address = tuple[str, str, str]
"""Database, schema and name."""


@dataclass(frozen=True)
class Source:
    """A table, view or file, as the user's own SQL would read it."""

    name: str
    sql: str
    """The FROM item that reads it."""
    columns: tuple[tuple[str, str], ...]
    """Headers and DuckDB types."""
    notes: tuple[str, ...] = ()
    """How a file was read, for `ask_schema`."""
    warning: str | None = None
    """Why any answer from these rows may be wrong. It caps the confidence."""
    decimal_marks: str = ""
    """What a file suggests for a value such as 1.234: "." or ",", both if it could be either, or nothing."""
    answer_note: str | None = None
    """Added to the `reason` of every answer from these rows, without capping the confidence."""
    has_inferred_types: bool = False
    """Whether tabql chose the column types, as for a CSV file or a sheet."""
    address: Address | None = None
    """Its catalog entry, in the database `temp` for a frame. None for a file."""
    location: str | None = None
    """The absolute path, glob or URL of its data file or database file. None in memory."""


@dataclass(frozen=True)
class ColumnConversion:
    """How to compute a column's typed value from the stored cell."""

    expression: str
    """SQL over the table's headers."""
    kind: str
    """integer, number, text, boolean, date, timestamp, time, list or other."""
    note: str | None = None
    warning: str | None = None
    """Why an answer that uses this conversion may be wrong."""
    alternative: str | None = None
    """The other expression for an ambiguous column. `warning` applies only if the two give different results."""
    may_be_code: bool = False
    """The values end in letters, as 401k does, so the number alone may not identify them."""


@dataclass(frozen=True)
class Unit:
    """A stored value divided by `factor` is in the `reported` unit."""

    stored: str
    reported: str
    factor: float


@dataclass(frozen=True)
class Column:
    name: str
    """Normalized to snake_case, as prompts show it."""
    header: str
    type: str
    conversion: ColumnConversion
    nulls: int = 0
    distinct: int = 0
    """Counted in the sample."""
    minimum: str | None = None
    maximum: str | None = None
    mean: float | None = None
    median: float | None = None
    frequent: tuple[str, ...] = ()
    comment: str | None = None
    description: str | None = None
    is_partial: bool = False
    """The conversion loses some of the text, such as "DNF" among ranks."""
    is_computed: bool = False
    """Not stored: `conversion.expression` defines it. A taught term, or a field of a nested column."""
    parent_header: str | None = None
    """For a field of a nested column, the header of that column."""
    synonyms: tuple[str, ...] = ()
    unit: Unit | None = None
    """Set if answers must use another unit than the stored one."""
    is_hidden: bool = False
    """Left out of prompts."""

    @property
    def is_taught(self) -> bool:
        return self.is_computed and self.parent_header is None

    @property
    def stored_sql(self) -> str:
        """SQL for the cells as the user sees them."""
        return self.conversion.expression if self.is_computed else quote_identifier(self.header)

    @property
    def kind(self) -> str:
        return self.conversion.kind

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("integer", "number")

    @property
    def is_converted(self) -> bool:
        """Whether it stores numbers, dates or lists as text."""
        return self.conversion.expression != self.stored_sql


ROW_COLUMN = Column(ROW_NUMBER, "", "BIGINT", ColumnConversion("row_number() OVER ()", "integer"), is_computed=True)


@dataclass(frozen=True)
class Table:
    alias: str
    """Its name in prompts."""
    source: Source
    rows: int
    columns: tuple[Column, ...]
    fingerprint: str = ""
    sample: tuple[tuple[str | None, ...], ...] = ()
    comment: str | None = None
    description: str | None = None
    default_filter: str | None = None
    """A taught condition over its headers. It applies unless the query tests one of the condition's columns."""

    @cached_property
    def columns_by_name(self) -> dict[str, Column]:
        return {column.name: column for column in (ROW_COLUMN, *self.columns)}

    @cached_property
    def _columns_by_header(self) -> dict[str, Column]:
        return {fold_identifier(column.header): column for column in self.columns if not column.is_computed}

    def get_column(self, name: str) -> Column | None:
        """Find a column by its header, or else by its normalized name."""
        return self.get_stored_column(name) or self.columns_by_name.get(name.lower())

    def get_stored_column(self, header: str) -> Column | None:
        return self._columns_by_header.get(fold_identifier(header))


@dataclass(frozen=True)
class Join:
    """A foreign key: each row of `table` matches at most one row of `target`. All names are normalized."""

    table: str
    columns: tuple[str, ...]
    target: str
    keys: tuple[str, ...]
    is_one_to_one: bool = False
    """`columns` are unique too."""

    @property
    def column_pairs(self) -> list[tuple[str, str]]:
        return list(zip(self.columns, self.keys, strict=True))


@dataclass(frozen=True)
class Metric:
    """A taught aggregate, which a query names like a column."""

    name: str
    table: str
    """The alias of the table whose rows it aggregates."""
    expression: str
    """Logical SQL. Each column is qualified by its table's alias, and an unqualified name is another metric."""
    filter: str | None = None
    """A condition in the same form, which restricts the rows of this metric only."""
    description: str | None = None
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Calendar:
    as_of: date | None = None
    """The date that relative periods start from. None for `current_date`."""
    fiscal_year_start: int = 1
    """A month, from 1 to 12."""
    week_start: str = "monday"

    @property
    def today(self) -> date:
        return self.as_of or date.today()


@dataclass(frozen=True)
class Schema:
    """Everything that a query is compiled against."""

    tables: tuple[Table, ...]
    joins: tuple[Join, ...] = ()
    metrics: tuple[Metric, ...] = ()
    instructions: tuple[str, ...] = ()
    """Taught text for the prompt."""
    calendar: Calendar = Calendar()

    @cached_property
    def tables_by_alias(self) -> dict[str, Table]:
        return {table.alias: table for table in self.tables}

    def get_table(self, alias: str) -> Table | None:
        return self.tables_by_alias.get(alias.lower())

    @property
    def columns(self) -> list[Column]:
        return [column for table in self.tables for column in table.columns]

    @property
    def join_column_names(self) -> set[str]:
        return {name for join in self.joins for name in (*join.columns, *join.keys)}
