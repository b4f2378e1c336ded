"""A stored result as a page, and its figures as files."""

from typing import Any

import msgspec
from django.http import HttpResponse, QueryDict

from seam.messages.base import NotFound
from web.labels import counted, day_label
from web.links import Links
from web.roles.cards import cards
from web.search.params import Parameters
from zones.jobcache_app.market.cards import Card, laid_out
from zones.jobcache_app.market.downloads import figure_file, source
from zones.jobcache_app.market.figures import KINDS
from zones.jobcache_app.market.pages import about_company, against_peers
from zones.jobcache_app.market.selection import Selection
from zones.jobcache_app.sessions.types import ViewResult


def shown(result: ViewResult, links: Links) -> dict[str, Any]:
    if not (search := result.search):
        return _figures(result) | {"result": result, "charted": True}
    roles = cards(search.roles, links, near=search.near)
    return {"result": result, "total": counted(search.total, "role"), "cards": roles}


def frozen(result: ViewResult, links: Links, path: str, link: str | None) -> dict[str, Any]:
    """Its downloads hold the figures as they stood."""
    context = shown(result, links)
    for number, card in enumerate(() if result.search else context["cards"], 1):
        card.kept_at = f"{path}?figure={number}"
    citation = f"{source()}. {result.description}. {day_label(result.at)}. Result {result.result_id}. {link}"
    return context | {"link": link, "citation": citation}


def frozen_file(result: ViewResult, wanted: str, address: str) -> HttpResponse:
    """`wanted` is a figure's place on the page and a suffix, such as 1.csv."""
    for number, card in enumerate(() if result.search else _figures(result)["cards"], 1):
        if wanted in (f"{number}.csv", f"{number}.svg"):
            return figure_file(card, wanted[-3:], address)
    raise NotFound("This copy has no such figure.")


def _figures(result: ViewResult) -> dict[str, Any]:
    if result.company:
        pairs = Selection.of(Parameters(QueryDict(result.address.partition("?")[2]))).pairs
        return about_company(result.company, pairs, result.description.removeprefix("Hiring at "))
    if result.benchmark:
        return against_peers(result.benchmark)
    return laid_out(
        [Card(f.name, msgspec.convert(f.figure, KINDS[f.name].answer), f.parameters, f.about) for f in result.figures]
    )
