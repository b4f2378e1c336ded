"""What each market page holds: its selections, options and figures."""

from copy import copy
from typing import NamedTuple
from urllib.parse import urlencode

from babel.numbers import get_territory_currencies
from django.http import QueryDict

from seam import money
from seam.messages.market import Trends
from web.search.params import Parameters
from zones.jobcache_app.core import core
from zones.jobcache_app.market.cards import Card
from zones.jobcache_app.market.figures import KINDS, OVER_TIME
from zones.jobcache_app.market.selection import Pairs, Selection

OTHER = "vs."  # begins the parameters of the second selection
_FOR_ALL_TIME = "Figures over time count open and closed roles, on the job boards that this site reads."


class Tab(NamedTuple):
    label: str
    figures: tuple[str, ...]
    defaults: dict[str, str] = {}
    hint: str = ""
    ignores: tuple[str, ...] = ()  # filters


TABS = {
    "": Tab("Overview", ("summary", "occupations", "levels", "workplaces", "job-types")),
    "skills": Tab("Skills", ("skills",), {"limit": "30"}),
    "pairs": Tab("Skill pairs", ("pairs",), {"limit": "20"}),
    "places": Tab("Places", ("countries", "regions", "cities")),
    "companies": Tab("Companies", ("companies", "titles"), {"limit": "20"}),
    "pay": Tab("Pay", ("pay",), {"by": "seniority", "currency": "", "limit": "12"}),
    "trends": Tab("Trends", ("trends",), {"by": "skill", "days": "", "limit": "20"}, _FOR_ALL_TIME, OVER_TIME),
    "time-open": Tab("Over time", ("hiring", "time-open"), {}, _FOR_ALL_TIME, OVER_TIME),
    "datasets": Tab(
        "Datasets",
        ("datasets", "postings"),
        {"status": "all"},
        "A dataset is a file of ads that was added with “jobcache import_ads”. Open and closed roles count.",
        ("status",),
    ),
}


def read_tab(query: QueryDict, tab: Tab) -> tuple[list[Selection], dict[str, str], list[Card]]:
    """A page's selections, the options that differ from its defaults, and its figures."""
    given, sides = Parameters(query), selections(query, tab)
    chosen = {
        name: text
        for name, default in tab.defaults.items()
        if name not in tab.ignores and (text := given.text(name)) and text != default
    }
    options = tab.defaults | chosen
    if options.get("currency") == "":
        options["currency"] = _local_currency(sides)
    return sides, chosen, [card for name in tab.figures for card in _side_by_side(name, sides, options)]


def selections(query: QueryDict, tab: Tab) -> list[Selection]:
    """One selection, or the two that are compared."""
    given = dict(query.lists())
    other = {name.removeprefix(OTHER): values for name, values in given.items() if name.startswith(OTHER)}
    sides = {"": given, OTHER: other} if other or "compare" in given else {"": given}
    return [Selection.of(Parameters(values), prefix, tab.ignores) for prefix, values in sides.items()]


def _local_currency(sides: list[Selection]) -> str:
    """That of the countries chosen, if they have one between them."""
    countries = {country for side in sides for country in side.search.filters.include.get("country", ("US",))}
    currencies = {next(iter(get_territory_currencies(country)), "") for country in countries}
    return currencies.pop() if len(currencies) == 1 and currencies <= set(money.CURRENCIES) else "USD"


def _side_by_side(name: str, sides: list[Selection], options: dict[str, str]) -> list[Card]:
    """The same figure for each selection. Two trends are of the same period."""
    first = _card(name, sides[0], options)
    cards = [first, *(copy(first) if s.search == sides[0].search else _card(name, s, options) for s in sides[1:])]
    periods = [card.figure.days if isinstance(card.figure, Trends) and card.figure.boards else 0 for card in cards]
    if 0 < min(periods) < max(periods):
        longer = periods.index(max(periods))
        cards[longer] = _card(name, sides[longer], options | {"days": str(min(periods))})
    return cards


def _card(name: str, side: Selection, options: dict[str, str]) -> Card:
    kind = KINDS[name]
    own: Pairs = [(option, value) for option, value in options.items() if value and option in (*kind.options, "status")]
    pairs = [*side.heeded, *own]
    return Card(name, core(kind.read(Parameters(QueryDict(urlencode(pairs))))), pairs, side.description)
