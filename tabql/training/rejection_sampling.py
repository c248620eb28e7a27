"""Build examples for the program path, from gold SQL or from a teacher's queries that give the gold answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tabql.batch.cases import Case
from tabql.core.candidate import ABSTENTION_PREFIX, Abstention, Candidate
from tabql.core.errors import QuestionError
from tabql.evaluation.judge import judge_candidate
from tabql.generation.sql_generator import SAMPLING_TEMPERATURE, SqlGenerator
from tabql.generation.sql_prompt import build_sql_prompt
from tabql.generation.structured_output import parse_json_reply
from tabql.generation.table_reasoner.refine import Steps, build_refinement_prompt, format_steps
from tabql.linking.context import Context
from tabql.models.protocol import Request
from tabql.scoring.features import extract_features
from tabql.service.service import Service
from tabql.sql.parser import parse_query
from tabql.sql.scope import NameResolver
from tabql.training.data_directory import Example
from tabql.training.gold_sql import build_gold_completion
from tabql.training.options import DataOptions

_MAX_REFINEMENT_TOKENS = 240


@dataclass(frozen=True)
class _Solution:
    candidate: Candidate
    steps: Steps | None = None
    """The query refinement that the candidate's prompt contained."""

    @property
    def completion(self) -> str:
        if isinstance(self.candidate.outcome, Abstention):
            return f"{ABSTENTION_PREFIX} {self.candidate.outcome.reason}"
        assert self.candidate.query
        return self.candidate.query.program


def generate_program_examples(
    service: Service, case: Case, context: Context, options: DataOptions
) -> Iterator[Example | str]:
    """A string is the reason why an example was dropped."""
    if case.sql or not case.is_answerable:
        try:
            yield _build_example(context, build_gold_completion(case, context, service.settings))
        except QuestionError:
            yield "program: its gold SQL fails, or does not give the gold answer"
        if not options.refinement:
            return
    # TableReasoner, appendix C: an unsolved question is sampled again with a hint, which the example omits.
    solutions = _sample_solutions(service, case, context, options) or _sample_solutions(
        service, case, replace(context, question=f"{context.question} {_build_hint(case)}"), options
    )
    if not solutions:
        yield "program: never solved"
        return
    longest = max(solutions, key=lambda solution: len(solution.completion))
    if not case.sql:
        yield _build_example(context, longest.completion)
    if longest.steps:
        yield _build_example(context, longest.completion, format_steps(longest.steps))
        refined = (solution for solution in solutions if solution.steps)
        best_steps = max(refined, key=lambda solution: _count_linked_steps(solution, context)).steps
        assert best_steps
        prompt = list(build_refinement_prompt(context))
        yield Example(path="refinement", prompt=prompt, completion=best_steps.model_dump_json())


def _build_example(context: Context, completion: str, steps: tuple[str, ...] = ()) -> Example:
    return Example(prompt=list(build_sql_prompt(context, is_tuned=True, steps=steps)), completion=completion)


def _build_hint(case: Case) -> str:
    columns = case.record.get("columns_used")
    size_hint = f"The answer has {len(case.answer or ())} value(s)."
    return str(
        case.record.get("hint") or (f"Use the columns {', '.join(columns)}. {size_hint}" if columns else size_hint)
    )


def _sample_solutions(service: Service, case: Case, context: Context, options: DataOptions) -> list[_Solution]:
    generator = SqlGenerator(context, service.model, service.settings)
    requests: list[tuple[Request, Steps | None]]
    if options.refinement:
        refinement_request = Request(
            build_refinement_prompt(context),
            _MAX_REFINEMENT_TOKENS,
            options.tries,
            SAMPLING_TEMPERATURE,
            seed=options.seed,
            json_schema=Steps.model_json_schema(),
        )
        refinements = (parse_json_reply(reply.text, Steps) for reply in generator.complete_request(refinement_request))
        requests = [(generator.build_request(steps=format_steps(steps)), steps) for steps in refinements]
    else:
        requests = [(generator.build_request(sample_count=options.tries, seed=options.seed), None)]
    return [
        _Solution(candidate, steps)
        for request, steps in requests
        for candidate in generator.generate_candidates(request, "sample")
        if _is_accepted(candidate, case, context)
    ]


def _is_accepted(candidate: Candidate, case: Case, context: Context) -> bool:
    if not judge_candidate(case, candidate):
        return False
    if candidate.query and candidate.query.replaced_values:
        return False  # The example would keep the misspelled literal, which gives another result.
    # A query that filters on a value that the question does not name is correct only by chance.
    return not extract_features(candidate, context).get("unasked_value")


def _count_linked_steps(solution: _Solution, context: Context) -> int:
    """TableReasoner prefers the refinement with the most steps whose columns the query uses."""
    if not solution.steps or not solution.candidate.query:
        return 0
    resolver = NameResolver(parse_query(solution.candidate.query.program), context.schema)
    used_names = {column.name for column in resolver.find_used_columns()}
    return sum(bool(step.columns) and set(step.columns) <= used_names for step in solution.steps.steps)
