"""Cancel a question from another thread."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from contextlib import contextmanager
from typing import TypeVar

from tabql.core.errors import Cancelled, TabqlError

T = TypeVar("T")
POLL_INTERVAL_SECONDS = 0.1


class CancellationToken:
    """A flag that long-running work polls, or registers an interrupt callback with."""

    def __init__(self) -> None:
        self._event = threading.Event()
        self._cause: TabqlError | None = None
        self._callbacks: list[Callable[[], object]] = []

    def set(self) -> None:
        self._event.set()
        for callback in list(self._callbacks):
            callback()

    def is_set(self) -> bool:
        return self._event.is_set()

    def raise_if_cancelled(self) -> None:
        if self.is_set():
            raise self._cause or Cancelled("The question was cancelled.")

    def wait_for_results(self, futures: Sequence[Future[T]]) -> list[T]:
        """Wait for `futures`. KeyboardInterrupt during the wait sets this token."""
        try:
            while wait(futures, timeout=POLL_INTERVAL_SECONDS, return_when=FIRST_EXCEPTION).not_done:
                self.raise_if_cancelled()
                for future in futures:
                    if future.done():
                        future.result()
            self.raise_if_cancelled()  # A future that was cancelled since the last poll has a partial result.
            return [future.result() for future in futures]
        except KeyboardInterrupt:
            self.set()
            raise
        finally:
            for future in futures:
                future.cancel()

    @contextmanager
    def cancel_on_error(self) -> Iterator[None]:
        """If the block raises, set this token, so that worker threads raise the same error."""
        try:
            yield
        except BaseException as error:
            self._cause = self._cause or (error if isinstance(error, TabqlError) else None)
            self.set()
            raise

    @contextmanager
    def register_callback(self, callback: Callable[[], object]) -> Iterator[None]:
        """Call `callback` if this token is set while the block runs."""
        self._callbacks.append(callback)
        try:
            self.raise_if_cancelled()
            yield
        finally:
            self._callbacks.remove(callback)
            self.raise_if_cancelled()
