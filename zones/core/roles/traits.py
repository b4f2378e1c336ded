"""All that the merge rule may know of an ad. It holds nothing of when or in which order the ad arrived."""

import re
from array import array
from functools import cache
from zlib import crc32

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from seam.names import MAX_NAME, name_key, name_words, words
from zones.core.reading import fingerprint
from zones.core.reading.fingerprint import Fingerprint
from zones.core.reading.types import RawAd, Reading
from zones.core.roles.titles import title_keys

PIN = "pin"
EMPLOYER_PREFIX = 3  # letters that the names of one employer's branches are expected to share
COPY_LENGTH = 300  # letters below which equal texts may be chance
MAX_PLACES = 50

_SHIFT = re.compile(r"\b(day|night|overnight|evening|morning|afternoon|weekend|first|second|third|1st|2nd|3rd)[ -]$")
_TEAM = re.compile(r"(?:[Jj]oin (?:the|our) |^(?:About )?(?:[Tt]he )?)((?:[A-Z][\w&-]{0,30} (?:& |and )?){1,4})$")
_TEAM_WORD = re.compile(r"eam(?<= [Tt]eam)\b(:?\n)?")
_ANY_TEAM = frozenset({"the", "our", "your", "this", "about", "meet", "join"})
_SAME_SHIFT = {"overnight": "night", "1st": "first", "2nd": "second", "3rd": "third"}


class Traits(Struct, frozen=True, array_like=True, order=True, gc=False):
    """Stored, so a new field goes last and has a default."""

    text: Fingerprint
    employer: str  # the key of the company's name, or "" when not stated
    names_employer: bool  # whether the text does
    source: str
    years: int  # of experience asked for, or -1
    skills: bytes  # 16-bit hashes
    marks: tuple[tuple[str, str], ...]  # ads that give one mark different values are never one role
    keys: tuple[int, ...]  # only ads that share one are compared
    places: tuple[str, ...]
    references: tuple[int, ...]  # hashes of its addresses and ids


def traits_of(raw: RawAd, reading: Reading, *, employer: str, pin: str | None = None) -> Traits:
    text = fingerprint.decode(reading.fingerprint)
    lowered = reading.document.text.lower()
    own_name = name_words(raw.company or "")
    local = local_words(raw, reading)
    references = _references(raw, employer)
    keys = {_hash(PIN, pin)} if pin else set()
    for title in title_keys(raw.title, local):
        keys.update(_hash(title, part) for part in _key_parts(text, employer, references))
    return Traits(
        text=text,
        employer=employer,
        names_employer=bool(own_name) and own_name[0] in lowered,
        source=raw.source or "",
        years=-1 if reading.facts.min_years is None else reading.facts.min_years,
        skills=_skills(reading),
        marks=tuple((name, value) for name, value in ((PIN, pin), *_marks(raw, reading, lowered, local)) if value),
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


def _skills(reading: Reading) -> bytes:
    ids = {mention.id for mention in reading.skills.mentions if mention.kind != "soft"}
    return array("H", sorted({crc32(skill.encode()) & 0xFFFF for skill in ids})).tobytes()


def _marks(raw: RawAd, reading: Reading, lowered: str, local: set[str]) -> list[tuple[str, str | None]]:
    """Sources fill their fields and cut texts in different ways, so some marks count only within one source."""
    required = {m.name for m in reading.skills.mentions if m.kind == "language" and m.required}
    languages = " ".join(sorted(required - {"English"}))  # which many ads take for granted
    local = local - {name_key(raw.company)}
    return [
        ("languages", languages),
        ("shift", _shifts(lowered)),
        ("team", _without(_team(reading.document.text), local)),
        (f"languages {raw.source}", languages or "none"),
        (f"employment {raw.source}", reading.facts.employment),
        (f"department {raw.source}", _without(raw.department or "", local)),
    ]


def _team(text: str) -> str:
    """The first team named as in "join our Payments team", or by a line such as "Payments Team:"."""
    for word in _TEAM_WORD.finditer(text):
        before = text[max(word.start() - 150, 0) : word.start() - 1].rpartition("\n")[2]
        if (team := _TEAM.search(before)) and (word[1] or team[0].lower().startswith("join ")):
            return team[1] if _ANY_TEAM.isdisjoint(words(team[1])) else ""
    return ""


def _without(name: str, local: set[str]) -> str:
    """A team or department named after the ad's own place is the same one in each place."""
    found = words(name[:MAX_NAME])
    return "".join(found) if local.isdisjoint(set(found) - {"and", "of", "the"}) else ""


def _shifts(lowered: str) -> str:
    before = (_SHIFT.search(part[-12:]) for part in lowered.split("shift")[:-1])
    return " ".join(sorted({_SAME_SHIFT.get(match[1], match[1]) for match in before if match}))


def local_words(raw: RawAd, reading: Reading) -> set[str]:
    """Words that a title may hold without naming another job: the ad's own places, and its employer's key."""
    names = [name_key(raw.company), raw.location, *raw.secondary_locations[:MAX_PLACES]]
    for place in reading.places.places[:MAX_PLACES]:
        names += [place.city, place.region, place.region_id, _country_names(place.country)]
    return set(words(" ".join(filter(None, names))))


@cache
def _country_names(code: str) -> str:
    import pycountry

    country = pycountry.countries.get(alpha_2=code)
    return " ".join([code, *(getattr(country, field, "") for field in ("name", "common_name", "alpha_3"))])


def _hash(*parts: object) -> int:
    return xxh3_64_intdigest(repr(parts).encode()) >> 1
