"""Places that an ad names outside its fields: in its title, on a labelled line, or as where to live."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zones.core.reading.cues import Cues
from zones.core.reading.places.location import Named, parse_location
from zones.core.reading.places.names import MARKETS
from zones.core.reading.places.senses import ALONE, ANYHOW
from zones.core.reading.places.sentences import sentences


class Passage(NamedTuple):
    places: list[Named]
    source: str
    words: str


_TITLE_TAIL = re.compile(r"[(\[|,:@]|\s[-–—]|[-–—]\s|\s(?:in|near|à|en|em)\s(?=[A-Z])")
_LABELS = "location|locations|standort|arbeitsort|einsatzort|lieu|localisation|ubicación|localização|locatie|sede"
_LABEL_CUES = Cues(f"{_LABELS}|📍")
_LABELLED = re.compile(
    rf"(?:(?:^|(?<=[.|]) |(?<=[a-z])(?=[A-Z]))[^\w\n]{{0,4}}(?i:(?:job|work|office|primary|position|role) )?"
    rf"(?i:{_LABELS})(?: du poste| de travail|\(s\))?(?: ?:\s?|\n| [-–] )"
    rf"|^📍 ?(?!Location))([^\n]{{2,120}})",
    re.MULTILINE,
)

_RESIDENCE_CUES = Cues("remot|anywhere|based in|located in|resid|live in|from home|worldwide")
_RESIDENCE = re.compile(
    r"(?P<must>\b(?:must|need to|required to|should|have to|only (?:open to|considering|hiring)(?: \w+)?(?: who)?)"
    r"(?: (?:be|currently|physically|permanently|legally|are))* (?:based|located|reside|residing|live|living"
    r"|a resident)"
    r"(?: and \w+)? (?:anywhere )?(?:in|within|of))\b"
    r"|\b(?:remote(?:ly)?|remoto|from home)(?:[- ]first)?,?(?: (?:role|position|opportunity|job|work|and|but))?,?"
    r"(?: (?:based|open to \w+(?: based| located)?|for \w+ (?:based|located)))?"
    r"(?: (?:from )?anywhere)?(?: (?:in|within|from|across|throughout)\b| ?[(:-])"
    r"|\b(?:work|based|located|live|sit|done|performed|hir(?:e|ing)) (?:from )?anywhere (?:in|within|across)\b"
)
_LEAD_IN = re.compile(
    r"(?: (?:one|any|either|of|the|these|following|states?|countries|provinces|continental|contiguous))*:?"
)
_NAMES = re.compile(r"(?:[\s,/&|()]*(?:[A-ZÀ-Þ][\w.'’-]*|(?:and|or|the|of|either)\b)){1,120}")
_NOT_NAMES = re.compile(r"\b(?:Except|Excluding|Not|We|You|This|Our)\b|(?<=[a-z]{3})\.")
_HOURS = re.compile(r"[\s)]*(?:time|hours|business hours|working hours|offices?\b|hq)", re.IGNORECASE)
_WORLDWIDE = re.compile(
    r"(?:remote(?:ly)?|work|based|located|hir(?:e|ing))\b[\w ,-]{0,20}anywhere in the world"
    r"|remote(?:ly)?[ ,(-]+(?:worldwide|globally|global\)|anywhere\))|\b(?:worldwide|globally)[ ,-]+remote (?:role"
    r"|position)"
)
_CAVEAT = re.compile(r"\b(?:not|cannot|unable|if|up to|weeks?|days|months?|salary|pay|range|except|excluding)\b|n't")


def in_title(title: str) -> Passage | None:
    """As in "Nurse - Leeds". Words such as Mobile, IT and PA mean something else in a title."""
    tail = _TITLE_TAIL.search(title, 0, 300)
    segments = parse_location(title[tail.end() : 300]) if tail else ()
    places = [named for segment in segments for named in segment.places if _is_plainly_a_place(named)]
    return Passage(places, "title", title) if places else None


def _is_plainly_a_place(named: Named) -> bool:
    first = named.mentions[0]
    if len(named.mentions) > 1:
        has_region = any(each.contains(named.best) and each.kind == "region" for each in named.mentions[1].senses)
        return not first.senses[0].is_code and (has_region or named.best.standing == ANYHOW)
    is_code = named.best.is_code and named.best.kind != "country"
    is_known = (
        named.best.standing == ANYHOW and not is_code and (named.best.country in MARKETS or named.best.weight > 6.5)
    )
    return first.needs == ALONE and is_known


def on_labelled_line(text: str) -> Passage | None:
    for start, end in sentences(_LABEL_CUES, text):
        if line := _LABELLED.search(text, max(0, start - 1), end + 130):
            value = _NOT_NAMES.split(line[1])[0]
            places = [named for segment in parse_location(value) for named in segment.places if _is_written(named)]
            if places:
                return Passage(places, "description", " ".join(line[0].split()))
    return None


def _is_written(named: Named) -> bool:
    """In running text a small town's name is likelier a word."""
    return len(named.mentions) > 1 or named.mentions[0].needs == ALONE or named.meanings[0].score > 6.3


def residences(text: str, lowered: str) -> Iterator[tuple[Passage, bool]]:
    """Where the text says that a remote worker may live, and whether it insists. No places stands for anywhere."""
    for start, end in sentences(_RESIDENCE_CUES, text):
        words = text[start:end].strip()
        for lead in _RESIDENCE.finditer(lowered, start, end):
            if not _CAVEAT.search(lowered, start, lead.start()) and (places := _listed(text, lowered, lead.end(), end)):
                yield Passage(places, "description", words), bool(lead["must"])
                break
        else:
            if _WORLDWIDE.search(lowered, start, end) and not _CAVEAT.search(lowered, start, end):
                yield Passage([], "description", words), False


def _listed(text: str, lowered: str, start: int, end: int) -> list[Named]:
    lead_in = _LEAD_IN.match(lowered, start, end)
    names = _NAMES.match(text, lead_in.end() if lead_in else start, end)
    if names is None or _HOURS.match(text, names.end()) or re.search(r"(?i)time ?zone|hours", names[0]):
        return []
    listed = re.sub(r"\b(?:and|or)\W{0,9}$", "", _NOT_NAMES.split(names[0])[0])
    return [named for segment in parse_location(listed) for named in segment.places if _is_written(named)]
