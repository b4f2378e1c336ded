"""Counting the roles behind each value of each filter."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache, lru_cache
from typing import cast, get_args

import numpy as np

from seam import money
from seam.messages.search import (
    AGES,
    PAY_FLOORS,
    YEARS,
    ChoiceFacet,
    Facet,
    FacetName,
    FacetValue,
    Filters,
    LimitFacet,
    Loosening,
)
from seam.skills.matcher import Matcher
from zones.core.search.filters import Selection, filter_of, in_dollars
from zones.core.search.index.choices import Column
from zones.core.search.index.schema import UNSTATED
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.scope import Scope

ALL_FACETS: tuple[FacetName, ...] = (*get_args(ChoiceFacet), *get_args(LimitFacet))

_LIMIT_COLUMNS = {"years": "years", "age": "posted", "pay": "pay_max"}
_AGE_LABELS = ("Past day", "Past 3 days", "Past week", "Past 2 weeks", "Past month", "Past 3 months")


def count_facets(scope: Scope, names: Iterable[FacetName], filters: Filters, size: int) -> dict[FacetName, Facet]:
    index, found, rows, selection = scope.index, scope.found, scope.rows, scope.selection
    # With "all of these skills" a further skill narrows, so its count must too.
    own = set(selection.masks) - (set() if filters.any_skill else {"skill"})
    without = cache(lambda name: selection.keep(found, without=name).rows() if name in own else rows)
    facets = {}
    for name in names:
        counted = without(filter_of(name))
        if name in _LIMIT_COLUMNS:
            facets[name] = _limits(index, cast(LimitFacet, name), counted, filters.pay_currency, scope.today)
        else:
            facets[name] = _choices(cast(ChoiceFacet, name), counted, scope, size)
    return facets


def count_unplaced(scope: Scope) -> int:
    unplaced = scope.selection.unplaced
    return 0 if unplaced is None else len(scope.selection.keep(scope.found & unplaced, without="near"))


def loosenings(scope: Scope) -> tuple[Loosening, ...]:
    found, selection = scope.found, scope.selection
    totals = {name: len(selection.keep(found, without=name)) for name in selection.masks}
    return tuple(Loosening(name, totals[name]) for name in sorted(totals, key=lambda n: -totals[n]) if totals[name])


def _choices(name: ChoiceFacet, rows: Array, scope: Scope, size: int) -> Facet:
    column, selection = scope.index.choices[name], scope.selection
    counts, labels = column.counts(rows), column.labels
    codes = _offered(name, counts, scope)
    if len(codes) > size:
        among = counts.take(codes)
        codes = codes.compress(among >= np.partition(among, -size)[-size])
    # Equal counts go by value, so that a rebuilt index gives the same bytes.
    ranked = sorted([(-counts.item(code), labels[code].value, labels[code].text) for code in codes.tolist()])
    values = {value: FacetValue(value, text, -count) for count, value, text in ranked[:size]}
    for value in (*selection.included.get(name, ()), *selection.excluded.get(name, ())):
        code = column.code(value)
        values[value] = FacetValue(value, labels[code].text, int(counts[code])) if code else FacetValue(value, value, 0)
    return Facet(tuple(values.values()), int(counts[0]))


def _offered(name: ChoiceFacet, counts: Array, scope: Scope) -> Array:
    """The codes that may be listed."""
    offered = counts > 0
    offered[0] = False
    if name == "skill":  # every other ad asks for "communication", so it would crowd out what tells roles apart
        offered[scope.index.derived(_soft_codes(scope.matcher))] = False
    if parents := _chosen_parents(name, scope.selection):
        within, is_within = scope.index.derived(_places_within)[name], np.zeros_like(offered)
        for parent in parents & within.keys():
            is_within[within[parent]] = True
        offered &= is_within
    return offered.nonzero()[0]


def _places_within(index: Snapshot) -> dict[str, dict[str, Array]]:
    """The codes of the regions and of the cities in each wider place."""

    def by_parent(column: Column) -> dict[str, Array]:
        codes = defaultdict(list)
        for code, label in enumerate(column.labels[: column.size]):
            for parent in label.within:
                codes[parent].append(code)
        return {parent: np.array(inside) for parent, inside in codes.items()}

    return {name: by_parent(index.choices[name]) for name in ("region", "city")}


@lru_cache(maxsize=1)
def _soft_codes(matcher: Matcher) -> Callable[[Snapshot], Array]:
    soft = [skill.id for skill in matcher.skills.values() if skill.kind == "soft"]
    return lambda index: np.array([index.choices["skill"].code(skill) or 0 for skill in soft], np.intp)


def _chosen_parents(name: ChoiceFacet, selection: Selection) -> set[str]:
    """Regions and cities are offered within the places already chosen."""
    if name not in ("region", "city"):
        return set()
    countries = set(selection.included.get("country", ()))
    regions = set(selection.included.get("region", ()))
    narrowed = {region[:2] for region in regions}
    return countries | narrowed if name == "region" else regions | (countries - narrowed)


def _limits(index: Snapshot, name: LimitFacet, rows: Array, currency: str, today: date) -> Facet:
    numbers = index.numbers[_LIMIT_COLUMNS[name]].take(rows)
    unstated = np.count_nonzero(numbers == UNSTATED)
    if name == "years":
        options = [(n, _years_label(n), np.count_nonzero(numbers <= n) - unstated) for n in YEARS]
    elif name == "age":
        options = [
            (n, label, np.count_nonzero(numbers >= today.toordinal() - n))
            for n, label in zip(AGES, _AGE_LABELS, strict=True)
        ]
    else:
        options = [
            (n, f"{n:,} {currency} or more", np.count_nonzero(numbers >= in_dollars(n, currency)))
            for n in _pay_floors(currency)
        ]
    return Facet(tuple(FacetValue(str(limit), label, int(count)) for limit, label, count in options), int(unstated))


def _years_label(years: int) -> str:
    return f"Up to {years} year{'s' * (years > 1)}" if years else "None needed"


@cache
def _pay_floors(currency: str) -> tuple[int, ...]:
    in_dollars(1, currency)  # refuses a currency without a rate
    return tuple(int(float(f"{money.from_usd(floor, currency):.2g}")) for floor in PAY_FLOORS)
