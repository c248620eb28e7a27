"""The plain baseline that most tools implement: CREATE TABLE, three rows, the question, and one greedy completion.

    tabql eval QUESTIONS --peer benchmarks/baseline.py

It returns rows, from which a person reads the answer. `read_answer` stands in for that person.
"""

from dataclasses import replace

from tabql.batch.cases import Case
from tabql.catalog.resolver import resolve_sources
from tabql.core.comparison import normalize_value
from tabql.core.result import Result
from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.generation.sql_prompt import extract_sql
from tabql.models.protocol import Request
from tabql.service.service import Service
from tabql.sql.compilation import compile_user_query
from tabql.sql.executor import execute_sql
from tabql.utils.names import normalize_names
from tabql.utils.quoting import quote_identifier
from tabql.utils.text import truncate_text

INSTRUCTION = "You are an expert in DuckDB SQL. Answer the question with one SQL query. Reply with the query only."
TIMEOUT_SECONDS = 60
BOOLEANS = {"yes": True, "no": False}


def answer(case: Case, database: Database, service: Service) -> Result:
    """`tabql eval --peer` calls this function by its name."""
    stored_sources = resolve_sources(database, case.tables)
    # A table named "2004 Olympics" would fail on quoting alone, so each table gets a plain name.
    names = normalize_names(source.name.lstrip("0123456789_ ") or "data" for source in stored_sources)
    sources = [replace(source, name=name) for name, source in zip(names, stored_sources, strict=True)]
    views = [
        f"CREATE TEMP VIEW {name} AS FROM {source.sql}"
        for name, source in zip(names, stored_sources, strict=True)
        if name != source.name.lower() or "(" in source.sql
    ]
    prompt = "\n\n".join([*(format_table(source, database) for source in sources), format_question(case, service)])
    messages = ({"role": "system", "content": INSTRUCTION}, {"role": "user", "content": prompt})
    request = Request(messages, max_tokens=max(200, service.model.capabilities.max_sql_tokens))
    [[completion]] = service.model.complete([request], database.cancel)
    sql = extract_sql(completion.text)
    compile_user_query(sql, sources, database)  # Only validates the query, which then runs as written.
    table = execute_sql(replace(database, setup=(*database.setup, *views)), sql, TIMEOUT_SECONDS)
    return read_answer(Result.from_arrow(table), case)


def format_table(source: Source, database: Database) -> str:
    columns = ", ".join(f"{quote_identifier(header)} {type_}" for header, type_ in source.columns)
    rows = database.fetch_rows(f"SELECT COLUMNS(*)::VARCHAR FROM {source.sql} LIMIT 3")
    lines = "\n".join(" | ".join(truncate_text(cell or "NULL", 60) for cell in row) for row in rows)
    return f"CREATE TABLE {source.name} ({columns});\n/* 3 rows:\n{lines}\n*/"


def format_question(case: Case, service: Service) -> str:
    """Include everything that tabql is told besides the question."""
    fields = [
        ("Today's date", service.settings.as_of),
        ("Note", case.record.get("evidence")),
        *(("Earlier question", question) for question in case.previous),
        ("Its SQL", case.previous_sql),
        ("Question", case.question),
    ]
    return "\n".join(f"{label}: {value}" for label, value in fields if value)


def read_answer(result: Result, case: Case) -> Result:
    """A reader knows from the question what form the answer has. Only that form is taken from the gold answer."""
    gold = [normalize_value(item) for item in case.answer or ()]
    if not gold or case.record.get("answer_columns", 1) > 1:
        return result
    if len(gold) == 1 and gold[0] in BOOLEANS:
        return Result.from_items([read_boolean(result)])
    cells = result.cells
    if len(result.columns) > 1 and result.rows:
        # As in `SELECT name, count(*)`: read the first column of the expected kind, number or text.
        columns = list(zip(*result.rows, strict=True))
        matching = (column for column in columns if is_numeric(column[0]) == is_numeric(gold[0]))
        cells = list(next(matching, columns[0]))
    is_repeated_value = len(gold) == 1 and all(cell == cells[0] for cell in cells)
    return Result.from_items(cells[:1] if is_repeated_value else cells)


def read_boolean(result: Result) -> bool:
    """Read a yes or no column as it is, a count as "yes" unless it is 0, and other rows as "yes, there are some"."""
    values = {normalize_value(cell) for cell in result.cells}
    if len(values) == 1 and (value := values.pop()) in BOOLEANS:
        return BOOLEANS[value]
    return not result.is_empty and result.cells != [0]


def is_numeric(cell: object) -> bool:
    return isinstance(normalize_value(cell), (int, float))
