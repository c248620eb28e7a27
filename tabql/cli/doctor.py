"""`tabql doctor`: report the hardware, model, store and calibration in use."""

import platform
import time
from importlib.metadata import version
from typing import TYPE_CHECKING

import click

from tabql import __version__
from tabql.cli.settings_options import SettingsCommand
from tabql.core.errors import TabqlError

if TYPE_CHECKING:
    from tabql.core.settings import Settings
    from tabql.service.service import Service


@click.command("doctor", cls=SettingsCommand)
@click.option("--run", is_flag=True, help="Also load the model, downloading it if necessary, and ask it a question.")
def command(run: bool, settings: "Settings") -> None:
    """Show the hardware, model, store and calibration in use.

    The exit status is 1 if the trial question does not get the correct answer.
    """
    from tabql.models.spec import resolve_model_spec
    from tabql.models.weights import get_gguf_path
    from tabql.service.service import Service
    from tabql.store.migrate import get_current_version

    _print_environment()
    spec, service = resolve_model_spec(settings), Service(settings.with_overrides(history=False, memory=False))
    _print_row("model", f"{spec.name} on {spec.backend}" + (", with an adapter" if spec.adapter else ""))
    if spec.backend == "llamacpp" and not spec.base.endswith(".gguf"):
        path = get_gguf_path(spec.base, settings.quantization)
        _print_row("weights", path if path.exists() else "missing; the first question downloads and converts them")
    _print_row("store", service.store.problem or f"{service.store.path}, format {get_current_version()}")
    question_count = service.get_calibration(settings.effort).question_count
    _print_row(
        "calibration",
        f"fitted on {question_count} questions" if question_count else "generic; `tabql calibrate` fits one",
    )
    if run or spec.backend == "openai":
        _run_trial_question(service)


def _print_row(label: str, value: object) -> None:
    click.echo(f"{label:<12} {value}")


def _print_environment() -> None:
    import psutil

    from tabql.models.hardware import GIB, list_cuda_gpus, list_llamacpp_gpus

    versions = f"{__version__}, DuckDB {version('duckdb')}, Python {platform.python_version()}"
    _print_row("tabql", f"{versions}, {platform.platform()}")
    _print_row("machine", f"{psutil.cpu_count()} threads, {psutil.virtual_memory().available / GIB:.1f} GiB free")
    cuda_gpus = (
        f"{gpu.name} (compute capability {gpu.compute_capability}), "
        f"{gpu.free_bytes / GIB:.1f} of {gpu.total_bytes / GIB:.1f} GiB free"
        for gpu in list_cuda_gpus()
    )
    _print_row("CUDA", "; ".join(cuda_gpus) or "no usable GPU")
    _print_row("llama.cpp", ", ".join(list_llamacpp_gpus()) or "CPU only")


def _run_trial_question(service: "Service") -> None:
    import duckdb

    from tabql.database.connection import Database

    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE pets AS FROM (VALUES ('Rex', 3), ('Mia', 5)) v(name, age)")
        start_time = time.perf_counter()
        answer = service.ask(Database(connection), ["pets"], "How many pets are there?", effort="fast").answer
    seconds = time.perf_counter() - start_time
    if answer.value != 2:
        outcome = f"{answer.answer or 'no answer'} ({answer.status_text})"
        raise TabqlError(f"The trial question failed after {seconds:.1f} s: expected 2, got {outcome}")
    _print_row("trial", f"{answer.answer} of 2 pets counted in {seconds:.1f} s ({answer.status_text})")
