"""When an ad was posted and when it closes."""

from datetime import datetime

from seam.dates import date_order, latest_today, parse_coming_date, parse_date
from seam.messages.vocabulary import Evidence
from zones.core.reading.types import Dates, RawAd

VERSION = 1


def read_dates(raw: RawAd, seen: datetime) -> Dates:
    """Read an ad's dates. `seen` is when this form of the ad was fetched."""
    order = date_order(raw.published_at or "") or date_order(raw.expires_at or "")
    posted = parse_date(raw.published_at, seen, order)
    expires = parse_coming_date(raw.expires_at, seen, order)
    if posted and posted > latest_today(seen):
        posted = None
    if posted and expires and expires < posted:
        expires = None
    stated = (("posted", posted, "published_at", raw.published_at), ("expires", expires, "expires_at", raw.expires_at))
    evidence = (Evidence(fact, source, words.strip()) for fact, value, source, words in stated if value and words)
    return Dates(posted, expires, tuple(evidence))
