"""The market's pages, a company's, and a role against its peers."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from seam import money
from seam.messages.base import NotFound
from seam.messages.market import Benchmark, CompanyFigures, GetBenchmark
from seam.messages.search import Search
from web.search.params import Parameters, address, to_pairs
from zones.jobcache_app.core import core
from zones.jobcache_app.market.api import LONGEST_ADDRESS, company_id
from zones.jobcache_app.market.cards import Card
from zones.jobcache_app.market.figures import COMPANY, KINDS
from zones.jobcache_app.market.selection import Menu, Pairs, Selection
from zones.jobcache_app.market.showing import GROUPINGS, amount, percent, sample_label

OTHER = "vs."  # begins the parameters of the second selection
CLOUD = 50
FOR_ALL_TIME = "Figures over time count open and closed roles of any age, whatever the filter says."


class Tab(NamedTuple):
    label: str
    figures: tuple[str, ...]
    defaults: dict[str, str] = {}
    hint: str = ""


TABS = {
    "": Tab("Overview", ("summary", "occupations", "workplaces", "levels", "job-types")),
    "skills": Tab("Skills", ("skills",), {"limit": str(CLOUD)}),
    "pairs": Tab("Skill pairs", ("pairs",), {"limit": "30"}),
    "places": Tab("Places", ("countries", "regions", "cities", "workplaces")),
    "companies": Tab("Companies", ("companies", "titles"), {"limit": "30"}),
    "pay": Tab("Pay", ("pay",), {"by": "seniority", "currency": "USD"}),
    "trends": Tab("Trends", ("trends",), {"by": "skill", "days": "", "limit": "40"}, FOR_ALL_TIME),
    "time-open": Tab("Over time", ("hiring", "time-open"), {}, FOR_ALL_TIME),
    "datasets": Tab("Datasets", ("datasets", "postings"), {"status": "all"}),
}
CHOICES: dict[str, Pairs] = {
    "by": [(by, f"By {noun.lower()}") for by, noun in GROUPINGS.items()],
    "currency": [(code, code) for code in money.CURRENCIES],
    "days": [("", "Longest period observed"), *((str(days), f"{days} days") for days in (7, 14, 28, 84, 182))],
}


@require_safe
def market(request: HttpRequest, slug: str = "") -> HttpResponse:
    if (tab := TABS.get(slug)) is None:
        raise NotFound("There is no such market page.")
    sides, options, cards = read_tab(request.GET, tab)
    for card in cards:
        card.is_open = len(tab.figures) == 1 or card.name in ("companies", "datasets")
    pairs = [pair for side in sides for pair in side.page_pairs] + [("compare", "1")] * (len(sides) > 1)
    chosen = [(name, value) for name, value in options.items() if value != tab.defaults[name]]

    def here(pairs: Pairs) -> str:
        return address(request.path, [*pairs, *chosen])

    context = {
        "tab": tab,
        "tabs": [(t.label, address(f"/market/{s}".rstrip("/"), pairs), t is tab) for s, t in TABS.items()],
        "sides": [
            (
                side,
                [(label, here([pair for pair in pairs if pair not in own])) for label, own in side.removable()],
                address("/", side.pairs),
            )
            for side in sides
        ],
        "menus": [_menu(name, value) for name, value in options.items() if name in CHOICES],
        "compares": len(sides) > 1,
        "switch_url": here(sides[0].pairs + [("compare", "1")] * (len(sides) == 1)),
        "cards": cards,
    }
    return render(request, "market/market.html", context)


@require_safe
def company(request: HttpRequest, id: str) -> HttpResponse:
    given = Parameters(request.GET)
    figures = core(COMPANY.read(given, company=company_id(id)))
    if figures.id != id:
        return HttpResponseRedirect(address(reverse("company", args=[figures.id]), Selection.of(given).pairs))
    selection = Selection.of(given)
    narrowed = selection.pairs and selection.description
    return render(request, "market/company.html", about_company(figures, selection.pairs) | {"narrowed": narrowed})


def about_company(figures: CompanyFigures, given: Pairs, card: type[Card] = Card) -> dict[str, Any]:
    pairs = [*(pair for pair in given if pair[0] != "company"), ("company", figures.id)]
    ten = [*pairs, ("limit", "10")]
    cards = [
        card("summary", figures.summary, pairs),
        card("hiring", figures.hiring, pairs),
        card("time-open", figures.time_open, pairs),
        card("skills", figures.skills, ten),
        card("cities", figures.places, ten),
        card("occupations", figures.occupations, ten),
        card("pay", figures.pay, [*pairs, ("by", "occupation"), ("currency", figures.pay.currency)]),
    ]
    return {
        "company": figures,
        "cards": cards,
        "search_url": address("/", pairs),
        "compare_url": address("/market", [*pairs, ("compare", "1")]),
    }


@require_safe
def benchmark(request: HttpRequest, role_id: str = "") -> HttpResponse:
    role = Parameters({"role": role_id or request.GET.get("role")}).text("role", longest=LONGEST_ADDRESS)
    try:
        found = core(GetBenchmark(role)) if role else None
    except NotFound as problem:
        return render(request, "market/paste.html", {"role": role, "problem": problem}, status=404)
    if not found:
        return render(request, "market/paste.html")
    if found.role.id != role_id:
        return HttpResponseRedirect(reverse("benchmark", args=[found.role.id]))
    return render(request, "market/benchmark.html", against_peers(found))


def against_peers(found: Benchmark, card: type[Card] = Card) -> dict[str, Any]:
    pay, pairs = found.peer_pay, to_pairs(Search(q=found.peers.q, exact=True, filters=found.peers.filters))
    return {
        "found": found,
        "sample": sample_label(found.sample),
        "own_pay": found.yearly_pay and amount(found.yearly_pay, pay.currency),
        "card": card("pay", pay, [*pairs, ("currency", pay.currency)]),
        "peers_url": address("/", pairs),
        "market_url": address("/market", pairs),
        "unusual": [(each, percent(each.share)) for each in found.unusual],
        "not_asked": [(each, percent(each.share)) for each in found.not_asked],
    }


def read_tab(query: QueryDict, tab: Tab) -> tuple[list[Selection], dict[str, str], list[Card]]:
    """A page's selections, options and figures."""
    given, sides = Parameters(query), _selections(query, tab)
    options = {name: given.text(name) or default for name, default in tab.defaults.items() if name != "status"}
    return sides, options, [card for name in tab.figures for card in _side_by_side(name, sides, options)]


