"""Convert exceptions to PostgreSQL errors: a SQLSTATE and one message."""

import re

from pg_mimic import messages
from pg_mimic.errors import PgError

from tabql.core.errors import summarize_error, unwrap_udf_error
from tabql.servers.common import guard

FEATURE_NOT_SUPPORTED = "0A000"
PROTOCOL_VIOLATION = "08P01"
INVALID_PARAMETER_VALUE = "22023"
READ_ONLY_TRANSACTION = "25006"
INSUFFICIENT_PRIVILEGE = "42501"
SYNTAX_ERROR = "42601"
INSUFFICIENT_RESOURCES = "53000"
QUERY_CANCELED = "57014"
ADMIN_SHUTDOWN = "57P01"

_SQLSTATE_BY_CLASS: dict[type[Exception], str] = {
    guard.SqlSyntaxError: SYNTAX_ERROR,
    guard.ReadOnlyError: READ_ONLY_TRANSACTION,
    guard.ForbiddenFunctionError: INSUFFICIENT_PRIVILEGE,
    guard.UnsupportedQueryError: FEATURE_NOT_SUPPORTED,
}
# An error raised while a result streams arrives through Arrow, which keeps its message but not its class.
_SQLSTATE_BY_PATTERN = {
    r"\bQueueFull: ": INSUFFICIENT_RESOURCES,
    r"\b(ModelError|StoreError): ": "58000",
    r"\bInputError: ": INVALID_PARAMETER_VALUE,
    r"^INTERRUPT|\bCancelled: ": QUERY_CANCELED,
    r"^Parser Error": SYNTAX_ERROR,
    r"^Permission Error": INSUFFICIENT_PRIVILEGE,
    r"^Catalog Error: Table with": "42P01",
    r"^Catalog Error: \w+ Function": "42883",
    r"^Binder Error: Referenced column": "42703",
    r"^(Catalog|Binder) Error": "42000",
    r"^Conversion Error": "22P02",
    r"^(Out of Range|Invalid Input) Error": "22000",
    r"^Out of Memory": "53200",
}


def convert_error(error: Exception) -> PgError:
    if sqlstate := _SQLSTATE_BY_CLASS.get(type(error)):
        return PgError(sqlstate, str(error))
    matches = (sqlstate for pattern, sqlstate in _SQLSTATE_BY_PATTERN.items() if re.search(pattern, str(error)))
    return PgError(next(matches, "XX000"), summarize_error(unwrap_udf_error(error)))


def encode_fatal_error(error: PgError) -> bytes:
    return bytes(messages.make_error_response({"S": "FATAL", "V": "FATAL", "C": error.sqlstate, "M": error.message}))
