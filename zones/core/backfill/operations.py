"""Running backfills. Each stage skips what is current, so a stopped one resumes by running again."""

import logging
from collections.abc import Callable
from itertools import chain

from django.db.models import QuerySet
from django.utils import timezone

from zones.core.backfill.models import READING_STEPS, Backfill
from zones.core.backfill.rereading import ids_of, outdated, reread
from zones.core.capture.models import Ad
from zones.core.db import advisory_lock
from zones.core.meaning.operations import embed_all
from zones.core.roles.models import Role
from zones.core.roles.publisher import publish
from zones.core.search import follower

log = logging.getLogger(__name__)

State = Backfill.State
UNFINISHED = (State.WAITING, State.RUNNING)


class Cancelled(Exception):
    pass


def start_backfill(step: str) -> Backfill:
    """Queue a backfill for a worker. One that was stopped half-way hands on how far it got."""
    last = Backfill.objects.filter(step=step).order_by("id").last()
    reached = last.regrouped_to if last and last.state in (State.CANCELLED, State.FAILED) else 0
    return Backfill.objects.get_or_create(step=step, state=State.WAITING, defaults={"regrouped_to": reached})[0]


def cancel_backfills(backfills: QuerySet[Backfill]) -> int:
    return backfills.filter(state__in=UNFINISHED).update(state=State.CANCELLED, finished_at=timezone.now())


def run_backfills(*, wait: bool = False, on_progress: Callable[[Backfill], None] = lambda backfill: None) -> None:
    """Run what is queued, one at a time. Whoever holds the lock may take over a row that a dead worker left running."""
    with advisory_lock("backfill", wait=wait) as held:
        while held and (backfill := Backfill.objects.filter(state__in=UNFINISHED).order_by("id").first()):
            _Run(backfill, on_progress).to_the_end()


class _Run:
    def __init__(self, backfill: Backfill, on_progress: Callable[[Backfill], None]) -> None:
        self.backfill, self.on_progress = backfill, on_progress

    def to_the_end(self) -> None:
        step = self.backfill.step
        stages = {"roles": self._regroup, "embeddings": self._embed, "index": self._index}
        try:
            self._save(state=State.RUNNING)
            if step == "all" or step in READING_STEPS:
                self._read(READING_STEPS if step == "all" else (step,))
            for name, stage in stages.items():
                if step in (name, "all"):
                    stage()
            self._save(state=State.DONE, finished_at=timezone.now())
        except Cancelled:
            pass
        except Exception as error:
            log.exception("A backfill failed.")
            self._save(state=State.FAILED, error=str(error), finished_at=timezone.now())

    def _read(self, steps: tuple[str, ...]) -> None:
        self._save(stage="ads", done=0, total=outdated(steps).count())
        reread(chain.from_iterable(ids_of(outdated(steps))), self._publish)

    def _regroup(self) -> None:
        reached = self.backfill.regrouped_to
        self._save(stage="ads", done=Ad.objects.filter(id__lte=reached).count(), total=Ad.objects.count())
        for ids in ids_of(Ad.objects.all(), reached):
            Ad.objects.filter(id__in=ids, pending=None).update(pending="backfill")
            self._publish(len(ids), regrouped_to=ids[-1])

    def _embed(self) -> None:
        embed_all(lambda done, total: self._save(stage="titles", done=done, total=total))

    def _index(self) -> None:
        self._save(stage="roles", done=0, total=Role.objects.filter(merged_into=None).count())
        follower.rebuild(lambda done: self._save(done=done))

    def _publish(self, count: int, **changes: object) -> None:
        publish(now=timezone.now())
        self._save(done=self.backfill.done + count, **changes)

    def _save(self, **changes: object) -> None:
        if not Backfill.objects.filter(id=self.backfill.id, state__in=UNFINISHED).update(**changes):
            raise Cancelled
        vars(self.backfill).update(changes)
        self.on_progress(self.backfill)
