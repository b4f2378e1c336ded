"""Read a location string into the places it names, each with every meaning that its own words allow."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from seam.spelling import plain
from zones.core.reading.places.mentions import Mention, find_mentions
from zones.core.reading.places.names import POSTAL, TERRITORIES
from zones.core.reading.places.senses import ALONE, QUALIFIED, Sense

MAX_CHARACTERS = 20_000
_MAX_MENTIONS = 300  # between two separators
_MAX_MEANINGS = 24
_LONGEST_GROUP = 4  # town, county, region, country
_PLACE_COST = 12.5  # above any weight, so that names are read as one place wherever they can be
_SKIP_COST = 10.5
_SEGMENTS = re.compile(
    r"[;|/\n•·+]|\s(?:or|Or(?!\s[A-Z]{2}|\s(?:Yehuda|Akiva))|ou|oder)\s(?!\d)"
    r"|(?<=[^\s,-])\sOR\s(?=[^\W\d])(?!USA?\b|United States)",
)
_COAST = re.compile(r"\b(?:east|west) coast\b", re.IGNORECASE)


class Meaning(Struct, frozen=True, gc=False):
    score: float
    sense: Sense


class Named(Struct, frozen=True, gc=False):
    """One place in a location string, such as "Paris, TX"."""

    meanings: tuple[Meaning, ...]  # the likeliest first
    mentions: tuple[Mention, ...]
    best: Sense
    is_sure: bool  # its country is beyond doubt

    @classmethod
    def of(cls, meanings: tuple[Meaning, ...], mentions: tuple[Mention, ...]) -> Named:
        top = meanings[0]
        is_sure = all(each.sense.country == top.sense.country or each.score < top.score - 1.5 for each in meanings)
        return cls(meanings, mentions, top.sense, is_sure)


class Segment(Struct, frozen=True, gc=False):
    """One of the alternatives in a location string."""

    text: str
    places: tuple[Named, ...]


def parse_location(text: str) -> tuple[Segment, ...]:
    segments: list[Segment] = []
    for part in filter(None, map(str.strip, _SEGMENTS.split(plain(text[:MAX_CHARACTERS])))):
        if len(part) == 2 and segments and len(segments[-1].places) == 1 and len(segments[-1].text) < 60:
            joined = _segment(f"{segments[-1].text}, {part}")  # "Florianópolis/SC" is one place, "Boston/NY" two
            town = segments[-1].places[0]
            if [(each.best, len(each.mentions)) for each in joined.places] == [(town.best, len(town.mentions) + 1)]:
                segments[-1] = joined
                continue
        segments.append(_segment(part))
    return tuple(segments)


@lru_cache(maxsize=8192)
def _segment(text: str) -> Segment:
    mentions = find_mentions(text)[:_MAX_MENTIONS] or find_mentions("US" if _COAST.search(text) else "")
    return Segment(text, tuple(_believable(_partition(list(_without_odd_codes(mentions))))))


def _without_odd_codes(mentions: list[Mention]) -> Iterator[Mention]:
    """Between a town and its country, an unknown region's code is no country: "Malmö, SC, Sweden"."""
    for index, mention in enumerate(mentions):
        if 0 < index < len(mentions) - 1 and mention.senses[0].is_code:
            town, country = mentions[index - 1].senses, mentions[index + 1].senses[0]
            is_inside = country.kind == "country" and any(each.city_id and country.contains(each) for each in town)
            fits = any(each.contains(sense) for each in mention.senses for sense in town)
            if is_inside and not fits and not any(country.contains(each) for each in mention.senses):
                continue
        yield mention


def _partition(mentions: Sequence[Mention]) -> list[Named]:
    """Split the mentions into the fewest and likeliest places."""
    is_list = sum(mention.senses[0].kind == "region" and not mention.senses[0].is_code for mention in mentions) > 2
    best: list[tuple[float, int, Named | None]] = [(0, 0, None)]
    for end in range(1, len(mentions) + 1):
        ways: list[tuple[float, int, Named | None]] = []
        for start in range(max(0, end - _LONGEST_GROUP), end):
            group = tuple(mentions[start:end])
            if meanings := _meanings(group, is_list):
                ways.append((best[start][0] + _PLACE_COST - meanings[0].score, start, Named.of(meanings, group)))
        if not mentions[end - 1].alone:
            ways.append((best[end - 1][0] + _SKIP_COST / 2, end - 1, None))
        best.append(min(ways, key=lambda way: way[0]))
    places, end = [], len(mentions)
    while end:
        _, end, named = best[end]
        places += [named] if named else []
    return places[::-1]


def _meanings(group: tuple[Mention, ...], is_list: bool) -> tuple[Meaning, ...]:
    if len(group) == 1:
        found = [Meaning(sense.weight + _lean(group[0], sense), sense) for sense in _lone_senses(group[0])]
    elif any(mention.follows_and for mention in group[1:]):
        found = []
    else:
        found = list(_joined(group, is_list))
    return tuple(sorted(found, key=lambda meaning: -meaning.score)[:_MAX_MEANINGS])


