"""The roles that a market page is about: a search, with its form and its description."""

import re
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
_LABELS = {"occupation": "Field", "seniority": "Level", "by": "Group by", "days": "Period", "limit": "Rows"}
_IN_TITLE = re.compile(r"title:\(([^()]*)\)")
_HAS_SYNTAX = re.compile(r"[():]")


class Menu(NamedTuple):
    name: str
    options: Pairs
    chosen: str

    @property
    def label(self) -> str:
        return _LABELS.get(self.name, self.name.capitalize())


@dataclass(frozen=True)
class Selection:
    search: Search
    prefix: str = ""  # of its parameters on a page
    ignored: tuple[str, ...] = ()  # parameters that the figures leave aside, and that are only carried along

    @classmethod
    def of(cls, given: Parameters, prefix: str = "", ignored: tuple[str, ...] = ()) -> Selection:
        q = given.text("q", longest=MAX_QUERY_LENGTH)
        return cls(Search(q=q, exact=given.flag("exact"), filters=read_filters(given)), prefix, ignored)

    @cached_property
    def pairs(self) -> Pairs:
        return to_pairs(self.search)

    @property
    def heeded(self) -> Pairs:
        return [pair for pair in self.pairs if pair[0] not in self.ignored]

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
        return [chip for chip in Panel(self.search.filters, self.results).chips() if chip[1] not in self.ignored]

    @property
    def description(self) -> str:
        q = self.results.corrected or self.search.q
        words = f"“{found[1]}” in the title" if (found := _IN_TITLE.fullmatch(q)) else q and f"“{q}”"
        words += " or a like title" if self.results.related else ""
        return ", ".join(filter(None, [words, *(label for label, _, _ in self.chips)])) or "All roles"

    @property
    def in_titles(self) -> str:
        """The same words, wanted in the title. Empty if the query has a syntax of its own."""
        q = self.results.corrected or self.search.q
        return f"title:({q})" if q and not _HAS_SYNTAX.search(q) else ""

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
        status = Menu("status", list(STATUSES.items()), filters.status.removeprefix("open"))
        return menus if "status" in self.ignored else [*menus, status]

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
