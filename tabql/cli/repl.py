"""An interactive prompt."""

from collections.abc import Callable
from contextlib import suppress

import click

from tabql.core.errors import TabqlError


def run_repl(
    get_prompt: Callable[[], str], handle_line: Callable[[str], None], on_interrupt: Callable[[], object] = lambda: None
) -> None:
    """Read lines until Ctrl-D. An error or Ctrl-C aborts only the current line."""
    with suppress(ImportError):  # Line editing, where the platform has it.
        import readline  # noqa: F401
    while True:
        try:
            handle_line(input(get_prompt()))
        except TabqlError as error:
            click.echo(f"Error: {error}", err=True)
        except KeyboardInterrupt:
            on_interrupt()
            click.echo("\nStopped.", err=True)
        except EOFError:
            return
