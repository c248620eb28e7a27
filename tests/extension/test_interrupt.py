import subprocess
import sys
import textwrap
from pathlib import Path

import pytest


@pytest.mark.parametrize("rows", ["", "FROM many"])
def test_ctrl_c_stops_a_question(rows):
    program = f"""
        import os, signal, time, duckdb
        from scripted import ScriptedModel
        from tabql.service.service import Service
        from tabql.extension.register import Extension
        from tabql.core.settings import load_settings

        class BlockingModel(ScriptedModel):
            def complete(self, requests, cancel):
                os.kill(os.getpid(), signal.SIGINT)
                while True:
                    cancel.raise_if_cancelled()
                    time.sleep(0.01)

        con = duckdb.connect()
        con.execute("CREATE TABLE many AS FROM range(500000)")
        Extension(con, Service(load_settings(), BlockingModel())).install(con)
        try:
            con.execute("SELECT ask('many', 'How many?') {rows}").fetchall()
        except (KeyboardInterrupt, duckdb.Error, RuntimeError):
            print("stopped", con.execute("SELECT 1").fetchall())
    """
    process = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(program)],
        cwd=Path(__file__).parents[1] / "support",
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert process.stdout == "stopped [(1,)]\n", process.stderr
