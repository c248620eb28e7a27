"""An OpenAI-compatible server on loopback, with injectable faults."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def make_chat_response(content, choice_count=1, finish_reason="stop", usage=None, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return 200, {"choices": [choice] * choice_count, "usage": usage}


def make_error_response(message, status=400, **fields):
    return status, {"error": {"message": message, **fields}}


class ChatServer(ThreadingHTTPServer):
    """By default it ignores `n`, returns no logprobs, and answers every request with `reply`."""

    request_queue_size = 512

    def __init__(self, reply="select count(*) from t", latency=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply, self.latency = reply, latency
        self.build_response = lambda body: make_chat_response(self.reply)
        """Takes the request body, and returns the status and the response body."""
        self.faults = []
        """The HTTP statuses of the next requests."""
        self.dies_after = None
        """The number of requests after which it closes every connection without a response."""
        self.path = "/v1/chat/completions"
        self.not_found_response = (404, "404 page not found")
        self.response_headers = {}
        self.bodies, self.request_headers = [], []
        self.in_flight = self.max_in_flight = 0
        self.lock = threading.Lock()
        self.root_url = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.root_url}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *exception_info):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        pass  # The client has timed out and closed the connection.


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.bodies.append(body)
            server.request_headers.append(self.headers)
            is_dead = server.dies_after is not None and len(server.bodies) > server.dies_after
            fault = server.faults.pop(0) if server.faults else None
            server.in_flight += 1
            server.max_in_flight = max(server.max_in_flight, server.in_flight)
        time.sleep(server.latency)
        with server.lock:
            server.in_flight -= 1
            if is_dead:
                return
            if self.path != server.path:
                response = server.not_found_response
            elif fault:
                response = make_error_response(f"Refused {self.headers['Authorization']}", fault)
            else:
                response = server.build_response(body)
        self._send_response(*response)

    def _send_response(self, status, content):
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        headers = {"Content-Type": "application/json", "Content-Length": len(data)} | self.server.response_headers
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass
