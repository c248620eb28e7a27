"""The `tabql` command. Each command defers its imports, so that --help is fast."""

import logging
from typing import Any

import click

from tabql import __version__
from tabql.cli import ask, batch, calibrate, doctor, evaluate, history, mcp, serve, sql, teach, train
from tabql.core.errors import TabqlError


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (TabqlError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Ask tables questions, and get the answer, its SQL and the probability that it is correct."""
    logging.basicConfig(format="%(message)s")


for module in (ask, sql, batch, evaluate, calibrate, train, teach, history, serve, mcp, doctor):
    main.add_command(module.command)
