"""Where a remote role may be done from."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from seam.messages.vocabulary import ANYWHERE
from zones.core.reading.places import prose
from zones.core.reading.places.areas import countries_of
from zones.core.reading.places.context import Context
from zones.core.reading.places.location import Segment, parse_location
from zones.core.reading.places.mentions import FILLER
from zones.core.reading.places.names import POSTAL
from zones.core.reading.places.senses import Sense
from zones.core.reading.places.spelling import key
from zones.core.reading.places.workplace import workplace_in

_WORLDWIDE = re.compile(r"\b(?:anywhere|world ?wide|global(?:ly)?|international|weltweit)\b", re.IGNORECASE)


class Scope(NamedTuple):
    codes: tuple[str, ...]
    source: str
    words: str


Settled = Sequence[tuple[Segment, list[Sense]]]


def read_scope(settled: Settled, context: Context, text: str, lowered: str) -> Scope | None:
    raw = context.raw
    stated = _from_location(settled)
    written = _from_title(context) or _from_text(context, text, lowered, within=stated)
    # "Anywhere" on its own is often a board's word for remote, within a country that the text names.
    if written and (stated in ((), (ANYWHERE,)) or _narrows(written.codes, stated)):
        return written
    stated = stated or _codes(sense for segment, senses in settled if _is_remote(segment) for sense in senses)
    if stated:
        return Scope(stated, "location", "; ".join(filter(None, (raw.location, *raw.secondary_locations))))
    if raw.workplace and _WORLDWIDE.search(raw.workplace) and not any(senses for _, senses in settled):
        return Scope((ANYWHERE,), "workplace", raw.workplace)
    return None


def _is_remote(segment: Segment) -> bool:
    return workplace_in(segment.text) == "remote"


def _from_location(settled: Settled) -> tuple[str, ...]:
    """The countries, regions and areas named. A town is an office, and says little of where else one may live."""
    wide: list[Sense] = []
    has_places = any(senses for _, senses in settled)
    for segment, senses in settled:
        if _is_worldwide(segment, has_places):
            return (ANYWHERE,)
        if workplace_in(segment.text) in (None, "remote"):
            wide += [sense for sense in _without_headings(senses) if sense.kind != "city" or not sense.region_id[3:]]
    if not wide:
        return ()
    towns = [sense for segment, senses in settled if _is_remote(segment) for sense in senses if sense.kind == "city"]
    return _codes([*wide, *towns])


def _is_worldwide(segment: Segment, has_places: bool) -> bool:
    """Beside "United States", "Anywhere" means anywhere there."""
    found = None if segment.places else _WORLDWIDE.search(segment.text)
    if found is None or (has_places and found[0].lower() == "anywhere" and "world" not in segment.text.lower()):
        return False
    return all(
        word in FILLER or word in ("world", "wide", "globally", "weltweit") for word in key(segment.text).split()
    )


def _without_headings(senses: list[Sense]) -> list[Sense]:
    """In "EMEA - Poland" the area is only a heading."""
    if len(senses) > 1 and senses[0].kind == "area" and senses[1].country in countries_of(senses[0].country):
        return senses[1:]
    return senses


def _from_title(context: Context) -> Scope | None:
    """Only beside the word remote: in "Account Executive, DACH" the area is a market."""
    title = context.raw.title[:300]
    tag = re.search(r"(?i)[(\[][^()\[\]]*\bremote\b[^()\[\]]*|\bremote ?(?:[,(–-]|in ).*", title)
    places = [named for segment in parse_location(tag[0]) for named in segment.places] if tag else []
    senses = [context.settle(named) for named in places if named.meanings[0].score > 6.3]
    wide = [sense for sense in senses if sense.kind != "city" and (sense.kind != "region" or not sense.is_code)]
    return Scope(_codes(wide), "title", title) if wide else None


def _from_text(context: Context, text: str, lowered: str, within: tuple[str, ...]) -> Scope | None:
    """The text's word, where the location has none. Against a location, only a demand counts."""
    is_open = within in ((), (ANYWHERE,))
    if not is_open and "must" not in lowered:
        return None
    found = list(prose.residences(text, lowered))
    for passage, insists in sorted(found, key=lambda each: (not each[1], not each[0].places)):
        senses = [context.settle(named) for named in passage.places]
        if insists or (is_open and not any(sense.kind == "city" for sense in senses)):
            return Scope(_codes(senses) or (ANYWHERE,), passage.source, passage.words)
    return None


def _narrows(codes: tuple[str, ...], stated: tuple[str, ...]) -> bool:
    """Whether the text picks states out of the countries that the location names, or countries out of an area."""
    inside = all(code in stated or code[:2] in stated for code in codes)
    keeps_countries = {code[:2] for code in codes} == {code[:2] for code in stated}
    return inside and set(codes) != set(stated) and (keeps_countries or len(stated) > 15)


def _codes(senses: Iterable[Sense]) -> tuple[str, ...]:
    codes: list[str] = []
    for sense in senses:
        if sense.kind == "area":
            codes += countries_of(sense.country)
        elif sense.kind == "region" or (sense.kind == "city" and sense.country in POSTAL):
            codes.append(sense.region_id)
        else:
            codes.append(sense.country)
    unique = dict.fromkeys(codes)
    return tuple(code for code in unique if len(code) == 2 or code[:2] not in unique)
