"""Every figure as JSON, and with `.csv` or `.svg` after its path as a download."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from defusedcsv import csv
from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from seam.messages.base import NotFound
from seam.messages.market import (
    Benchmark,
    CompanyFigures,
    Figure,
    GetBenchmark,
    Hiring,
    Postings,
    Summary,
    TimeOpen,
    Trends,
)
from web import charts
from web.api.base import Problem
from web.api.parameters import FILTER_PARAMETERS, parameter
from web.labels import day_label
from web.search.params import BadParameter, Parameters
from zones.jobcache_app.core import core
from zones.jobcache_app.market.figures import COMPANY, DAYS, GROUPINGS, LIMITS, Kind
from zones.jobcache_app.market.selection import Selection
from zones.jobcache_app.market.showing import show

LONGEST_ADDRESS = 4_000
REFUSALS = {400: Problem, 503: Problem}
DOWNLOADS = "Put .csv after the path for a spreadsheet."
OPTIONS: dict[str, OpenApiParameter] = {
    "limit": OpenApiParameter(
        "limit", {"type": "integer", "minimum": LIMITS[0], "maximum": LIMITS[1]}, description="The most rows."
    ),
    "by": parameter("by", "What each row is.", enum=list(GROUPINGS)),
    "currency": parameter("currency", "The ISO code of the currency to give pay in.", default="USD"),
    "days": parameter("days", "The length of each period.", "integer", minimum=DAYS[0], maximum=DAYS[1]),
}


def figure_view(name: str, kind: Kind) -> Callable[..., HttpResponse]:
    class FigureView(APIView):
        @extend_schema(
            operation_id=f"market_{name.replace('-', '_')}",
            description=f"{kind.title}. {DOWNLOADS}",
            parameters=[*(OPTIONS[option] for option in kind.options), *FILTER_PARAMETERS],
            responses={200: kind.answer, **REFUSALS},
        )
        def get(self, request: Request, suffix: str = "") -> HttpResponse:
            given = Parameters(request.query_params)
            asked = kind.read(given)
            given.refuse_unknown()
            figure = core(asked)
            if suffix == "svg":
                return _svg(name, kind.title, Selection.of(given), figure)
            return _csv(name, _table(figure)) if suffix else Response(figure)

    return FigureView.as_view()


class CompanyView(APIView):
    @extend_schema(
        operation_id="get_company",
        description=f"One employer's open roles, skills, places, pay, hiring and reposts. {DOWNLOADS}",
        parameters=[OPTIONS["currency"], *(p for p in FILTER_PARAMETERS if p.name != "company")],
        responses={200: CompanyFigures, 404: Problem, **REFUSALS},
    )
    def get(self, request: Request, id: str, suffix: str = "") -> HttpResponse:
        given = Parameters(request.query_params)
        asked = COMPANY.read(given, company=company_id(id))
        given.refuse_unknown()
        return _whole("company", core(asked), suffix)


class BenchmarkView(APIView):
    @extend_schema(
        operation_id="benchmark_role",
        description=f"One role against its peers. {DOWNLOADS}",
        parameters=[
            OpenApiParameter(
                "role",
                {"type": "string", "minLength": 1, "maxLength": LONGEST_ADDRESS},
                required=True,
                description="A role's id, or the address of one of its ads.",
            )
        ],
        responses={200: Benchmark, 404: Problem, **REFUSALS},
    )
    def get(self, request: Request, suffix: str = "") -> HttpResponse:
        given = Parameters(request.query_params)
        role = given.text("role", longest=LONGEST_ADDRESS)
        given.refuse_unknown()
        if not role:
            raise BadParameter("role", "is needed: a role's id, or the address of one of its ads")
        return _whole("benchmark", core(GetBenchmark(role)), suffix)


def company_id(text: str) -> str:
    return Parameters({"company": text}).text("company")


def _whole(name: str, answer: object, suffix: str) -> HttpResponse:
    if not suffix:
        return Response(answer)
    return _csv(name, [{"field": field, "value": value} for field, value in _flat(msgspec.to_builtins(answer))])


def _table(figure: Figure) -> list[dict[str, Any]]:
    """A line for each row, with the figure's sample beside it, so that no line is quoted without."""
    whole = msgspec.to_builtins(figure)
    rows = [*([whole.pop("overall")] if "overall" in whole else []), *whole.pop("rows", ())]
    common = {name.replace(".", "_"): value for name, value in _flat(whole)}
    return [{**row, **common} for row in rows or [{}]]


def _flat(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list | tuple):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flat(part, f"{name}.{key}".lstrip("."))
    else:
        yield name, value


def _csv(name: str, lines: list[dict[str, Any]]) -> HttpResponse:
    response = _download(f"{name}.csv", "\ufeff", "text/csv")
    csv.writer(response).writerows([list(lines[0]), *(list(line.values()) for line in lines)])
    return response


def _svg(name: str, title: str, selection: Selection, figure: Figure) -> HttpResponse:
    shown = None if isinstance(figure, Summary) else show(figure)
    if not shown or not shown.chart:
        raise NotFound(figure.note or "This figure has nothing to chart.")
    caption = " ".join([f"{shown.key}.", shown.caption, *shown.warnings, *_origin(selection, figure)])
    title = f"{title}: {selection.description}"
    return _download(f"{name}.svg", charts.standalone(shown.chart, title, caption), "image/svg+xml")


def _origin(selection: Selection, figure: Figure) -> Iterator[str]:
    """What the page around a chart says, since a download is shown without it."""
    if selection.search.filters.status == "open" and not isinstance(figure, Trends | Hiring | TimeOpen):
        yield "Open roles only."
    if "dataset" in selection.search.filters.include and not isinstance(figure, Postings):
        yield "An imported sample."
    yield f"JobCache{' demo, with fictional roles' * settings.DEMO}, {day_label(timezone.now().date())}."


def _download(filename: str, content: str, media_type: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return HttpResponse(content, content_type=f"{media_type}; charset=utf-8", headers=headers)
