"""The state that all sessions share: the read-only database with ask(), and its PostgreSQL catalog."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import duckdb

from tabql.catalog.sources import open_database
from tabql.extension.register import Extension
from tabql.servers.common.admission import AdmissionQueue
from tabql.servers.common.guard import SqlGuard
from tabql.servers.common.sandbox import lock_database
from tabql.servers.postgres.activity import BackendRegistry
from tabql.servers.postgres.catalog import Catalog
from tabql.service.service import Service


@dataclass(frozen=True)
class ServedDatabase:
    name: str
    connection: duckdb.DuckDBPyConnection
    extension: Extension
    catalog: Catalog
    guard: SqlGuard
    queue: AdmissionQueue
    backends: BackendRegistry

    def install_macros(self, cursor: duckdb.DuckDBPyConnection) -> None:
        self.extension.install(cursor)
        cursor.execute(files(__package__).joinpath("dialect.sql").read_text("utf-8"))


@contextmanager
def open_served_database(path: Path, service: Service, queue_size: int) -> Iterator[ServedDatabase]:
    queue = AdmissionQueue(service.model.capabilities.concurrency, queue_size)
    service.acquire_model = queue.acquire_slot
    with (
        open_database(str(path)) as connection,
        duckdb.connect() as catalog_connection,
        lock_database(connection),  # Before the catalog is built, so that it describes only what clients can read.
        lock_database(catalog_connection),
    ):
        backends = BackendRegistry(catalog_connection)
        catalog = Catalog(catalog_connection, connection, path)
        extension = Extension(connection, service, is_served=True)
        yield ServedDatabase(path.stem, connection, extension, catalog, SqlGuard(connection), queue, backends)
