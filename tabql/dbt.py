"""The dbt-duckdb plugin. In a profile: `plugins: [{module: tabql.dbt}]`, with any settings under `config`."""

from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin

from tabql.core.settings import load_settings
from tabql.extension.register import Extension
from tabql.service.service import Service


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self._service = Service(load_settings(**plugin_config))

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        self._extension = Extension(conn, self._service)

    def configure_cursor(self, cursor: duckdb.DuckDBPyConnection) -> None:
        """dbt runs each model on a cursor of its own, and TEMP macros belong to one cursor."""
        self._extension.install(cursor)
