"""Accept connections: TLS, protocol negotiation, SCRAM authentication, cancel requests and shutdown."""

import asyncio
import logging
import re
import secrets
import signal
import struct
from collections.abc import Callable
from contextlib import suppress

from pg_mimic import messages
from pg_mimic.auth import ScramSha256AuthPlugin, SimpleIdentityProvider
from pg_mimic.errors import PgError
from pg_mimic.server import PgServer
from pg_mimic.stream import ConnectionClosed

from tabql.servers.common.auth import AccessPolicy
from tabql.servers.postgres import variables
from tabql.servers.postgres.connection import Connection
from tabql.servers.postgres.database import ServedDatabase
from tabql.servers.postgres.encoding import encode_message
from tabql.servers.postgres.errors import ADMIN_SHUTDOWN, FEATURE_NOT_SUPPORTED, PROTOCOL_VIOLATION, encode_fatal_error
from tabql.servers.postgres.session import Session
from tabql.servers.postgres.stream import ClientStream, TrackingProtocol, abort_connection

_LOGIN_TIMEOUT_SECONDS = 20
_MAX_MESSAGE_BYTES = 16 * 2**20
_PROTOCOL_3_0 = 3 << 16
_NEGOTIATE_PROTOCOL_VERSION = b"v"
logger = logging.getLogger("tabql")


class Listener(PgServer):
    def __init__(self, database: ServedDatabase, policy: AccessPolicy) -> None:
        super().__init__(session_factory=None)
        self.parameter_status.clear()  # Each connection reports its own settings.
        self._database, self._policy = database, policy
        self._stop_event = asyncio.Event()
        if policy.tls:
            policy.tls.set_alpn_protocols(["postgresql"])
        logging.getLogger("pg_mimic.auth").disabled = True  # It logs a traceback for each wrong password.

    async def serve_clients(self, on_ready: Callable[[int], None]) -> None:
        """Run until `stop` is called. `on_ready` receives the port."""
        self._server = await asyncio.get_running_loop().create_server(
            lambda: TrackingProtocol(asyncio.StreamReader(), self._client_connected_cb),
            self._policy.host,
            self._policy.port,
        )
        try:
            on_ready(self._server.sockets[0].getsockname()[1])
            await self._stop_event.wait()
        finally:
            for writer in self._writers:
                abort_connection(writer, PgError(ADMIN_SHUTDOWN, "The server is shutting down."))
            self.close()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def stop(self) -> None:
        self._stop_event.set()

    async def _handle_client(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        stream = ClientStream(reader, writer)
        # A client that disconnects, times out or sends malformed messages is dropped without a reply.
        with suppress(ConnectionClosed, OSError, ValueError, struct.error):
            try:
                async with asyncio.timeout(_LOGIN_TIMEOUT_SECONDS):
                    startup = await self._negotiate_startup(stream)
                    if startup is None:
                        return
                    await self._authenticate_client(stream, startup)
                stream.max_message_bytes = _MAX_MESSAGE_BYTES
                await self._run_session(stream, startup)
            except PgError as error:
                stream.write(encode_fatal_error(error))

    async def _negotiate_startup(self, stream: ClientStream) -> dict[str, str] | None:
        """Return the parameters of the startup message, or None after a cancel request."""
        tls, is_encrypted = self._policy.tls, False
        code, payload = await stream.read_startup_packet()
        while code in (messages.SSL_REQUEST_CODE, messages.GSSENC_REQUEST_CODE):
            if tls and code == messages.SSL_REQUEST_CODE and not is_encrypted:
                if stream.has_unread_data:  # After the handshake, it would be read as if it had been encrypted.
                    raise PgError(PROTOCOL_VIOLATION, "Unencrypted data followed the request for TLS.")
                stream.write(b"S")
                await stream.writer.start_tls(tls)
                is_encrypted = True
            else:
                stream.write(b"N")
            code, payload = await stream.read_startup_packet()
        if code == messages.CANCEL_REQUEST_CODE:  # Accepted without TLS, which older clients never use for it.
            if len(payload) == 8:
                self.cancel(*messages.parse_cancel_request(payload))
            return None
        if code >> 16 != _PROTOCOL_3_0 >> 16:
            message = f"Unsupported protocol version {code >> 16}.{code & 0xFFFF}. This server supports 3.0."
            raise PgError(FEATURE_NOT_SUPPORTED, message)
        if tls and not is_encrypted:
            raise PgError("28000", "This server needs TLS. Connect with sslmode=require or stricter.")
        startup = dict(messages.parse_startup_message(payload))
        extensions = [name for name in startup if name.startswith("_pq_.")]
        if code != _PROTOCOL_3_0 or extensions:  # The client continues with 3.0, and without these extensions.
            payload = struct.pack("!ii", _PROTOCOL_3_0, len(extensions))
            payload += b"".join(name.encode() + b"\0" for name in extensions)
            stream.write(encode_message(_NEGOTIATE_PROTOCOL_VERSION, payload))
        return startup

    async def _authenticate_client(self, stream: ClientStream, startup: dict[str, str]) -> None:
        user = startup.get("user", "")
        # An unknown user gets a random password, since pg-mimic would accept an empty one.
        identity = SimpleIdentityProvider({user: self._policy.passwords.get(user) or secrets.token_hex()})
        if not await ScramSha256AuthPlugin().authenticate(stream, user, identity):
            logger.warning("Authentication failed for user %r.", user)
            raise PgError("28P01", f'password authentication failed for user "{user}"')
        if (requested := startup.get("database") or user) != self._database.name:
            raise PgError("3D000", f'database "{requested}" does not exist. This server has "{self._database.name}".')

    async def _run_session(self, stream: ClientStream, startup: dict[str, str]) -> None:
        if len(self._connections) >= self._policy.max_clients:
            raise PgError("53300", f"The server already has its {self._policy.max_clients} clients. Try again later.")
        session = Session(self._database, startup["user"], self._allocate_pid(), _parse_startup_settings(startup))
        connection = self._connections[session.pid] = Connection(stream, session, self, secrets.randbits(32) - 2**31)
        try:
            with self._database.backends.register_backend(connection.create_backend()):
                await connection.run()
        finally:
            del self._connections[session.pid]


def serve_until_signalled(database: ServedDatabase, policy: AccessPolicy, on_ready: Callable[[int], None]) -> None:
    async def run_listener() -> None:
        listener, loop = Listener(database, policy), asyncio.get_running_loop()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(listener.stop))
        await listener.serve_clients(on_ready)

    asyncio.run(run_listener())


def _parse_startup_settings(startup: dict[str, str]) -> dict[str, str]:
    # In `options`, a backslash escapes the next character, and a hyphen in a name means an underscore.
    pairs = re.findall(r"(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)+)", startup.get("options", ""))
    options = {name.replace("-", "_"): re.sub(r"\\(.)", r"\1", value) for name, value in pairs}
    parameters = {name: value for name, value in startup.items() if name.lower() in variables.SETTABLE_NAMES}
    return {name.lower(): value for name, value in (options | parameters).items()}
