"""`tabql train data`: build training examples from labelled questions or from unlabelled tables."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from tqdm import tqdm

from tabql.batch.cases import Case, hash_cases
from tabql.batch.runner import Runner
from tabql.core.errors import QuestionError
from tabql.database.connection import Database
from tabql.evaluation.case_context import build_case_context
from tabql.evaluation.judge import resolve_gold_answer
from tabql.evaluation.resume import open_checkpoint_log
from tabql.service.service import Service
from tabql.training.data_directory import DataDirectory, Example, split_by_table
from tabql.training.demonstrations import generate_demonstration
from tabql.training.options import DataOptions
from tabql.training.question_generator import generate_question
from tabql.training.rejection_sampling import generate_program_examples
from tabql.utils.text import truncate_text

ItemGenerator = Callable[[Service, Case, Database, DataOptions], Iterator[Any]]
"""Yields the items that it generates from a case. A string is the reason why an item was dropped."""


def make_data(runner: Runner, cases: Sequence[Case], directory: DataDirectory, options: DataOptions) -> str:
    """Return the report. A case without a question stands for a table to generate questions about."""
    run = {"questions": hash_cases(cases), "teacher": runner.service.models.identity, "options": asdict(options)}
    legacy_advice = (
        f"If {directory.path} has an examples.jsonl, `tabql train sft`, `split` and `rl` still accept it. "
        "To start again, pass another --out."
    )
    drop_counts: Counter[str] = Counter()

    def collect_items(name: str, jobs: Sequence[Case], generate: ItemGenerator, item_list_type: Any) -> list[Any]:
        log = open_checkpoint_log(directory.path / f"{name}.journal" if jobs else None, run, legacy_advice)
        finished_count = len(log.records)
        records = runner.map(partial(_build_log_record, generate, options), jobs[finished_count:])
        for record in tqdm(records, name, len(jobs), initial=finished_count, mininterval=1, disable=not jobs):
            log.add(record)
        items = [item for record in log.records for item in record["made"]]
        drop_counts.update(item for item in items if isinstance(item, str))
        return TypeAdapter(item_list_type).validate_python([item for item in items if not isinstance(item, str)])

    templates = [
        replace(case, id=f"{case.id}/{index}")
        for case in cases
        if not case.question
        for index in range(options.generate)
    ]
    generated = collect_items("questions", templates, generate_question, list[Case])
    distinct = {(case.group, case.question): case for case in generated}.values()
    parts = split_by_table([*(case for case in cases if case.question), *distinct], options.held_out, options.seed)
    examples = collect_items("examples", parts["train"], _generate_examples, list[Example])
    for part, part_cases in parts.items():
        directory.write_cases(part, part_cases)
    directory.write_examples(examples)
    return _format_report(parts, examples, drop_counts)


def _generate_examples(
    service: Service, case: Case, database: Database, options: DataOptions
) -> Iterator[Example | str]:
    case = resolve_gold_answer(case, database, service)
    context = build_case_context(service, case, database)
    if options.programs:
        yield from generate_program_examples(service, case, context, options)
    if options.thinking:
        yield generate_demonstration(service, case, context, options)


def _build_log_record(
    generate: ItemGenerator, options: DataOptions, service: Service, case: Case, database: Database
) -> dict[str, Any]:
    try:
        return {"made": to_jsonable_python(list(generate(service, case, database, options)))}
    except QuestionError as error:
        return {"made": [f"the teacher failed: {truncate_text(str(error), 60)}"]}


def _format_report(parts: dict[str, list[Case]], examples: Sequence[Example], drop_counts: Counter[str]) -> str:
    lines = [
        f"{part}: {len(cases)} questions on {len({c.group for c in cases})} tables" for part, cases in parts.items()
    ]
    lines += [f"kept {count} for {path}" for path, count in Counter(example.path for example in examples).items()]
    return "\n".join(lines + [f"dropped {count}, {reason}" for reason, count in drop_counts.most_common()])
