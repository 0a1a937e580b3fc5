"""A receiver of webhooks on loopback, which remembers every request and answers as it is told."""

import json
import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.harness.waiting import eventually


class Answer(NamedTuple):
    status: int | None = 204
    """None hangs up without a word."""
    headers: dict | None = None
    body: bytes = b""
    gate: threading.Event | None = None
    """The answer waits until this is set."""


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes
    status: int | None

    id = property(lambda self: self.headers["webhook-id"])
    json = property(lambda self: json.loads(self.body))
    encounter = property(lambda self: self.json["data"]["encounter"])
    record = property(lambda self: self.json["data"]["record"])

    def verify(self, secret):
        """Raises unless the Standard Webhooks library accepts it. It refuses one older than five minutes."""
        return Webhook(secret).verify(self.body, self.headers)


class Receiver:
    def __init__(self):
        self.requests = []
        self.otherwise = lambda body: Answer()
        """Decides the answer when none is queued."""
        self._answers, self._gates, self._lock = deque(), [], threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def answer(self, status, headers=None, body=b"", times=1):
        """Queues the answer to the next requests."""
        self._answers.extend([Answer(status, headers, body)] * times)

    def hold(self):
        """Queues an answer that waits for the returned event."""
        self._gates.append(gate := threading.Event())
        self._answers.append(Answer(gate=gate))
        return gate

    def wait_for(self, count):
        eventually(lambda: len(self.requests) >= count, f"{count} requests")
        return list(self.requests)

    def seqs(self, encounter=None):
        """The seq of every request, repeats and refused ones included, in order of arrival."""
        return [each.record["seq"] for each in list(self.requests) if encounter in (None, each.encounter)]

    def records(self, encounter):
        """What a receiver that drops repeats would have: each record that was accepted, in order of first arrival."""
        firsts = {}
        for each in list(self.requests):
            if each.status in range(200, 300) and each.encounter == encounter:
                firsts.setdefault(each.id, each.record)
        return list(firsts.values())

    def take(self, path, headers, body):
        with self._lock:
            answer = self._answers.popleft() if self._answers else self.otherwise(body)
            self.requests.append(Received(path, headers, body, answer.status))
        return answer

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        for gate in self._gates:
            gate.set()
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):  # The sender may be killed at any moment.
            super().handle()

    def do_POST(self):
        length = int(self.headers["content-length"])
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionAbortedError
        answer = self.server.receiver.take(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        if answer.gate:
            answer.gate.wait()
        if answer.status is None:
            raise ConnectionAbortedError
        self.send_response(answer.status)
        for name, value in {"Content-Length": len(answer.body), **(answer.headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(answer.body)

    def log_message(self, *_):
        pass
