import os

import duckdb
import pytest
from hypothesis import settings as hypothesis_settings
from scripted import ScriptedModel

from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.extension.register import Extension
from tabql.readers import conversion_cache
from tabql.service.service import Service

hypothesis_settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
hypothesis_settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("TABQL_") and not name.startswith("TABQL_TEST")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TABQL_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(conversion_cache, "get_cache_directory", lambda: tmp_path / "cache")
    return tmp_path / "home"


@pytest.fixture
def model():
    return ScriptedModel({"How many": "select count(*) from t", "total amount": "select sum(amount) from t"})


@pytest.fixture
def service(model):
    return Service(load_settings(), model)


@pytest.fixture
def con(service):
    with duckdb.connect() as connection:
        connection.execute("""
            CREATE TABLE orders AS FROM (VALUES
                (1, 'Nordics', 'Ana', 10.0::DOUBLE), (2, 'Nordics', 'Bo', 30), (3, 'Iberia', 'Ana', 25), (4, 'Alps', 'Cy', 5)
            ) v(id, region, customer, amount)""")
        Extension(connection, service).install(connection)
        yield connection


@pytest.fixture
def ask(con, service, model):
    """Ask about a table, with the model replying `reply`."""

    def ask(table, question, reply=None, **options):
        if reply is not None:
            model.script = {"": reply}
        return service.ask(Database(con), table if isinstance(table, list) else [table], question, **options).answer

    return ask


@pytest.fixture
def default_model(monkeypatch, model):
    """Make `model` the model of every service that the CLI or the Python API creates."""
    lazy_model = type("Scripted", (), {"__new__": lambda cls, settings: model})
    monkeypatch.setattr("tabql.service.service.LazyModel", lazy_model)
