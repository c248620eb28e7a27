import pytest

from tabql.batch.cases import Case
from tabql.batch.staging import stage_tables
from tabql.core.errors import InputError
from tabql.evaluation.judge import resolve_gold_answer

SCRIPT = """CREATE TABLE plans AS FROM (VALUES
    ('401k', 'Paid', '9', NULL, 0.10::DECIMAL(20, 2), TIMESTAMP '2020-01-02'),
    ('457k', 'not paid', '10', 'b@example.com', 12345678901234567.89, TIMESTAMP '2020-01-03 12:00:00')
) v(plan, status, code, email, amount, created_at)"""


def compute_gold_answer(service, sql):
    case = Case("1", "?", ("plans",), sql=sql, script=SCRIPT)
    with stage_tables(case) as database:
        return resolve_gold_answer(case, database, service).answer


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT count(*) FROM plans WHERE status = 'paid'", ("0",)),
        ("SELECT plan, email FROM plans ORDER BY amount LIMIT 1", ("401k", "")),
        ("SELECT max(code) FROM plans", ("9",)),
        ("SELECT sum(amount) FROM plans", ("12345678901234567.99",)),
        ("SELECT min(created_at) FROM plans", ("2020-01-02 00:00:00",)),
    ],
)
def test_gold_sql_gives_duckdbs_result(service, sql, expected):
    assert compute_gold_answer(service, sql) == expected


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("SELECT max(amounts) FROM plans", "fails"),
        ("DELETE FROM plans", "fails"),
        ("SELECT unnest(range(6000)) FROM plans", "over 10,000 rows"),
    ],
)
def test_gold_sql_is_neither_repaired_nor_truncated(service, sql, message):
    with pytest.raises(InputError, match=message):
        compute_gold_answer(service, sql)
