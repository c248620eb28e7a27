"""The run-time settings of one session, as SET and SHOW see them."""

import re
from collections.abc import Mapping

from pg_mimic.errors import PgError

from tabql import __version__
from tabql.servers.postgres.errors import INSUFFICIENT_PRIVILEGE, INVALID_PARAMETER_VALUE

SERVER_VERSION = f"15.0 (tabql {__version__})"
REPORTED_NAMES = """server_version server_encoding client_encoding DateStyle IntervalStyle integer_datetimes TimeZone
    standard_conforming_strings application_name is_superuser session_authorization""".split()

_READ_ONLY = {
    "server_version": SERVER_VERSION,
    "server_version_num": "150000",
    "server_encoding": "UTF8",
    "integer_datetimes": "on",
    "is_superuser": "off",
    "max_identifier_length": "255",
    "max_index_keys": "32",
    "default_table_access_method": "heap",
    "lc_collate": "C",
    "transaction_read_only": "on",
}
# Settings that have one supported value: that value, and a pattern of the spellings that SET accepts for it.
_SINGLE_VALUED = {
    "client_encoding": ("UTF8", r"'?(utf-?8|unicode|sql_ascii)'?"),
    "datestyle": ("ISO, MDY", r"iso(, *\w+)?"),
    "intervalstyle": ("postgres", r"postgres"),
    "standard_conforming_strings": ("on", r"on|true"),
    "bytea_output": ("hex", r"hex"),
    "default_transaction_read_only": ("on", r"on|off|true|false"),
    "role": ("none", r"none"),
}
_EFFECTIVE = {"timezone": "UTC", "search_path": "main", "statement_timeout": "0"}
# Stored for SHOW only. They tune PostgreSQL's planner, locks or logs, and cannot change a result here.
_IGNORED = {
    "application_name": "",
    "extra_float_digits": "1",
    "client_min_messages": "notice",
    "lock_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
    "idle_session_timeout": "0",
    "transaction_isolation": "read committed",
    "default_transaction_isolation": "read committed",
    "jit": "off",
    "work_mem": "4MB",
    "max_parallel_workers_per_gather": "0",
    "plan_cache_mode": "auto",
    "random_page_cost": "4",
    "synchronous_commit": "on",
    "row_security": "on",
    "enable_seqscan": "on",
    "enable_nestloop": "on",
    "geqo": "on",
}
SETTABLE_NAMES = _EFFECTIVE.keys() | _IGNORED.keys() | _SINGLE_VALUED.keys()
_SECONDS_BY_UNIT = {"": 0.001, "ms": 0.001, "s": 1, "min": 60, "h": 3600}


def get_defaults(user: str) -> dict[str, str]:
    single_values = {name: value for name, (value, _) in _SINGLE_VALUED.items()}
    return _READ_ONLY | _EFFECTIVE | _IGNORED | single_values | {"session_authorization": user}


def normalize_value(name: str, value: str) -> str:
    """Return the value to store when a client sets `name` to `value`. Raise PgError if that is not allowed."""
    if name not in SETTABLE_NAMES:
        raise PgError(INSUFFICIENT_PRIVILEGE, f"The setting {name} can't be changed on this server.")
    if name in _SINGLE_VALUED:
        supported_value, pattern = _SINGLE_VALUED[name]
        if not re.fullmatch(pattern, value, re.IGNORECASE):
            raise PgError(INVALID_PARAMETER_VALUE, f"The setting {name} can only be {supported_value} on this server.")
        return supported_value
    if name == "statement_timeout":
        get_timeout_seconds({name: value})
    return value


def get_timeout_seconds(variables: Mapping[str, str]) -> float | None:
    value = variables["statement_timeout"]
    match = re.fullmatch(rf"(\d+) *({'|'.join(_SECONDS_BY_UNIT)})", value)
    if match is None:
        raise PgError(
            INVALID_PARAMETER_VALUE,
            f"statement_timeout must be an integer with an optional unit (ms, s, min or h), not {value!r}.",
        )
    return int(match[1]) * _SECONDS_BY_UNIT[match[2]] or None


def get_search_path(variables: Mapping[str, str]) -> list[str]:
    """PostgreSQL's implicit entries are dropped. An empty path means DuckDB's default schema."""
    names = (name.strip().strip('"') for name in variables["search_path"].split(","))
    return [name for name in names if name not in ("", "$user", "pg_catalog")] or ["main"]


def get_time_zone(variables: Mapping[str, str]) -> str:
    """Return the ICU name. PostgreSQL reads GMT+2 as west of Greenwich, which is Etc/GMT+2."""
    return re.sub(r"(?i)^(?:GMT|UTC)([+-])0?(\d+)(?::00)?$", r"Etc/GMT\1\2", variables["timezone"])
