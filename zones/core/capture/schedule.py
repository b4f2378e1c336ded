"""When a board is next due, and whether it is to blame for a run that went wrong."""

from datetime import datetime, timedelta

from django.db.models import Q

from seam.fetch import Busy, FetchError, TooSlow, Unreachable
from zones.core.capture.connectors import CONNECTORS
from zones.core.capture.models import Board, Run
from zones.core.capture.pacing import Held

SWEEP_EVERY = timedelta(hours=6)
DELTA_EVERY = timedelta(hours=1)
COSTLY_DELTA_EVERY = timedelta(hours=3)  # where a delta pass may have to page through the whole board
FIRST_RETRY = timedelta(minutes=10)
LONGEST_WAIT = timedelta(days=1)
PROBE_MISSING_EVERY = timedelta(hours=12)
PROBE_RETIRED_EVERY = timedelta(weeks=1)


def is_due(now: datetime) -> Q:
    return Q(due_at__lte=now) | Q(delta_due_at__lte=now)


def due_lane(board: Board, now: datetime) -> str | None:
    """However many turns a board has missed, one run makes up for them."""
    if board.due_at <= now:
        return Run.Lane.SWEEP
    return Run.Lane.DELTA if board.delta_due_at and board.delta_due_at <= now else None


def carry_on(board: Board, lane: str, now: datetime) -> None:
    connector = CONNECTORS[board.platform]
    is_cheap = connector.whole_board or connector.quiet_pages
    board.delta_due_at = now + (DELTA_EVERY if is_cheap else COSTLY_DELTA_EVERY) if connector.domains else None
    if lane == Run.Lane.SWEEP:
        board.due_at = now + SWEEP_EVERY


def put_off(board: Board, lane: str, until: datetime) -> None:
    """Nothing is due before then, and then the same lane is."""
    if lane == Run.Lane.SWEEP:
        board.due_at, board.delta_due_at = until, None
    else:
        board.due_at, board.delta_due_at = max(board.due_at, until), until


def after_trouble(board: Board, run: Run, error: FetchError | None, now: datetime) -> None:
    asked = timedelta(seconds=error.retry_after or 0) if isinstance(error, Busy) else timedelta()
    wait = FIRST_RETRY
    if _is_to_blame(board, error):
        longest = LONGEST_WAIT if run.state == Run.State.FAILED else SWEEP_EVERY
        wait = min(FIRST_RETRY * 2 ** min(board.failures, 10), longest)
        board.failures, board.problem = board.failures + 1, run.problem
    board.unreached_at = now if isinstance(error, Unreachable | TooSlow) else None
    wait = PROBE_RETIRED_EVERY if board.retired_at else max(wait, min(asked, LONGEST_WAIT))
    put_off(board, run.lane, now + wait)
    if run.state == Run.State.PARTIAL and wait == SWEEP_EVERY and not error:  # capped for good, but still worth a delta
        carry_on(board, run.lane, now)


def _is_to_blame(board: Board, error: FetchError | None) -> bool:
    """Silence may be our own network's, or a laptop's sleep: it counts once another board answered in between."""
    if isinstance(error, Unreachable | TooSlow):
        return bool(board.unreached_at) and Board.objects.filter(listed_at__gt=board.unreached_at).exists()
    return not isinstance(error, Held)
