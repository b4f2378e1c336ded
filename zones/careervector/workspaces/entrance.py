"""Coming in: the pages that need no workspace yet."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from seam.edge import fast_lane
from seam.edge.models import Link
from seam.messages.base import Invalid
from web.limits import CREATING
from web.private import OpenLink, PrivatePage
from zones.careervector.radar import queries as radar
from zones.careervector.resumes import queries as resumes
from zones.careervector.tracker import queries as tracker
from zones.careervector.workspaces import operations, queries, transfer
from zones.careervector.workspaces.access import DOOR
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.careervector.workspaces.types import Profile


class EntrancePage(PrivatePage):
    door = DOOR

    def enter_new(self, workspace: Workspace, token: str, notice: str = "") -> HttpResponse:
        response = self.redirect(self.onward(), notice)
        if not DOOR.attach_new(self.request, workspace):
            DOOR.remember(response, token)
        return response

    def begin(self) -> datetime:
        CREATING.spend(self.request)
        return timezone.now()


class Home(EntrancePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        if (workspace := DOOR.remembered(request)) is None:
            response = self.render("careervector/workspaces/welcome.html", {"next": request.GET.get("next", "")})
            if DOOR.token(request):
                DOOR.forget(response)
            return response
        vars(request)["workspace"] = workspace  # for the counts in the navigation
        profile = queries.profile(workspace)
        context = {
            "link": "" if workspace.link_saved else DOOR.own_link(request),
            "has_resume": resumes.abilities(workspace) is not None,
            "has_profile": profile != Profile(),
            "profile": profile,
            "has_list": radar.delivered(workspace) is not None,
            "tracked": tracker.standing(workspace, today=timezone.now().date()),
            "alerts": workspace.alerts.count(),
            "last_search": fast_lane.last_asked(EDGE, workspace),
        }
        response = self.render("careervector/workspaces/home.html", context)
        if DOOR.own_link(request):
            DOOR.remember(response, DOOR.token(request))  # for another 400 days
        elif DOOR.token(request):
            DOOR.forget(response)
        return response


class Create(EntrancePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        if DOOR.remembered(request):  # a second tab must not push the first one's workspace out of the browser
            return self.redirect(self.onward())
        return self.enter_new(*operations.create_workspace(now=self.begin()))


class Open(OpenLink):
    door = DOOR
    no_such_link = "This link opens no workspace. It may be cut short or revoked, or its workspace deleted."
    switch_template = "careervector/workspaces/switch.html"

    def opened(self, link: Link) -> None:
        operations.set_link_saved(link.participant, saved=True)


class Import(EntrancePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            if (current := DOOR.remembered(request)) and not current.link_saved:
                raise Invalid("An import opens as a new workspace. Save this one's link first.")
            if (file := request.FILES.get("file")) is None:
                raise Invalid("Choose the file to import.")
            workspace, token = transfer.import_workspace(file, now=self.begin())
        except Invalid as problem:
            return self.redirect(DOOR.path, str(problem), level="danger")
        return self.enter_new(workspace, token, "Everything is imported. This workspace has a new link.")
