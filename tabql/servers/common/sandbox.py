"""Lock a DuckDB instance, so that its queries cannot access the file system, load extensions or change settings."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import duckdb

from tabql.utils.quoting import quote_literal

# The settings that tabql sets on its own cursors. A client's SET statement never reaches DuckDB.
_CURSOR_SETTINGS = [
    "TimeZone",
    "search_path",
    "schema",
    "file_search_path",
    "explain_output",
    "arrow_lossless_conversion",
]


@contextmanager
def lock_database(connection: duckdb.DuckDBPyConnection, allowed_paths: Collection[str] = ()) -> Iterator[None]:
    """Restrict file access to `allowed_paths` and a private spill directory, which is deleted on exit."""
    with TemporaryDirectory(prefix="tabql-") as spill_directory:
        settings = {
            "temp_directory": spill_directory,
            "python_enable_replacements": False,  # Otherwise FROM could name a variable of this process.
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "allowed_paths": sorted(allowed_paths),
            "enable_external_access": False,
            "allowed_configs": _CURSOR_SETTINGS,
            "lock_configuration": True,
        }
        for name, value in settings.items():
            connection.execute(f"SET GLOBAL {name} = {quote_literal(value)}")
        yield
