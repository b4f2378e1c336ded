"""All that the merge rule may know of an ad. It holds nothing of when or in which order the ad arrived."""

import re

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from zones.core.reading import fingerprint
from zones.core.reading.fingerprint import Fingerprint
from zones.core.reading.types import RawAd, Reading
from zones.core.roles.names import name_words, words
from zones.core.roles.titles import title_keys

PIN = "pin"
EMPLOYER_PREFIX = 3  # letters that the names of one employer's branches are expected to share
COPY_LENGTH = 300  # letters below which equal texts may be chance
MAX_PLACES = 50

_SHIFT = re.compile(r"\b(day|night|overnight|evening|morning|afternoon|weekend|first|second|third|1st|2nd|3rd)[ -]$")
_SAME_SHIFT = {"overnight": "night", "1st": "first", "2nd": "second", "3rd": "third"}


class Traits(Struct, frozen=True, array_like=True, order=True, gc=False):
    text: Fingerprint
    employer: str  # the key of the company's name, or "" when not stated
    names_employer: bool  # whether the text does
    marks: tuple[tuple[str, str], ...]  # ads that give one mark different values are never one role
    keys: tuple[int, ...]  # only ads that share one are compared
    places: tuple[str, ...]
    references: tuple[int, ...]  # hashes of its addresses and ids


def traits_of(raw: RawAd, reading: Reading, *, employer: str, pin: str | None = None) -> Traits:
    text = fingerprint.decode(reading.fingerprint)
    lowered = reading.document.text.lower()
    own_name = name_words(raw.company or "")
    references = _references(raw, employer)
    keys = {_hash(PIN, pin)} if pin else set()
    for title in title_keys(raw.title, local_words(raw, reading)):
        keys.update(_hash(title, part) for part in _key_parts(text, employer, references))
    return Traits(
        text=text,
        employer=employer,
        names_employer=bool(own_name) and own_name[0] in lowered,
        marks=tuple((name, value) for name, value in ((PIN, pin), *_marks(raw, reading, lowered)) if value),
        keys=tuple(sorted(keys)),
        places=places_of(raw, reading),
        references=references,
    )


def places_of(raw: RawAd, reading: Reading) -> tuple[str, ...]:
    found = {place.city_id or place.city or place.region_id or place.country for place in reading.places.places}
    return tuple(sorted(found)) or (" ".join(words(raw.location or "")),)


def _key_parts(text: Fingerprint, employer: str, references: tuple[int, ...]) -> list[object]:
    parts: list[object] = [employer[:EMPLOYER_PREFIX]] if employer else [*references]
    if text.length >= COPY_LENGTH:
        # Copies under another employer's name: they very likely share the lowest or the highest samples.
        sample = sorted({*memoryview(text.job).cast("H")[:3], *memoryview(text.stock).cast("H")[:3]})
        parts += [sample[:3], text.job[-6:] or text.stock[-6:]]
    return parts


def _references(raw: RawAd, employer: str) -> tuple[int, ...]:
    found = {_hash(url) for url in (raw.url, raw.apply_url) if url}
    if raw.source and raw.source_id:
        found.add(_hash(raw.source, employer, raw.source_id))
    if raw.requisition_id and employer:
        found.add(_hash(employer, raw.requisition_id))
    return tuple(sorted(found))


def _marks(raw: RawAd, reading: Reading, lowered: str) -> list[tuple[str, str | None]]:
    """Sources fill their fields in different ways, so a field counts only between ads of one source."""
    languages = {m.id for m in reading.skills.mentions if m.kind == "language" and m.required}
    years = reading.facts.min_years
    return [
        ("languages", " ".join(sorted(languages))),
        ("shift", _shifts(lowered)),
        ("years", None if years is None else str(years)),
        (f"employment {raw.source}", reading.facts.employment),
    ]


def _shifts(lowered: str) -> str:
    before = (_SHIFT.search(part[-12:]) for part in lowered.split("shift")[:-1])
    return " ".join(sorted({_SAME_SHIFT.get(match[1], match[1]) for match in before if match}))


def local_words(raw: RawAd, reading: Reading) -> set[str]:
    """Words that a title may hold without naming another job: the ad's own places and employer."""
    names = [raw.company, raw.location, *raw.secondary_locations[:MAX_PLACES]]
    for place in reading.places.places[:MAX_PLACES]:
        names += [place.city, place.region, place.region_id, place.country]
    return set(words(" ".join(filter(None, names))))


def _hash(*parts: object) -> int:
    return xxh3_64_intdigest(repr(parts).encode()) >> 1
