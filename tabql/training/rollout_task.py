"""One question on one path: the request that `ask` would send, and the candidate for a completion."""

from dataclasses import replace

from tabql.batch.cases import Case
from tabql.core.candidate import Candidate, Executed, Failure
from tabql.core.completion import Completion
from tabql.core.errors import QuestionError
from tabql.core.query import Annotations, CompiledQuery
from tabql.database.connection import Database
from tabql.evaluation.case_context import build_case_context
from tabql.evaluation.judge import resolve_gold_answer
from tabql.generation.reasoning.rollouts import build_reasoning_request, build_rollout_candidate
from tabql.generation.sql_generator import SqlGenerator
from tabql.service.service import Service
from tabql.sql.binder import bind_query
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.parser import parse_query
from tabql.sql.runner import run_query

ROLLOUT_TEMPERATURE = 1.0


class RolloutTask:
    def __init__(self, service: Service, case: Case, database: Database, path: str) -> None:
        self.case, self.path = resolve_gold_answer(case, database, service), path
        self._context, self._model = build_case_context(service, case, database), service.model
        self._settings = service.settings.with_overrides(without={*service.settings.without, "mend"})
        self._generator = SqlGenerator(self._context, self._model, self._settings)
        if path == "thinking":
            request, self._excerpts = build_reasoning_request(
                self._context, self._model.capabilities, self._settings, 1
            )
        else:
            request = self._generator.build_request()
        self.request = replace(request, temperature=ROLLOUT_TEMPERATURE, top_p=1.0)

    def build_candidate(self, completion: Completion) -> Candidate:
        """The query runs as written. A reward for a repaired query or literal would reinforce the mistake."""
        if self.path == "thinking":
            candidate = build_rollout_candidate(completion, self._excerpts, self._context, self._model, self._settings)
        else:
            candidate = self._generator.build_candidate(completion, "sample")
        if candidate.query and candidate.query.replaced_values:
            return replace(candidate, outcome=self._execute_with_original_literals(candidate.query))
        return candidate

    def _execute_with_original_literals(self, query: CompiledQuery) -> Executed | Failure:
        schema = self._context.schema
        sql = bind_query(expand_logical_sql(parse_query(query.original_sql), schema, Annotations()), schema)
        query = CompiledQuery(query.original_sql, query.program, sql, is_ordered=query.is_ordered)
        try:
            return Executed(query, run_query(self._context.database, query, self._settings.query_timeout))
        except QuestionError as error:
            return Failure(str(error), query)
