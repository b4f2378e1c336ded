"""Timing HTTP requests, and printing what was found."""

import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Call(NamedTuple):
    path: str
    body: bytes | None = None


class Timed(NamedTuple):
    milliseconds: list[float]
    bodies: list[bytes]

    @property
    def median(self) -> float:
        return float(np.median(self.milliseconds))

    @property
    def p95(self) -> float:
        return float(np.percentile(self.milliseconds, 95))


def send(connection: HTTPConnection, call: Call, method: str = "") -> bytes:
    headers = {"Content-Type": "application/json"} if call.body else {}
    connection.request(method or ("POST" if call.body else "GET"), call.path, call.body, headers)
    response = connection.getresponse()
    body = response.read()
    if response.status >= 300:
        raise RuntimeError(f"{call.path} gave {response.status}: {body[:500]!r}")
    return body


def connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port))


def time_calls(port: int, calls: Iterable[Call]) -> Timed:
    """One after another on one connection, each up to its last byte."""
    timed = Timed([], [])
    with connect(port) as connection:
        for call in calls:
            start = time.perf_counter()
            timed.bodies.append(send(connection, call))
            timed.milliseconds.append(1_000 * (time.perf_counter() - start))
    return timed


def throughput(port: int, calls: Sequence[Call], *, clients: int, seconds: float) -> float:
    """Answers a second. Each client goes round the calls from a start of its own."""
    start = time.perf_counter()

    def client(number: int) -> int:
        first, answered = number * len(calls) // clients, 0
        turns = cycle([*calls[first:], *calls[:first]])
        with connect(port) as connection:
            while time.perf_counter() - start < seconds:
                send(connection, next(turns))
                answered += 1
        return answered

    with ThreadPoolExecutor(clients) as pool:
        return sum(pool.map(client, range(clients))) / (time.perf_counter() - start)


def preload(folder: Path) -> int:
    """Read every file, so that no timed request waits for the disk. Gives their size in bytes."""
    size = 0
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("rb") as file:
            while block := file.read(1 << 24):
                size += len(block)
    return size


def note(text: str) -> None:
    print(f"<!-- {time.strftime('%H:%M:%S')} {text} -->", flush=True)


def print_table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def cell(value: object) -> str:
        return f"{value:,.1f}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else str(value)

    lines = [f"| {' | '.join(map(cell, row))} |" for row in (heads, ["---"] * len(heads), *rows)]
    print(f"\n### {title}\n", *lines, "", sep="\n", flush=True)
