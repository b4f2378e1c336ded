"""The round: Core's workers pull from every edge that is wired."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.utils import timezone

from seam.dispatch import Caller
from seam.messages.base import Unavailable
from seam.messages.facts import Stream
from seam.messages.lanes import (
    Acknowledge,
    Backlog,
    Claim,
    ConfirmErasures,
    ConfirmRelease,
    GetBacklog,
    GetErasures,
    GetReleases,
    LeaseLost,
)
from zones.core.lanes.accepting import accept
from zones.core.lanes.edges import AGGREGATES, ERASURE, FACTS, each_edge
from zones.core.lanes.erasing import erase
from zones.core.lanes.models import Interest, Lag
from zones.core.recommend.operations import recommend_due

log = logging.getLogger(__name__)


class Round:
    """What was done. A step that fails is noted and logged, and holds up no other."""

    def __init__(self) -> None:
        self.done: Counter[str] = Counter()
        self.failures: list[str] = []

    def run(self, *, seconds: float = float("inf")) -> Round:
        """Pass after pass until nothing is free to claim. Lists are made in each, so a backlog does not delay them."""
        deadline = time.monotonic() + seconds
        while True:
            moved = self._on_each_edge("erasures", ERASURE, pull_erasures)
            moved += self._on_each_edge("facts", FACTS, pull_facts)
            with self._step("recommending"):
                self.done["lists"] += recommend_due(now=timezone.now())
            if not moved or self.failures or time.monotonic() > deadline:
                return self

    def release(self) -> Round:
        self._on_each_edge("releases", AGGREGATES, pull_releases)
        return self

    def _on_each_edge(self, name: str, worker: str, pull: Callable[[Caller], int]) -> int:
        before = self.done[name]
        for edge in each_edge(worker):
            with self._step(f"{name} of {edge.zone}"):
                self.done[name] += pull(edge)
        return self.done[name] - before

    @contextmanager
    def _step(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            log.error("The slow lane failed at %s", name, exc_info=not isinstance(error, Unavailable))
            self.failures.append(f"{name} ({type(error).__name__})")


def pull_facts(edge: Caller) -> int:
    """One batch of each stream that has any, so that no stream waits for another."""
    backlog = edge(GetBacklog())
    _note_lag(backlog)
    return sum(pull_stream(edge, stream) for stream, state in backlog.streams.items() if state.waiting)


def _note_lag(backlog: Backlog) -> None:
    """An idle lane writes once a minute, to show that it is alive."""
    now = timezone.now()
    states = {(name, state.waiting, state.oldest, state.cursor) for name, state in backlog.streams.items()}
    found = {*states, ("erasure", backlog.erasures, backlog.oldest_erasure, None)}
    fields = ("stream", "waiting", "oldest", "cursor")
    fresh = Lag.objects.filter(noun=backlog.noun, checked_at__gt=now - timedelta(minutes=1))
    if found != set(fresh.values_list(*fields)):
        rows = [Lag(noun=backlog.noun, checked_at=now, **dict(zip(fields, row, strict=True))) for row in sorted(found)]
        Lag.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["noun", "stream"], update_fields=[*fields[1:], "checked_at"]
        )


def pull_stream(edge: Caller, stream: Stream) -> int:
    batch = edge(Claim(stream))
    if batch.facts:
        split = accept(batch.noun, stream, batch.facts, now=timezone.now())
        with suppress(LeaseLost):  # they come again, and are then repeats
            edge(Acknowledge(batch.lease, split.accepted, split.rejected))
    return len(batch.facts)


def pull_erasures(edge: Caller) -> int:
    erasures = edge(GetErasures())
    return edge(ConfirmErasures(erase(erasures, now=timezone.now()))) if erasures else 0


def pull_releases(edge: Caller) -> int:
    releases = edge(GetReleases())
    for release in releases:
        cells = (
            Interest(noun=release.noun, week=release.week, role_id=cell.role_id, measure=cell.measure, count=cell.count)
            for cell in release.cells
        )
        Interest.objects.bulk_create(cells, ignore_conflicts=True, batch_size=5_000)
        edge(ConfirmRelease(release.week))
    return len(releases)
