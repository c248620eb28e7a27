"""Train an adapter that ships with tabql: python recipes/default/train.py DATA OUT ROUND

Round 1 starts from the base model. Round 2 continues from round 1's adapter, once ship.py has installed it, and
adds abstentions: some columns are hidden, and the model must abstain on the questions that need them.
Round `scout` trains the draft model on the examples of both.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pairs
from squall import translate_squall_sql

from tabql.batch.cases import Case, sample_cases
from tabql.batch.runner import group_by_table
from tabql.batch.staging import stage_tables
from tabql.core.candidate import ABSTENTION_PREFIX
from tabql.core.errors import QuestionError
from tabql.core.settings import load_settings
from tabql.evaluation.case_context import build_case_context
from tabql.generation.sql_prompt import build_sql_prompt
from tabql.linking.context import Context
from tabql.linking.context import Example as PromptExample
from tabql.linking.schema_pruner import keep_columns
from tabql.models.spec import CPU_MODEL
from tabql.service.service import Service
from tabql.sql.parser import parse_query
from tabql.sql.scope import NameResolver
from tabql.training.data_directory import DataDirectory, Example
from tabql.training.gold_sql import build_gold_completion
from tabql.training.options import SftOptions
from tabql.training.stages import run_sft_stage
from tabql.utils.text import compute_name_similarity, extract_stems, split_words


class Pair(NamedTuple):
    context: Context
    completion: str

    @property
    def is_abstention(self) -> bool:
        return self.completion.startswith(ABSTENTION_PREFIX)


class Round(NamedTuple):
    model: str
    example_rounds: list[int]
    learning_rate: float
    top_layers: int


ROUNDS = {
    "1": Round(CPU_MODEL, [1], 4e-4, 16),
    "2": Round(CPU_MODEL, [2], 2e-4, 16),
    "scout": Round("HuggingFaceTB/SmolLM2-360M-Instruct", [1, 2], 1e-3, 24),
}


def build_pairs_by_table(cases: list[Case], service: Service) -> Iterator[list[Pair]]:
    """Yield, for each table, the pairs whose SQL executes and gives the gold answer."""
    for group in group_by_table(sample_cases(cases, None)):
        table_pairs = []
        with stage_tables(group[0]) as database:
            for case in group:
                context = build_case_context(service, case, database)
                try:
                    if case.set == "wtq":
                        case = replace(case, sql=translate_squall_sql(case.record["sql"], context.schema.tables[0]))
                    table_pairs.append(Pair(context, build_gold_completion(case, context, service.settings)))
                except QuestionError:
                    continue
        yield table_pairs


def sample_by_table(cases: list[Case], min_per_table: int, max_per_table: int, max_total: int) -> list[Case]:
    """A schema takes as many tokens as three questions, so only tables with several questions are used."""
    groups: dict[object, list[Case]] = {}
    for case in cases:
        if not pairs.is_held_out(case):
            groups.setdefault((case.group, case.tables), []).append(case)
    samples = [random.sample(g, min(max_per_table, len(g))) for g in groups.values() if len(g) >= min_per_table]
    random.shuffle(samples)
    return [case for sample in samples for case in sample][:max_total]


def find_used_names(pair: Pair) -> set[str]:
    if pair.is_abstention:
        return set()
    return {
        column.name for column in NameResolver(parse_query(pair.completion), pair.context.schema).find_used_columns()
    }


def is_named_in_question(name: str, context: Context) -> bool:
    return compute_name_similarity(name, extract_stems(context.question)) >= 0.5


def choose_hidden_columns(table_pairs: list[Pair], names: list[str]) -> list[str]:
    """Choose two columns that one to three questions name, and whose names share no word with another column's."""
    use_counts = Counter(
        name
        for pair in table_pairs
        for name in sorted(find_used_names(pair) & set(names), key=names.index)
        if is_named_in_question(name, pair.context)
    )
    eligible = [
        name
        for name, count in use_counts.items()
        if count <= 3 and not any(extract_stems(name) & extract_stems(other) for other in names if other != name)
    ]
    return random.sample(eligible, min(2, len(eligible)))


