"""How well a board is doing."""

from datetime import date
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, Value, When
from msgspec import Struct

from zones.core.capture.models import Board, Run
from zones.core.packing import unpack

SAMPLE = 500  # a larger board is judged by its newest ads

_RUNNING = Exists(Run.objects.filter(board=OuterRef("pk"), state=Run.State.RUNNING))

# A board is in the first state whose condition it meets.
STATES: dict[str, Q] = {
    "Opted out": Q(company__opted_out=True),
    "Paused": Q(paused=True),
    "Running": Q(_RUNNING),
    "Retired": Q(retired_at__isnull=False),
    "No connection": Q(unreached_at__isnull=False, failures=0),
    "Partial": Q(failures__gt=0, listed_at=F("tried_at")),
    "Failing": Q(failures__gt=0),
    "Confirming a drop": ~Q(doubted={}),
    "Waiting": Q(completed_at=None),
    "Healthy": Q(completed_at__isnull=False),
}


def state() -> Case:
    return Case(*(When(condition, then=Value(name)) for name, condition in STATES.items()))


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
