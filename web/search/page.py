"""The search page. A product subclasses `SearchPage`, and extends its template for parts of its own."""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import Any
from urllib.parse import quote_plus

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.html import format_html_join
from msgspec.structs import replace

from seam import money
from seam.messages.base import Refusal
from seam.messages.roles import GetCorpusState
from seam.messages.search import MAX_CSV_ROWS, MAX_OFFSET, Results, Search, SearchAnswer, Suggest
from web import labels
from web.employers import capture_context
from web.links import Links
from web.refusals import status_of
from web.roles.cards import cards
from web.search.filters import PLACES, TITLES, Panel, parameters_of
from web.search.params import Parameters, address, country_code, read_search, to_pairs
from web.views import ProductView

SORTS = {"relevance": "Most relevant", "newest": "Newest", "pay": "Highest pay", "match": "Best skill match"}
DISTANCES = {10, 25, 50, 100, 250}
CARRIED = ("near", "limit", "facet_size")  # the form has no control that holds these
MAX_PAGE_SIZE = 100
CLOUD_SIZES = 4


class Addresses:
    """Links to variants of one search. Each leads to its first page."""

    def __init__(self, links: Links, search: Search) -> None:
        self.links = links
        self.pairs = to_pairs(replace(search, offset=0))
        self.first_page = links.to_search(self.pairs)

    def adding(self, name: str, value: str) -> str:
        return f"{self.first_page}{'&' if '?' in self.first_page else '?'}{name}={quote_plus(value)}"

    def without(self, names: Collection[str], value: str | None = None) -> str:
        return self.links.to_search(p for p in self.pairs if p[0] not in names or value not in (None, p[1]))

    def keeping(self, *names: str) -> str:
        return self.links.to_search(pair for pair in self.pairs if pair[0] in names)


class SearchPage(ProductView):
    template_name = "web/search/page.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        given = _form_values(request)
        search = read_search(given)
        search = replace(search, facets=None, limit=min(search.limit or Search().limit, MAX_PAGE_SIZE))
        typed_skills = "had" in request.GET and request.GET["had"] != request.GET.get("have", "")
        if typed_skills or search.sort == "match":
            search = replace(search, sort="match" if self.can_match(search) else "relevance")
        answer, problem = None, None
        try:
            if where := given.text("where"):
                return HttpResponseRedirect(self._address_with_place(search, where))
            answer = self.find(search)
            search = _as_resolved(search, answer.results)
            context = self.context(search, answer)
        except Refusal as refusal:
            problem = refusal
            context = self.context(search, None)
        status = status_of(problem) if problem else 200
        context |= {"problem": problem and str(problem), "unavailable": status == 503}
        response = render(request, self.template_name, context, status=status)
        if "HX-Request" in request.headers:
            response["HX-Push-Url"] = self.links.to_search(to_pairs(search))
        return response

    def find(self, search: Search) -> SearchAnswer:
        """A subclass may add abilities and mutes here; they stay out of the page's links."""
        return self.core(search)

    def can_match(self, search: Search) -> bool:
        return search.abilities is not None

    def context(self, search: Search, answer: SearchAnswer | None) -> dict[str, Any]:
        links, filters = self.links, search.filters
        to = Addresses(links, search)
        panel = Panel(filters, answer.results if answer else None)
        km = filters.near.km if filters.near else 50
        context = {
            "links": links,
            "search": search,
            "filters": filters,
            "groups": panel.groups(),
            "distances": [(str(distance), distance == km) for distance in sorted(DISTANCES | {km})],
            "near": panel.near,
            "has_place": not filters.include.keys().isdisjoint(PLACES),
            **_currencies(filters.pay_currency),
            "chips": [
                (label, to.without(parameters_of("near") if name == "near" else [name], value))
                for label, name, value in panel.chips()
            ],
            "clear_url": to.keeping("q", "exact", "sort", "have"),
            "sorts": [(value, label) for value, label in SORTS.items() if value != "match" or self.can_match(search)],
            "carried": [pair for pair in to.pairs if pair[0] in CARRIED],
            "have": ", ".join(value for name, value in to.pairs if name == "have"),
        }
        return context | self._found(search, answer, to) if answer else context

    def _found(self, search: Search, answer: SearchAnswer, to: Addresses) -> dict[str, Any]:
        results, links = answer.results, self.links
        no_ads = not results.total and not results.loosen and self._has_no_ads()
        return {
            **capture_context(self.core, exact=no_ads),
            "answer": answer,
            "results": results,
            "total": labels.counted(results.total, "role"),
            "cards": cards(results.roles, links, search.filters, results.near, matched=self.can_match(search)),
            "related": f"{results.related:,}",
            "no_ads": no_ads,
            "first_page_url": to.first_page,
            "exact_url": to.adding("exact", "1"),
            "inexact_url": to.without(["exact"]),
            "no_words_url": to.without(["q", "exact"]),
            "loosen": [
                (
                    "Include closed roles" if way.filter == "status" else f"Drop the “{TITLES[way.filter]}” filter",
                    labels.counted(way.total, "role"),
                    address(links.search, [*(p for p in to.pairs if p[0] != "status"), ("status", "all")])
                    if way.filter == "status"
                    else to.without(parameters_of(way.filter)),
                )
                for way in results.loosen
            ],
            "cloud": _cloud(search, results, to),
            "pages": _pages(search, results.total, to),
            "market_url": address("/market", (pair for pair in to.pairs if pair[0] != "have")),
            "workspace_url": not links.remembers and address("/w/search", to.pairs or [("q", "")]),
            "csv_url": links.csv and address(links.csv, to.pairs),
            "csv_rows": f"{MAX_CSV_ROWS:,}" if results.total > MAX_CSV_ROWS else "",
            "feed_url": links.feed and address(links.feed, to.pairs),
        }

    def _has_no_ads(self) -> bool:
        corpus = self.core(GetCorpusState())
        return not (corpus.open_roles or corpus.closed_roles)

    def _address_with_place(self, search: Search, where: str) -> str:
        """Text typed under "Where" becomes the filter that it names; a town with no roles of its own, a distance."""
        to = Addresses(self.links, search)
        if where.casefold() == "remote":
            return to.adding("workplace", "remote")
        name, _, within = (part.strip() for part in where.casefold().partition(","))
        places = self.core(Suggest(name, ("country", "region", "city"), limit=20))
        for place in sorted(places, key=lambda place: -place.count):
            first, _, rest = place.label.casefold().partition(",")
            if first == name and within in rest:
                return to.adding(place.kind, place.value)
        if country := country_code(where):
            return to.adding("country", country)
        return address(self.links.search, [*(pair for pair in to.pairs if pair[0] != "near"), ("near", where)])


