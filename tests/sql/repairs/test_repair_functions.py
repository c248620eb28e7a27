import pytest

from tabql.core.schema import Schema
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql
from tabql.sql.repairs.repair_functions import repair_functions


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("nvl(a, 0)", "coalesce(a, 0)"),
        ("iif(a > 1, nvl(mean(b), 0), 2)", "case when (a > 1) then coalesce(mean(b), 0) else 2 end"),
        ("ifnull(a, 0)", "ifnull(a, 0)"),
        ("in_period(a + 1, 'ytd')", "in_period(a + 1, 'ytd')"),
        ("iif()", "iif()"),
        ("nextval('s')", "nextval('s')"),
    ],
)
def test_only_foreign_functions_are_translated(call, expected):
    tree = parse_query(f"SELECT {call} FROM t")
    repair_functions(tree, Schema(()))
    assert format_prompt_sql(tree) == f"select {expected} from t"
