"""An ad as a member of a role."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from seam.messages.roles import AdLink
from zones.core.packing import unpack
from zones.core.reading.types import RawAd, Reading

COLUMNS = (
    "id", "key", "role_id", "board_id", "dataset_id", "first_seen", "last_seen", "revised_at", "closed_at", "closure",
    "pending", "withdrawn", "packed_raw", "packed_reading",
)  # fmt: skip


@dataclass
class Member:
    """The `COLUMNS` of an ad."""

    id: int
    key: str
    role_id: str | None
    board_id: int | None
    dataset_id: int | None
    first_seen: datetime
    last_seen: datetime
    revised_at: datetime
    closed_at: datetime | None
    closure: str
    pending: str | None
    withdrawn: bool
    packed_raw: bytes
    packed_reading: bytes
    posted_before: date = date.max  # the earliest date that its revisions stated

    @cached_property
    def raw(self) -> RawAd:
        return unpack(self.packed_raw, RawAd)

    @cached_property
    def reading(self) -> Reading:
        return unpack(self.packed_reading, Reading)

    @property
    def posted(self) -> date:
        return min(self.reading.dates.posted or date.max, self.posted_before, self.first_seen.date())

    @property
    def link(self) -> AdLink:
        raw = self.raw
        return AdLink(raw.source, raw.source_id, raw.url, raw.apply_url, raw.location, open=self.closed_at is None)


def best_first(ads: Iterable[Member]) -> list[Member]:
    """Open before closed, the employer's own board before a file, the last word before older ones, then the fullest."""

    def merit(ad: Member) -> tuple[object, ...]:
        closed = ad.closed_at.timestamp() if ad.closed_at else float("inf")
        return (closed, ad.board_id is not None, len(ad.reading.document.text), ad.key, -ad.id)

    return sorted(ads, key=merit, reverse=True)


def current(ads: list[Member]) -> list[Member]:
    """Of ads sorted best first, those that speak for the role: the open ones, or else the last to close."""
    last = ads[0].closed_at
    return [ad for ad in ads if ad.closed_at is None or (last and ad.closed_at.date() == last.date())]
