"""The runner on Ray Data: one service per actor. Ray replaces an actor that dies, and repeats its chunk."""

import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from importlib.util import find_spec
from typing import Any

import ray

from tabql.batch.cases import Case
from tabql.batch.runner import Runner, T, Work, group_by_table
from tabql.core.errors import TabqlError
from tabql.core.settings import Settings
from tabql.service.service import Service

_MIN_CHUNK_SIZE = 16


class _Worker:
    def __init__(self, settings: Settings, work: Work[Any]) -> None:
        self._runner, self._work = Runner(Service(settings)), work

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[bytes]]:
        return {"results": [pickle.dumps(self._run_chunk(pickle.loads(chunk))) for chunk in batch["cases"]]}

    def _run_chunk(self, cases: list[Case]) -> list[Any] | TabqlError:
        try:
            return list(self._runner.map(self._work, cases))
        except TabqlError as error:  # Returned, since Ray would wrap an exception in its own.
            return error


def _count_cores_per_worker(worker_count: int) -> int:
    """By default, every worker's llama.cpp would use all the cores of its node."""
    core_counts = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]
    return max(1, min(min(filter(None, core_counts), default=1), sum(core_counts) // worker_count))


def _count_gpus_per_worker(settings: Settings) -> int:
    """Each actor chooses its own backend, so the cluster's GPUs decide, even if the driver has none."""
    would_choose_vllm = not settings.base_url and ray.cluster_resources().get("GPU") and find_spec("vllm")
    return settings.tensor_parallel if (settings.backend == "vllm" if settings.backend else would_choose_vllm) else 0


def _split_chunks(cases: Sequence[Case], max_size: int) -> list[list[Case]]:
    """Keep a table's questions together, for the prefix cache of the worker that gets them."""
    chunks: list[list[Case]] = [[]]
    for group in group_by_table(cases):
        for start in range(0, len(group), max_size):
            part = group[start : start + max_size]
            if len(chunks[-1]) + len(part) > max_size:
                chunks.append([])
            chunks[-1] += part
    return chunks


def map_on_ray(runner: Runner, work: Work[T], cases: Sequence[Case]) -> Iterator[T]:
    settings, capabilities = runner.service.settings, runner.service.model.capabilities
    chunks = _split_chunks(cases, max(_MIN_CHUNK_SIZE, 4 * capabilities.concurrency))
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    local_options = {"include_dashboard": False} if runner.ray_address == "local" else {}
    # Ray prints its notices, such as of a dead worker, to stdout.
    with (
        redirect_stdout(sys.stderr),
        ray.init(runner.ray_address, log_to_driver=False, logging_level="ERROR", **local_options),
    ):
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order, context.enable_progress_bars = True, False
        dataset = ray.data.from_items(
            [{"cases": pickle.dumps(chunk)} for chunk in chunks], override_num_blocks=len(chunks)
        ).map_batches(
            _Worker,
            fn_constructor_args=(
                settings.with_overrides(threads=settings.threads or _count_cores_per_worker(runner.workers)),
                work,
            ),
            batch_size=None,
            compute=ray.data.ActorPoolStrategy(size=runner.workers),
            num_cpus=settings.threads or 1,
            num_gpus=_count_gpus_per_worker(settings),
        )
        for row in dataset.iter_rows():
            results = pickle.loads(row["results"])
            if isinstance(results, TabqlError):
                raise results
            yield from results
