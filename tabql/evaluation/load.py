"""Load labelled questions from a public set, JSON Lines, a YAML file's verified questions, or SQL files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from tabql.batch.cases import Case
from tabql.catalog.metadata import list_schema_tables
from tabql.catalog.sources import is_database_file, open_sources
from tabql.core.errors import InputError
from tabql.evaluation.public_sets import PUBLIC_SETS, build_public_cases
from tabql.readers.files import is_data_file
from tabql.readers.json_lines import read_json_lines
from tabql.semantics.yaml_format import read_verified_records
from tabql.utils.quoting import quote_identifier

_QUESTION_SQL_PAIR = re.compile(r"^-- (.+)\n(.+);$", re.MULTILINE)
_UNANSWERABLE_PREFIX = "NONE:"


def load_cases(
    path: Path, split: str | None = None, answer_type: str | None = None, database: str | None = None
) -> list[Case]:
    """Spider's values of `answer_type` are `single` and `several`, by the number of tables that a query reads."""
    files = (sorted(path.glob("questions.jsonl*"))[:1] or sorted(path.glob("*.sql"))) if path.is_dir() else [path]
    cases = [case for file in files for case in _read_cases(file, split, database) if answer_type in (None, case.type)]
    if not cases:
        raise InputError(f"{path} has no questions of split {split or 'any'} and type {answer_type or 'any'}.")
    if len({case.id for case in cases}) < len(cases):
        raise InputError(f"Two questions in {path} have the same id.")
    return cases


def read_sql_pairs(template: Case, path: Path) -> Iterator[Case]:
    """Yield a copy of `template` for each comment line in `path` that one line of SQL follows."""
    for index, (question, sql) in enumerate(_QUESTION_SQL_PAIR.findall(path.read_text("utf-8-sig"))):
        case = replace(template, id=f"{path.stem}-{index}", question=question)
        if sql.startswith(_UNANSWERABLE_PREFIX):
            yield replace(case, is_answerable=False, missing=sql.removeprefix(_UNANSWERABLE_PREFIX).strip())
        else:
            yield replace(case, sql=sql)


def _read_cases(path: Path, split: str | None, database: str | None) -> list[Case]:
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    if path.suffix == ".sql":
        return _read_sql_file(path)
    if is_database_file(path.name) or (is_data_file(path.name) and ".json" not in path.name):
        return _list_unlabelled_tables(path)
    lines = _read_yaml_records(path, database) if path.suffix in (".yaml", ".yml") else read_json_lines(path)
    records = {line: record for line, record in lines if split in (None, record.get("split", split))}
    if path.resolve().parent.name in PUBLIC_SETS and path.name.startswith("questions.jsonl"):
        return build_public_cases(path.parent, list(records.values()))
    if "is_answerable" in next(iter(records.values()), ()):  # The file was written by `tabql train data`.
        return TypeAdapter(list[Case]).validate_python(list(records.values()))
    return [_build_own_case(path, line, record, database) for line, record in records.items()]


def _list_unlabelled_tables(path: Path) -> list[Case]:
    """Return a case without a question for each table. Only `tabql train data` accepts those."""
    source = str(path.resolve())
    if not is_database_file(source):
        return [Case(path.name, "", (source,), record={"table": source})]
    with open_sources([source]) as (database, _):
        names = [name for _, _, name in list_schema_tables(database, "main")]
    return [
        Case(name, "", (quote_identifier(name),), database=source, record={"table": f"{source}/{name}"})
        for name in names
    ]


def _read_sql_file(path: Path) -> list[Case]:
    text = path.read_text("utf-8-sig")
    table, first_pair = re.search(r"(?i)CREATE TABLE (\S+)", text), _QUESTION_SQL_PAIR.search(text)
    if not table or not first_pair:
        raise InputError(f"{path} needs a CREATE TABLE, then questions as comment lines, each with one line of SQL.")
    template = Case("", "", (table[1],), script=text[: first_pair.start()], record={"table": path.stem})
    return list(read_sql_pairs(template, path))


def _read_yaml_records(path: Path, database: str | None) -> Iterator[tuple[int, dict[str, Any]]]:
    """`database` replaces the file's own, since a team shares the file and each member has a copy of the database."""
    for number, record in enumerate(read_verified_records(path), 1):
        yield number, record | {"database": database} if database else record


def _build_own_case(path: Path, line: int, record: dict[str, Any], database: str | None) -> Case:
    for key in ("question", "table"):
        if not record.get(key):
            raise InputError(f'{path}, line {line}: "{key}" is missing.')
    if "answer" not in record and "sql" not in record:
        raise InputError(f'{path}, line {line}: give "answer" or "sql" ("answer": null if the table can\'t answer).')
    if record.get("previous_sql") and not record.get("previous"):
        raise InputError(f'{path}, line {line}: "previous_sql" needs "previous", the earlier questions.')
    directory, tables, answer = path.parent.resolve(), _read_strings(record["table"]), record.get("answer")
    database = str(directory / record["database"]) if record.get("database") else database
    return Case(
        id=str(record.get("id", line)),
        question=str(record["question"]),
        tables=tuple(str(directory / table) if is_data_file(table) else table for table in tables),
        answer=None if answer is None else _read_strings(answer),
        sql=record.get("sql"),
        is_answerable=answer is not None or bool(record.get("sql")),
        type=record.get("type", "all"),
        database=database,
        record={"table": str((database, list(tables)))}
        | {k: record.get(k) for k in ("clean_view", "hint", "evidence")},
        previous=_read_strings(record.get("previous") or []),
        previous_sql=record.get("previous_sql"),
    )


def _read_strings(value: object) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list) else [value]))
