"""The listen address, credentials and TLS configuration of a network server."""

import ipaddress
import socket
import ssl
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tabql.core.errors import InputError


@dataclass(frozen=True)
class AccessPolicy:
    passwords: Mapping[str, str] = field(repr=False)
    """By user name."""
    host: str
    port: int
    tls: ssl.SSLContext | None = None
    """If set, every client must use TLS."""
    max_clients: int = 100

    def __post_init__(self) -> None:
        # The empty user name is reserved: it holds the history of the local user.
        if not self.passwords or not all(
            user and isinstance(password, str) and password for user, password in self.passwords.items()
        ):
            raise InputError('Every user needs a name and a password, as in ana = "secret".')
        if self.tls is None and not _is_loopback(self.host):
            raise InputError(
                f"Host {self.host!r} is not a loopback address, so it needs TLS. Pass --tls-cert and --tls-key."
            )


def read_users(path: Path) -> dict[str, str]:
    try:
        return tomllib.loads(path.read_text("utf-8"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f'{path} must be TOML with lines such as ana = "secret": {error}') from error


def create_tls_context(certificate_path: Path, key_path: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate_path, key_path)
    except ssl.SSLError as error:
        raise InputError(
            f"Can't use {certificate_path} for TLS. It must be a PEM certificate with a matching key."
        ) from error
    return context


def _is_loopback(host: str) -> bool:
    try:
        addresses = socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)
    except socket.gaierror as error:
        raise InputError(f"Can't resolve host {host!r}: {error.strerror}.") from error
    return all(ipaddress.ip_address(address[0]).is_loopback for *_, address in addresses)
