"""Reading many ads, on every core when that pays."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing
from datetime import date, datetime
from itertools import chain, islice
from threading import Lock
from typing import NamedTuple, Protocol

from seam.machine import collect_garbage_rarely, cores
from seam.skills.lexicon import Lexicon
from seam.skills.matcher import Matcher
from zones.core.packing import pack, unpack
from zones.core.reading.pipeline import Ask, read_all
from zones.core.reading.types import Neighbours, RawAd, Reading

# Starting a process costs about as much as reading this many ads.
WORTH_A_POOL = 1_500
_WORKERS = min(cores(), 8)
_AHEAD = 2 * _WORKERS + 2  # batches: enough to read on while the caller publishes, and memory stays flat


class Job(NamedTuple):
    raw: RawAd
    neighbours: Neighbours
    seen: datetime
    known: bytes | None  # a packed reading of the same text


class Done(NamedTuple):
    packed_raw: bytes
    packed_reading: bytes
    expires: date | None


class Reader(Protocol):
    def __call__[T](
        self, batches: Iterable[tuple[T, list[Job]]], matcher: Matcher
    ) -> Iterator[tuple[T, list[Done]]]: ...


def read_batches[T](batches: Iterable[tuple[T, list[Job]]], matcher: Matcher) -> Iterator[tuple[T, list[Done]]]:
    """Read each batch's jobs, and yield the batches in order with whatever came with them."""
    remaining = iter(batches)
    ahead = list(islice(remaining, 4))
    with closing(SharedReader(expected=sum(len(jobs) for _, jobs in ahead))) as reader:
        yield from reader(chain(ahead, remaining), matcher)


class SharedReader:
    """A `Reader` for any number of threads. They take turns, or share a pool of processes once that pays."""

    def __init__(self, *, may_spawn: bool = True, expected: int = 0) -> None:
        self._may_spawn = may_spawn and _WORKERS > 1
        self._turn = Lock()
        self._expected, self._asked = expected, 0
        self._pool: tuple[Matcher, ProcessPoolExecutor] | None = None

    def __call__[T](self, batches: Iterable[tuple[T, list[Job]]], matcher: Matcher) -> Iterator[tuple[T, list[Done]]]:
        running: deque[tuple[T, Future[list[Done]]]] = deque()
        for extra, jobs in batches:
            running.append((extra, self._start(jobs, matcher) if jobs else _finished([])))
            if len(running) > (_AHEAD if self._pool else 0):
                extra, future = running.popleft()
                yield extra, future.result()
        for extra, future in running:
            yield extra, future.result()

    def close(self) -> None:
        if self._pool:
            self._pool[1].shutdown(cancel_futures=True)

    def _start(self, jobs: list[Job], matcher: Matcher) -> Future[list[Done]]:
        with self._turn:
            self._asked += len(jobs)
            if self._may_spawn and not self._pool and max(self._asked, self._expected) >= WORTH_A_POOL:
                spawning = multiprocessing.get_context("spawn")
                self._pool = matcher, ProcessPoolExecutor(_WORKERS, spawning, _start_worker, (matcher.lexicon,))
            if self._pool and self._pool[0] is matcher:
                try:
                    return self._pool[1].submit(_read_in_worker, jobs)
                except BrokenExecutor:  # a worker was killed; the next batch starts new ones
                    self._pool = None
            return _finished(_read_all(jobs, matcher))


def _finished(done: list[Done]) -> Future[list[Done]]:
    future: Future[list[Done]] = Future()
    future.set_result(done)
    return future


def _read_all(jobs: list[Job], matcher: Matcher) -> list[Done]:
    asks = (Ask(job.raw, job.neighbours, job.seen, unpack(job.known, Reading) if job.known else None) for job in jobs)
    readings = zip(jobs, read_all(asks, matcher), strict=True)
    return [Done(pack(job.raw), pack(reading), reading.dates.expires) for job, reading in readings]


_worker_matcher: Matcher


def _start_worker(lexicon: Lexicon) -> None:
    global _worker_matcher
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    collect_garbage_rarely()
    _worker_matcher = Matcher(lexicon)


def _read_in_worker(jobs: list[Job]) -> list[Done]:
    return _read_all(jobs, _worker_matcher)
