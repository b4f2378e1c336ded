"""Recommendations over the API."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from seam.messages.radar import LIST_LENGTH
from seam.messages.search import MAX_LIMIT
from web.api.base import Problem
from web.api.parameters import parameter
from web.search.params import Parameters
from zones.careervector.radar import operations, queries
from zones.careervector.radar.types import Dismissals, Feedback, Radar
from zones.careervector.workspaces.access import WorkspaceAPI


class RadarView(WorkspaceAPI):
    @extend_schema(
        operation_id="recommendations",
        parameters=[
            parameter("limit", f"How many roles to give. A list has up to {LIST_LENGTH}.", "integer", minimum=0),
            parameter("new", "Only roles that no earlier visit showed.", "boolean"),
        ],
        responses={200: Radar, 400: Problem},
    )
    def get(self, request: Request) -> Response:
        """Roles recommended from the profile, the active résumé and feedback. `state` says why there are none."""
        given = Parameters(request.query_params)
        limit, only_new = given.number("limit", (0, MAX_LIMIT)), given.flag("new")
        given.refuse_unknown()
        limit = LIST_LENGTH if limit is None else limit
        return Response(operations.visit(self.workspace, now=timezone.now(), limit=limit, only_new=only_new))


class FeedbackView(WorkspaceAPI):
    @extend_schema(
        operation_id="give_feedback", request=Feedback, responses={204: None, 400: Problem, 404: Problem, 503: Problem}
    )
    def post(self, request: Request) -> Response:
        """Open, save, apply to or dismiss a role that a list or a search has shown, or undo that."""
        operations.give_feedback(self.workspace, self.body(Feedback), now=timezone.now())
        return Response(status=204)


class DismissedView(WorkspaceAPI):
    @extend_schema(operation_id="dismissed_roles", responses={200: Dismissals})
    def get(self, request: Request) -> Response:
        """The dismissed roles, the latest first."""
        return Response(Dismissals(queries.dismissed(self.workspace)))
