"""A request, who sends it, and whether its answer is the one that was meant."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections

from config.stores import ZONE_OF_ALIAS
from web.private import NOTICE_COOKIE

DOORS = ("/w/", "/views/")


class Unexpected(Exception):
    pass


class NotTimed(Exception):
    """Says why."""


@dataclass
class Call:
    method: str
    path: str
    headers: dict[str, str] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)  # as httpx names them
    statuses: tuple[int, ...] = ()  # by default, 302 for a page's form, and otherwise any success

    def __str__(self) -> str:
        body = self.options.get("json") or ""
        sent = body["params"].get("arguments", "") if "jsonrpc" in body else body
        return f"{httpx.URL(self.path, params=self.options.get('params') or None)} {sent}".strip()[:160]


def client(url: str | None = None) -> httpx.Client:
    """With no address, one that calls this process. It keeps no cookie, so each call says who sends it."""
    return httpx.Client(
        base_url=url or "http://127.0.0.1",
        transport=None if url else httpx.WSGITransport(WSGIHandler()),  # type: ignore[arg-type]
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        timeout=120,
        trust_env=False,
    )


def send(http: httpx.Client, call: Call) -> tuple[httpx.Response, float]:
    """The answer, and the milliseconds up to its last byte."""
    request = http.build_request(call.method, call.path, headers=call.headers, **call.options)
    start = time.perf_counter()
    response = http.send(request)
    milliseconds = 1_000 * (time.perf_counter() - start)
    if problem := _problem(call, response):
        raise Unexpected(f"`{call.method} {call}` {problem}")
    return response, milliseconds


def _problem(call: Call, response: httpx.Response) -> str:
    is_form = call.method == "POST" and not call.path.startswith(("/api/", "/mcp/"))
    if response.status_code not in (call.statuses or ((302,) if is_form else range(200, 300))):
        is_json = "json" in response.headers.get("Content-Type", "")
        return f"gave {response.status_code}. {response.text[:200] * is_json}"
    notice = bytes.fromhex((response.cookies.get(NOTICE_COOKIE) or "").strip('"').partition(":")[0]).decode()
    if '"level":"danger"' in notice or '"level":"warning"' in notice:
        return f"was refused: {notice}"
    if response.headers.get("Location") in DOORS and "Set-Cookie" not in response.headers:
        return "was turned away."
    if call.path.startswith("/mcp/") and response.json().get("result", {"isError": True}).get("isError"):
        return f"failed: {response.text[:200]}"
    return ""


@contextmanager
def noted_queries() -> Iterator[list[str]]:
    """The statements that this thread sends to any database."""
    statements: list[str] = []

    def note(execute: Any, statement: str, *rest: Any) -> Any:
        statements.append(statement)
        return execute(statement, *rest)

    with ExitStack() as stack:
        for alias in ZONE_OF_ALIAS:
            stack.enter_context(connections[alias].execute_wrapper(note))
        yield statements
