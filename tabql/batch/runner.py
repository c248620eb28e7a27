"""Apply a function to many cases, and yield the results in the cases' order."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import groupby
from typing import TypeVar

from tabql.batch.cases import Case
from tabql.batch.staging import stage_tables
from tabql.core.cancellation import CancellationToken
from tabql.core.errors import InputError
from tabql.database.connection import Database
from tabql.service.service import Service

T = TypeVar("T")
Work = Callable[[Service, Case, Database], T]


@dataclass(frozen=True)
class Runner:
    service: Service
    ray_address: str | None = None
    """`local` starts a cluster. Each worker builds its own service from the settings."""
    workers: int = 2

    def map(self, work: Work[T], cases: Sequence[Case]) -> Iterator[T]:
        if self.ray_address is None or not cases:
            return self._map_in_process(work, cases)
        if not find_spec("ray"):
            raise InputError("--ray needs Ray. Install the `ray` extra.")
        if self.ray_address == "local":
            # Ray reads this when imported. Despite its name, it also binds a cluster on Linux to loopback.
            os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        from tabql.batch.ray import map_on_ray

        return map_on_ray(self, work, cases)

    def _map_in_process(self, work: Work[T], cases: Sequence[Case]) -> Iterator[T]:
        """Stage each group's tables once, and keep as many questions in flight as the model can batch."""
        cancel, groups = CancellationToken(), group_by_table(cases)
        concurrency = self.service.model.capabilities.concurrency
        for start in range(0, len(groups), concurrency):
            with ExitStack() as stack:
                jobs = []
                for group in groups[start : start + concurrency]:
                    database = replace(stack.enter_context(stage_tables(group[0])), cancel=cancel)
                    jobs += [(case, database) for case in group]
                yield from self.service.map_jobs(lambda job: work(self.service, *job), jobs, cancel)


def group_by_table(cases: Sequence[Case]) -> list[list[Case]]:
    return [list(group) for _, group in groupby(cases, key=lambda case: (case.group, case.tables))]
