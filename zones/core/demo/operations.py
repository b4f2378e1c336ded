"""Playing the fictional market's half year through the path that real ads take."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from django.db import transaction

from zones.core.capture.intake import ad_key, close_ads, store_ads
from zones.core.capture.models import Ad, Board, Observation
from zones.core.db import CORE
from zones.core.demo import market
from zones.core.demo.content import Content, read_content
from zones.core.demo.writing import SOURCE, write_ads
from zones.core.reading.types import RawAd
from zones.core.roles.publisher import publish
from zones.core.search.follower import catch_up

# Days before today on which the boards are read: weekly, and daily in the last week.
VISITS = (*range(market.DAYS, 6, -7), *range(6, -1, -1))


@dataclass
class _Visit:
    """What a read of the boards finds changed."""

    ads: dict[str, list[RawAd]] = field(default_factory=lambda: defaultdict(list))  # by sector
    gone: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))  # keys, by the day they closed


def is_loaded() -> bool:
    return Board.objects.filter(platform=SOURCE, completed_at__isnull=False).exists()


def load_demo(*, now: datetime, roles: int = market.ROLES) -> None:
    """A load that was cut short goes on from its last whole visit."""
    if is_loaded():
        return
    content = read_content()
    boards = _boards(content, now)
    stored = Board.objects.filter(platform=SOURCE)
    today, reached = stored.values_list("due_at", "tried_at")[0]
    for day, visit in _visits(content, today.date(), roles).items():
        then = today - timedelta(days=day)
        if reached is None or then > reached:
            with transaction.atomic(using=CORE):
                for sector, ads in visit.ads.items():
                    store_ads(boards[sector], ads, now=then)
                for closed, keys in visit.gone.items():
                    gone = Ad.objects.filter(board__in=boards.values(), key__in=keys)
                    close_ads(gone, Ad.Closure.REMOVED, now=today - timedelta(days=closed))
                stored.update(tried_at=then)
        if reached is None or then >= reached:
            publish(now=then)
    Ad.objects.filter(board__in=boards.values(), closed_at=None).update(last_seen=today)
    catch_up()
    _observe(list(boards.values()), start=today - timedelta(days=VISITS[0]), end=today)


@transaction.atomic(using=CORE)
def _observe(boards: list[Board], *, start: datetime, end: datetime) -> None:
    Observation.objects.bulk_create(Observation(board=board, start=start, end=end) for board in boards)
    Board.objects.filter(platform=SOURCE).update(first_completed_at=start, completed_at=end, listed_at=end)


@transaction.atomic(using=CORE)
def _boards(content: Content, now: datetime) -> dict[str, Board]:
    """A board a sector, since one an employer would take ten times the transactions. Paused, so never captured."""
    defaults = {"paused": True, "due_at": now}
    return {
        sector: Board.objects.get_or_create(platform=SOURCE, token=sector, defaults=defaults)[0]
        for sector in content.sectors
    }


def _visits(content: Content, today: date, roles: int) -> dict[int, _Visit]:
    visits = {day: _Visit() for day in VISITS}

    def noticing(day: int) -> _Visit:
        return visits[next(visit for visit in VISITS if visit <= day)]

    for opening in market.openings(content, roles=roles):
        wording, sector = content.wording[opening.job.language], opening.employer.sector
        for spell, (opened, closed) in enumerate(opening.spells):
            posted = today - timedelta(days=opened)
            ads = write_ads(opening, wording, spell=spell, posted=posted, pay=opening.pay)
            noticing(opened).ads[sector] += ads
            if opening.pay and opening.raised is not None and closed < opening.raised < opened:
                better = write_ads(opening, wording, spell=spell, posted=posted, pay=market.raised(opening.pay))
                noticing(opening.raised).ads[sector] += better
            if closed >= 0:
                noticing(closed).gone[closed] += map(ad_key, ads)
    return visits
