"""Compare inferred joins with declared foreign keys: python benchmarks/join_inference.py DIRECTORY [SPLIT] [--errors]

DIRECTORY is in Spider's layout. Each database of SPLIT (default: train) is loaded without its keys, and a join counts
once for each pair of columns.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tabql.batch.cases import Case
from tabql.batch.staging import stage_tables
from tabql.core.settings import load_settings
from tabql.readers.json_lines import read_json_lines
from tabql.service.service import Service
from tabql.utils.quoting import quote_identifier

Reference = tuple[str, ...]
"""Table, column, referenced table and key, in lower case."""


def load_databases(directory: Path, split: str) -> Iterator[Case]:
    questions = (question for _, question in read_json_lines(next(directory.glob("questions.jsonl*"))))
    grids = [grid for _, grid in read_json_lines(next(directory.glob("tables.jsonl*")))]
    for name in sorted({question["database"] for question in questions if question["split"] == split}):
        tables = tuple(grid | {"context": None} for grid in grids if grid["database"] == name)
        yield Case(name, "", tuple(quote_identifier(grid["title"]) for grid in tables), grids=tables)


def list_declared_references(case: Case) -> set[Reference]:
    """Leave out keys whose tables or columns the data set omits."""
    headers = {(grid["title"].lower(), header.lower()) for grid in case.grids for header in grid["header"]}
    references = {
        tuple(str(part).lower() for part in (grid["title"], key["column"], key["table"], key["references"]))
        for grid in case.grids
        for key in grid["foreign_keys"]
    }
    return {reference for reference in references if {reference[:2], reference[2:]} <= headers}


def list_inferred_references(case: Case, service: Service) -> set[Reference]:
    with stage_tables(case) as database:
        schema = service.build_context(database, case.tables, "").schema

    def get_names(alias: str, name: str) -> tuple[str, str]:
        table = schema.tables_by_alias[alias]
        return table.source.name.lower(), table.columns_by_name[name].header.lower()

    return {
        (*get_names(join.table, column), *get_names(join.target, key))
        for join in schema.joins
        for column, key in join.column_pairs
    }


def main(directory: str, split: str = "train") -> None:
    correct_count = inferred_count = declared_count = 0
    with tempfile.TemporaryDirectory() as home:
        service = Service(load_settings(home=home))
        for case in load_databases(Path(directory), split):
            declared, inferred = list_declared_references(case), list_inferred_references(case, service)
            correct_count += len(declared & inferred)
            inferred_count += len(inferred)
            declared_count += len(declared)
            for reference in sorted(declared ^ inferred) if "--errors" in sys.argv else ():
                print("missed" if reference in declared else "extra", case.id, "{}.{} -> {}.{}".format(*reference))
    print(f"{declared_count} declared, {inferred_count} inferred, {correct_count} in both")
    print(f"precision {correct_count / inferred_count:.3f}, recall {correct_count / declared_count:.3f}")


if __name__ == "__main__":
    main(*(argument for argument in sys.argv[1:] if argument != "--errors"))
