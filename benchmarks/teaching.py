"""Measure the effect of verified questions: python benchmarks/teaching.py DATA/spider [RECORD]

On each Spider dev table with enough questions, 10 are verified, and the others are asked before and after that.
Spider has two wordings of many queries, so questions with the same SQL as a verified one are counted separately.
"""

import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tabql.batch.cases import Case, sample_cases
from tabql.batch.runner import group_by_table
from tabql.batch.staging import stage_tables
from tabql.cli.options import create_evaluation_service
from tabql.core.errors import InputError
from tabql.core.settings import load_settings
from tabql.evaluation.load import load_cases
from tabql.evaluation.trials import evaluate_case
from tabql.service.service import Service

VERIFIED_COUNT, MAX_ASKED_COUNT = 10, 10
KINDS = ("new", "reworded")


def measure_table(service: Service, cases: list[Case]) -> Counter[tuple[str, str]]:
    """Count, for each kind of question, those asked and those correct before and after."""
    shuffled = list(cases)
    random.Random(0).shuffle(shuffled)
    verified, others = shuffled[:VERIFIED_COUNT], shuffled[VERIFIED_COUNT:]
    verified_sqls = {case.sql for case in verified}
    asked = [
        (kind, case)
        for kind in KINDS
        for case in [c for c in others if (c.sql in verified_sqls) == (kind == "reworded")][:MAX_ASKED_COUNT]
    ]
    counts = Counter((kind, "asked") for kind, _ in asked)
    # What is taught on an in-memory database belongs to its connection, so one connection serves both passes.
    with stage_tables(cases[0]) as database:
        counts.update((kind, "before") for kind, case in asked if evaluate_case(service, case, database)["right"])
        for case in verified:
            with suppress(InputError):  # DuckDB rejects some queries that SQLite accepts.
                service.create_teacher(database, case.tables).verify_question(case.question, case.sql)
        counts.update((kind, "after") for kind, case in asked if evaluate_case(service, case, database)["right"])
    return counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        service = create_evaluation_service(load_settings(home=home), Path(sys.argv[2]) if sys.argv[2:] else None)
        groups = group_by_table(sample_cases(load_cases(Path(sys.argv[1]), "dev", "single"), None))
        totals = sum((measure_table(service, group) for group in groups if len(group) > VERIFIED_COUNT), Counter())
    for kind in KINDS:
        asked, before, after = (totals[kind, name] for name in ("asked", "before", "after"))
        print(f"Of {asked} {kind} questions, {before} were right before teaching and {after} after.")
