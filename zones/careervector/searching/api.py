"""Searching in a workspace, over the API."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response

from seam.edge.fast_lane import Found
from seam.messages.base import NotFound
from web.api.base import Problem
from web.api.parameters import FILTER_PARAMETERS, SEARCH_PARAMETERS, parameter
from web.api.roles import Role, SearchResults, search_results, whole_role
from web.search.params import Parameters, parse_search, read_search
from zones.careervector.searching import operations, queries
from zones.careervector.workspaces.access import WorkspaceAPI

REFUSALS = {400: Problem, 503: Problem}
BY_PROFILE = parameter("profile", "Start from the profile's titles and limits; other names replace them.", "boolean")
ADDRESS = parameter("url", "The job's address, at its employer or on this site.", maxLength=queries.MAX_URL_LENGTH)
SEARCH_BODY = {
    "type": "object",
    "additionalProperties": False,
    "properties": {p.name: {**p.type, "description": p.description} for p in (*SEARCH_PARAMETERS, BY_PROFILE)},  # type: ignore[dict-item]
}


class WorkspaceResults(SearchResults, frozen=True, kw_only=True):
    """A search's page, each role with its match. `degraded` says that a stored copy stands in for a failed search."""

    stored_copy: bool
    searched_at: datetime
    age_seconds: int
    degraded: bool


def results_of(found: Found, now: datetime) -> WorkspaceResults:
    return WorkspaceResults(
        **asdict(search_results(found.answer)),
        stored_copy=found.stored_copy,
        searched_at=found.at,
        age_seconds=max(0, int((now - found.at).total_seconds())),
        degraded=found.degraded,
    )


class SearchesView(WorkspaceAPI):
    @extend_schema(
        operation_id="search_in_workspace",
        request={"application/json": SEARCH_BODY},
        responses={200: WorkspaceResults, **REFUSALS},
    )
    def post(self, request: Request) -> Response:
        """Search with the active résumé and the mutes. The body takes the parameters of `/api/v1/roles`."""
        given, now = self.body(dict[str, Any]), timezone.now()
        if Parameters({"profile": given.pop("profile", None)}).flag("profile"):
            given = queries.from_profile(self.workspace, given)
        return Response(results_of(operations.search(self.workspace, parse_search(given, strict=True), now=now), now))


class CurrentSearchView(WorkspaceAPI):
    @extend_schema(operation_id="current_search", responses={200: WorkspaceResults, 404: Problem, **REFUSALS})
    def get(self, request: Request) -> Response:
        """The list of the latest search, made on any device."""
        if (asked := queries.last_search(self.workspace)) is None:
            raise NotFound("Nothing has been searched for in this workspace yet.")
        now = timezone.now()
        return Response(results_of(operations.resume_search(self.workspace, asked, now=now), now))


class RoleView(WorkspaceAPI):
    @extend_schema(operation_id="role_in_workspace", responses={200: Role, 404: Problem, 503: Problem})
    def get(self, request: Request, role_id: str) -> Response:
        """One role with its match. It counts as opened, for recommendations."""
        return Response(whole_role(operations.open_role(self.workspace, role_id)))


class WhyNotView(WorkspaceAPI):
    @extend_schema(
        operation_id="why_not",
        parameters=[ADDRESS, *FILTER_PARAMETERS],
        responses={200: queries.WhyNot, 404: Problem, **REFUSALS},
    )
    def get(self, request: Request) -> Response:
        """Why a search does not show a job. With `url` alone, that is the latest search, or else the profile's."""
        given = Parameters(request.query_params)
        url, search = given.text("url", longest=queries.MAX_URL_LENGTH), read_search(given)
        given.refuse_unknown()
        asked = search if len(request.query_params) > 1 else queries.search_in_use(self.workspace)
        return Response(queries.why_not(self.workspace, url, asked))
