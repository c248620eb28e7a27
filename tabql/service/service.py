"""The entry point for the SQL functions, the Python API, the CLI, the servers, evaluation and training."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

import duckdb

from tabql.catalog.profile_cache import load_profiles
from tabql.catalog.resolver import resolve_sources
from tabql.core.cancellation import CancellationToken
from tabql.core.candidate import Executed, Failure
from tabql.core.errors import InputError, summarize_error
from tabql.core.schema import Schema, Source, Table
from tabql.core.settings import Settings
from tabql.database.connection import Database
from tabql.linking.context import Context, Example
from tabql.models.load import LazyModel
from tabql.models.protocol import Model
from tabql.models.spec import CPU_MODEL, DRAFT_ADAPTER
from tabql.scoring.calibration import Calibration
from tabql.scoring.selection import Selection
from tabql.semantics.marks import mark_answer
from tabql.semantics.model import SemanticModel, load_semantic_model
from tabql.semantics.teacher import Teacher
from tabql.service.answer_builder import build_answer
from tabql.service.calibrations import load_calibration
from tabql.service.context_builder import build_context, load_schema
from tabql.service.pipeline import answer_question
from tabql.service.query_cache import QueryCache
from tabql.service.request import QuestionRequest
from tabql.service.strategy import Models, Strategy, build_strategy
from tabql.service.token_usage import CountingModel, TokenUsage
from tabql.service.trace import Trace
from tabql.store.store import HistoryEntry, Store

MAX_QUESTION_LENGTH = 2_000
Job = TypeVar("Job")
JobResult = TypeVar("JobResult")


class Service:
    def __init__(
        self,
        settings: Settings,
        model: Model | None = None,
        reasoning_model: Model | None = None,
        draft_model: Model | None = None,
    ) -> None:
        """`model`, `reasoning_model` and `draft_model` replace the models that `settings` names."""
        self.settings = settings
        self.model = model or LazyModel(settings)
        if settings.thinking_model and not reasoning_model:
            overrides = {"model": settings.thinking_model, "base_url": settings.thinking_base_url}
            reasoning_model = LazyModel(settings.with_overrides(**overrides))
        if not (draft_model or model or settings.base_url) and settings.model in (None, CPU_MODEL):
            draft_model = LazyModel(settings.with_overrides(model=str(DRAFT_ADAPTER)))
        self.models = Models(self.model, reasoning_model or self.model, draft_model)
        self.acquire_model: Callable[[CancellationToken], AbstractContextManager[object]] = nullcontext
        """Held while a question uses the model. A server replaces it with its admission queue."""
        self.calibrations: dict[str, Calibration] = {}
        """By effort."""

    @cached_property
    def store(self) -> Store:
        return Store(self.settings.home, is_cache_persistent=self.settings.memory)

    def load_models(self) -> None:
        """Load the models now, so that the first question does not wait for them."""
        for tier in self._build_strategy(self.settings).tiers:
            if isinstance(tier.model, LazyModel):
                tier.model.load()

    def get_calibration(self, effort: str) -> Calibration:
        if effort not in self.calibrations:
            self.calibrations[effort] = load_calibration(self.models.identity, effort, self.settings, self.store)
        return self.calibrations[effort]

    def ask(
        self,
        database: Database,
        tables: Sequence[str],
        question: str,
        *,
        effort: str | None = None,
        min_confidence: float | None = None,
        after: str | None = None,
        previous: Example | None = None,
        instructions: Sequence[str] = (),
        use_cache: bool = True,
        user: str = "",
    ) -> Trace:
        """`previous`, or `after` with an answer's id, makes the question a follow-up.

        With `use_cache` off, the model is called even for a cached or verified question.
        """
        start_time, usage = time.perf_counter(), TokenUsage()
        settings = self.settings.with_overrides(effort=effort, min_confidence=min_confidence)
        previous = self._read_turn(after, user) if after else previous
        try:
            request = self._create_request(database, tables, question, settings, previous, instructions)
            trace = self._answer_request(request, use_cache, usage)
        except duckdb.Error as error:  # An error in a generated query never gets here: it becomes a Failure.
            raise InputError(f"Can't read {', '.join(tables)}: {summarize_error(error)}") from error
        if not settings.history:
            return trace
        outcome = trace.selection.outcome
        query = outcome.query if isinstance(outcome, Executed) else None
        entry = HistoryEntry(
            request.full_question[-MAX_QUESTION_LENGTH:],
            tuple(tables),
            query.program if query else None,
            request.semantic_model.get_scope(query, trace.is_logical) if query else (),
            trace.is_logical,
            trace.cache_key,
            time.perf_counter() - start_time,
            usage.prompt_tokens,
            usage.completion_tokens,
        )
        return replace(trace, answer=replace(trace.answer, id=self.store.record_answer(trace.answer, entry, user)))

    def create_teacher(self, database: Database, tables: Sequence[str]) -> Teacher:
        """Return the object whose methods define terms, verify questions and so on, for `tables`."""
        database = self.configure_database(database)
        load_tables = partial(self._load_schema, database, SemanticModel())
        return Teacher(self.store, database, tables, self.settings, load_tables)

    def mark_answer(self, answer_id: str, is_right: bool, user: str = "") -> str:
        """Store the answer as a verified question, or reject its query. Return a sentence that says which."""
        return mark_answer(self.store, answer_id, is_right, user)

    def configure_database(self, database: Database) -> Database:
        """Apply the settings that decide how files are read."""
        is_ephemeral = not (self.settings.history or self.settings.memory)
        return replace(database, encoding=self.settings.encoding, is_ephemeral=is_ephemeral)

    def profile_tables(self, database: Database, tables: Sequence[str]) -> list[Table]:
        database = self.configure_database(database)
        return load_profiles(database, resolve_sources(database, tables), self.store)

    def build_context(
        self,
        database: Database,
        tables: Sequence[str],
        question: str,
        *,
        previous: Example | None = None,
        instructions: Sequence[str] = (),
    ) -> Context:
        """Return what `ask` would show the model, so that training uses the same prompts."""
        request = self._create_request(database, tables, question, self.settings, previous, instructions)
        return build_context(request, self.store, self.model.capabilities)

    def map_jobs(
        self, run_job: Callable[[Job], JobResult], jobs: Iterable[Job], cancel: CancellationToken
    ) -> Iterator[JobResult]:
        """Yield the results in order, with as many jobs in flight as the model can batch."""
        concurrency = self.model.capabilities.concurrency
        if concurrency == 1:
            yield from map(run_job, jobs)
            return
        with ThreadPoolExecutor(concurrency, "tabql") as pool, cancel.cancel_on_error():
            yield from pool.map(run_job, jobs)

    def _read_turn(self, answer_id: str, user: str) -> Example:
        entry = self.store.get_history_entry(answer_id, user)
        if entry is None:
            raise InputError(f"There is no answer with the id {answer_id!r} in the history.")
        is_withheld = entry.cache_key is None and not self.settings.send_values  # A verified query can hold values.
        return Example(entry.question, "" if is_withheld else entry.program or "")

    def _create_request(
        self,
        database: Database,
        tables: Sequence[str],
        question: str,
        settings: Settings,
        previous: Example | None,
        instructions: Sequence[str],
    ) -> QuestionRequest:
        database, question = self.configure_database(database), " ".join(question.split())
        if previous and not previous.sql:
            question, previous = f"{previous.question} {question}", None
        sources = resolve_sources(database, tables)
        semantic_model = load_semantic_model(self.store, database, sources, question[:MAX_QUESTION_LENGTH])
        return QuestionRequest(question, database, semantic_model, settings, previous, tuple(instructions))

    def _answer_request(self, request: QuestionRequest, use_cache: bool, usage: TokenUsage) -> Trace:
        """Answer from a verified question, else from the cache, else with the model."""
        database, semantic_model, settings = request.database, request.semantic_model, request.settings

        def build_trace(selection: Selection) -> Trace:
            return Trace(build_answer(selection, settings.min_confidence), selection)

        if not 0 < len(request.question) <= MAX_QUESTION_LENGTH:
            error = f"A question needs between 1 and {MAX_QUESTION_LENGTH:,} characters."
            return build_trace(Selection(Failure(error)))
        load_tables = partial(self._load_schema, database, semantic_model)
        if use_cache and (
            verified := semantic_model.run_verified_query(request.full_question, database, load_tables, settings)
        ):
            trace = build_trace(Selection(verified.outcome, verified.confidence, is_verified=True))
            return replace(trace, is_logical=verified.is_logical)

        strategy = self._build_strategy(settings, usage)
        load_context = partial(build_context, request, self.store, self.model.capabilities)
        query_cache = QueryCache(self.store, request, (self.models.identity, strategy.calibration))
        if use_cache and settings.memory and (cached := query_cache.get(load_context, strategy.verifier)):
            return replace(build_trace(cached), cache_key=query_cache.key)

        with self.acquire_model(database.cancel):
            context = load_context()
            selection, scored = answer_question(context, strategy)
        if settings.memory:
            query_cache.put(selection)
        return replace(build_trace(selection), scored=scored, context=context, cache_key=query_cache.key)

    def _load_schema(self, database: Database, semantic_model: SemanticModel, sources: Sequence[Source]) -> Schema:
        return load_schema(database, sources, semantic_model, self.store, self.settings)

    def _build_strategy(self, settings: Settings, usage: TokenUsage | None = None) -> Strategy:
        models = self.models
        if usage:
            draft = models.draft and CountingModel(models.draft, usage)
            models = Models(CountingModel(models.main, usage), CountingModel(models.reasoning, usage), draft)
        return build_strategy(models, self.get_calibration(settings.effort), settings, self.store)