def _selections(query: QueryDict, tab: Tab) -> list[Selection]:
    """One selection, or the two that are compared."""
    given = dict(query.lists())
    other = {name.removeprefix(OTHER): values for name, values in given.items() if name.startswith(OTHER)}
    sides = {"": given, OTHER: other} if other or "compare" in given else {"": given}
    status = {"status": tab.defaults.get("status")}
    return [Selection.of(Parameters(status | values), prefix) for prefix, values in sides.items()]


def _side_by_side(name: str, sides: list[Selection], options: dict[str, str]) -> list[Card]:
    """The same figure for each selection, on one scale."""
    kind, cards = KINDS[name], []
    own = [(option, value) for option, value in options.items() if value and option in kind.options]
    for side in sides:
        pairs = [*side.pairs, *own]
        figure = core(kind.read(Parameters(QueryDict(urlencode(pairs)))))
        cards.append(Card(name, figure, pairs, about=side.description if len(sides) > 1 else ""))
    if len(sides) > 1 and name != "summary":
        top = max((card.shown.chart.highest for card in cards if card.shown.chart), default=0)
        for card in cards:
            card.top = top
    return cards


def _menu(name: str, chosen: str) -> Menu:
    chosen = chosen.upper() if name == "currency" else chosen.lower()
    return Menu(
        name, list((dict(CHOICES[name]) | {chosen: dict(CHOICES[name]).get(chosen, f"{chosen} days")}).items()), chosen
    )
