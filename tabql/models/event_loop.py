"""Run coroutines for synchronous callers."""

import asyncio
import threading
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

from cachetools import cached

from tabql.core.cancellation import CancellationToken

T = TypeVar("T")


def run_coroutines(coroutines: Iterable[Coroutine[Any, Any, T]], cancel: CancellationToken) -> list[T]:
    """Run `coroutines` concurrently. An error, `cancel` or KeyboardInterrupt cancels those that still run."""
    loop = _start_event_loop()
    return cancel.wait_for_results([asyncio.run_coroutine_threadsafe(coroutine, loop) for coroutine in coroutines])


@cached(cache={}, condition=threading.Condition())
def _start_event_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="tabql-event-loop", daemon=True).start()
    return loop
