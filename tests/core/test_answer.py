import json

import pytest

from tabql import InputError

SALES = "CREATE TABLE sales AS SELECT DATE '2025-01-01' + range::INT * 20 AS day, ['_web', '$a$'][range % 2 + 1] AS channel, range AS amount FROM range(20)"


@pytest.fixture
def ask_sales(con, ask):
    con.execute(SALES)
    return lambda sql: ask("sales", f"Sales by {len(sql)}", sql)


def test_df_keeps_types(ask_sales):
    frame = ask_sales("select day, channel, amount from t").df()
    assert [dtype.kind for dtype in frame.dtypes] == ["M", "O", "i"]


@pytest.mark.parametrize(
    ("sql", "line_count", "bar_count"),
    [
        ("select date_trunc('month', day), sum(amount) from t group by 1", 1, 0),
        ("select strftime(day, '%Y-%m'), channel, sum(amount) from t group by all", 2, 0),
        ("select year(day), sum(amount) from t group by 1", 1, 0),
        ("select channel, sum(amount) from t group by 1", 0, 2),
        ("select channel, amount from t", 0, 20),
    ],
)
def test_chart_is_a_line_over_time_and_bars_otherwise(ask_sales, sql, line_count, bar_count):
    answer = ask_sales(sql)
    [axes] = answer.chart().axes
    assert (len(axes.lines), len(axes.patches)) == (line_count, bar_count)
    assert "data:image/png" in answer._repr_html_()


def test_result_without_a_fitting_chart_says_why(ask_sales):
    answer = ask_sales("select day, channel from t")
    with pytest.raises(InputError, match="column of numbers"):
        answer.chart()
    assert answer._repr_html_().startswith("<table>")
    with pytest.raises(InputError, match="unanswerable"):
        ask_sales("none: salary").df()


def test_control_characters_never_reach_a_terminal(con, ask):
    con.execute("CREATE TABLE notes AS SELECT 'a' || chr(27) || '[2J' || chr(155) AS note")
    answers = [ask("notes", "Which note?", "select note from t"), ask("notes", "Sum?", "select note::int from t")]
    for text in (format_text(answer) for answer in answers for format_text in (str, repr, type(answer).to_json)):
        assert "[2J" in text
        assert not {"\x1b", "\x9b"} & set(text)
    assert json.loads(answers[0].to_json())["value"] == "a\x1b[2J\x9b"
    assert str(InputError("bad \x1b[2J")) == "bad \\x1b[2J"
