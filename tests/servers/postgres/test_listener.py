"""Authentication, TLS, protocol negotiation and shutdown."""

import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import trustme
from pg_mimic import messages
from psycopg import errors
from scramp import ScramClient
from serving import (
    ENDLESS_QUERY,
    TOTAL_QUESTION,
    fetch_value,
    format_blocking_arguments,
    run_server,
    wait_until,
)

from tabql.servers.common.auth import create_tls_context


@pytest.mark.parametrize(
    "overrides, message",
    [
        ({"password": "wrong"}, "password authentication failed"),
        ({"user": "ana", "password": "secret"}, "password authentication failed"),
        ({"user": "nobody", "password": "secret"}, "password authentication failed"),
        ({"dbname": "other"}, 'This server has "shop"'),
        ({"options": "-c threads=1"}, "threads can't be changed"),
    ],
)
def test_invalid_login_is_rejected(server, overrides, message):
    with pytest.raises(psycopg.OperationalError, match=message):
        server.connect(**overrides)


def test_unknown_user_cannot_log_in_with_empty_password(server):
    with socket.create_connection(("127.0.0.1", server.port)) as client_socket:

        def exchange_message(tag, body):
            client_socket.sendall(tag + struct.pack("!i", len(body) + 4) + body)
            return client_socket.recv(1000)

        scram = ScramClient(["SCRAM-SHA-256"], "nobody", "")
        assert b"SCRAM-SHA-256" in exchange_message(b"", b"\0\3\0\0user\0nobody\0database\0shop\0\0")
        first = scram.get_client_first().encode()
        reply = exchange_message(messages.PASSWORD, b"SCRAM-SHA-256\0" + struct.pack("!i", len(first)) + first)
        scram.set_server_first(reply[9:].decode())
        assert b"28P01" in exchange_message(messages.PASSWORD, scram.get_client_final().encode())


def test_other_protocol_is_rejected(server, client):
    with socket.create_connection(("127.0.0.1", server.port)) as client_socket:
        client_socket.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert b"10,000 bytes at most" in client_socket.recv(1000)
    assert fetch_value(client, "SELECT 1") == 1


def test_tls_and_max_clients_are_enforced(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    with run_server(tmp_path, tls=create_tls_context(tmp_path / "server.pem", None), max_clients=1) as server:
        with pytest.raises(psycopg.OperationalError, match="needs TLS"):
            server.connect(sslmode="disable")
        with socket.create_connection(("127.0.0.1", server.port)) as client_socket:
            client_socket.sendall(struct.pack("!ii", 8, messages.SSL_REQUEST_CODE) + b"plaintext")
            assert b"Unencrypted data followed" in client_socket.recv(1000)
        with server.connect(sslmode="verify-full", sslrootcert=tmp_path / "ca.pem") as client:
            assert fetch_value(client, f"SELECT ask_number('orders', '{TOTAL_QUESTION}')") == 70
            with pytest.raises(psycopg.OperationalError, match="already has its 1 clients"):
                server.connect(sslmode="require")
            threading.Timer(0.3, client.cancel_safe).start()
            with pytest.raises(errors.QueryCanceled):
                client.execute(ENDLESS_QUERY)


def test_questions_run_concurrently_on_batched_model_and_shutdown_cancels_them(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        with run_server(tmp_path, concurrency=4) as server:
            clients = [server.connect() for _ in range(3)]
            futures = [
                pool.submit(fetch_value, client, f"SELECT ask({format_blocking_arguments(id(client))})")
                for client in clients
            ]
            wait_until(lambda: len(set(server.model.blocked)) == 3)
        assert not server.model.blocked
        assert all(isinstance(future.exception(30), errors.AdminShutdown) for future in futures)


@pytest.mark.skipif(psycopg.pq.version() < 180000, reason="protocol 3.2 needs libpq 18")
def test_libpq_18_falls_back_to_protocol_3_0(server):
    with server.connect(max_protocol_version="3.2") as client:
        assert (client.pgconn.full_protocol_version, fetch_value(client, "SELECT 1")) == (30000, 1)


def test_unknown_protocol_extension_is_reported(server):
    startup = b"\0\3\0\0user\0tabql\0_pq_.compression\0on\0\0"
    with socket.create_connection(("127.0.0.1", server.port)) as client_socket:
        client_socket.sendall(struct.pack("!i", len(startup) + 4) + startup)
        assert client_socket.recv(1000).startswith(b"v\0\0\0\x1d\0\3\0\0\0\0\0\1_pq_.compression\0")


def test_startup_options_are_applied(server):
    with server.connect(options=r"-c jit=off --search-path=archive -c application_name=a\ b") as client:
        values = [fetch_value(client, f"SHOW {name}") for name in ("jit", "search_path", "application_name")]
    assert values == ["off", "archive", "a b"]
