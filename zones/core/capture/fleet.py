"""Capturing many boards at once, fairly between platforms."""

import logging
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import copy_context
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import Self

from django.db import connections
from django.db.models import Case, QuerySet, When
from django.db.models.functions import Least
from django.utils import timezone

from zones.core.capture import schedule
from zones.core.capture.boards import active_boards
from zones.core.capture.connectors import CONNECTORS
from zones.core.capture.models import Board, Run
from zones.core.capture.runs import Clock, run_board
from zones.core.reading.batches import SharedReader

logger = logging.getLogger(__name__)

# Each platform always has one run of its own, so none can starve another. Each run holds a database connection.
SHARED_RUNS = 20
SITES_AT_ONCE = 6  # careers sites have a rate limit each
ROUND_SECONDS = 2
_PARTING_SECONDS = 2


class Fleet:
    """Use it as a context manager: leaving stops the runs, which then stay due."""

    def __init__(self, lane: str | None, *, clock: Clock = timezone.now, may_spawn: bool = False) -> None:
        self._lane, self._clock = lane, clock
        self._reader = SharedReader(may_spawn=may_spawn)
        self._lock, self._stop = Lock(), Event()
        self._waiting: dict[str, deque[int]] = {}
        self._running: dict[int, str] = {}  # each board's platform
        self._ended: SimpleQueue[Run] = SimpleQueue()
        self._idle = Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._stop.set()
        self.queue([])
        self._idle.wait(_PARTING_SECONDS)  # a run that outlasts this is resumed later
        self._reader.close()

    @property
    def is_busy(self) -> bool:
        return not self._idle.is_set()

    def queue(self, boards: Iterable[tuple[int, str]]) -> None:
        """These boards, each an id and a platform, take the place of those still waiting."""
        waiting = defaultdict[str, deque[int]](deque)
        with self._lock:
            for board_id, platform in boards:
                if board_id not in self._running:
                    waiting[platform].append(board_id)
            self._waiting = waiting
            self._start_more()

    def rounds(self) -> Iterator[list[Run]]:
        """The runs that have ended, every few seconds, until none is left."""
        is_over = False
        while not is_over:
            is_over, ended = self._idle.wait(ROUND_SECONDS), []
            with suppress(Empty):
                while True:
                    ended.append(self._ended.get_nowait())
            yield ended
            is_over = is_over and not self.is_busy and self._ended.empty()

    def _start_more(self) -> None:
        while (board_id := self._next()) is not None:
            self._idle.clear()
            Thread(target=copy_context().run, args=(self._work, board_id), daemon=True).start()
        if not self._running:
            self._idle.set()

    def _next(self) -> int | None:
        """Whole-board platforms get the shared runs first, since they bring the most ads a request."""
        counts = Counter(self._running.values())
        has_room = len(self._running) - len(counts) < SHARED_RUNS
        ready = [
            (counts[name] > 0, not CONNECTORS[name].whole_board, counts[name], name)
            for name, waiting in self._waiting.items()
            if waiting and (not counts[name] or (has_room and counts[name] < _at_once(name)))
        ]
        if not ready:
            return None
        platform = min(ready)[-1]
        board_id = self._waiting[platform].popleft()
        self._running[board_id] = platform
        return board_id

    def _work(self, board_id: int | None) -> None:
        while board_id is not None:
            try:
                if run := run_board(board_id, self._lane, clock=self._clock, reader=self._reader, stop=self._stop):
                    self._ended.put(run)
            except Exception:  # the board stays due
                logger.exception("The run on board %s broke off", board_id)
                connections.close_all()
            with self._lock:
                del self._running[board_id]
                if (board_id := self._next()) is None:
                    connections.close_all()
                self._start_more()


def _at_once(platform: str) -> int:
    connector = CONNECTORS[platform]
    return connector.at_once if connector.domains else SITES_AT_ONCE


def capture(boards: QuerySet[Board], lane: str, *, on_round: Callable[[list[Run]], None]) -> None:
    """Run one lane on these boards, due or not."""
    with Fleet(lane, may_spawn=True) as fleet:
        fleet.queue(list(boards.order_by("token").values_list("pk", "platform")))
        for ended in fleet.rounds():
            on_round(ended)


def capture_due(*, clock: Clock = timezone.now) -> None:
    """Boards that come due meanwhile join in, so that one long run holds up no other."""

    def due() -> list[tuple[int, str]]:
        # Someone may be waiting for the board that was added last.
        first = Case(When(tried_at=None, then="created_at")).desc(nulls_last=True)
        boards = active_boards().filter(schedule.is_due(clock())).order_by(first, Least("due_at", "delta_due_at"))
        return list(boards.values_list("pk", "platform"))

    with Fleet(None, clock=clock) as fleet:
        fleet.queue(due())
        for _ in fleet.rounds():
            if fleet.is_busy:
                fleet.queue(due())
