"""The pairs of one schema, which is the unit of resumption."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from random import Random

from pydantic import BaseModel

from tabql.batch.cases import Case
from tabql.batch.staging import stage_tables
from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.service.service import Service
from tabql.training.data_directory import Example

from .verification import RejectedPairError

HELD_OUT_AS_OF = date(2026, 6, 17)
"""A stage has one `as_of` setting, so all held-out schemas share this date."""


class Pair(BaseModel):
    case: Case
    example: Example
    is_replayable: bool = True
    """Whether a later stage can ask the question again. It can't if the rows or the date were made up for the pair."""


class Shard(BaseModel):
    name: str
    part: str
    """`train`, `calibrate` or `test`."""
    seed: int
    pair_limit: int
    is_public: bool = False
    pairs: list[Pair] = []
    drop_counts: Counter[str] = Counter()
    failures: list[str] = []
    cpu_seconds: float = 0

    @contextmanager
    def count_rejection(self) -> Iterator[None]:
        try:
            yield
        except RejectedPairError as error:
            self.drop_counts[error.reason] += 1
            self.failures += [f"{error.reason}: {error.detail}"] if error.detail else []

    def create_rng(self, purpose: str) -> Random:
        return Random(f"{self.seed} {self.name} {purpose}")

    @property
    def as_of(self) -> date:
        if self.part != "train":
            return HELD_OUT_AS_OF
        return date(2023, 1, 1) + timedelta(self.create_rng("as_of").randrange(8 * 365))

    def reset_database_path(self, output_directory: Path) -> Path:
        """Delete any file that an interrupted run left."""
        path = output_directory.resolve() / "databases" / f"{self.name}.duckdb"
        path.parent.mkdir(parents=True, exist_ok=True)
        for stale_path in (path, path.with_suffix(".duckdb.wal")):
            stale_path.unlink(missing_ok=True)
        return path


@contextmanager
def open_service(case: Case, output_directory: Path, **settings: object) -> Iterator[tuple[Service, Database]]:
    """The service loads no model, since only its prompt builder and its teacher are used."""
    with stage_tables(case) as database:
        database.fetch_rows("SET threads = 1")  # The tables are small, so more threads only add CPU time.
        yield Service(load_settings(home=output_directory / "home", **settings)), database
