"""PandasAI 3 on the same model.

It needs its own environment and executes the model's Python, so it runs as a subprocess in a temporary directory:

    python -m venv /tmp/pandasai && /tmp/pandasai/bin/pip install 'pandasai>=3,<4' pyyaml
    PANDASAI_PYTHON=/tmp/pandasai/bin/python tabql eval DATA/spider --type single --limit 4 --peer benchmarks/pandas_ai.py
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import pyarrow.parquet as pq

from tabql.catalog.resolver import resolve_sources
from tabql.core.errors import QuestionError
from tabql.core.result import Result, normalize_cell
from tabql.models.protocol import Request

# The subprocess writes each prompt as a line of JSON, and reads the completion in the same format.
CHILD_SCRIPT = """
import json, sys, pandas, pandasai
from pandasai.llm.base import LLM

output_stream, sys.stdout = sys.stdout, sys.stderr

class ParentProcessModel(LLM):
    type = "tabql"

    def call(self, instruction, context=None):
        print(json.dumps({"prompt": instruction.to_string()}), file=output_stream, flush=True)
        return json.loads(sys.stdin.readline())

pandasai.config.set({"llm": ParentProcessModel()})
value = pandasai.DataFrame(pandas.read_parquet("table.parquet")).chat(sys.argv[1]).value
cells = value.to_numpy().ravel().tolist() if hasattr(value, "to_numpy") else value if isinstance(value, list) else [value]
print(json.dumps({"cells": cells}, default=str), file=output_stream, flush=True)
"""


def answer(case, database, service):
    with tempfile.TemporaryDirectory() as directory:
        pq.write_table(
            database.fetch_arrow(f"FROM {resolve_sources(database, case.tables)[0].sql}"),
            Path(directory, "table.parquet"),
        )
        command = [os.environ["PANDASAI_PYTHON"], "-c", CHILD_SCRIPT, case.question]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(
            command, cwd=directory, env={"DO_NOT_TRACK": "true", "HOME": directory}, text=True, **pipes
        ) as child:
            try:
                for message in map(json.loads, child.stdout):
                    if "cells" in message:
                        return Result.from_items(normalize_cell(message["cells"]))
                    request = Request(({"role": "user", "content": message["prompt"]},), max_tokens=400)
                    [[completion]] = service.model.complete([request], database.cancel)
                    print(json.dumps(completion.text), file=child.stdin, flush=True)
            finally:
                child.kill()
    raise QuestionError("PandasAI gave no answer.")
