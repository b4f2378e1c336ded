"""The market's pages, a company's, and a role against its peers."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from seam import money
from seam.messages.base import NotFound
from seam.messages.market import Benchmark, CompanyFigures, GetBenchmark
from seam.messages.search import Search
from web.labels import counted
from web.search.params import Parameters, address, to_pairs
from zones.jobcache_app.core import core
from zones.jobcache_app.market.cards import Card, laid_out
from zones.jobcache_app.market.figures import COMPANY, LONGEST_ADDRESS, company_id
from zones.jobcache_app.market.selection import Menu, Pairs, Selection
from zones.jobcache_app.market.showing import GROUPINGS
from zones.jobcache_app.market.tabs import TABS, read_tab
from zones.jobcache_app.market.wording import amount, percent

CHOICES: dict[str, dict[str, str]] = {
    "by": {by: f"By {noun.lower()}" for by, noun in GROUPINGS.items()},
    "currency": {"": "Currency: auto", **{code: code for code in money.CURRENCIES}},
    "days": {"": "Longest period", **{str(days): f"{days} days" for days in (7, 14, 28, 84, 182)}},
    "limit": {str(rows): f"{rows} rows" for rows in (12, 20, 30, 50, 100)},
}
UNITS = {"days": "days", "limit": "rows"}


@require_safe
def market(request: HttpRequest, slug: str = "") -> HttpResponse:
    if (tab := TABS.get(slug)) is None:
        raise NotFound("There is no such market page.")
    sides, chosen, cards = read_tab(request.GET, tab)
    pairs = [pair for side in sides for pair in side.page_pairs] + [("compare", "1")] * (len(sides) > 1)

    def here(pairs: Pairs) -> str:
        return address(request.path, [*pairs, *chosen.items()])

    def form(side: Selection) -> dict[str, Any]:
        q = f"{side.prefix}q"
        return {
            "selection": side,
            "chips": [(label, here([pair for pair in pairs if pair not in own])) for label, own in side.removable()],
            "search_url": address("/", [*side.heeded, *[("status", "all")] * ("status" in side.ignored)]),
            "titles_url": side.in_titles and here([(n, side.in_titles if n == q else v) for n, v in pairs]),
        }

    context = {
        "tab": tab,
        "tabs": [(t.label, address(f"/market/{s}".rstrip("/"), pairs), t is tab) for s, t in TABS.items()],
        "sides": [form(side) for side in sides],
        "menus": [_menu(name, value) for name, value in (tab.defaults | chosen).items() if name in CHOICES],
        "address": here(pairs),
        "datasets_url": address("/market/datasets", pairs),
        "switch_url": here(sides[0].pairs + [("compare", "1")] * (len(sides) == 1)),
    }
    response = render(request, "market/market.html", context | laid_out(cards))
    if "HX-Request" in request.headers:
        response["HX-Push-Url"] = here(pairs)
    return response


def _menu(name: str, chosen: str) -> Menu:
    chosen = chosen.upper() if name == "currency" else chosen.lower()
    typed = {} if chosen in CHOICES[name] else {chosen: f"{chosen} {UNITS[name]}"}
    return Menu(name, list((CHOICES[name] | typed).items()), chosen)


@require_safe
def company(request: HttpRequest, id: str) -> HttpResponse:
    given = Parameters(request.GET)
    figures = core(COMPANY.read(given, company=company_id(id)))
    if figures.id != id:
        return HttpResponseRedirect(address(reverse("company", args=[figures.id]), Selection.of(given).pairs))
    selection = Selection.of(given)
    narrowed = selection.pairs and selection.description
    context = about_company(figures, selection.pairs, figures.name)
    return render(request, "market/company.html", context | {"narrowed": narrowed})


def about_company(figures: CompanyFigures, given: Pairs, about: str) -> dict[str, Any]:
    pairs = [*(pair for pair in given if pair[0] != "company"), ("company", figures.id)]
    ten = [*pairs, ("limit", "10")]
    cards = [
        Card("summary", figures.summary, pairs, about),
        Card("hiring", figures.hiring, pairs, about),
        Card("time-open", figures.time_open, pairs, about),
        Card("skills", figures.skills, ten, about),
        Card("cities", figures.places, ten, about),
        Card("occupations", figures.occupations, ten, about),
        Card("pay", figures.pay, [*pairs, ("by", "occupation"), ("currency", figures.pay.currency)], about),
    ]
    return {
        "company": figures,
        "cards": sorted(cards, key=lambda card: card.name != "summary" and not card.has_chart),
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


def against_peers(found: Benchmark) -> dict[str, Any]:
    pay, pairs = found.peer_pay, to_pairs(Search(q=found.peers.q, exact=True, filters=found.peers.filters))
    return {
        "found": found,
        "employers": counted(found.sample.employers, "employer"),
        "own_pay": found.yearly_pay and amount(found.yearly_pay, pay.currency),
        "cards": [
            Card("pay", pay, [*pairs, ("currency", pay.currency)], found.peers.description, own_pay=found.yearly_pay)
        ],
        "peers_url": address("/", pairs),
        "market_url": address("/market", pairs),
        "unusual": [(each, percent(each.share)) for each in found.unusual],
        "not_asked": [(each, percent(each.share)) for each in found.not_asked],
    }
