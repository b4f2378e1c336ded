"""The roles that a market page is about: a search, with its form and its description."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from seam.messages.search import MAX_QUERY_LENGTH, ChoiceFacet, Results, Search
from web.labels import value_label
from web.search.filters import Panel, parameters_of
from web.search.params import Parameters, read_filters, to_pairs
from zones.jobcache_app.core import core

Pairs = list[tuple[str, str]]

MENUS: dict[ChoiceFacet, str] = {
    "country": "Any country", "occupation": "Any field", "seniority": "Any level", "workplace": "Any workplace",
    "dataset": "Any source",
}  # fmt: skip
STATUSES = {"": "Open roles", "all": "Open and closed", "closed": "Closed roles"}


class Menu(NamedTuple):
    name: str
    options: Pairs
    chosen: str


@dataclass(frozen=True)
class Selection:
    search: Search
    prefix: str = ""  # of its parameters on a page

    @classmethod
    def of(cls, given: Parameters, prefix: str = "") -> "Selection":
        q = given.text("q", longest=MAX_QUERY_LENGTH)
        return cls(Search(q=q, exact=given.flag("exact"), filters=read_filters(given)), prefix)

    @cached_property
    def pairs(self) -> Pairs:
        return to_pairs(self.search)

    @property
    def page_pairs(self) -> Pairs:
        return [(self.prefix + name, value) for name, value in self.pairs]

    @cached_property
    def results(self) -> Results:
        filters = self.search.filters
        facets = tuple({*MENUS, *filters.include, *filters.exclude})
        return core(replace(self.search, limit=0, facets=facets, facet_size=250)).results

    @cached_property
    def chips(self) -> list[tuple[str, str, str | None]]:
        return Panel(self.search.filters, self.results).chips()

    @property
    def description(self) -> str:
        q = self.results.corrected or self.search.q
        return ", ".join([*([f"“{q}”"] if q else []), *(label for label, _, _ in self.chips)]) or "All roles"

    @cached_property
    def menus(self) -> list[Menu]:
        """A filter with several values has chips instead."""
        filters, menus = self.search.filters, []
        for facet, prompt in MENUS.items():
            chosen = filters.include.get(facet, ())
            options = {v.value: value_label(facet, v.value, v.label) for v in self.results.facets[facet].values}
            options |= {value: value_label(facet, value) for value in chosen if value not in options}
            if options and len(chosen) < 2:
                ordered = sorted(options.items(), key=lambda option: option[1])
                menus.append(Menu(facet, [("", prompt), *ordered], "".join(chosen)))
        return [*menus, Menu("status", list(STATUSES.items()), filters.status.removeprefix("open"))]

    @property
    def carried(self) -> Pairs:
        """The parameters that the form has no control for."""
        controls = {"q", *(menu.name for menu in self.menus)}
        return [(self.prefix + name, value) for name, value in self.pairs if name not in controls]

    def removable(self) -> list[tuple[str, Pairs]]:
        """Each filter without a menu, and the page's parameters that make it up."""
        menus, made_of = {menu.name for menu in self.menus}, {"near": parameters_of("near")}
        return [
            (
                label,
                [(self.prefix + n, v) for n, v in self.pairs if n in made_of.get(name, [name]) and value in (None, v)],
            )
            for label, name, value in self.chips
            if name not in menus
        ]
