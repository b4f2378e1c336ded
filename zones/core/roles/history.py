"""What happened to a role, told from its ads and their revisions."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from difflib import SequenceMatcher

from seam.messages.roles import Event
from seam.messages.vocabulary import Pay
from zones.core.reading import fingerprint
from zones.core.reading.types import RawAd, Reading
from zones.core.roles.members import Member
from zones.core.roles.titles import common_start
from zones.core.roles.traits import places_of

Version = tuple[RawAd, Reading]

OVERLAP = timedelta(days=1)  # an employer may put the new ad up just before taking the old one down
EXCERPT = 300
COMPARED_LINES = 500


def reposts(ads: list[Member]) -> list[datetime]:
    """When the role came back under a new id, once for each day. Ads that were open side by side do not count."""
    first_closed: dict[tuple[str | None, str], Member] = {}
    for _, _, ad in sorted((ad.closed_at, ad.id, ad) for ad in ads if ad.closed_at):
        for place in places_of(ad.raw, ad.reading):
            first_closed.setdefault((ad.raw.source, place), ad)
    days = {}
    for ad in sorted(ads, key=lambda ad: ad.first_seen, reverse=True) if first_closed else ():
        earlier = (first_closed.get((ad.raw.source, place)) for place in places_of(ad.raw, ad.reading))
        if any(old and _replaces(ad, old) for old in earlier):
            days[ad.first_seen.date(), ad.posted] = ad.first_seen
    return sorted(days.values())


def _replaces(new: Member, old: Member) -> bool:
    if old.closed_at is None or new.key == old.key:
        return False
    if old.first_seen + OVERLAP <= new.first_seen or old.first_seen < old.closed_at <= new.first_seen:
        return old.closed_at <= new.first_seen + OVERLAP
    return old.posted < new.posted and old.closed_at.date() <= new.posted + OVERLAP


def changes(before: Version, after: Version, at: datetime) -> Iterator[Event]:
    """What differs between two versions of an ad, pay first."""
    old, new = _stated(*before), _stated(*after)
    for what in old:
        if old[what] != new[what]:
            yield Event(at, "changed", what, old[what], new[what])
    if fingerprint.decode(before[1].fingerprint).exact != fingerprint.decode(after[1].fingerprint).exact:
        removed, added = _edits(before[1], after[1])
        if removed != added:
            yield Event(at, "changed", "description", removed, added)


def _stated(raw: RawAd, reading: Reading) -> dict[str, str | None]:
    return {
        "pay": _pay_text(reading.facts.pay),
        "title": " ".join(raw.title.split()),
        "place": "; ".join(filter(None, (raw.location, *sorted(raw.secondary_locations)))) or None,
    }


def _pay_text(pay: Pay | None) -> str | None:
    if pay is None:
        return None
    figures = "\u2013".join(dict.fromkeys(f"{amount:,.2f}".removesuffix(".00") for amount in (pay.min, pay.max)))
    period = pay.period and ("an hour" if pay.period == "hour" else f"a {pay.period}")
    return " ".join(filter(None, (pay.currency, figures, period)))


def _edits(before: Reading, after: Reading) -> tuple[str | None, str | None]:
    old, new = (_body(reading) for reading in (before, after))
    edits = [edit for edit in SequenceMatcher(None, old, new).get_opcodes() if edit[0] != "equal"]
    removed = " ".join(line for _, start, end, _, _ in edits for line in old[start:end])
    added = " ".join(line for _, _, _, start, end in edits for line in new[start:end])
    same = len(common_start([removed.split(". "), added.split(". ")]))  # sentences that open both
    return _excerpt(removed, same), _excerpt(added, same)


def _body(reading: Reading) -> list[str]:
    document = reading.document
    return [document.text[b.start : b.end] for b in document.blocks[:COMPARED_LINES] if b.kind != "title"]


def _excerpt(text: str, skipped: int) -> str | None:
    text = ". ".join(text.split(". ")[skipped:])
    return (text if len(text) <= EXCERPT else text[:EXCERPT] + "…") or None
