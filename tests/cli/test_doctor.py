import pytest
from chat_server import ChatServer
from click.testing import CliRunner

from tabql.cli import main


@pytest.mark.parametrize(
    ("reply", "exit_code", "expected"),
    [
        ("select count(*) from pets", 0, "2 of 2 pets"),
        ("select from from", 1, "expected 2, got no answer (failed"),
        ("select sum(age) from pets", 1, "expected 2, got 8"),
    ],
)
def test_exit_status_reports_the_trial_question(reply, exit_code, expected):
    with ChatServer(reply) as server:
        result = CliRunner().invoke(main, ["doctor", "--run", "--base-url", server.url, "--model", "m"])
    assert result.exit_code == exit_code
    assert expected in result.output
