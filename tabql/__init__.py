"""Ask DuckDB tables questions, and get the answer, its SQL and the probability that it is correct."""

from typing import TYPE_CHECKING, Any

from tabql.core.answer import Answer
from tabql.core.errors import Cancelled, InputError, ModelError, StoreError, TabqlError

if TYPE_CHECKING:
    from tabql.api import ask, connect, register

__version__ = "0.1.0"
__all__ = ["Answer", "Cancelled", "InputError", "ModelError", "StoreError", "TabqlError", "ask", "connect", "register"]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    # DuckDB and the rest load on first use, which keeps `tabql --help` fast.
    if name in ("ask", "connect", "register"):
        from tabql import api

        return getattr(api, name)
    raise AttributeError(f"module 'tabql' has no attribute {name!r}")
