"""The one way in for ads, from boards and files alike."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from itertools import batched
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Least
from msgspec.structs import asdict, replace

from seam.addresses import web_url
from seam.text import printable
from zones.core.capture.models import Ad, Board, Dataset, Revision
from zones.core.capture.urls import url_hash
from zones.core.db import CORE, copy_rows, update_rows
from zones.core.lexicon.queries import current_matcher
from zones.core.reading.batches import Done, Job, Reader, read_batches
from zones.core.reading.dates import read_dates
from zones.core.reading.pipeline import digest, read_with, text_hash
from zones.core.reading.types import RawAd

BATCH = 500
IMPORT_LIFETIME = timedelta(days=30)


@dataclass
class Tally:
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    expired: int = 0  # of all those, already past their stated expiry
    keys: dict[str, int] = field(default_factory=dict)  # each ad seen, with a hash of what tells it from others


class _Stored(NamedTuple):
    id: int
    content_hash: int
    closed_at: datetime | None
    expires_at: datetime | None
    last_seen: datetime
    mark: int | None


class _Arrival(NamedTuple):
    key: str
    raw: RawAd
    content_hash: int
    stored: _Stored | None
    mark: int | None

    @property
    def needs_reading(self) -> bool:
        return self.stored is None or self.stored.content_hash != self.content_hash


def store_ads(
    origin: Board | Dataset,
    raws: Iterable[RawAd],
    *,
    now: datetime,
    on_batch: Callable[[Tally], None] | None = None,
    marks: Mapping[str, int] | None = None,
    reader: Reader = read_batches,
) -> Tally:
    """Read and store what is new or changed, a transaction a batch, and leave it for the publisher."""
    tally = Tally()
    matcher = current_matcher()
    for arrivals, done in reader(_plan(origin, raws, marks or {}, tally, now), matcher):
        with transaction.atomic(using=CORE):
            # Two imports into one dataset take turns, so that neither inserts what the other just did.
            type(origin).objects.select_for_update(no_key=True).filter(pk=origin.pk).values_list("pk").get()
            fresh = [arrival for arrival in arrivals if arrival.needs_reading]
            _write(origin, list(zip(fresh, done, strict=True)), read_with(matcher), tally, now)
            _see_again(origin, [arrival for arrival in arrivals if not arrival.needs_reading], tally, now)
        if on_batch:
            on_batch(tally)
    return tally


def close_ads(ads: QuerySet[Ad], closure: str, *, now: datetime) -> int:
    """An ad that expired while we were not running closed then, not now."""
    return ads.filter(closed_at=None).update(closed_at=Least("expires_at", now), closure=closure, pending="capture")


def ad_key(raw: RawAd) -> str:
    """What names an ad within its board or dataset, from one reading of it to the next."""
    if raw.source_id:
        return posting_key(raw.source, raw.source_id)
    return f"{digest(url_hash(raw.url) or raw.description, raw.title, raw.company, raw.location):x}"


def posting_key(source: str | None, posting_id: str) -> str:
    return f"{digest('id', source, printable(posting_id)):x}"


def clean(raw: RawAd) -> RawAd:
    lines = {name: text for name, text in asdict(raw).items() if isinstance(text, str) and name != "description"}
    texts: dict[str, Any] = {name: printable(text) for name, text in lines.items()}
    texts["description"] = raw.description.encode(errors="replace").decode().replace("\0", "")  # its reader does more
    texts |= {name: web_url(texts.get(name)) for name in ("url", "apply_url")}
    return replace(raw, **texts, secondary_locations=tuple(map(printable, raw.secondary_locations)))


def known_readings(raws: Iterable[RawAd]) -> dict[int, bytes]:
    """A stored reading for each of these texts that has one."""
    ads = Ad.objects.filter(text_hash__among=set(map(text_hash, raws))).order_by("text_hash").distinct("text_hash")
    return {text: bytes(reading) for text, reading in ads.values_list("text_hash", "packed_reading")}


def _content_hash(raw: RawAd) -> int:
    # "Posted 3 days ago" reads differently every day while the ad stays the same.
    return digest(raw if re.search(r"\d{4}|\d[/.-]\d", raw.published_at or "") else replace(raw, published_at=None))


def _plan(
    origin: Board | Dataset, raws: Iterable[RawAd], marks: Mapping[str, int], tally: Tally, now: datetime
) -> Iterator[tuple[list[_Arrival], list[Job]]]:
    for batch in batched(_distinct(raws, tally), BATCH):
        stored = _stored(origin, [key for key, _, _ in batch])
        arrivals = [_Arrival(key, raw, content, stored.get(key), marks.get(key)) for key, raw, content in batch]
        fresh = [arrival.raw for arrival in arrivals if arrival.needs_reading]
        known = known_readings(fresh)
        yield arrivals, [Job(raw, origin.neighbours, now, known.get(text_hash(raw))) for raw in fresh]


def _distinct(raws: Iterable[RawAd], tally: Tally) -> Iterator[tuple[str, RawAd, int]]:
    for raw in map(clean, raws):
        key, content = ad_key(raw), _content_hash(raw)
        # Rows with one id, title and company are one ad, scraped twice. The first wins on every import.
        identity = digest(raw.title, raw.company) if raw.source_id else content
        if tally.keys.get(key, identity) != identity:  # one key on two different ads: keep both
            key = f"{digest(key, identity):x}"
        if key in tally.keys:
            tally.unchanged += 1
        else:
            tally.keys[key] = identity
            yield key, raw, content


def _stored(origin: Board | Dataset, keys: list[str]) -> dict[str, _Stored]:
    return {key: _Stored(*row) for key, *row in origin.ads.filter(key__among=keys).values_list("key", *_Stored._fields)}


def _lifetime(origin: Board | Dataset, expires: date | None, now: datetime) -> dict[str, Any]:
    """A board says when its ads are gone. An imported ad has only its stated expiry, or else 30 days."""
    if isinstance(origin, Board):
        return {"expires_at": None, "closed_at": None, "closure": ""}
    end = datetime.combine(expires, time.max, UTC) if expires else now + IMPORT_LIFETIME
    over = end <= now
    return {"expires_at": end, "closed_at": end if over else None, "closure": Ad.Closure.EXPIRED.value if over else ""}


def _write(
    origin: Board | Dataset, readings: list[tuple[_Arrival, Done]], versions: str, tally: Tally, now: datetime
) -> None:
    stored = _stored(origin, [arrival.key for arrival, _ in readings])
    new, changed = [], []
    for arrival, done in readings:
        row = {
            "title": " ".join(arrival.raw.title.split()),
            "content_hash": arrival.content_hash,
            "mark": arrival.mark,
            "text_hash": text_hash(arrival.raw),
            "url_hash": url_hash(arrival.raw.url),
            "packed_raw": done.packed_raw,
            "packed_reading": done.packed_reading,
            "read_with": versions,
            "last_seen": now,
            "revised_at": now,
            "pending": "capture",
            **_lifetime(origin, done.expires, now),
        }
        tally.expired += row["closed_at"] is not None
        if arrival.key not in stored:
            new.append({f"{origin._meta.model_name}_id": origin.pk, "key": arrival.key, "first_seen": now, **row})
        elif stored[arrival.key].content_hash != arrival.content_hash:
            changed.append({"id": stored[arrival.key].id, **row})
    if new:
        copy_rows(Ad, list(new[0]), (list(row.values()) for row in new))
    if changed:
        before = Ad.objects.filter(id__in=[row["id"] for row in changed])
        revisions = [(*row, now) for row in before.values_list("id", "packed_raw", "packed_reading")]
        copy_rows(Revision, ["ad_id", "packed_raw", "packed_reading", "replaced_at"], revisions)
        update_rows(Ad, changed)
    tally.new += len(new)
    tally.changed += len(changed)
    tally.unchanged += len(readings) - len(new) - len(changed)


def _see_again(origin: Board | Dataset, arrivals: list[_Arrival], tally: Tally, now: datetime) -> None:
    """Stamp unchanged ads, at most once a day, and reopen those that have come back."""
    stamped, returned = [], []
    for _, raw, _, stored, mark in arrivals:
        assert stored
        life = _lifetime(origin, read_dates(raw, now).expires if raw.expires_at else None, now)
        tally.expired += life["closed_at"] is not None
        if stored.closed_at and not life["closed_at"]:
            returned.append({"id": stored.id, "last_seen": now, "mark": mark, "pending": "capture", **life})
        elif stored.last_seen.date() < now.date() or stored.mark != mark:
            stamped.append({"id": stored.id, "last_seen": now, "mark": mark, "expires_at": life["expires_at"]})
    update_rows(Ad, stamped)
    update_rows(Ad, returned)
    tally.changed += len(returned)
    tally.unchanged += len(arrivals) - len(returned)
