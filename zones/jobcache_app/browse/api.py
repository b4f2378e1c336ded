"""The public API. It needs no key, sets no cookie and stores nothing."""

from typing import get_args

from django.urls import reverse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from seam.messages.search import FindSimilar, Suggest, SuggestionKind
from web.api.base import Problem
from web.api.parameters import SEARCH_PARAMETERS, parameter
from web.api.roles import Role, Roles, SearchResults, Suggestions, search_results, whole_role
from web.roles.page import checked_id, get_role
from web.search.params import BadParameter, Parameters, parse_search
from zones.jobcache_app.core import core

FEW = (1, 50)
KINDS = get_args(SuggestionKind)
REFUSALS = {400: Problem, 503: Problem}


class SearchView(APIView):
    @extend_schema(
        operation_id="search_roles", parameters=SEARCH_PARAMETERS, responses={200: SearchResults, **REFUSALS}
    )
    def get(self, request: Request) -> Response:
        """Search roles. Repeat a list parameter to give several values."""
        search = parse_search(request.query_params, strict=True)
        if search.sort == "match" and search.abilities is None:
            raise BadParameter("sort", "can be match only together with have")
        return Response(search_results(core(search)))


class RoleView(APIView):
    @extend_schema(
        operation_id="get_role",
        responses={
            200: Role,
            302: OpenApiResponse(description="The role was merged into the one at Location."),
            404: Problem,
            503: Problem,
        },
    )
    def get(self, request: Request, id: str) -> Response:
        """One role, with its text, evidence, ads and history."""
        detail = get_role(core, id)
        if detail.card.id != id:
            return Response(status=302, headers={"Location": reverse("api-role", args=[detail.card.id])})
        return Response(whole_role(detail))


class SimilarView(APIView):
    @extend_schema(
        operation_id="similar_roles",
        parameters=[parameter("limit", "The most roles to return.", "integer", minimum=1, maximum=FEW[1], default=6)],
        responses={200: Roles, 404: Problem, **REFUSALS},
    )
    def get(self, request: Request, id: str) -> Response:
        """Open roles like this one."""
        given = Parameters(request.query_params)
        limit = given.number("limit", FEW) or 6
        given.refuse_unknown()
        return Response(Roles(core(FindSimilar(checked_id(id), limit))))


class SuggestView(APIView):
    @extend_schema(
        operation_id="suggest",
        parameters=[
            parameter("q", "The letters typed so far."),
            parameter("kind", "What to suggest; everything by default.", many=True, enum=list(KINDS)),
            parameter("limit", "The most suggestions to return.", "integer", minimum=1, maximum=FEW[1], default=10),
        ],
        responses={200: Suggestions, **REFUSALS},
    )
    def get(self, request: Request) -> Response:
        """Typeahead for titles, skills, companies and places."""
        given = Parameters(request.query_params)
        prefix, limit = given.text("q"), given.number("limit", FEW) or 10
        kinds = {kind.lower() for kind in given.texts("kind", split=True)}
        given.refuse_unknown()
        if not kinds.issubset(KINDS):
            raise BadParameter("kind", f"must be one of {', '.join(KINDS)}")
        wanted = tuple(kind for kind in KINDS if kind in kinds)
        return Response(Suggestions(core(Suggest(prefix, wanted, limit)) if prefix else ()))
