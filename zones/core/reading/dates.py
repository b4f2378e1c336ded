"""When an ad was posted and when it closes."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from babel.core import get_global

from seam.dates import date_order, latest_today, parse_coming_date, parse_date
from seam.messages.vocabulary import Evidence
from zones.core.reading.types import Dates, RawAd

VERSION = 2

_ROUND_UTC = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:[03]0(?::00(?:\.0+)?)?(?:Z|\+00(?::?00)?)")
_ROUND_EPOCH = re.compile(r"(\d{8}00)(?:000)?(?:\.0)?")
_UNPLACED = ("Europe/Berlin",)  # whose midnight is the one that sources most often send as UTC


def read_dates(raw: RawAd, seen: datetime, countries: Collection[str] = ()) -> Dates:
    """Read an ad's dates. `seen` is when this form of the ad was fetched, and `countries` are where the job is."""
    order = date_order(raw.published_at or "") or date_order(raw.expires_at or "")
    posted = parse_date(raw.published_at, seen, order)
    posted = posted and (_day_begun(raw.published_at or "", countries) or posted)
    expires = parse_coming_date(raw.expires_at, seen, order)
    if posted and posted > latest_today(seen):
        posted = None
    if posted and expires and expires < posted:
        expires = None
    stated = (("posted", posted, "published_at", raw.published_at), ("expires", expires, "expires_at", raw.expires_at))
    evidence = (Evidence(fact, source, words.strip()) for fact, value, source, words in stated if value and words)
    return Dates(posted, expires, tuple(evidence))


def _day_begun(text: str, countries: Collection[str]) -> date | None:
    """A bare local date is often sent as its midnight in UTC, which east of Greenwich is still the day before."""
    if moment := _round_moment(text.strip()):
        zones = [zone for country in countries for zone in get_global("territory_zones").get(country, ())]
        for zone in zones or _UNPLACED:
            with suppress(ZoneInfoNotFoundError):
                if (local := moment.astimezone(ZoneInfo(zone))).time() == time():
                    return local.date()
    return None


def _round_moment(text: str) -> datetime | None:
    if epoch := _ROUND_EPOCH.fullmatch(text):
        return datetime.fromtimestamp(int(epoch[1]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text) if _ROUND_UTC.fullmatch(text) else None
    return None
