"""Collect the requests of many threads into batches, for an engine that takes one call at a time."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion
from tabql.models.protocol import Request

RequestResult = list[Completion] | Exception
_BATCH_WINDOW_SECONDS = 0.01


class Batcher:
    def __init__(self, generate_batch: Callable[[list[Request], Callable[[], bool]], Sequence[RequestResult]]) -> None:
        """The second argument of `generate_batch` returns whether every request of the batch is cancelled."""
        self._generate_batch = generate_batch
        self._queue: queue.SimpleQueue[tuple[Request, CancellationToken, Future[list[Completion]]]] = (
            queue.SimpleQueue()
        )
        threading.Thread(target=self._process_queue, name="tabql-batcher", daemon=True).start()

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        futures: list[Future[list[Completion]]] = [Future() for _ in requests]
        for request, future in zip(requests, futures, strict=True):
            self._queue.put((request, cancel, future))
        return cancel.wait_for_results(futures)

    def _process_queue(self) -> None:
        while True:
            jobs = [self._queue.get()]
            time.sleep(_BATCH_WINDOW_SECONDS)
            jobs += [self._queue.get() for _ in range(self._queue.qsize())]
            if jobs := [job for job in jobs if job[2].set_running_or_notify_cancel()]:
                self._run_batch(*map(list, zip(*jobs, strict=True)))

    def _run_batch(
        self, requests: list[Request], cancels: list[CancellationToken], futures: list[Future[list[Completion]]]
    ) -> None:
        try:
            results = self._generate_batch(requests, lambda: all(cancel.is_set() for cancel in cancels))
        except Exception as error:  # Every future needs a result, or its caller blocks forever.
            results = [error] * len(requests)
        for future, result in zip(futures, results, strict=True):
            if isinstance(result, Exception):
                future.set_exception(result)
            else:
                future.set_result(result)
