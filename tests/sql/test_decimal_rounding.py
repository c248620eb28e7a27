"""A DECIMAL type that tabql inferred never makes a result less precise than DOUBLE would."""

import pytest


@pytest.mark.parametrize("template", ["{}", "${}"], ids=["typed by the reader", "converted from text"])
@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("select median(amount) from t", 0.15),
        ("select quantile_cont(amount, 0.25) from t", 0.125),
        ("select percentile_cont(0.25) within group (order by amount) from t", 0.125),
        ("select mad(amount) from t", 0.05),
        ("select median(total) from (select sum(amount) as total from t group by item)", 0.15),
        ("select case when count(*) > 1 then sum(amount) * 0.85 else sum(amount) end from t", 0.255),
        ("select sum(if(item = 'a', amount * units * 0.85, amount * units)) from t", 0.285),
    ],
)
def test_no_result_is_rounded_to_the_inferred_scale(ask, tmp_path, template, sql, expected):
    (path := tmp_path / "t.csv").write_text(
        f"item,units,amount\na,1,{template.format(0.1)}\nb,1,{template.format(0.2)}\n"
    )
    assert ask(str(path), "What is it for a, with 0.85 or 0.25?", sql).value == pytest.approx(expected)


def test_other_queries_stay_exact_and_a_stored_decimal_keeps_its_type(con, ask, tmp_path):
    (path := tmp_path / "t.csv").write_text("item,amount\na,0.1\nb,0.2\n")
    assert ask(str(path), "Total?", "select coalesce(sum(amount), 0) from t").value == 0.3
    con.execute("CREATE TABLE prices AS SELECT unnest([0.1, 0.2]) AS amount")
    assert ask("prices", "Median?", "select median(amount) from t").value == 0.1
