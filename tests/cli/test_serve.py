"""The `tabql serve` command."""

import re
import signal
import socket
import subprocess
import sys

import psycopg
import pytest
from click.testing import CliRunner
from serving import (
    ENDLESS_QUERY,
    create_shop,
    fetch_value,
)

from tabql.cli import main


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["--host", "0.0.0.0"], "needs TLS"),
        (["--host", ""], "needs TLS"),
        (["--users", "users.toml"], "needs a name and a password"),
        (["--tls-cert", "users.toml"], "PEM certificate"),
        (["--tls-key", "users.toml"], "--tls-key needs --tls-cert"),
        ([], "Can't open"),
    ],
)
def test_invalid_options_are_rejected(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "users.toml").write_text('ana = ""')
    (tmp_path / "shop.duckdb").write_text("not a database")
    result = CliRunner().invoke(main, ["serve", "shop.duckdb", *arguments])
    assert result.exit_code and message in result.output


def test_command_prints_password_and_exits_on_sigterm(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as unused:  # A placeholder for a model server; no question is asked.
        model = ["--model", "m", "--base-url", f"http://127.0.0.1:{unused.getsockname()[1]}/v1"]
        command = [sys.executable, "-m", "tabql", "serve", create_shop(tmp_path), "--port", "0", *model]
        with subprocess.Popen([*command, "--context-length", "4096"], stderr=subprocess.PIPE, text=True) as process:
            try:
                password = next(line for line in process.stderr if line.startswith("Password:")).split()[-1]
                address = process.stderr.readline().split()[-1]
                assert re.fullmatch(r"postgresql://tabql@127\.0\.0\.1:\d+/shop", address)
                with psycopg.connect(address, password=password) as client:
                    assert fetch_value(client, "SELECT count(*) FROM orders") == 4
                    client.pgconn.send_query(ENDLESS_QUERY.encode())
                    process.send_signal(signal.SIGTERM)
                    assert (process.wait(30), process.stderr.read()) == (0, "")
                    client.close()
            finally:
                process.kill()
