"""Measure each stage's contribution: python recipes/default/ablation.py DATA RECORD

It asks the calibration's DataBench questions, so the calibration's RECORD already has most of the completions.
"""

import sys
from pathlib import Path

from calibrate import load_held_out_cases

from tabql.batch.runner import Runner
from tabql.cli.options import create_evaluation_service
from tabql.core.settings import load_settings
from tabql.evaluation.trials import evaluate_case

# The question limit, the effort and the disabled stages. Disabling link or adapter invalidates every recorded
# completion, so those runs ask fewer questions.
RUNS = [
    (None, "auto", "scout"),
    (None, "auto", "scout variants"),
    (None, "auto", "scout variants checks"),
    (None, "fast", "scout variants"),
    (None, "fast", "scout variants mend"),
    (90, "fast", "scout variants mend"),
    (90, "fast", "scout variants mend link"),
    (90, "fast", "scout variants mend link adapter"),
]

if __name__ == "__main__":
    cases = load_held_out_cases(Path(sys.argv[1]))["databench"]
    for limit, effort, disabled_stages in RUNS:
        service = create_evaluation_service(load_settings(effort=effort, without=disabled_stages), Path(sys.argv[2]))
        labels = [record["right"] for record in Runner(service).map(evaluate_case, cases[:limit])]
        print(f"{effort}, without {disabled_stages}: {sum(labels)} of {len(labels)} right", flush=True)
