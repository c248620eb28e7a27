"""Translate Squall's SQL for WikiTableQuestions to the column names that prompts show."""

import re

from tabql.core.errors import QuestionError
from tabql.core.schema import ROW_NUMBER, Table


def translate_squall_sql(sql: str, table: Table) -> str:
    """Squall numbers its columns, and derives typed columns such as c3_number from them."""

    def rename_column(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        column = table.columns[int(match[1]) - 1]
        if match[2] in ("_year", "_month") and column.kind == "date":
            return f"{match[2][1:]}({column.name})"
        if match[2] in (None, "_first", "_parsed", "_minimum_number", "_year", "_number"):
            return column.name
        raise QuestionError(f"The table has no equivalent of the derived column {match[0]}.")

    sql = re.sub(r"\bid\b", ROW_NUMBER, sql.replace("from w", "from t").replace("\\'", "''"))
    sql = re.sub(r"count \( c\d+\w* \)", "count(*)", sql).replace(" not null", " is not null").replace("is is", "is")
    return re.sub(r"'[^']*'|\bc(\d+)(_\w+)?", rename_column, sql)
