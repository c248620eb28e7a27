import pickle
from decimal import Decimal

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import tabql

pytestmark = pytest.mark.usefixtures("default_model")
TOTAL = "What is the total amount?"


@pytest.mark.parametrize(
    "make_table",
    [
        pd.DataFrame,
        pa.table,
        lambda data: pa.table(data).to_reader(),
        lambda data: {"sales": pd.DataFrame(data)},
        lambda data: duckdb.connect().from_arrow(pa.table(data)).filter("amount > 0"),
    ],
)
def test_ask_takes_frames_and_relations(make_table):
    answer = tabql.ask(make_table({"amount": [1.5, 2]}), TOTAL)
    assert (answer.value, str(answer).splitlines()[0]) == (3.5, "3.5")
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_ask_takes_a_connection_and_sees_what_it_sees():
    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE sales AS SELECT 1.5 AS amount")
        assert tabql.ask(connection, TOTAL).value == 1.5
        connection.execute("CREATE TEMP TABLE drafts AS SELECT 1234567890123456789.01 AS amount")
        answer = tabql.ask(connection, TOTAL, tables="drafts")
        assert (answer.value, answer.df().shape) == (Decimal("1234567890123456789.01"), (1, 1))
        with pytest.raises(tabql.InputError, match="nowhere"):
            tabql.ask(connection, TOTAL, tables="nowhere")


def test_invalid_arguments_are_named():
    with pytest.raises(tabql.InputError, match="DataFrame"):
        tabql.ask(42, "How many?")
    with pytest.raises(tabql.InputError, match="modle"):
        tabql.connect(modle="x")


def test_dir_lists_the_api():
    assert {"ask", "connect", "register", "Answer"} <= set(dir(tabql))
