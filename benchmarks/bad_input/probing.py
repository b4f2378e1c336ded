"""Sends a call, and notes an answer that is a failure or is slow."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import httpx
from django.urls import Resolver404, resolve

from benchmarks.bad_input.site import Site, forget_limits
from benchmarks.everything.calls import Call
from web.api.schema import openapi

SLOW = 1.0  # seconds of the server's CPU time
FAILED = "The server failed to answer."  # an MCP tool's 500
FORM = "application/x-www-form-urlencoded"


@dataclass
class Prober:
    site: Site
    statuses: Counter[int] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    slowest: tuple[float, str] = (0, "")

    def send(self, what: str, call: Call) -> httpx.Response | None:
        """`what` names the route and the field, and is reported once."""
        forget_limits()
        start = self.site.cpu_seconds()
        try:
            response = self.site.world.http.request(call.method, **_encoded(call))
        except httpx.InvalidURL:  # too long for the client
            return None
        except httpx.TransportError as error:
            self._note(what, repr(error), call)
            return None
        seconds = self.site.cpu_seconds() - start
        self.statuses[response.status_code] += 1
        self.slowest = max(self.slowest, (seconds, f"{what} {call.options!a:.200}"))
        if response.status_code >= 500 or (call.path.startswith("/mcp/") and FAILED in response.text):
            self._note(what, f"answered {response.status_code}", call)
        elif not _is_documented(call, response):
            self._note(what, f"answered {response.status_code} {response.text:.60}, unlike the schema", call)
        elif seconds > SLOW:
            self._note(what, f"took {seconds:.1f} s", call)
        return response

    def _note(self, what: str, problem: str, call: Call) -> None:
        self.faults[what] += 1
        if self.faults[what] == 1:
            print(f"{what} {problem}: {call.path:.100} {call.options!a:.400}")

    def report(self) -> bool:
        print(f"{self.statuses.total():,} requests, by status: {dict(sorted(self.statuses.items()))}")
        print(f"The slowest took {1_000 * self.slowest[0]:.0f} ms of CPU: {self.slowest[1]}")
        print(f"{len(self.faults)} faults.")
        return not self.faults


def route_of(call: Call) -> str:
    """As a recipe names it."""
    try:
        return f"{call.method} /{re.sub(r'<[a-z]+:', '<', resolve(call.path).route)}"
    except Resolver404:
        return f"{call.method} {call.path}"


def _is_documented(call: Call, response: httpx.Response) -> bool:
    path = route_of(call).partition(" ")[2].replace("<", "{").replace(">", "}")
    if not (operation := openapi()["paths"].get(path, {}).get(call.method.lower())):
        return True
    documented = operation["responses"].get(str(response.status_code))
    kind = response.headers.get("Content-Type", "").partition(";")[0]
    return documented is not None and (not response.content or kind in documented.get("content", ()))


def _encoded(call: Call) -> dict[str, Any]:
    """By hand, since httpx refuses to send half of a surrogate pair."""
    options, headers = dict(call.options), dict(call.headers)
    query = urlencode(options.pop("params", {}), doseq=True, errors="surrogatepass")
    if "json" in options:
        options["content"], headers["Content-Type"] = json.dumps(options.pop("json")), "application/json"
    elif "files" in options:
        texts = options.pop("data", {}).items()
        options["files"] = options["files"] | {k: (None, str(v).encode(errors="surrogatepass")) for k, v in texts}
    elif "data" in options:
        options["content"] = urlencode(options.pop("data"), doseq=True, errors="surrogatepass")
        headers["Content-Type"] = FORM
    return {"url": f"{call.path}?{query}" if query else call.path, "headers": headers, **options}
