"""A stand-in for every job site, on loopback. Import the `mirror` fixture in a conftest.py to use it."""

import json
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest


class Request(NamedTuple):
    method: str
    url: str  # without its scheme, as in "api.lever.co/v0/postings/acme?mode=json"
    headers: Message
    body: bytes


@dataclass
class Answer:
    body: object = b""  # bytes as they are, an iterator of bytes piece by piece, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


class Mirror(ThreadingHTTPServer):
    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[Request] = []
        self.routes: dict[str, Callable[[Request], Answer]] = {}

    def serve(self, url, body=b"", *, status=200, headers=None):
        """Answer `url`, with any query unless it has one. `body` may be a function from a Request to an Answer."""
        answer = body if callable(body) else lambda _: Answer(body, status, headers or {})
        self.routes[url.removeprefix("https://")] = answer

    def answer(self, request):
        self.requests.append(request)
        route = self.routes.get(request.url) or self.routes.get(request.url.partition("?")[0])
        return route(request) if route else Answer(b"Not Found", 404)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answer(Request(self.command, self.path[1:], self.headers, sent))
        body, headers = answer.body, answer.headers
        if not hasattr(body, "__next__"):
            content = body if isinstance(body, bytes) else json.dumps(body).encode()
            body, headers = [content], {"Content-Length": len(content), **headers}
        with suppress(ConnectionError):  # the client may hang up first
            self.send_response(answer.status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for piece in body:
                self.wfile.write(piece)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def running_mirror():
    return running(Mirror())


@pytest.fixture
def mirror(monkeypatch):
    """A running mirror that JOBCACHE_FETCH_VIA points at."""
    with running_mirror() as server:
        monkeypatch.setenv("JOBCACHE_FETCH_VIA", server.url)
        yield server