def _lone_senses(mention: Mention) -> list[Sense]:
    if mention.follows_unknown:  # a town too small for GeoNames, and its state: "Nemo TX"
        return mention.alone or [
            sense for sense in mention.senses if sense.kind == "region" and sense.is_code and sense.standing >= ALONE
        ]
    return mention.alone


def _lean(mention: Mention, sense: Sense) -> float:
    """After an unknown town "LA" and "New York" are states. Otherwise a town wins over the region named for it."""
    if sense.kind != "region":
        return 0
    if mention.follows_unknown and sense.country == "US":
        return 2.5
    namesake = next((town for town in mention.alone if town.kind == "city" and sense.contains(town)), None)
    if namesake and namesake.weight > 5.3 and sense.country not in ("US", "CA"):
        return min(0, namesake.weight - sense.weight - 0.1)
    return 0


def _joined(group: tuple[Mention, ...], is_list: bool) -> Iterator[Meaning]:
    """The places that one mention names and all the others contain."""
    for index, head in enumerate(group):
        others = group[:index] + group[index + 1 :]
        wider = [[sense for sense in other.senses if sense.kind in ("region", "country")] for other in others]
        if not all(wider):
            continue
        for sense in head.senses:
            around = [next((each for each in senses if each.contains(sense)), None) for senses in wider]
            holders = [each for each in around if each]
            if len(holders) == len(others) and not _reads_as_list(head, sense, others, holders, is_list):
                yield Meaning(_joined_score(sense, holders, index), sense)


def _joined_score(sense: Sense, holders: list[Sense], position: int) -> float:
    score = sense.weight
    # "Richmond, CA" is in California, and "CA, Richmond" may be in Canada.
    if position == 0 and holders[0].kind == "country" and holders[0].is_code and holders[0].country != "US":
        score -= 1.2
    if sense.kind == "city" and any(holder.kind == "region" for holder in holders):
        score += 1 if position == 0 else 0.3
    return score


def _reads_as_list(
    head: Mention, sense: Sense, others: tuple[Mention, ...], holders: list[Sense], is_list: bool
) -> bool:
    """Whether a hamlet's name is joining two well-known places: "China, Japan" or "Boston, New York"."""
    famous = head.senses[0]
    if sense.standing == QUALIFIED and sense.country == "US" and all(each.kind == "country" for each in holders):
        return sense.kind == "city"  # most English words name an American town
    if sense.kind != "city" or famous == sense or len(holders) > 1:
        return False
    if famous.kind == "country" and famous.weight >= 9 and famous.country != sense.country:
        return holders[0].kind == "country"
    if holders[0].is_code:
        return False
    if famous.kind == "region":
        is_town_of_region = famous.contains(sense) and sense.weight > 5.3
        return not is_town_of_region and famous.weight > 6 and (is_list or holders[0].kind == "country")
    return sense.weight < 5 and famous.weight > 6.4 and others[0].senses[0].kind == "city"


def _believable(places: list[Named]) -> Iterator[Named]:
    """Leave out what is likelier a building's name, or a namesake of a town that GeoNames lacks."""
    if len(places) == 2 and not places[1].mentions[0].follows_and:  # "Hong Kong SAR, China" is one place
        around = {TERRITORIES.get(named.best.country) for named in places}
        places = [named for named in places if named.best.kind != "country" or named.best.country not in around]
    firm = [named.best for named in places if len(named.mentions) > 1][:_MAX_MEANINGS]
    plain_ones = [named.best for named in places if named.mentions[0].needs == ALONE][:_MAX_MEANINGS]
    for named, following in zip(places, [*places[1:], None], strict=False):
        if len(named.mentions) > 1:
            yield named
        elif (firm and named.mentions[0].needs > ALONE and named.best.kind != "area") or _is_stray_town(
            named, firm or (plain_ones if named.mentions[0].needs > ALONE else [])
        ):
            continue
        elif not (following and _is_overruled(named, following, len(places))) and not _is_stray_code(named, places):
            yield named


def _is_stray_town(named: Named, surer: list[Sense]) -> bool:
    """A small town far from the places that are beyond doubt: "The Mather (Evanston, IL)"."""
    if not surer or named.best.kind != "city":
        return False
    score, senses = named.meanings[0].score, [meaning.sense for meaning in named.meanings]
    if not any(sense.country == sure.country for sense in senses for sure in surer):
        return score < 6.2
    return score < 5.4 and not any(sure.region_id in ("", sense.region_id) for sense in senses for sure in surer)


def _is_overruled(named: Named, following: Named, count: int) -> bool:
    """In "Bowling Green, SC" the state is right, and the town in Kentucky is not meant."""
    holder = following.mentions[0].senses[0]
    if named.best.kind != "city" or following.best.kind not in ("region", "country"):
        return False
    if following.best.kind == "region" and following.best.country in POSTAL and (holder.is_code or count == 2):
        return named.meanings[0].score < 7.5
    return named.meanings[0].score < 5.8


def _is_stray_code(named: Named, places: list[Named]) -> bool:
    """A code that contradicts a great city is a slip or an abbreviation of something else: "Guangzhou, CH"."""
    if not named.best.is_code or named.meanings[0].score > 7 or named.best.kind != "country" or len(places) != 2:
        return False
    return any(other.best.kind == "city" and other.meanings[0].score >= 6.5 for other in places)
