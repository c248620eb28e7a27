"""A bounded FIFO queue that limits how many questions use the model at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tabql.core.cancellation import CancellationToken
from tabql.core.errors import TabqlError

DEFAULT_QUEUE_SIZE = 64


class QueueFull(TabqlError):
    """Too many statements are waiting for the model."""


class AdmissionQueue:
    def __init__(self, max_running: int, max_waiting: int) -> None:
        """`max_running` counts questions that use the model. `max_waiting` counts statements with queued questions."""
        self._free_slots, self._max_waiting = max_running, max_waiting
        self._waiters: list[tuple[object, CancellationToken]] = []
        self._condition = threading.Condition()

    @property
    def waiter_count(self) -> int:
        return len(self._waiters)

    @contextmanager
    def acquire_slot(self, cancel: CancellationToken) -> Iterator[None]:
        """The questions of one statement share `cancel`, so they count once toward `max_waiting`."""
        with self._condition:
            self._wait_for_slot(cancel)
            self._free_slots -= 1
        try:
            yield
        finally:
            with self._condition:
                self._free_slots += 1
                self._condition.notify_all()

    def _wait_for_slot(self, cancel: CancellationToken) -> None:
        if self._free_slots and not self._waiters:
            return
        if len({token for _, token in self._waiters} | {cancel}) > self._max_waiting:
            raise QueueFull(f"The model is busy and its queue of {self._max_waiting} is full. Try again later.")
        waiter = (object(), cancel)
        self._waiters.append(waiter)
        try:
            with cancel.register_callback(self._notify_waiters):
                self._condition.wait_for(lambda: cancel.is_set() or (self._free_slots and self._waiters[0] is waiter))
        finally:
            self._waiters.remove(waiter)
            self._condition.notify_all()

    def _notify_waiters(self) -> None:
        with self._condition:
            self._condition.notify_all()
