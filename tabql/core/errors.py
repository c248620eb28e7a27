"""The errors that tabql raises. Each message names the cause and the fix."""

import re

from tabql.utils.text import escape_control_characters


class TabqlError(Exception):
    """Base class of every error that the caller can fix."""

    def __str__(self) -> str:
        # A message can quote a cell or header, and tracebacks print it to a terminal.
        return escape_control_characters(super().__str__())


class InputError(TabqlError):
    """A table, file, question or setting is invalid."""


class ModelError(TabqlError):
    """The model cannot be loaded or reached."""


class StoreError(TabqlError):
    """The store cannot be used by this release."""


class Cancelled(TabqlError):
    """The caller cancelled the question."""


class QuestionError(TabqlError):
    """One question or query failed. It gets a status, and the other questions continue."""


class TransportError(QuestionError):
    """A request to a model server failed for a reason that may not recur, such as a rate limit or a timeout."""


class QueryBindError(QuestionError):
    """DuckDB's parser or binder rejected a query."""


class QueryOverflowError(QuestionError):
    """Integer arithmetic in a query overflowed."""


class QueryLimitError(QuestionError):
    """A query exceeded its time or memory limit."""


def summarize_error(error: Exception | str) -> str:
    """Return DuckDB's message without its echo of the query, or its advice on options that only tabql sets."""
    return " ".join(re.split(r"\n\nLINE|\nPossible (?:fixes|Solution)", str(error))[0].split())


def unwrap_udf_error(error: Exception) -> str:
    """Strip the class name and traceback that DuckDB adds to an exception raised in a UDF."""
    text = str(error).partition("\n\nAt:")[0]
    return re.split(r"\b(?:QueueFull|ModelError|StoreError|InputError|Cancelled): ", text)[-1].removeprefix(
        "Invalid Input Error: "
    )
