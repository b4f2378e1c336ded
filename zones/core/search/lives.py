"""How we watched each role on its boards, for the market figures."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from zones.core.capture.models import Ad
from zones.core.db import CORE_READ
from zones.core.roles.models import RoleChange
from zones.core.search.index.schema import UNSTATED, Life

BLINK = timedelta(days=2)  # a role that is back within this time never closed
_BY_EMPLOYER = (Ad.Closure.REMOVED, Ad.Closure.EXPIRED)


class Sighting(NamedTuple):
    first_seen: datetime
    board_id: int | None
    last_seen: datetime
    closed_at: datetime | None
    closure: str


def lives_of(role_ids: Sequence[str]) -> dict[str, Life]:
    sightings, turns = defaultdict(list), defaultdict(list)
    ads = Ad.objects.using(CORE_READ).filter(role_id__among=role_ids).order_by("first_seen", "id")
    for role_id, *row in ads.values_list("role_id", *Sighting._fields):
        sightings[role_id].append(Sighting(*row))
    log = RoleChange.objects.using(CORE_READ).filter(
        role_id__among=role_ids, kind__in=("closed", "reopened"), backfill=False
    )
    for role_id, kind, at in log.order_by("publication_id").values_list("role_id", "kind", "publication__published_at"):
        turns[role_id].append((kind, at))
    return {role_id: life_of(ads, _absences(turns[role_id])) for role_id, ads in sightings.items()}


def life_of(ads: list[Sighting], absences: list[datetime]) -> Life:
    """`ads` are in the order first seen. `absences` are when the role went away, to come back later."""
    on_boards = [ad for ad in ads if ad.board_id]
    if not on_boards:
        return Life()
    first = on_boards[0]
    ended, lost = _first_end(on_boards)
    away = min((at for at in absences if at > first.first_seen), default=None)
    if away and (ended is None or away + BLINK < ended):  # an ad that reopens forgets that it closed; the log does not
        ended, lost = away, False
    day = ended.toordinal() if ended else UNSTATED
    return Life(first.board_id or 0, first.first_seen.toordinal(), day, lost)


def _first_end(ads: list[Sighting]) -> tuple[datetime | None, bool]:
    """When none of them was open for the first time, and whether that was our doing."""
    last = ads[0]
    for ad in ads[1:]:
        if last.closed_at is None or ad.first_seen > last.closed_at + BLINK:
            break
        if ad.closed_at is None or ad.closed_at > last.closed_at:
            last = ad
    if last.closed_at is None or last.closure in _BY_EMPLOYER:
        return last.closed_at, False
    return last.last_seen, True


def _absences(turns: list[tuple[str, datetime]]) -> list[datetime]:
    pairs = pairwise(turns)
    return [at for (kind, at), (_, back) in pairs if kind == "closed" and back > at + BLINK]
