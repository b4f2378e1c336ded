"""One run on one board, from its entry in the registry to its verdict."""

import logging
import time
from collections.abc import Callable
from datetime import datetime
from threading import Event

from django.db import IntegrityError, transaction
from django.utils import timezone

from seam.fetch import FetchError, Missing
from seam.text import printable
from zones.core.capture import schedule
from zones.core.capture.boards import active_boards, close_opted_out
from zones.core.capture.closing import SIGHTINGS, judge
from zones.core.capture.connectors import CONNECTORS
from zones.core.capture.health import stated_shares
from zones.core.capture.intake import close_ads
from zones.core.capture.models import Ad, Board, Run
from zones.core.capture.observing import observe
from zones.core.capture.origins import held
from zones.core.capture.pacing import PacedClient
from zones.core.capture.summaries import counted
from zones.core.capture.walk import Stopped, Walk
from zones.core.db import CORE
from zones.core.reading.batches import Reader, read_batches

logger = logging.getLogger(__name__)

Clock = Callable[[], datetime]

CHECK_SECONDS = 1  # between a run's reports of its progress, each of which also reads its cancel flag
MOST_RESUMED = 5  # a run that keeps killing its worker must not do so for ever

_PROGRESS = ("total", "done", "new", "changed")
_DUE = ("due_at", "delta_due_at")
# The others are the operator's, who may be editing them.
_OUTCOME = (
    *_DUE, "tried_at", "listed_at", "unreached_at", "retired_at", "failures", "misses", "problem",
    "doubted", "settled", "stated", "first_completed_at", "completed_at",
)  # fmt: skip


class _Cancelled(Stopped):
    pass


class _Interrupted(Stopped):
    pass


def run_board(
    board_id: int,
    lane: str | None = None,
    *,
    clock: Clock = timezone.now,
    reader: Reader = read_batches,
    stop: Event | None = None,
) -> Run | None:
    """Run the lane given, after any run under way; or, with no lane, what is due unless a run is under way."""
    with held(Board(pk=board_id), wait=lane is not None) as ours:
        board = next(iter(active_boards().filter(pk=board_id)), None) if ours else None
        now = clock()
        if not board or not (lane := lane or schedule.due_lane(board, now)):
            return None
        run = _begin(board, lane, now)
        _Runner(run, now, stop or Event()).work(reader, clock)
        return run


def _begin(board: Board, lane: str, now: datetime) -> Run:
    """The board stays due until the run ends, so that another worker goes on with it if this one dies."""
    due = "due_at" if lane == Run.Lane.SWEEP else "delta_due_at"
    if not getattr(board, due) or getattr(board, due) > now:
        setattr(board, due, now)
        board.save(update_fields=[due])
    run = Run(board=board, lane=lane, started_at=now)
    try:
        with transaction.atomic(using=CORE):
            run.save()
        return run
    except IntegrityError:
        run = board.runs.get(state=Run.State.RUNNING)
    run.lane, run.resumed, run.cancelled = lane, run.resumed + 1, False  # we hold its lock, so its worker is dead
    run.save()
    return run


