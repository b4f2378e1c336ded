"""JobCache's pages and API: search, the market, and saved views."""

from urllib.parse import urlencode

from benchmarks.everything.people import Observer
from benchmarks.everything.recipes import STRANGER, Ask, Make, Recipe, recipes
from benchmarks.everything.world import World
from zones.jobcache_app.market.figures import KINDS
from zones.jobcache_app.market.tabs import TABS

SESSION = "/api/v1/session"
ASKS = 4  # of each of the four routes that share a limit of 20 a minute


def _figure(name: str, suffix: str) -> Recipe:
    status = (200, 404) if suffix == ".svg" else 200  # a small sample has nothing to chart
    return Recipe(f"GET /api/v1/market/{name}{suffix}", lambda w: Ask(params=w.selection(), status=status))


def _tab(slug: str) -> Make:
    return lambda w: Ask(slug, params=w.selection())


def _address(w: World) -> str:
    return f"{w.any(['/', '/market', '/market/pay'])}?{urlencode(w.search() | {'max_years': [w.number() % 60]}, True)}"


def _view(w: World) -> int:
    return int(w.spare_observer.post("views", address=_address(w))["id"])


def _copy(w: World) -> str:
    return w.spare_observer.freeze(_view(w))


def _shared_copy(w: World) -> str:
    w.spare_observer.share(copy := _copy(w))
    return copy


def _kept_copy(w: World) -> Ask:
    return Ask(w.any(w.observer.kept["copies"])["result_id"])


def _grant(w: World) -> Ask:
    return Ask(*w.any(w.observer.kept["copies"])["shared_at"].split("/")[-2:])


_SEARCH: dict[str, Make] = {
    "GET / | GET /api/v1/roles | GET /roles.csv | GET /roles.atom": lambda w: Ask(params=w.search()),
    "GET /: no search": lambda w: Ask(),
    "GET /: near a town": lambda w: Ask(params=w.search() | {"near": w.any(["Berlin", "Austin", "London"])}),
    "GET /: a misspelt word": lambda w: Ask(params={"q": w.any(["enginer", "acountant", "nurce", "pyhton"])}),
    "GET /api/v1/roles: by match": lambda w: Ask(params=w.search() | {"sort": "match", "have": [w.skill(), "sql"]}),
    "GET /roles/<role_id> | GET /api/v1/roles/<id> | GET /api/v1/roles/<id>/similar": lambda w: Ask(w.role().id),
    "GET /api/v1/suggest": lambda w: Ask(params={"q": w.any(w.prefixes)}),
}
_MARKET: dict[str, Make] = {
    "GET /market": lambda w: Ask(params=w.selection()),
    **{f"GET /market/<slug>: {slug}": _tab(slug) for slug in TABS if slug},
    "GET /market/<slug>: two compared": lambda w: Ask(
        w.each([slug for slug in TABS if slug]), params={"country": "US", "vs.country": "DE"}
    ),
    "GET /market/<slug>: pay by a group": lambda w: Ask(
        "pay", params={"by": w.each(["skill", "company", "city", "title"])}
    ),
    "GET /market/benchmark": lambda w: Ask(params={"role": w.role().ads[0].url or w.role().id}, status=302),
    "GET /roles/<role_id>/benchmark": lambda w: Ask(w.role().id),
    "GET /api/v1/market/benchmark | GET /api/v1/market/benchmark.csv": lambda w: Ask(params={"role": w.role().id}),
    "GET /companies/<id> | GET /api/v1/companies/<id> | GET /api/v1/companies/<id>.csv": lambda w: Ask(
        w.role().company_id
    ),
}
_VIEWS: dict[str, Make] = {
    f"GET /views/<id> | GET {SESSION}/views/<id>": lambda w: Ask(w.any(w.observer.kept["views"])["id"]),
    "GET /views/frozen/<result_id> | GET /views/frozen/<result_id>.json": _kept_copy,
    f"GET {SESSION}/copies/<result_id>": _kept_copy,
    "GET /frozen/<result_id>/<grant> | GET /frozen/<result_id>/<grant>.json": _grant,
    "GET /api/v1/frozen/<result_id>/<grant>": _grant,
    "GET /views/roles/<role_id>": lambda w: Ask(w.role().id, status=302),
    "POST /views/save": lambda w: Ask(data={"address": _address(w)}),
    f"POST {SESSION}/views": lambda w: Ask(json={"address": _address(w)}),
    "POST /views/open": lambda w: Ask(data={"link": w.observer.token}, by=STRANGER),
}
_MADE_FIRST: dict[str, Make] = {
    "POST /views/<id>": lambda w: Ask(_view(w), data={"name": "Renamed"}),
    f"PATCH {SESSION}/views/<id>": lambda w: Ask(_view(w), json={"name": "Renamed"}),
    f"POST /views/<id>/delete | DELETE {SESSION}/views/<id> | POST /views/<id>/freeze": lambda w: Ask(_view(w)),
    f"POST {SESSION}/views/<id>/copies": lambda w: Ask(_view(w), json={}),
    f"POST /views/frozen/<result_id>/share | PUT {SESSION}/copies/<result_id>/grant": lambda w: Ask(_copy(w)),
    f"POST /views/frozen/<result_id>/delete | DELETE {SESSION}/copies/<result_id>": lambda w: Ask(_copy(w)),
    f"POST /views/frozen/<result_id>/stop-sharing | DELETE {SESSION}/copies/<result_id>/grant": lambda w: Ask(
        _shared_copy(w)
    ),
    f"POST {SESSION}s": lambda w: Ask(json={"address": _address(w)}),
    f"POST /views/replace-link | POST {SESSION}/link": lambda w: Ask(by=Observer.new(w.http)),
    f"POST /views/delete | DELETE {SESSION}": lambda w: Ask(by=Observer.new(w.http)),
    f"GET /views/deleted/<ticket> | GET {SESSION}s/deletions/<ticket>": lambda w: Ask(Observer.new(w.http).delete()),
}
_ASKING: dict[str, Make] = {
    "POST /ask": lambda w: Ask(data={"text": w.role().company}, status=200),
    "POST /api/v1/employers/ask": lambda w: Ask(json={"text": w.role().company}),
    "POST /w/ask": lambda w: Ask(data={"text": w.role().ads[0].url}),
    "POST /api/v1/workspace/tracker/addresses": lambda w: Ask(json={"text": w.role().ads[0].url}),
}

RECIPES = [
    *recipes(_SEARCH | _MARKET | _VIEWS),
    *(_figure(name, suffix) for name in KINDS for suffix in ("", ".csv", ".svg")),
    *recipes(_MADE_FIRST, most=6),
    *recipes(_ASKING, most=ASKS),
]
