"""Every figure as JSON, and with `.csv` or `.svg` after its path as a download."""

from collections.abc import Callable

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from seam.messages.market import Benchmark, CompanyFigures, GetBenchmark
from web.api.base import Problem
from web.api.parameters import FILTER_PARAMETERS, parameter
from web.private import Door
from web.search.params import BadParameter, Parameters
from zones.jobcache_app.core import core
from zones.jobcache_app.market.cards import Card
from zones.jobcache_app.market.downloads import fields_file, figure_file
from zones.jobcache_app.market.figures import COMPANY, DAYS, GROUPINGS, LIMITS, LONGEST_ADDRESS, Kind, company_id
from zones.jobcache_app.market.selection import Selection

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
            if not suffix:
                return Response(figure)
            selection = Selection.of(given, ignored=kind.ignores)
            return figure_file(Card(name, figure, selection.pairs, selection.description), suffix, _address(request))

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
        found = core(asked)
        if suffix:
            return fields_file("company", found.name, found, found.summary.sample, _address(request))
        return Response(found)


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
        found = core(GetBenchmark(role))
        if suffix:
            return fields_file("benchmark", found.role.title, found, found.sample, _address(request))
        return Response(found)


def _address(request: Request) -> str:
    return Door.absolute(request, request.get_full_path())
