"""A PostgreSQL-protocol server on a thread of the test process, with a small shop database and a scripted model."""

import asyncio
import queue
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

import duckdb
import psycopg
from scripted import ScriptedModel

from tabql.core.settings import load_settings
from tabql.servers.common.auth import AccessPolicy
from tabql.servers.postgres.database import ServedDatabase, open_served_database
from tabql.servers.postgres.listener import Listener
from tabql.service.service import Service

PASSWORDS = {"tabql": "secret", "ana": "other"}
TOTAL_QUESTION = "What is the total amount?"
REGION_QUESTION = "total amount by region"
REGION_TOTALS = [("Alps", 5.0), ("Iberia", 25.0), ("Nordics", 40.0)]
ENDLESS_QUERY = "SELECT count(*) FROM range(1000000000000) WHERE hash(range) = 1"

SHOP_SQL = """
CREATE TABLE customers (name VARCHAR PRIMARY KEY, "Signed Up" DATE NOT NULL DEFAULT '2020-01-01', credit DECIMAL(9, 2),
                        tags VARCHAR[], address STRUCT(city VARCHAR), CHECK (credit >= 0));
INSERT INTO customers VALUES ('Ana', '2021-03-04', 12.5, ['a', 'b c'], {'city': 'São Paulo'}),
                             ('Bo', '2022-01-01', 0, [], NULL), ('Cy', '2023-01-01', NULL, NULL, NULL);
CREATE TABLE orders (id INTEGER PRIMARY KEY, region VARCHAR, customer VARCHAR REFERENCES customers (name), amount DOUBLE);
INSERT INTO orders VALUES (1, 'Nordics', 'Ana', 10), (2, 'Nordics', 'Bo', 30), (3, 'Iberia', 'Ana', 25), (4, 'Alps', 'Cy', 5);
COMMENT ON TABLE orders IS 'One row per order';
COMMENT ON COLUMN orders.amount IS 'In euros';
CREATE VIEW large AS FROM orders WHERE amount > 20;
CREATE SCHEMA archive;
CREATE TYPE mood AS ENUM ('glad', 'sad');
CREATE TABLE archive.orders AS SELECT 1000.0::DOUBLE AS amount, 'glad'::mood AS mood;
CREATE TABLE archive.many AS SELECT range AS n FROM range(400000);
CREATE MACRO above(least) AS TABLE FROM orders WHERE amount > least;
CREATE MACRO run(text) AS TABLE FROM query(text);
CREATE MACRO run_too(text) AS TABLE FROM run(text);
"""


class GatedModel(ScriptedModel):
    """Blocks any question that contains "slowly" until `gate` is set or the question is cancelled."""

    def __init__(self, **capabilities):
        script = {
            REGION_QUESTION: "select region, sum(amount) as total from t group by 1 order by 1",
            "total amount": "select sum(amount) from t",
            "highest n": "select max(n) from t",
        }
        super().__init__(script, **capabilities)
        self.gate = threading.Event()
        self.blocked = []

    def complete(self, requests, cancel):
        if "slowly" in requests[0].messages[-1]["content"]:
            self.blocked.append(cancel)
            try:
                while not self.gate.wait(0.01):
                    cancel.raise_if_cancelled()
            finally:
                self.blocked.remove(cancel)
        return super().complete(requests, cancel)


@dataclass
class RunningServer:
    port: int
    model: GatedModel
    database: ServedDatabase

    def get_options(self, **overrides):
        user = overrides.get("user", "tabql")
        defaults = {
            "host": "127.0.0.1",
            "port": self.port,
            "dbname": "shop",
            "user": user,
            "password": PASSWORDS.get(user),
        }
        return defaults | overrides

    def connect(self, **overrides):
        return psycopg.connect(**{"autocommit": True} | self.get_options(**overrides))


def create_shop(directory, sql=SHOP_SQL):
    path = directory / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute(sql)
    return path


@contextmanager
def run_server(directory, sql=SHOP_SQL, queue_size=8, concurrency=1, **policy):
    model, started = GatedModel(concurrency=concurrency), queue.SimpleQueue()
    service = Service(load_settings(home=directory / "home", effort="fast"), model)
    with open_served_database(create_shop(directory, sql), service, queue_size) as database:
        listener = Listener(database, AccessPolicy(PASSWORDS, "127.0.0.1", 0, **policy))
        coroutine = listener.serve_clients(lambda port: started.put((port, asyncio.get_running_loop())))
        thread = threading.Thread(target=asyncio.run, args=(coroutine,), daemon=True)
        thread.start()
        port, loop = started.get(timeout=30)
        try:
            yield RunningServer(port, model, database)
        finally:
            loop.call_soon_threadsafe(listener.stop)
            thread.join(30)
            assert not thread.is_alive()


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def fetch_value(client, sql, *parameters):
    return client.execute(sql, parameters or None).fetchone()[0]


def format_blocking_arguments(name):
    """Return arguments for ask() on which `GatedModel` blocks."""
    return f"'orders', 'total amount, slowly, for {name}'"
