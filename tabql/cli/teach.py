from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tabql.cli.options import tables_option
from tabql.cli.settings_options import SettingsCommand, StoreCommand
from tabql.utils.text import escape_control_characters

if TYPE_CHECKING:
    from tabql.core.settings import Settings
    from tabql.semantics.teacher import Teacher
    from tabql.store.store import Store

_synonyms_option = click.option("--synonym", "synonyms", multiple=True, help="Another name for it. Repeatable.")
_origin_option = click.option("--from", "origin", help="Take only the lessons that belong to this file.")


class _DataCommand(SettingsCommand):
    """A command that reads data, and calls no model."""

    setting_names = ("home", "encoding")


@click.group("teach")
def command() -> None:
    """Teach tabql your terms, metrics, relationships and verified questions."""


def _open_store(settings: "Settings") -> "Store":
    from tabql.store.store import Store

    return Store(settings.home)


@contextmanager
def _open_teacher(
    paths: Sequence[str], tables: Sequence[str], settings: "Settings", has_all_schemas: bool = False
) -> Iterator["Teacher"]:
    from tabql.catalog.sources import is_database_file, open_sources
    from tabql.service.service import Service
    from tabql.utils.quoting import quote_identifier

    with open_sources(paths, tables) as (database, names):
        if has_all_schemas and not tables and any(map(is_database_file, paths)):
            schemas = database.fetch_rows("SELECT DISTINCT table_catalog, table_schema FROM information_schema.tables")
            names = [*names[:-1], *(".".join(map(quote_identifier, parts)) for parts in sorted(schemas))]
        yield Service(settings).create_teacher(database, names)


def _add_lesson_command(name: str, has_all_schemas: bool = False) -> Callable[[Callable[..., str]], click.Command]:
    """Register a command whose first argument is SOURCE. The function takes its `Teacher`, and returns a message."""

    def register(teach: Callable[..., str]) -> click.Command:
        @command.command(name, cls=_DataCommand)
        @click.argument("source", type=click.Path())
        @tables_option
        @click.option("--also", multiple=True, type=click.Path(), help="Another file to join with. Repeatable.")
        @wraps(teach)
        def run(source: str, tables: Sequence[str], also: Sequence[str], settings: "Settings", **values: Any) -> None:
            with _open_teacher([source, *also], tables, settings, has_all_schemas) as teacher:
                click.echo(escape_control_characters(teach(teacher, **values)))

        return run

    return register


@_add_lesson_command("define")
@click.argument("term")
@click.argument("sql")
@_synonyms_option
@click.option("--description", help="What it means, for the model.")
@click.option("--filter", "condition", help="For a metric, a condition on the rows that it aggregates.")
def define_term(
    teacher: "Teacher", term: str, sql: str, synonyms: Sequence[str], description: str | None, condition: str | None
) -> str:
    """Define TERM as SQL: a condition or formula on one row, or a metric if it has an aggregate."""
    return teacher.define_term(term, sql, synonyms, description, condition)


@_add_lesson_command("verify")
@click.argument("question")
@click.argument("sql")
def verify_question(teacher: "Teacher", question: str, sql: str) -> str:
    """Answer QUESTION about SOURCE with SQL from now on."""
    return teacher.verify_question(question, sql)


@_add_lesson_command("describe")
@click.argument("name")
@click.argument("description")
@_synonyms_option
def describe_name(teacher: "Teacher", name: str, description: str, synonyms: Sequence[str]) -> str:
    """Describe the column or table NAME to the model."""
    return teacher.describe_name(name, description, synonyms)


@_add_lesson_command("unit")
@click.argument("column")
@click.argument("unit")
@click.option("--answer-unit", help="The unit that answers must use, if it is another one.")
@click.option("--factor", type=float, help="The number of UNIT in one answer unit: 100 for cents and dollars.")
def set_unit(teacher: "Teacher", column: str, unit: str, answer_unit: str | None, factor: float | None) -> str:
    """Set the UNIT that COLUMN is stored in."""
    return teacher.set_unit(column, unit, answer_unit, factor)


