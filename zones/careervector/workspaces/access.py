"""The one door. Every private page and API view gets its workspace here, and its objects through `self.workspace`."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from seam.edge.models import Link
from web.api.private import PrivateAPI
from web.private import Door, PrivatePage
from zones.careervector.workspaces.models import EDGE, Workspace

DOOR = Door(EDGE, cookie="workspace", path="/w/")


class WorkspacePage(PrivatePage):
    """Has `self.workspace`, `self.render(template, context)`, `self.redirect(to, notice)` and `self.back(default)`."""

    door = DOOR
    link: Link
    workspace: Workspace

    def turn_away(self, request: HttpRequest) -> HttpResponse | None:
        token = DOOR.token(request)
        if (link := DOOR.open(request, token)) is None:
            return (
                HttpResponseClientRedirect(DOOR.path) if "HX-Request" in request.headers else self.redirect(DOOR.path)
            )
        self.link, self.workspace = link, link.participant
        vars(request)["workspace"] = self.workspace  # for template tags
        vars(request)["unsaved_link"] = "" if self.workspace.link_saved else DOOR.address(request, token)
        return None


class WorkspaceAPI(PrivateAPI):
    """Gives `self.workspace` and `self.body(Type)`. Declare types with `extend_schema`; 401 and 429 are added."""

    door = DOOR

    @property
    def workspace(self) -> Workspace:
        workspace: Workspace = self.link.participant
        return workspace