class _Runner:
    def __init__(self, run: Run, now: datetime, stop: Event) -> None:
        self.run, self.board, self.now, self._stop = run, run.board, now, stop
        self._checked = time.monotonic()

    def work(self, reader: Reader, clock: Clock) -> None:
        run, board = self.run, self.board
        trouble: Exception | None = None
        before = {name: getattr(board, name) for name in _OUTCOME}
        with PacedClient(CONNECTORS[board.platform].rate_limit(board.token), on_wait=self._check) as client:
            walk = Walk(run, client, reader, now=self.now)
            try:
                if run.resumed > MOST_RESUMED:
                    raise Stopped(f"Its worker died {run.resumed} times.")
                walk.go(self._check)
                self._check(at_once=bool(run.new or run.changed or walk.would_close))
            except (FetchError, Stopped) as error:
                trouble = error
            except Exception:  # one board must not stop the others
                logger.exception("Capturing %s failed", board)
                trouble = Stopped("JobCache itself failed; its log has the details.")
        run.ended_at, board.tried_at = clock(), self.now
        with transaction.atomic(using=CORE):
            self._conclude(walk, trouble, client.last_error, run.ended_at)
            if run.new or run.changed or run.closed:
                board.stated = stated_shares(board)
            run.save(update_fields=[*_PROGRESS, "state", "ended_at", "closed", "problem"])
            board.save(
                update_fields=[name for name in _OUTCOME if name in _DUE or getattr(board, name) != before[name]]
            )
        if trouble:
            close_opted_out(now=run.ended_at)

    def _check(self, *, at_once: bool = False) -> None:
        if self._stop.is_set():
            raise _Interrupted("It was interrupted.")
        if at_once or time.monotonic() - self._checked >= CHECK_SECONDS:
            self._checked = time.monotonic()
            wanted = Run.objects.filter(pk=self.run.pk, cancelled=False, board__removing=False)
            if not wanted.update(**{name: getattr(self.run, name) for name in _PROGRESS}):
                raise _Cancelled("It was cancelled.")

    def _conclude(self, walk: Walk, trouble: Exception | None, last_error: FetchError | None, end: datetime) -> None:
        run, board = self.run, self.board
        if walk.listed or not trouble:
            self._answered(walk)
        if not trouble and not walk.listing.gap:
            self._went_well(walk)
            if run.lane == Run.Lane.SWEEP or not self._last_sweep_was_partial():
                board.failures, board.problem = 0, run.problem
            schedule.carry_on(board, run.lane, end)
            return
        run.state = Run.State.FAILED if trouble and not walk.listed else Run.State.PARTIAL
        run.problem = printable(str(trouble or walk.listing.gap))
        if isinstance(trouble, _Cancelled):
            run.state = Run.State.PARTIAL
            schedule.carry_on(board, run.lane, end)
        elif isinstance(trouble, _Interrupted):
            run.state = Run.State.PARTIAL
            schedule.put_off(board, run.lane, end)
        elif isinstance(trouble, Missing):
            self._not_there(end)
        else:
            schedule.after_trouble(board, run, trouble if isinstance(trouble, FetchError) else last_error, end)

    def _last_sweep_was_partial(self) -> bool:
        """A delta pass does not mend that."""
        sweeps = self.board.runs.filter(lane=Run.Lane.SWEEP).order_by("id").values_list("state", flat=True)
        return bool(self.board.problem) and sweeps.last() == Run.State.PARTIAL

    def _answered(self, walk: Walk) -> None:
        board, unchanged = self.board, walk.listing.unchanged
        board.listed_at, board.unreached_at, board.retired_at, board.misses = self.now, None, None, 0
        alive = walk.listed - walk.dead_links
        board.doubted = {key: seen for key, seen in board.doubted.items() if key not in alive}
        midnight = self.now.replace(hour=0, minute=0, second=0, microsecond=0)
        if walk.least_seen >= midnight:
            return
        seen = board.ads.filter(closed_at=None, last_seen__lt=midnight)
        if not unchanged:
            seen.exclude(key__in=walk.marks.keys() - alive).update(last_seen=self.now)
        elif board.settled:
            seen.update(last_seen=self.now)

    def _went_well(self, walk: Walk) -> None:
        run, board, listing = self.run, self.board, walk.listing
        run.state = Run.State.COMPLETE
        missing = walk.marks.keys() - walk.listed if listing.is_complete else set()
        if unread := walk.unreadable + len(walk.dead_links):
            run.problem = f"{unread:,} of its postings could not be read."
        if run.lane == Run.Lane.SWEEP:
            missing -= self._close(walk) if listing.is_complete else set()
            if missing:
                run.state = Run.State.COMPLETE if run.closed else Run.State.PARTIAL
                run.problem = _doubt(missing, board.doubted)
            else:
                observe(board, now=self.now)
        if not listing.unchanged:
            board.settled = listing.is_complete and not missing
            validator = "" if walk.unreadable or walk.dead_links else listing.validator
            if validator != board.validator:
                Board.objects.filter(pk=board.pk, company=board.company_id).update(validator=validator)

    def _close(self, walk: Walk) -> set[str]:
        board = self.board
        closing, board.doubted = judge(
            open_ads=walk.marks.keys(), listed=walk.listed, dead_links=walk.dead_links, doubted=board.doubted
        )
        if closing:
            self.run.closed = close_ads(board.ads.filter(key__in=closing), Ad.Closure.REMOVED, now=self.now)
        return closing

    def _not_there(self, end: datetime) -> None:
        run, board = self.run, self.board
        board.misses += run.lane == Run.Lane.SWEEP
        board.failures, board.unreached_at = board.failures + 1, None
        if board.misses >= SIGHTINGS:
            board.retired_at, board.doubted = board.retired_at or self.now, {}
            run.closed = close_ads(board.ads.all(), Ad.Closure.RETIRED, now=self.now)
            Board.objects.filter(pk=board.pk).update(validator="")
            outlook, wait = "It is retired.", schedule.PROBE_RETIRED_EVERY
        else:
            left = counted(SIGHTINGS - board.misses, "more sweep")
            outlook = f"Its ads stay open until confirmed by {left}." if board.listed_at else "Check its address."
            wait = schedule.PROBE_MISSING_EVERY if board.misses > 1 else schedule.FIRST_RETRY
        board.problem = run.problem = f"No such board: {run.problem} {outlook}"
        schedule.put_off(board, Run.Lane.SWEEP, end + wait)


def _doubt(missing: set[str], doubted: dict[str, int]) -> str:
    left = SIGHTINGS - min(doubted[key] for key in missing)
    return (
        f"{counted(len(missing), 'ad')} vanished at once: kept open until confirmed by {counted(left, 'more sweep')}."
    )
