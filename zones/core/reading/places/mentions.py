"""Find the place names in a location string."""

import re
from collections.abc import Iterator

from msgspec import Struct

from zones.core.reading.places import gazetteer
from zones.core.reading.places.areas import AREAS
from zones.core.reading.places.senses import ALONE, ANYHOW, QUALIFIED, Sense
from zones.core.reading.places.spelling import WORD, key, split_words, word_key

# Words that go with a place name, and are not one themselves.
FILLER = frozenset(
    split_words("""remote remotely hybrid onsite on site in office offices hq headquarters headquarter based home work
    from wfh fully full time part only preferred greater metro metropolitan area areas region city of the
    and or ou oder und et y en l at near within anywhere any all other location locations multiple various
    virtual field flexible flex campus downtown central north south east west northern southern eastern
    western northeast northwest southeast southwest coast global worldwide international nationwide national
    distributed friendly first optional available person travel required zone zones timezone timezones est
    cst pst mst edt pdt gmt utc pacific state states province county district corporate main store plant
    warehouse hub lab studio center centre branch open to tbd tba none unknown null homeoffice teletravail
    remoto remota hibrido hybride presencial raum grossraum umgebung bei job jobs position role sales team
    market territory option not specified see description northeastern northwestern southeastern
    southwestern nord sud ost mitte statewide floor suite""")
)
_STREETS = frozenset(
    split_words("st street ave avenue rd road blvd boulevard dr drive way pkwy parkway hwy highway ln lane")
)
_CODES_AMONG_FILLER = frozenset({"in", "on", "or", "et", "est"})
_PHRASE_BREAK = re.compile(r"[,:()\[\]>–—、，]|\s-|-\s")
_BRACKETED = re.compile(r"\b(\w{3,30}) \((\w{3,30})\)")
_AREA_STARTS = frozenset(" ".join(name.split()[:end]) for name in AREAS for end in range(1, name.count(" ") + 1))
_LONGEST_NAME = 9
_IDEOGRAPHS = "\u4e00"


class Mention(Struct, frozen=True, gc=False):
    senses: tuple[Sense, ...]
    needs: int  # the standing that a sense needs to be believed with no other mention's support
    follows_unknown: bool  # words that name no known place come just before it
    follows_and: bool

    @property
    def alone(self) -> list[Sense]:
        return [sense for sense in self.senses if sense.standing >= self.needs]


def find_mentions(segment: str) -> list[Mention]:
    """The mentions in a stretch of text, spelled by `spelling.plain`, that names one place or a list of them."""
    found: list[Mention] = []
    unknown_before, shouted = False, segment.isupper()
    for phrase in _PHRASE_BREAK.split(_BRACKETED.sub(_unbracket, segment)):
        words = WORD.findall(phrase)
        spans = list(_names(words, shouted))
        named = {index for start, end, _ in spans for index in range(start, end)}
        unknown = {
            index
            for index, word in enumerate(words)
            if index not in named and word.isalpha() and word_key(word) not in FILLER
        }
        for start, _, senses in spans:
            needs = ANYHOW if unknown else ALONE
            follows_and = start > 0 and words[start - 1].lower() in ("and", "&", "und", "et")
            found.append(Mention(senses, needs, start - 1 in unknown if start else unknown_before, follows_and))
        unknown_before = len(words) - 1 in unknown if words else unknown_before
    return found


def _unbracket(name: re.Match[str]) -> str:
    """Frankfurt (Oder) is one name."""
    senses = gazetteer.senses(key(name[0]))
    return f"{name[1]} {name[2]}" if senses and senses[0].country in ("DE", "AT", "CH") else name[0]


def _names(words: list[str], shouted: bool) -> Iterator[tuple[int, int, tuple[Sense, ...]]]:
    keys = [word_key(word) for word in words]
    start = 0
    while start < len(keys):
        end, senses = _longest(keys, start)
        if not senses and keys[start][0] >= _IDEOGRAPHS:
            senses = _by_prefix(keys[start])
        elif end == start + 1:
            senses = _of_one_word(words, keys, start, senses, shouted)
        elif all(word in FILLER for word in keys[start:end]):
            senses = tuple(sense for sense in senses if sense.kind == "area")
        if senses and not _is_street(keys, end, senses):
            yield start, end, senses
        start = end


def _longest(keys: list[str], start: int) -> tuple[int, tuple[Sense, ...]]:
    best: tuple[int, tuple[Sense, ...]] = (start + 1, ())
    for end in range(start + 1, min(len(keys), start + _LONGEST_NAME) + 1):
        name = " ".join(keys[start:end])
        senses = gazetteer.senses(name)
        if name in AREAS:
            towns = tuple(sense for sense in senses if sense.standing == QUALIFIED or sense.is_code)
            senses = (Sense("area", name, weight=9, is_code=len(name) == 2), *towns)
        if senses:
            best = (end, senses)
        if end < len(keys) and name not in _AREA_STARTS and not gazetteer.continues(name):
            break
    return best


def _by_prefix(address: str) -> tuple[Sense, ...]:
    """Chinese and Japanese addresses have no spaces, and start with the city: 東京都渋谷区."""
    return next(filter(None, (gazetteer.senses(address[:length]) for length in range(6, 1, -1))), ())


def _of_one_word(
    words: list[str], keys: list[str], index: int, senses: tuple[Sense, ...], shouted: bool
) -> tuple[Sense, ...]:
    word, name = words[index], keys[index]
    last = all(each in FILLER or not each.isalpha() for each in keys[index + 1 : index + 4])
    if name in FILLER:
        # "Gary, IN" and "IN-Pune", but not "ON-SITE", "REMOTE IN TEXAS" or "Remote (EST)".
        following = keys[index + 1] if index + 1 < len(keys) else ""
        if name not in _CODES_AMONG_FILLER or following in ("site", "office", "person"):
            return ()
        if name in ("et", "est") or (shouted and following and index and keys[index - 1] in FILLER):
            return ()
        return tuple(sense for sense in senses if sense.is_code) if word.isupper() or len(words) == 1 else ()
    if word.isdigit():
        return ()
    if index and keys[index - 1][0].isdigit():  # "7th Fl", and the Dutch postcode "3442 GT"
        return tuple(sense for sense in senses if not sense.is_code or (word.isupper() and sense.kind != "country"))
    return senses if word.isupper() or last else tuple(sense for sense in senses if not sense.is_code)


def _is_street(keys: list[str], end: int, senses: tuple[Sense, ...]) -> bool:
    if end == len(keys) or keys[end] not in _STREETS or senses[0].is_code:
        return False
    return keys[end] != "st" or _longest(keys, end)[0] == end + 1  # "Missouri St Louis" names no street
