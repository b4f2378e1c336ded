from collections.abc import Callable

from django.http import HttpResponse
from django.urls import URLPattern, path

from zones.jobcache_app.market import api, pages
from zones.jobcache_app.market.figures import KINDS


def _with_downloads(route: str, view: Callable[..., HttpResponse], *suffixes: str) -> list[URLPattern]:
    def download(*arguments: object, **named: object) -> HttpResponse:  # a plain view stays out of the schema
        return view(*arguments, **named)

    return [*(path(f"{route}.{suffix}", download, {"suffix": suffix}) for suffix in suffixes), path(route, view)]


urlpatterns = [
    path("market", pages.market, name="market"),
    path("market/benchmark", pages.benchmark),
    path("market/<slug:slug>", pages.market),
    path("companies/<str:id>", pages.company, name="company"),
    path("roles/<str:role_id>/benchmark", pages.benchmark, name="benchmark"),
    *_with_downloads("api/v1/market/benchmark", api.BenchmarkView.as_view(), "csv"),
    *_with_downloads("api/v1/companies/<str:id>", api.CompanyView.as_view(), "csv"),
]
for name, kind in KINDS.items():
    urlpatterns += _with_downloads(f"api/v1/market/{name}", api.figure_view(name, kind), "csv", "svg")
