"""The question and SQL pairs that train the default adapter, and the questions that are held out from it."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tabql.batch.cases import Case
from tabql.evaluation.load import load_cases, read_sql_pairs
from tabql.readers.json_lines import read_json_lines

RECIPE_DIRECTORY = Path(__file__).parent


def is_held_out(case: Case) -> bool:
    """Whether the case's table is excluded from training, so that the calibration can be fitted on it."""
    if case.set == "databench":
        return not (RECIPE_DIRECTORY / "databench" / f"{case.record['dataset']}.sql").exists()
    return zlib.crc32(case.group.encode()) % 6 == 0


def is_for_second_round(case: Case) -> bool:
    """The last pairs of each file in written/ are reserved for round 2."""
    return bool(case.script) and int(case.id.rpartition("-")[2]) >= (25 if case.id.startswith("biz_") else 27)


def load_written_cases() -> list[Case]:
    return load_cases(RECIPE_DIRECTORY / "written")


def load_databench_cases(data_directory: Path) -> Iterator[Case]:
    """A comment in databench/ is either a question or the id of one of DataBench's."""
    set_directory = data_directory / "databench"
    questions = {record["id"]: record["question"] for _, record in read_json_lines(set_directory / "questions.jsonl")}
    for path in sorted((RECIPE_DIRECTORY / "databench").glob("*.sql")):
        full_table, lite_table = (set_directory / name / f"{path.stem}.parquet" for name in ("tables", "lite"))
        template = Case("", "", (str(full_table if full_table.exists() else lite_table),), record={"table": path.stem})
        for case in read_sql_pairs(template, path):
            yield replace(case, question=questions.get(case.question, case.question))


def load_public_cases(data_directory: Path, set_name: str) -> list[Case]:
    return load_cases(data_directory / set_name, "train")
