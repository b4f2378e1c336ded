"""How well a board is doing."""

import re
from collections import defaultdict
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, Value, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThan
from msgspec import Struct

from zones.core.capture.models import Ad, Board, Run
from zones.core.packing import unpack

SAMPLE = 500  # a larger board is judged by its newest ads
STALE_AFTER = timedelta(days=3)
STALE_FAILURES = 3  # in a row, so that one bad try after a long sleep is not enough
ALIKE = 5  # boards of one platform with one problem make it the platform's

_RUNNING = Exists(Run.objects.filter(board=OuterRef("pk"), state=Run.State.RUNNING))
_HAS_UNSEEN_ADS = Exists(
    Ad.objects.filter(board=OuterRef("pk"), closed_at=None, last_seen__lt=OuterRef("tried_at") - STALE_AFTER)
)
_LONG_INCOMPLETE = LessThan(Coalesce("completed_at", "created_at"), F("tried_at") - STALE_AFTER)


class State(NamedTuple):
    condition: Q
    tone: str = ""
    advice: str = ""  # those that need the operator have some


STALE = "Stale ads"
# A board is in the first state whose condition it meets.
STATES = {
    "Opted out": State(Q(company__opted_out=True)),
    "Paused": State(Q(paused=True)),
    "Running": State(Q(_RUNNING)),
    "Retired": State(Q(retired_at__isnull=False)),
    STALE: State(
        Q(_LONG_INCOMPLETE, failures__gte=STALE_FAILURES) & Q(_HAS_UNSEEN_ADS),
        "bad",
        f"Ads that have not been seen for {STALE_AFTER.days} days are still shown as open, since only a complete "
        "sweep closes any. Close them; any that a board lists again will reopen.",
    ),
    "Not found": State(
        Q(misses__gt=0),
        "bad",
        "The employer may have moved: look for it under Employer searches. Left alone, such a board is retired "
        "after three sweeps, and its ads close.",
    ),
    "No connection": State(
        Q(unreached_at__isnull=False, failures=0),
        "warning",
        "Check this machine's network. It is tried again every 10 minutes.",
    ),
    "Partial": State(
        Q(failures__gt=0, listed_at=F("tried_at")),
        "warning",
        "New ads come in, but none closes until a sweep is complete. It is tried again by itself.",
    ),
    "Failing": State(
        Q(failures__gt=0),
        "bad",
        "It is tried again by itself, and its ads stay open. `jobcache check_board URL` shows what it answers now.",
    ),
    "Confirming a drop": State(~Q(doubted={})),
    "Waiting": State(Q(completed_at=None)),
    "Healthy": State(Q(completed_at__isnull=False), "good"),
}
TROUBLED = tuple(name for name, state in STATES.items() if state.advice)

_ADVICE_BY_STATUS = {
    "429": "The vendor is limiting our requests. It is tried again at longer and longer intervals, and no ad closes. "
    "If it lasts for days, pause some of this platform's boards.",
    "403": "The vendor refuses our requests, and no ad closes. If the public page opens in a browser, this machine's "
    "address may be blocked.",
}


class Trouble(Struct):
    """Boards that are in one state, and on one platform if it gives them all the same problem."""

    state: str
    platform: str
    boards: int
    example: str  # the one that has failed most often in a row
    problem: str  # of that one


def state() -> Case:
    return Case(*(When(state.condition, then=Value(name)) for name, state in STATES.items()))


def rank() -> Case:
    """Sorts boards that need the operator first."""
    ranks = {name: place for place, name in enumerate(TROUBLED)}
    return Case(*(When(state.condition, then=ranks.get(name, len(ranks))) for name, state in STATES.items()))


def advice(state: str, problem: str = "") -> str:
    status = re.search(r"answered (\d{3})", problem) if state in ("Failing", "Partial") else None
    return _ADVICE_BY_STATUS.get(status[1] if status else "", STATES[state].advice)


def troubles() -> list[Trouble]:
    """Hundreds of failing boards are mostly a few causes."""
    boards = Board.objects.filter(removing=False).annotate(state=state()).filter(state__in=TROUBLED)
    alike = defaultdict(list)
    for name, platform, token, problem in boards.order_by("-failures", "id").values_list(
        "state", "platform", "token", "problem"
    ):
        cause = re.sub(r"\S+\.\S+", "", problem)  # less its host, which may be the employer's own
        alike[name, platform if name in ("Failing", "Partial") else "", cause].append((f"{platform}/{token}", problem))
    groups: dict[tuple[str, str, str], list[tuple[str, str]]] = defaultdict(list)
    for (name, platform, cause), some in alike.items():
        groups[(name, platform, cause) if platform and len(some) >= ALIKE else (name, "", "")] += some
    found = (Trouble(name, platform, len(some), *some[0]) for (name, platform, _), some in groups.items())
    return sorted(found, key=lambda trouble: (trouble.state != STALE, -trouble.boards))


class _Part(Struct):
    places: list[Any] = []
    remote_from: list[str] = []
    posted: date | None = None
    pay: Any = None


class _Reading(Struct):
    """Only what is counted, since decoding the rest would cost several times as much."""

    places: _Part
    dates: _Part
    facts: _Part


def stated_shares(board: Board) -> dict[str, int]:
    packed = board.ads.filter(closed_at=None).order_by("-id").values_list("packed_reading", flat=True)[:SAMPLE]
    readings = [unpack(each, _Reading) for each in packed]
    counts = {
        "place": sum(bool(each.places.places or each.places.remote_from) for each in readings),
        "pay": sum(each.facts.pay is not None for each in readings),
        "date": sum(each.dates.posted is not None for each in readings),
    }
    return {name: round(100 * count / len(readings)) for name, count in counts.items() if readings}
