from typing import TYPE_CHECKING

import click

from tabql.cli.settings_options import StoreCommand

if TYPE_CHECKING:
    from tabql.core.settings import Settings

_COLUMNS = ("id", "asked_at", "question", "answer", "status", "prompt_tokens", "completion_tokens")


@click.command("history", cls=StoreCommand)
@click.option(
    "--clear",
    is_flag=True,
    help="Erase the history, cached queries, profiles, prompts and converted copies of files. Lessons are kept.",
)
def command(clear: bool, settings: "Settings") -> None:
    """Show past questions, or erase them."""
    from tabql.cli.show import print_rows
    from tabql.readers.conversion_cache import clear_conversion_cache
    from tabql.store.store import Store

    store = Store(settings.home)
    if clear:
        clear_conversion_cache()
        store.clear_history()
        click.echo("Erased.")
    else:
        print_rows(_COLUMNS, [[row[name] for name in _COLUMNS] for row in store.read_history()])
