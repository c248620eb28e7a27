"""`tabql train split`: divide the questions into easy and hard by the accuracy of a model's rollouts."""

from dataclasses import asdict, replace
from statistics import fmean
from typing import Any, NamedTuple

from tqdm import tqdm

from tabql.batch.cases import Case, hash_cases, sample_cases
from tabql.batch.runner import Runner
from tabql.core.errors import InputError, QuestionError
from tabql.database.connection import Database
from tabql.evaluation.judge import judge_candidate
from tabql.evaluation.resume import open_checkpoint_log
from tabql.readers.json_lines import read_json_lines
from tabql.service.service import Service
from tabql.training.data_directory import DataDirectory
from tabql.training.options import SplitOptions
from tabql.training.rewards import compute_reward, is_well_formed
from tabql.training.rollout_task import RolloutTask

PHASES = ("easy", "hard")
_SPLIT_FILE = "split.jsonl"
_CASE_INDEX_KEY = "place"
_LEGACY_ADVICE = "`tabql train rl` still reads it as it is. To rate the questions again, delete it."


class Sample(NamedTuple):
    case_index: int
    """In train.jsonl."""
    path: str


def split_questions(service: Service, directory: DataDirectory, options: SplitOptions) -> str:
    """Write split.jsonl, and return the report."""
    cases = directory.read_cases("train")
    paths = sorted({example.path for example in directory.read_examples()} - {"refinement"})
    case_indexes = {id(case): index for index, case in enumerate(cases)}
    sampled = sample_cases(cases, options.most or None, options.seed)
    run = {"questions": hash_cases(cases), "model": service.models.identity, "options": asdict(options)}
    log = open_checkpoint_log(directory.path / _SPLIT_FILE, run, _LEGACY_ADVICE)
    remaining = sampled[len(log.records) :]

    def rate_case(service: Service, case: Case, database: Database) -> list[dict[str, Any]]:
        return [_rate_path(service, case, database, path, options) for path in paths]

    results = Runner(service).map(rate_case, remaining)
    progress = tqdm(results, "Rating", len(sampled), initial=len(log.records), mininterval=1)
    for ratings, case in zip(progress, remaining, strict=True):
        log.add({_CASE_INDEX_KEY: case_indexes[id(case)], "ratings": ratings})
    ratings = [rating for record in log.records for rating in record["ratings"]]
    easy_count = sum(rating["easy"] for rating in ratings)
    means = ", ".join(f"{name} {fmean(r[name] for r in ratings):.3f}" for name in ("right", "well_formed", "reward"))
    return f"{easy_count} easy and {len(ratings) - easy_count} hard. Mean over the rollouts: {means}"


def read_split(directory: DataDirectory) -> dict[str, list[Sample]]:
    """Return the samples of each phase."""
    path = directory.path / _SPLIT_FILE
    if not path.is_file():
        raise InputError(f"There is no {path}. `tabql train split` writes it.")
    samples: dict[str, list[Sample]] = {phase: [] for phase in PHASES}
    for _, record in read_json_lines(path):
        for rating in record.get("ratings", ()):
            samples["easy" if rating["easy"] else "hard"].append(Sample(record[_CASE_INDEX_KEY], rating["path"]))
    return samples


def _rate_path(service: Service, case: Case, database: Database, path: str, options: SplitOptions) -> dict[str, Any]:
    task = RolloutTask(service, case, database, path)
    request = replace(task.request, n=options.tries, seed=options.seed)
    try:
        [completions] = service.model.complete([request], database.cancel)
    except QuestionError:
        completions = []
    distinct = {completion.text: completion for completion in completions}
    candidates_by_text = {text: task.build_candidate(completion) for text, completion in distinct.items()}
    candidates = [candidates_by_text[completion.text] for completion in completions]
    accuracy = sum(judge_candidate(task.case, candidate) for candidate in candidates) / options.tries
    return {
        "path": path,
        "right": accuracy,
        "well_formed": sum(map(is_well_formed, candidates)) / options.tries,
        "reward": sum(compute_reward(task.case, candidate) for candidate in candidates) / options.tries,
        "easy": accuracy >= options.threshold,
    }
