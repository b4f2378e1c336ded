"""Which rows each filter keeps."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, partial, reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from seam import money
from seam.messages.base import Invalid
from seam.messages.search import ChoiceFacet, FilterName, Filters, Mutes, Near
from seam.messages.vocabulary import ANYWHERE, Place
from seam.skills.matcher import Matcher
from zones.core.reading.places import find_place, place_label
from zones.core.roles.queries import slugs_of
from zones.core.search.heirs import rows_or_heirs
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.schema import UNSTATED
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.words import folded, words

PLACE_FACETS: tuple[ChoiceFacet, ...] = ("country", "region", "city")
_EARTH_KM = 6_371


class Selection(NamedTuple):
    masks: dict[FilterName, RowSet]  # what each filter keeps
    included: dict[ChoiceFacet, list[str]]  # the facets' own values, whatever was typed for them
    excluded: dict[ChoiceFacet, list[str]]
    near: str | None
    unplaced: RowSet | None  # the rows that may or may not be near

    def keep(self, found: RowSet, *, without: FilterName | None = None) -> RowSet:
        return reduce(and_, (kept for name, kept in self.masks.items() if name != without), found)


def select(index: Snapshot, filters: Filters, matcher: Matcher, today: date) -> Selection:
    included, excluded = (
        {facet: _values(index, facet, texts, matcher) for facet, texts in chosen.items() if texts}
        for chosen in (filters.include, filters.exclude)
    )
    masks: dict[FilterName, RowSet] = {}

    def require(name: FilterName, kept: RowSet, unstated: Callable[[], RowSet]) -> None:
        masks[name] = kept | unstated() if name in filters.keep_unstated else kept

    for facet, values in included.items():
        if facet not in PLACE_FACETS:
            kept = _has(index, facet, values, every=facet == "skill" and not filters.any_skill)
            require(filter_of(facet), kept, partial(_unstated, index, facet))
    if any(facet in included for facet in PLACE_FACETS):
        require("place", _in_places(index, included), partial(_unstated, index, "country"))
    centres, unplaced = [], None
    if filters.near:
        centres = [_centre(place) for place in (filters.near.place, *filters.near.others)]
        nearby = reduce(or_, (_near(index, centre, filters.near) for centre in centres))
        unplaced = reduce(or_, (_vaguely_placed(index, centre) for centre in centres)) - nearby
        require("near", nearby, lambda: unplaced)
    years, pay = index.numbers["years"], index.numbers["pay_max"]
    if filters.max_years is not None:
        # Read without its sign, "not stated" is above every limit.
        require("years", RowSet.of(years.view(np.uint8) <= filters.max_years), lambda: RowSet.of(years == UNSTATED))
    if filters.min_pay is not None:
        floor = in_dollars(filters.min_pay, filters.pay_currency)
        require("pay", RowSet.of(pay >= floor), lambda: RowSet.of(pay == UNSTATED))
    if filters.max_age_days is not None:
        masks["age"] = RowSet.of(index.numbers["posted"] >= today.toordinal() - filters.max_age_days)
    if filters.status != "all":
        masks["status"] = index.open_set if filters.status == "open" else index.live_set - index.open_set
    for facet, values in excluded.items():
        masks[filter_of(facet)] = masks.get(filter_of(facet), index.live_set) - _has(index, facet, values)
    near = "; ".join(place_label(c.city_id or c.region_id or c.country) for c in centres) or None
    return Selection(masks, included, excluded, near, unplaced)


def resolved_names(filters: Filters, selection: Selection) -> dict[ChoiceFacet, dict[str, str]]:
    names: dict[ChoiceFacet, dict[str, str]] = {}
    for typed, taken in ((filters.include, selection.included), (filters.exclude, selection.excluded)):
        for facet, values in taken.items():
            if renamed := {text: value for text, value in zip(typed[facet], values, strict=True) if text != value}:
                names[facet] = names.get(facet, {}) | renamed
    return names


def muted(index: Snapshot, mutes: Mutes, matcher: Matcher) -> RowSet:
    mask = np.zeros(index.size, bool)
    if mutes.roles:
        mask[list(rows_or_heirs(index, mutes.roles).values())] = True
    index.afford(phrases := [words(text) for text in mutes.words])
    for phrase in phrases:
        mask |= index.phrase("any", phrase)
    companies = _values(index, "company", mutes.companies, matcher)
    return RowSet.of(mask) | _has(index, "company", companies)


def filter_of(facet: str) -> FilterName:
    return "place" if facet in PLACE_FACETS else facet  # type: ignore[return-value]


def in_dollars(amount: int, currency: str) -> int:
    dollars = money.to_usd(amount, currency)
    if dollars is None:
        raise Invalid(f"There is no exchange rate for the currency {currency}.")
    return min(int(dollars), 2**31 - 1)


def _values(index: Snapshot, facet: ChoiceFacet, texts: Sequence[str], matcher: Matcher) -> list[str]:
    values = [_value(index, facet, text, matcher) for text in texts]
    if facet != "company" or not values:
        return values
    # Mutes, alerts and links outlive a company that was merged into another.
    roles, code = index.derived(_roles_by_company), index.choices["company"].code
    heirs = slugs_of({value for value in values if not (known := code(value)) or not roles[known]})
    return [heirs.get(value, value) for value in values]


def _roles_by_company(index: Snapshot) -> Array:
    return index.choices["company"].counts(np.flatnonzero(index.live))


def _value(index: Snapshot, facet: ChoiceFacet, text: str, matcher: Matcher) -> str:
    """The facet's value for an id or a name, in any letter case. An unknown one stays, and matches nothing."""
    if facet == "skill" and text not in matcher.skills and (skill := matcher.lookup(text)):
        return skill.id  # also for the id of a skill that was merged into it
    if index.choices[facet].code(text):
        return text
    if facet in PLACE_FACETS and (place := find_place(text)):
        if facet == "city" and place.city_id:
            return place.city_id
        if not place.city_id and (facet == "region") == bool(place.region_id):
            return place.region_id or place.country
    return index.derived(_values_by_name(facet)).get(folded(text), text)


