"""A client's byte stream, with a limit on message size."""

import asyncio

from pg_mimic.errors import PgError
from pg_mimic.stream import PgStream

from tabql.servers.postgres.errors import PROTOCOL_VIOLATION, encode_fatal_error

_MAX_STARTUP_MESSAGE_BYTES = 10_000


class TrackingProtocol(asyncio.StreamReaderProtocol):
    """Records what the transport delivers. StreamReader has no public way to see unread data, or an EOF behind it."""

    received_byte_count = 0
    has_received_eof = False

    def data_received(self, data: bytes) -> None:
        self.received_byte_count += len(data)
        super().data_received(data)

    def eof_received(self) -> bool | None:
        self.has_received_eof = True
        return super().eof_received()


class ClientStream(PgStream):
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        super().__init__(reader, writer)
        protocol = writer.transport.get_protocol()
        assert isinstance(protocol, TrackingProtocol)
        self._protocol = protocol
        self._read_byte_count = 0
        self.max_message_bytes = _MAX_STARTUP_MESSAGE_BYTES

    @property
    def has_unread_data(self) -> bool:
        return self._protocol.received_byte_count > self._read_byte_count

    @property
    def is_disconnected(self) -> bool:
        return self._protocol.has_received_eof or bool(self.writer.is_closing())

    async def _read_exactly(self, n: int) -> bytes:
        if n > self.max_message_bytes:
            raise PgError(PROTOCOL_VIOLATION, f"A message may have {self.max_message_bytes:,} bytes at most.")
        data = bytes(await super()._read_exactly(n))
        self._read_byte_count += n
        return data


def abort_connection(writer: asyncio.StreamWriter, error: PgError) -> None:
    if not writer.is_closing():
        writer.write(encode_fatal_error(error))
    writer.transport.abort()  # close() would wait for a client that has stopped reading.
