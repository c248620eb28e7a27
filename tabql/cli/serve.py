import os
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tabql.cli.settings_options import SettingsCommand
from tabql.core.errors import InputError
from tabql.servers.common.admission import DEFAULT_QUEUE_SIZE

if TYPE_CHECKING:
    from tabql.core.settings import Settings

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("serve", cls=SettingsCommand)
@click.argument("path", metavar="DATABASE", type=_FILE)
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback needs TLS.")
@click.option("--port", default=5432, type=click.IntRange(0, 65535), show_default=True, help="0 selects a free port.")
@click.option(
    "--user", help="The only user, `tabql` by default. The password is TABQL_PASSWORD, or is generated and printed."
)
@click.option("--users", type=_FILE, help='A TOML file of several users instead, with lines such as ana = "secret".')
@click.option("--tls-cert", type=_FILE, help="A PEM certificate. With it, every client must use TLS.")
@click.option("--tls-key", type=_FILE, help="The certificate's private key, unless it is in the same file.")
@click.option(
    "--queue",
    "queue_size",
    default=DEFAULT_QUEUE_SIZE,
    type=click.IntRange(0),
    show_default=True,
    help="The maximum number of statements that wait for the model.",
)
@click.option(
    "--max-clients", default=100, type=click.IntRange(1), show_default=True, help="The maximum number of connections."
)
def command(
    path: Path,
    host: str,
    port: int,
    user: str | None,
    users: Path | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    queue_size: int,
    max_clients: int,
    settings: "Settings",
) -> None:
    """Serve a DuckDB file, read-only and with ask(), to PostgreSQL clients and BI tools."""
    from tabql.servers.common.auth import AccessPolicy, create_tls_context, read_users
    from tabql.service.service import Service

    try:
        from tabql.servers.postgres.database import open_served_database
        from tabql.servers.postgres.listener import serve_until_signalled
    except ModuleNotFoundError as error:
        raise InputError(f"The server needs {error.name}. Install the `server` extra.") from error
    if user and users:
        raise click.UsageError("Pass --user or --users, not both.")
    if tls_key and not tls_cert:
        raise click.UsageError("--tls-key needs --tls-cert.")
    generated_password = None if users or os.environ.get("TABQL_PASSWORD") else secrets.token_hex(12)
    passwords = read_users(users) if users else {user or "tabql": generated_password or os.environ["TABQL_PASSWORD"]}
    policy = AccessPolicy(
        passwords, host, port, create_tls_context(tls_cert, tls_key) if tls_cert else None, max_clients
    )

    def print_address(bound_port: int) -> None:
        if generated_password:
            click.echo(f"Password: {generated_password}", err=True)
        address = f"[{host}]" if ":" in host else host
        click.echo(f"Serving postgresql://{next(iter(passwords))}@{address}:{bound_port}/{path.stem}", err=True)

    service = Service(settings)
    with open_served_database(path, service, queue_size) as database:
        service.load_models()
        serve_until_signalled(database, policy, print_address)