@_add_lesson_command("filter")
@click.argument("condition")
def set_default_filter(teacher: "Teacher", condition: str) -> str:
    """Apply CONDITION to a table in every query that does not test its columns."""
    return teacher.set_default_filter(condition)


@_add_lesson_command("relate")
@click.argument("condition")
def add_relationship(teacher: "Teacher", condition: str) -> str:
    """Add a foreign key, given as a CONDITION such as "orders.buyer = customers.id"."""
    return teacher.add_relationship(condition)


@_add_lesson_command("instruct")
@click.argument("text")
def add_instruction(teacher: "Teacher", text: str) -> str:
    """Show TEXT to the model with every question about SOURCE."""
    return teacher.add_instruction(text)


@_add_lesson_command("bind", has_all_schemas=True)
@_origin_option
def bind_lessons(teacher: "Teacher", origin: str | None) -> str:
    """Attach the lessons of a moved, unknown or in-memory database to the tables of SOURCE with the same names."""
    return teacher.bind_lessons(origin)


@command.command("mark", cls=StoreCommand)
@click.argument("answer_id", metavar="ID")
@click.argument("mark", type=click.Choice(["right", "wrong"]))
def mark_answer(answer_id: str, mark: str, settings: "Settings") -> None:
    """Mark the answer with this ID as right or wrong."""
    from tabql.service.service import Service

    click.echo(Service(settings).mark_answer(answer_id, mark == "right"))


@command.command("forget", cls=StoreCommand)
@click.argument("text")
@click.option("--source", help="Only the lessons of this data file or DuckDB file.")
@click.option("--all", "is_everywhere", is_flag=True, help="The lessons of every file and database.")
def forget_text(text: str, source: str | None, is_everywhere: bool, settings: "Settings") -> None:
    """Delete the lessons whose text, as `teach list` shows it, is TEXT."""
    from tabql.semantics.marks import forget_lessons

    click.echo(forget_lessons(_open_store(settings), text, source, is_everywhere))


@command.command("list", cls=StoreCommand)
def list_lessons(settings: "Settings") -> None:
    """Show all lessons."""
    from tabql.cli.show import print_rows
    from tabql.semantics.listing import LISTING_COLUMNS, list_lesson_rows

    print_rows(LISTING_COLUMNS, list_lesson_rows(_open_store(settings)))


@command.command("export", cls=StoreCommand)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--source", help="Only the lessons of this data file or DuckDB file.")
def export_file(file: Path, source: str | None, settings: "Settings") -> None:
    """Write all lessons to a YAML FILE, keeping those that it already has."""
    from tabql.semantics.transfer import export_lessons

    click.echo(f"{file} has {export_lessons(_open_store(settings), file, source)} lesson(s).")


@command.command("import", cls=_DataCommand)
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--source", "sources", multiple=True, help="Your copy of the DuckDB file or of a data file. Repeatable.")
@_origin_option
def import_file(file: Path, sources: Sequence[str], origin: str | None, settings: "Settings") -> None:
    """Add the lessons in FILE: tabql's YAML, a dbt project or its manifest, or a Snowflake semantic view."""
    from contextlib import nullcontext

    from tabql.semantics.transfer import import_lessons

    with _open_teacher(sources, (), settings, has_all_schemas=True) if sources else nullcontext() as teacher:
        report = import_lessons(_open_store(settings), file, teacher, origin)
    lines = [f"Imported {report.imported_count} lesson(s).", *(f"Not imported: {line}" for line in report.skipped)]
    if report.unbound_count:
        lines.append(
            f"{report.unbound_count} of them belong to no existing file, and do not apply yet. "
            "Run `tabql teach bind SOURCE` with your copy of the data."
        )
    click.echo(escape_control_characters("\n".join(lines)))
