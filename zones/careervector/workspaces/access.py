"""The one door. Every private page and API view gets its workspace here, and its objects through `self.workspace`."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from seam.edge.models import Link
from seam.messages.base import NotFound
from web.api.private import PrivateAPI
from web.identity.gate import identity_of, signed_token, visitor_of
from web.identity.rules import OPEN, OWN, route_need
from web.private import Door, PrivatePage
from web.search.params import address
from zones.careervector.accounts import operations as accounts
from zones.careervector.alerts import plans
from zones.careervector.workspaces.models import EDGE, Workspace

NO_WORKSPACE = "This account has no workspace yet. Create it at /w/, or by POST /api/v1/workspaces with this token."
PUBLIC_TWINS = ("/w/search", "/w/roles/")  # the public pages lead here, and a newcomer should arrive


class WorkspaceDoor(Door):
    """Opens to a link and, where people can sign in, to an account."""

    def open(self, request: HttpRequest, token: str) -> Link | None:
        if not (token and identity_of(request) and token == signed_token(request)):
            link = super().open(request, token)
        elif (link := self._by_account(request)) is None:
            raise NotFound(NO_WORKSPACE)
        if link and _pays_for_alerts(request):
            plans.follow_plan(link.participant, has_alerts=True, now=timezone.now())
        return link

    def current(self, request: HttpRequest) -> Link | None:
        """What a browser has open. A link comes first, since the person chose to open it."""
        return super().current(request) or self._by_account(request)

    def own_link(self, request: HttpRequest) -> str:
        return "" if "by_account" in vars(request) else super().own_link(request)

    def _by_account(self, request: HttpRequest) -> Link | None:
        """A link that is not stored, and has no token."""
        identity = identity_of(request)
        if identity is None or (workspace := accounts.open_workspace(identity, now=timezone.now())) is None:
            return None
        vars(request)["by_account"] = True
        link = EDGE.table(Link)()
        link.participant = workspace
        return link

    def attach_new(self, request: HttpRequest, workspace: Workspace) -> bool:
        """What someone creates while signed in becomes their account's workspace, if that has none."""
        identity = identity_of(request)
        return identity is not None and accounts.attach_new(identity, workspace)


def _pays_for_alerts(request: HttpRequest) -> bool:
    """For programs, and for workspaces that only a link opens. Routes that need no plan never ask the store."""
    visitor, route = visitor_of(request), request.resolver_match
    if not (visitor and route and plans.has_plans()):
        return False
    return "alerts" in visitor.features and route_need(request.method or "", route.route) not in (OPEN, OWN)


DOOR = WorkspaceDoor(EDGE, cookie="workspace", path="/w/")


class WorkspacePage(PrivatePage):
    """Has `self.workspace`, `self.render(template, context)`, `self.redirect(to, notice)` and `self.back(default)`."""

    door = DOOR
    link: Link
    workspace: Workspace

    def turn_away(self, request: HttpRequest) -> HttpResponse | None:
        if (link := DOOR.current(request)) is None:
            if "HX-Request" in request.headers:
                return HttpResponseClientRedirect(DOOR.path)
            resumes = request.method == "GET" and request.path.startswith(PUBLIC_TWINS)
            return self.redirect(address(DOOR.path, [("next", request.get_full_path())] * resumes))
        self.link, self.workspace = link, link.participant
        vars(request)["workspace"] = self.workspace  # for template tags
        vars(request)["unsaved_link"] = "" if self.workspace.link_saved else DOOR.own_link(request)
        return None


class WorkspaceAPI(PrivateAPI):
    """Gives `self.workspace` and `self.body(Type)`. Declare types with `extend_schema`; 401 and 429 are added."""

    door = DOOR

    @property
    def workspace(self) -> Workspace:
        workspace: Workspace = self.link.participant
        return workspace
