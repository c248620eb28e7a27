"""Cache queries, not results: a repeated question needs no model and is never stale."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

import duckdb

from tabql.catalog.metadata import compute_schema_hash
from tabql.catalog.profiler import compute_fingerprint
from tabql.core.candidate import Abstention, Candidate, DirectAnswer, Executed, Failure, Outcome
from tabql.core.comparison import normalize_value
from tabql.core.completion import Completion
from tabql.core.errors import QueryLimitError, QuestionError
from tabql.core.query import CompiledQuery
from tabql.core.schema import Source
from tabql.linking.context import Context
from tabql.scoring.selection import Selection
from tabql.scoring.verifier import Verifier
from tabql.service.request import QuestionRequest
from tabql.sql.compilation import execute_query
from tabql.sql.runner import run_query
from tabql.store.cache import StoreCache
from tabql.store.store import Store
from tabql.utils.hashing import compute_hash

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_KEY_SETTINGS = ("effort", "send_values", "time_budget", "as_of", "fiscal_year_start", "week_start")


@dataclass(frozen=True)
class _Entry:
    content: CompiledQuery | DirectAnswer | Abstention
    probability: float
    failed_checks: tuple[str, ...]
    runner_up: str | None
    edit: str | None
    premise_hash: str
    """Of the facts that the model relied on. If they change, the question is asked again."""
    compilation_hash: str
    """Of the result, and the rows that compilation relied on. If they change, the query is compiled again."""


_ENTRIES = StoreCache("programs", _Entry, "query 3")


class QueryCache:
    """The cache entry of one question."""

    def __init__(self, store: Store, request: QuestionRequest, dependencies: object) -> None:
        """`dependencies` is whatever else can change the answer, as a JSON-serializable value."""
        database, semantic_model, settings = request.database, request.semantic_model, request.settings
        self._store, self._database, self._sources = store, database, semantic_model.sources
        self._question, self._settings = request.full_question, settings
        options = [sorted(settings.without), *(getattr(settings, name) for name in _KEY_SETTINGS)]
        prompt_parts = (request.question, request.previous, request.instructions)
        lessons = semantic_model.get_cache_key(request.full_question)
        schema_hash = compute_schema_hash(database, self._sources)
        self._key = compute_hash((schema_hash, prompt_parts, lessons, options, dependencies))
        self.key = _ENTRIES.hash_key(self._key)

    def get(self, build_context: Callable[[tuple[str, ...]], Context], verifier: Verifier) -> Selection | None:
        """`build_context` takes the `Source.sql` of the tables to load."""
        entry = _ENTRIES.get(self._store, self._key)
        if entry is None or entry.premise_hash != self._hash_premises(entry.content, entry.failed_checks):
            return None
        if not isinstance(entry.content, CompiledQuery):
            return _build_selection(entry, entry.content)
        try:
            outcome = Executed(entry.content, run_query(self._database, entry.content, self._settings.query_timeout))
            if self._hash_compilation(outcome) == entry.compilation_hash:
                return _build_selection(entry, outcome)
        except QueryLimitError as error:
            return Selection(Failure(str(error)))
        except QuestionError:
            pass  # A new value does not fit the conversion of its column.
        return self._recompile(entry, entry.content.original_sql, build_context(entry.content.source_sqls), verifier)

    def put(self, selection: Selection) -> None:
        outcome = selection.outcome
        if isinstance(outcome, Failure):
            return
        content = outcome.query if isinstance(outcome, Executed) else outcome
        entry = _Entry(
            replace(content, excerpt="") if isinstance(content, DirectAnswer) else content,
            selection.probability,
            selection.failed_checks,
            selection.runner_up,
            selection.edit,
            self._hash_premises(content, selection.failed_checks),
            self._hash_compilation(outcome) if isinstance(outcome, Executed) else "",
        )
        _ENTRIES.put(self._store, self._key, entry)

    def _recompile(self, entry: _Entry, sql: str, context: Context, verifier: Verifier) -> Selection | None:
        """Return None if the query now fails, or fails a check that its confidence did not account for."""
        outcome = execute_query(sql, context.schema, self._database, self._settings)
        if isinstance(outcome, Failure):
            return None
        [scored] = verifier.score_candidates(context, [Candidate("program", "memory", "", Completion(""), outcome)])
        if set(scored.failed_checks) - set(entry.failed_checks):
            return None
        selection = replace(_build_selection(entry, outcome), runner_up=None)
        self.put(selection)
        return selection

    def _hash_premises(self, content: CompiledQuery | DirectAnswer | Abstention, failed_checks: Sequence[str]) -> str:
        today = self._settings.as_of or date.today()
        if not isinstance(content, CompiledQuery):
            return compute_hash((self._hash_rows(self._sources), today if isinstance(content, DirectAnswer) else None))
        premises: list[object] = []
        if content.absent_values or content.replaced_values or "empty" in failed_checks:
            premises.append(self._hash_rows(self._get_sources(content)))
        # The model may have computed a year that the question does not state from today's date.
        if set(_YEAR.findall(content.original_sql)) - set(_YEAR.findall(self._question)):
            premises.append(today)
        try:
            return compute_hash((premises, [self._database.fetch_rows(sql) for sql in content.value_set_sqls]))
        except duckdb.ConversionException:  # A list that is stored as text has a new value that is no list.
            return ""

    def _hash_compilation(self, outcome: Executed) -> str:
        # Parallel sums and groups differ from run to run in their last digits and their order.
        cells = sorted(str(normalize_value(cell)) for cell in outcome.execution.result.cells)
        rows_hash = self._hash_rows(self._get_sources(outcome.query)) if outcome.query.is_data_dependent else None
        return compute_hash((cells, rows_hash))

    def _get_sources(self, query: CompiledQuery) -> list[Source]:
        return [source for source in self._sources if source.sql in query.source_sqls]

    def _hash_rows(self, sources: Sequence[Source]) -> list[str]:
        return [compute_fingerprint(self._database, s, whole=[header for header, _ in s.columns]) for s in sources]


def _build_selection(entry: _Entry, outcome: Outcome) -> Selection:
    return Selection(outcome, entry.probability, entry.failed_checks, entry.runner_up, entry.edit)