def hide_columns(table_pairs: list[Pair]) -> Iterator[Pair]:
    """Remove two columns from the prompts. A question that names one of them becomes an abstention."""
    names = [column.name for column in table_pairs[0].context.pruned_schema.columns]
    hidden_names = choose_hidden_columns(table_pairs, names)
    for pair in table_pairs:
        context = replace(
            pair.context,
            links=tuple(link for link in pair.context.links if link.column not in hidden_names),
            pruned_schema=keep_columns(pair.context.pruned_schema, set(names) - set(hidden_names), ()),
        )
        used_names = find_used_names(pair)
        missing_name = next((name for name in hidden_names if name in used_names), None)
        if missing_name is None:
            yield Pair(context, pair.completion)
        elif is_named_in_question(missing_name, context):
            words = [
                word for word in split_words(context.question) if extract_stems(word) & extract_stems(missing_name)
            ]
            if words:
                yield Pair(context, f"{ABSTENTION_PREFIX} {' '.join(dict.fromkeys(words))}")


def add_prompt_examples(table_pairs: list[Pair]) -> Iterator[Pair]:
    """Show the most similar other question with its SQL in a few prompts, as `ask` shows a verified question."""
    for context, completion in table_pairs:
        stems = extract_stems(context.question)
        others = [
            (len(extract_stems(other.context.question) & stems), other.context.question, other.completion)
            for other in table_pairs
            if other.context is not context
        ]
        shared_stem_count, question, sql = max(others, default=(0, "", ""))
        is_shown = shared_stem_count >= 2 and not sql.startswith(ABSTENTION_PREFIX) and random.random() < 0.08
        yield Pair(replace(context, examples=(PromptExample(question, sql),)) if is_shown else context, completion)


def sample_public_cases(data_directory: Path, share: float) -> list[Case]:
    spider, wtq = (pairs.load_public_cases(data_directory, name) for name in ("spider", "wtq"))
    return [
        *sample_by_table([case for case in spider if case.type == "single"], 4, 8, int(700 * share)),
        *sample_by_table([c for c in spider if c.type == "several" and len(c.tables) <= 5], 8, 10, int(300 * share)),
        *sample_by_table([case for case in wtq if case.record.get("sql")], 6, 14, int(1200 * share)),
    ]


def build_round_pairs(data_directory: Path, service: Service, round_number: int) -> Iterator[Pair]:
    labelled = (*pairs.load_written_cases(), *pairs.load_databench_cases(data_directory))
    own_cases = [case for case in labelled if not pairs.is_held_out(case)]
    if round_number == 1:
        first_cases = [case for case in own_cases if not pairs.is_for_second_round(case)]
        for cases in (sample_public_cases(data_directory, 1), first_cases):
            for table_pairs in build_pairs_by_table(cases, service):
                yield from table_pairs
        return
    for table_pairs in build_pairs_by_table(sample_public_cases(data_directory, 0.35), service):
        yield from add_prompt_examples(table_pairs)
    reserved_questions = {case.question for case in own_cases if pairs.is_for_second_round(case)}
    second_cases = [case for case in own_cases if case.question in reserved_questions or random.random() < 0.45]
    for table_pairs in filter(None, build_pairs_by_table(second_cases, service)):
        yield from add_prompt_examples(list(hide_columns(table_pairs)))


def train_round(data_directory: Path, output_directory: Path, round_name: str) -> None:
    model, example_rounds, learning_rate, top_layers = ROUNDS[round_name]
    random.seed(round_name)
    without = "adapter" if 1 in example_rounds else None
    settings = load_settings(model=model, home=output_directory / "home", without=without)
    data = DataDirectory(output_directory / "data")
    if not (data.path / "examples.jsonl").exists():
        examples = [
            Example(prompt=list(build_sql_prompt(context, is_tuned=True)), completion=completion)
            for round_number in example_rounds
            for context, completion in build_round_pairs(data_directory, Service(settings), round_number)
        ]
        data.write_examples(examples)
    options = SftOptions(learning_rate=learning_rate, top_layers=top_layers, bfloat16=True)
    run_sft_stage(settings, data, output_directory / "adapter", options)


if __name__ == "__main__":
    train_round(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
