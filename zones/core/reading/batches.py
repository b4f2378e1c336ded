"""Reading many ads, on every core when that pays."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from datetime import date, datetime
from itertools import chain, islice
from threading import Lock
from typing import NamedTuple, Protocol, TypeVar

from seam.skills.lexicon import Lexicon
from seam.skills.matcher import Matcher
from zones.core.packing import pack, unpack
from zones.core.reading.pipeline import read, text_hash
from zones.core.reading.types import Neighbours, RawAd, Reading

T = TypeVar("T")

# Starting a process costs about as much as reading this many ads.
WORTH_A_POOL = 1_500
_WORKERS = min(os.cpu_count() or 1, 8)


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
    def __call__(self, batches: Iterable[tuple[T, list[Job]]], matcher: Matcher) -> Iterator[tuple[T, list[Done]]]: ...


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def read_batches(batches: Iterable[tuple[T, list[Job]]], matcher: Matcher) -> Iterator[tuple[T, list[Done]]]:
    """Read each batch's jobs, and yield the batches in order with whatever came with them."""
    remaining = iter(batches)
    # A Celery worker may not start processes, and its siblings use the other cores anyway.
    alone = multiprocessing.current_process().daemon or os.cpu_count() == 1
    ahead = [] if alone else list(islice(remaining, 4))
    if sum(len(jobs) for _, jobs in ahead) < WORTH_A_POOL:
        yield from ((extra, _read_all(jobs, matcher)) for extra, jobs in chain(ahead, remaining))
    else:
        yield from _read_in_pool(chain(ahead, remaining), matcher)


def _read_all(jobs: list[Job], matcher: Matcher) -> list[Done]:
    readings: dict[int, Reading] = {}
    done = []
    for job in jobs:
        text = text_hash(job.raw)
        known = unpack(job.known, Reading) if job.known else readings.get(text)
        readings[text] = read(job.raw, matcher=matcher, neighbours=job.neighbours, seen=job.seen, known=known)
        done.append(Done(pack(job.raw), pack(readings[text]), readings[text].dates.expires))
    return done


def _read_in_pool(batches: Iterator[tuple[T, list[Job]]], matcher: Matcher) -> Iterator[tuple[T, list[Done]]]:
    running: deque[tuple[T, Future[list[Done]]]] = deque()
    pool = _pool(matcher)
    try:
        for extra, jobs in batches:
            running.append((extra, pool.submit(_read_in_worker, jobs)))
            if len(running) > 2 * _WORKERS + 2:  # enough to read on while the caller publishes, and memory stays flat
                extra, future = running.popleft()
                yield extra, future.result()
        for extra, future in running:
            yield extra, future.result()
    finally:
        pool.shutdown(cancel_futures=True)


class SharedReader:
    """A `Reader` for many threads. They take turns, or with `may_spawn` share a pool once that pays."""

    def __init__(self, *, may_spawn: bool) -> None:
        self._may_spawn = may_spawn and _WORKERS > 1 and not multiprocessing.current_process().daemon
        self._turn = Lock()
        self._asked = 0
        self._pool: tuple[Matcher, ProcessPoolExecutor] | None = None

    def __call__(self, batches: Iterable[tuple[T, list[Job]]], matcher: Matcher) -> Iterator[tuple[T, list[Done]]]:
        return ((extra, self._read(jobs, matcher) if jobs else []) for extra, jobs in batches)

    def close(self) -> None:
        if self._pool:
            self._pool[1].shutdown(cancel_futures=True)

    def _read(self, jobs: list[Job], matcher: Matcher) -> list[Done]:
        self._asked += len(jobs)
        with self._turn:
            if self._may_spawn and not self._pool and self._asked >= WORTH_A_POOL:
                self._pool = matcher, _pool(matcher)
            if not self._pool or self._pool[0] is not matcher:
                return _read_all(jobs, matcher)
        return self._pool[1].submit(_read_in_worker, jobs).result()


def _pool(matcher: Matcher) -> ProcessPoolExecutor:
    aliases = tuple(chain.from_iterable(map(matcher.spellings, matcher.skills)))
    lexicon = Lexicon(matcher.version, tuple(matcher.skills.values()), aliases)
    return ProcessPoolExecutor(_WORKERS, multiprocessing.get_context("spawn"), _start_worker, (lexicon,))


_worker_matcher: Matcher


def _start_worker(lexicon: Lexicon) -> None:
    global _worker_matcher
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    _worker_matcher = Matcher(lexicon)


def _read_in_worker(jobs: list[Job]) -> list[Done]:
    return _read_all(jobs, _worker_matcher)
