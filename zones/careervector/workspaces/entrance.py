"""Coming in: the pages that need no workspace yet."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from seam.edge import fast_lane
from seam.messages.base import Invalid
from web.limits import CREATING
from web.private import PrivatePage, token_in
from zones.careervector.workspaces import operations, queries, transfer
from zones.careervector.workspaces.access import DOOR
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.careervector.workspaces.types import Profile

NO_SUCH_LINK = "This link opens no workspace. It may be cut short or revoked, or its workspace deleted."


class EntrancePage(PrivatePage):
    door = DOOR

    def remembered(self) -> Workspace | None:
        link = DOOR.current(self.request)
        return link.participant if link else None

    def enter(self, token: str, notice: str = "") -> HttpResponse:
        response = self.redirect(DOOR.path, notice)
        DOOR.remember(response, token)
        return response

    def enter_new(self, workspace: Workspace, token: str, notice: str = "") -> HttpResponse:
        return (
            self.redirect(DOOR.path, notice) if DOOR.attach_new(self.request, workspace) else self.enter(token, notice)
        )

    def own_link(self) -> str:
        return "" if "by_account" in vars(self.request) else DOOR.address(self.request, DOOR.token(self.request))

    def begin(self) -> datetime:
        CREATING.spend(self.request)
        return timezone.now()


class Home(EntrancePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        if (workspace := self.remembered()) is None:
            response = self.render("careervector/workspaces/welcome.html")
            if DOOR.token(request):
                DOOR.forget(response)
            return response
        profile = queries.profile(workspace)
        context = {
            "link": "" if workspace.link_saved else self.own_link(),
            "has_resume": queries.abilities(workspace) is not None,
            "has_profile": profile != Profile(),
            "profile": profile,
            "last_search": fast_lane.last_asked(EDGE, workspace),
        }
        response = self.render("careervector/workspaces/home.html", context)
        if self.own_link():
            DOOR.remember(response, DOOR.token(request))  # for another 400 days
        elif DOOR.token(request):
            DOOR.forget(response)
        return response


class Create(EntrancePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        if self.remembered():  # a second tab must not push the first one's workspace out of the browser
            return self.redirect(DOOR.path)
        return self.enter_new(*operations.create_workspace(now=self.begin()))


class Open(EntrancePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        token = token_in(request.POST.get("link", ""))
        if (link := DOOR.open(request, token)) is None:
            return self.redirect(DOOR.path, NO_SUCH_LINK, level="danger")
        # Asking first also keeps a stranger's link from quietly collecting someone's next upload.
        if self.remembered() not in (None, link.participant) and "switch" not in request.POST:
            return self.render("careervector/workspaces/switch.html", {"link": self.own_link(), "token": token})
        operations.set_link_saved(link.participant, saved=True)
        return self.enter(token)


class Import(EntrancePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            if (current := self.remembered()) and not current.link_saved:
                raise Invalid("An import opens as a new workspace. Save this one's link first.")
            if (file := request.FILES.get("file")) is None:
                raise Invalid("Choose the file to import.")
            workspace, token = transfer.import_workspace(file, now=self.begin())
        except Invalid as problem:
            return self.redirect(DOOR.path, str(problem), level="danger")
        return self.enter_new(workspace, token, "Everything is imported. This workspace has a new link.")
