"""Limit the requests in flight to what a server's quota allows."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

INITIAL_LIMIT = 16
"""Applies until the first success, so that an invalid key or parameter is rejected only a few times."""
MIN_PAUSE_SECONDS = 0.5
MAX_PAUSE_SECONDS = 15.0
logger = logging.getLogger("tabql")


class RateLimiter:
    """A rate limit pauses every request and halves the concurrency limit. Each success increments the limit."""

    def __init__(self, max_limit: int, timeout: float) -> None:
        self._max_limit, self._timeout = max_limit, timeout
        self._limit = min(INITIAL_LIMIT, max_limit)
        self._in_flight_count = 0
        self._queue_lock = asyncio.Lock()
        self._released = asyncio.Event()
        self._resume_time = 0.0
        self._was_limited = False
        self._limited_since: float | None = None
        """The time of the first rate limit after the last success."""

    @asynccontextmanager
    async def acquire_slot(self) -> AsyncIterator[None]:
        async with self._queue_lock:
            while True:
                if (delay := self._resume_time - time.monotonic()) > 0:
                    await asyncio.sleep(delay)
                elif self._in_flight_count >= self._limit:
                    self._released.clear()
                    await self._released.wait()
                else:
                    break
            self._in_flight_count += 1
        try:
            yield
        finally:
            self._in_flight_count -= 1
            self._released.set()

    def record_success(self) -> None:
        self._limit = min(self._limit + 1, self._max_limit) if self._was_limited else self._max_limit
        self._limited_since = None

    def pause_requests(self, retry_after: float, message: str) -> bool:
        """Pause for at least `retry_after` seconds. Return False if that would pass `timeout` without a success."""
        now = time.monotonic()
        self._limited_since = self._limited_since or now
        elapsed = now - self._limited_since
        if elapsed + retry_after > self._timeout:
            return False
        if not self._was_limited:
            logger.warning("%s Waiting, then continuing at a lower rate.", message)
            self._was_limited = True
        backoff = 0.0
        if now >= self._resume_time:  # Otherwise this request was sent before the current pause began.
            self._limit = max(1, min(self._limit, self._in_flight_count) // 2)
            backoff = min(max(elapsed, MIN_PAUSE_SECONDS), MAX_PAUSE_SECONDS)
        self._resume_time = max(self._resume_time, now + max(backoff, retry_after))
        return True