@cache
def _values_by_name(facet: str) -> Callable[[Snapshot], dict[str, str]]:
    def build(index: Snapshot) -> dict[str, str]:
        labels = index.choices[facet].labels[:0:-1]
        return {folded(name): label.value for label in labels for name in (label.text.split(",")[0], label.value)}

    return build


def _has(index: Snapshot, facet: str, values: list[str], *, every: bool = False) -> RowSet:
    if facet == "skill":  # a role has many, so their postings are far shorter than their column
        groups = [[value] for value in values] if every else [values]
        return reduce(and_, (index.having({"skill": group}) for group in groups))
    column = index.choices[facet]
    return RowSet.of(column.has_any([code for code in map(column.code, values) if code]))


def _unstated(index: Snapshot, facet: str) -> RowSet:
    return RowSet.of(index.choices[facet].first == 0)


def _in_places(index: Snapshot, included: dict[ChoiceFacet, list[str]]) -> RowSet:
    """Any of the places. A region chosen with its country narrows that country, as in a tree."""
    wider = {region[:2] for region in included.get("region", ()) if region[2:3] == "."}
    for city in included.get("city", ()):
        # From the gazetteer, since a town with no roles narrows its country too.
        if city.isdigit() and (place := find_place(city)):
            wider.update((place.country, place.region_id or place.country))
    narrowest = {facet: [v for v in included[facet] if v not in wider] for facet in PLACE_FACETS if facet in included}
    return reduce(or_, (_has(index, facet, values) for facet, values in narrowest.items()))


def _centre(text: str) -> Place:
    if place := find_place(text):
        return place
    raise Invalid(f"We do not know a place called “{text}”. Try a larger town nearby, or add its country.")


def _near(index: Snapshot, centre: Place, near: Near) -> RowSet:
    if centre.latitude is None or centre.longitude is None or not centre.city_id:
        area = centre.region_id or centre.country
        inside = _has(index, "region" if centre.region_id else "country", [area])
    else:
        latitudes, longitudes = index.derived(_coordinates)
        latitude, longitude = np.radians([centre.latitude, centre.longitude])
        cosine = np.sin(latitude) * np.sin(latitudes)
        cosine += np.cos(latitude) * np.cos(latitudes) * np.cos(longitudes - longitude)
        inside = RowSet.of(index.choices["city"].has_any(np.flatnonzero(cosine >= np.cos(near.km / _EARTH_KM))))
    return inside | open_to_remote(index, centre) if near.or_remote else inside


def _vaguely_placed(index: Snapshot, centre: Place) -> RowSet:
    """Roles with no place at all, or with only the country or region that the centre lies in."""
    no_country, no_region, no_city = (_unstated(index, facet) for facet in PLACE_FACETS)
    around = (_has(index, "country", [centre.country]) & no_region) | _has(index, "region", [centre.region_id or ""])
    return no_country | (around & no_city)


def open_to_remote(index: Snapshot, home: Place) -> RowSet:
    """Remote roles that may be done from there. One that names no scope is open where it is placed, if anywhere."""
    stated = _has(index, "remote_from", [ANYWHERE, home.country, home.region_id or home.country])
    unstated = _unstated(index, "remote_from") & (_unstated(index, "country") | _has(index, "country", [home.country]))
    return _has(index, "workplace", ["remote"]) & (stated | unstated)


def _coordinates(index: Snapshot) -> Array:
    cities = index.choices["city"]
    return np.radians(np.array([(c.latitude, c.longitude) for c in cities.labels[: cities.size]], float)).T
