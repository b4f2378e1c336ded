"""The admin console's pages, for each model in its registry."""

import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest

from benchmarks.everything.calls import Call, NotTimed, send
from benchmarks.everything.recipes import STRANGER, Ask, Make, Recipe, recipes
from benchmarks.everything.world import World

NOT_OFFERED = "the console does not offer it."


def _pages(console: admin.ModelAdmin[Any]) -> Iterator[Recipe]:
    path = f"/admin/{console.opts.app_label}/{console.opts.model_name}/"
    operator = HttpRequest()
    operator.user = User(is_superuser=True, is_staff=True)
    views: list[dict[str, str]] = []

    def a_row(w: World) -> Any:
        return w.any(list(console.get_queryset(operator).order_by("pk")[:10]))

    def rearranged(w: World) -> Ask:
        views[:] = views or _linked_views(send(w.http, Call("GET", path, w.operator))[0].text)
        return Ask(params=w.each(views))

    def searched(w: World) -> Ask:
        return Ask(params={"q": w.each(["engineer", "e", w.role().company or "", w.role().id])})

    def adding(w: World) -> Ask:
        if not console.has_add_permission(operator):
            raise NotTimed(NOT_OFFERED)
        return Ask()

    def deleting(w: World) -> Ask:
        if not console.has_delete_permission(operator, row := a_row(w)):
            raise NotTimed(NOT_OFFERED)
        return Ask(row.pk)

    yield Recipe(f"GET {path}")
    yield Recipe(f"GET {path}: filtered, sorted or paged", rearranged)
    if console.search_fields:
        yield Recipe(f"GET {path}: searched", searched)
    yield Recipe(f"GET {path}add/", adding, most=4)
    yield Recipe(f"GET {path}<object_id>/change/", lambda w: Ask(a_row(w).pk))
    yield Recipe(f"GET {path}<object_id>/history/", lambda w: Ask(a_row(w).pk), most=3)
    yield Recipe(f"GET {path}<object_id>/delete/", deleting, most=4)


def _linked_views(page: str) -> list[dict[str, str]]:
    """What a list links to: each order, one choice of each filter, and its last page."""
    views = {}
    for link in re.findall(r'href="\?([^"]+)"', page):
        if query := dict(parse_qsl(html.unescape(link))):
            views[query.get("o", "").lstrip("-").partition(".")[0], *query] = query
    return list(views.values())


_OTHERS: dict[str, Make] = {
    "GET /admin/login/": lambda w: Ask(by=STRANGER),
    "GET /admin/<app_label>/": lambda w: Ask("core"),
    "GET /admin/autocomplete/": lambda w: Ask(
        params={"app_label": "core", "model_name": "board", "field_name": "company", "term": w.any(w.prefixes)}
    ),
}

RECIPES = [
    *(recipe for console in admin.site._registry.values() for recipe in _pages(console)),
    *recipes(_OTHERS),
    Recipe("GET /admin/sign-in/<token>", lambda w: Ask(w.sign_in_token(), by=STRANGER, status=302), most=5),
]
