"""Ctrl-C for a UDF that runs on one of DuckDB's threads, where Python delivers no signal."""

import signal
import threading
import weakref
from types import FrameType

from tabql.core.cancellation import CancellationToken

_tokens: weakref.WeakSet[CancellationToken] = weakref.WeakSet()


def cancel_on_interrupt(token: CancellationToken) -> None:
    _tokens.add(token)


def install_interrupt_handler() -> None:
    """Wrap Python's default SIGINT handler. An application's own handler is not replaced."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if is_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _handle_interrupt)


def _handle_interrupt(signal_number: int, frame: FrameType | None) -> None:
    for token in list(_tokens):
        token.set()
    signal.default_int_handler(signal_number, frame)