def _as_resolved(search: Search, results: Results) -> Search:
    """The search by Core's own values, so that `skill=k8s` ticks Kubernetes."""
    include, exclude = (
        {
            facet: tuple(dict.fromkeys(results.resolved.get(facet, {}).get(text, text) for text in texts))
            for facet, texts in side.items()
        }
        for side in (search.filters.include, search.filters.exclude)
    )
    return replace(search, filters=replace(search.filters, include=include, exclude=exclude))


def _form_values(request: HttpRequest) -> Parameters:
    """A town or an amount typed into a filter's box replaces the one in force."""
    typed = {name: [text] for name in ("near", "min_pay") if (text := request.GET.get(f"new_{name}", "").strip())}
    return Parameters(dict(request.GET.lists()) | typed)


@lru_cache(maxsize=64)
def _currencies(chosen: str) -> dict[str, object]:
    options = ((code, " selected" * (code == chosen)) for code in sorted({*money.CURRENCIES, chosen}))
    return {
        "currency_options": format_html_join("", "<option{1}>{0}</option>", options),
        "rates_date": labels.day_label(money.RATES_DATE),
        "estimates_date": labels.day_label(money.OTHER_RATES_DATE),
        "is_estimated": chosen in money.ESTIMATED,
    }


def _cloud(search: Search, results: Results, to: Addresses) -> list[tuple[str, str, str, str]]:
    """The commonest skills not yet chosen, by name: each with its link, count and size."""
    if search.filters.any_skill and "skill" in search.filters.include:
        return []  # the counts are then of the roles that a skill would add, and not of those found
    chosen = {
        value.casefold() for side in (search.filters.include, search.filters.exclude) for value in side.get("skill", ())
    }
    counted = results.facets["skill"].values if "skill" in results.facets else ()
    skills = [s for s in counted if s.count and chosen.isdisjoint((s.value.casefold(), s.label.casefold()))]
    low, high = min((s.count for s in skills), default=0), max((s.count for s in skills), default=0)

    def size(count: int) -> int:
        return 1 + round((CLOUD_SIZES - 1) * math.log(count / low, high / low)) if high > low else 1

    return [
        (skill.label, to.adding("skill", skill.value), labels.counted(skill.count, "role"), str(size(skill.count)))
        for skill in sorted(skills, key=lambda skill: skill.label.casefold())
    ]


def _pages(search: Search, total: int, to: Addresses) -> dict[str, str]:
    start, end = search.offset, search.offset + search.limit
    if start >= total or (start == 0 and end >= total):
        return {}
    back = start - search.limit
    return {
        "previous": "" if not start else to.adding("offset", str(back)) if back > 0 else to.first_page,
        "next": to.adding("offset", str(end)) if end < total and end <= MAX_OFFSET else "",
        "position": f"{start + 1:,}\N{EN DASH}{min(end, total):,} of {total:,}",
    }
