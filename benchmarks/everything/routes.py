"""Every route of the URL resolver, each with a recipe, or with the reason why it has none."""

import re
from collections.abc import Iterable, Iterator

from django.urls import URLPattern, URLResolver, get_resolver

from benchmarks.everything import admin_recipes, public_recipes, tool_recipes, workspace_recipes
from benchmarks.everything.recipes import Recipe
from benchmarks.everything.table import Row

METHODS = ("get", "post", "put", "patch", "delete")
ADMIN_WRITES = "POST /admin/…"
NOT_TIMED = {
    r" /(w/account|admin/owner|\.well-known/oauth)": "it needs an identity provider, and none is set up.",
    r"/channels/<\w+>/test": "it waits for another host.",
    r"^GET /admin/.*<object_id>/$|/admin/<url>|/admin/(logout|password_change)": "it is Django's own redirect or stub.",
    r"/admin/core/board/first-run/": "it is for an empty instance.",
    ADMIN_WRITES: "the console's forms and actions would change the corpus that is kept between runs.",
}
_WRITTEN = [*public_recipes.RECIPES, *admin_recipes.RECIPES, *workspace_recipes.RECIPES, *tool_recipes.RECIPES]


def catalogue() -> tuple[list[Recipe], list[Row]]:
    """The recipes in the order to run them, and a row for each route without one. A plain GET needs none written."""
    written, routes = [*_WRITTEN, *workspace_recipes.WHOLE], [*_routes(get_resolver().url_patterns), ADMIN_WRITES]
    covered, plain = {recipe.route for recipe in written}, []
    rows = [Row(gone, error="It has a recipe, but is no route.") for gone in sorted(covered - set(routes))]
    for route in (route for route in routes if route not in covered):
        if reason := next((reason for pattern, reason in NOT_TIMED.items() if re.search(pattern, route)), None):
            rows.append(Row(route, not_timed=reason))
        elif route.startswith("GET ") and "<" not in route:
            plain.append(Recipe(route))
        else:
            rows.append(Row(route, error="It has no recipe."))
    return [*plain, *(recipe for recipe in written if recipe.route in routes)], rows


def _routes(patterns: Iterable[URLPattern | URLResolver], above: str = "/") -> Iterator[str]:
    """As in "GET /roles/<role_id>". A view that is a function counts as a GET."""
    for entry in patterns:
        named = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", str(entry.pattern)).strip("^$")
        path = above + re.sub(r"<\w+:", "<", named)
        if isinstance(entry, URLResolver):
            yield from _routes(entry.url_patterns, path)
        elif (view := getattr(entry.callback, "view_class", None)) and not path.endswith("<object_id>/"):
            yield from (f"{method.upper()} {path}" for method in METHODS if hasattr(view, method))
        else:
            yield f"GET {path}"
