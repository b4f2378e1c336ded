"""Asking for an employer from a workspace. A pasted job goes into the tracker once it is found."""

from django.http import HttpResponse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect
from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response

from seam.messages.capture import Sought
from web.api.base import Problem
from web.api.employers import Asked, asked
from web.employers import Ask, AskPage, ask
from zones.careervector.core import core
from zones.careervector.searching.pages import LINKS
from zones.careervector.tracker.operations import track
from zones.careervector.tracker.types import NewJob
from zones.careervector.workspaces.access import WorkspaceAPI, WorkspacePage
from zones.careervector.workspaces.models import Workspace


def _track_if_found(workspace: Workspace, sought: Sought) -> str | None:
    """The id of the job in the tracker."""
    return track(workspace, NewJob(role_id=sought.role.id), now=timezone.now())[0] if sought.role else None


class TrackByAddressPage(WorkspacePage, AskPage):
    core = core
    links = LINKS
    template_name = "careervector/tracker/ask.html"

    def answer(self, sought: Sought, text: str, looks: int) -> HttpResponse:
        if not (job_id := _track_if_found(self.workspace, sought)):
            return super().answer(sought, text, looks)
        page = f"/w/tracker/jobs/{job_id}"
        is_poll = "HX-Request" in self.request.headers
        return HttpResponseClientRedirect(page) if is_poll else self.redirect(page, "Saved to your tracker.")


class Tracked(Asked):
    """As Asked. `job_id` is set once the job is in the tracker."""

    job_id: str | None


class TrackByAddressAPI(WorkspaceAPI):
    @extend_schema(
        operation_id="track_by_address",
        summary="Track the job at an address, or ask for an employer",
        request=Ask,
        responses={200: Tracked, 400: Problem, 503: Problem},
    )
    def post(self, request: Request) -> Response:
        """While the state is `reading`, send it again after a few seconds."""
        sought = ask(core, request, self.body(Ask).text)
        job_id = _track_if_found(self.workspace, sought)
        return Response(Tracked(**asdict(asked(sought)), job_id=job_id))
