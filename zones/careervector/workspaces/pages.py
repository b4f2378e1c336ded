"""The profile, mutes and settings pages."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from seam.messages.base import Invalid, NotFound, Refusal
from web.forms import from_form
from web.refusals import status_of
from zones.careervector.workspaces import operations, queries, transfer
from zones.careervector.workspaces.access import DOOR, WorkspacePage
from zones.careervector.workspaces.forms import ProfileForm
from zones.careervector.workspaces.types import NewMute

SETTINGS = "/w/settings"
MUTES = "/w/mutes"
MUTED_ROLES_A_PAGE = 100


class ProfilePage(WorkspacePage):
    template = "careervector/workspaces/profile.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.render(self.template, {"form": ProfileForm.showing(queries.profile(self.workspace))})

    def post(self, request: HttpRequest) -> HttpResponse:
        form = ProfileForm(request.POST)
        if not form.is_valid():
            return self.render(self.template, {"form": form}, status=400)
        try:
            operations.update_profile(self.workspace, **form.cleaned_data)
        except Refusal as problem:
            return self.render(self.template, {"form": form, "problem": problem}, status=status_of(problem))
        return self.redirect(
            "/w/search/profile" if "search" in request.POST else "/w/profile", "Your profile is saved."
        )


class MutesPage(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        muted = queries.muted(self.workspace)
        of = {kind: [mute for mute in muted if mute.kind == kind] for kind in operations.MAX_MUTES}
        roles = Paginator(of["role"], MUTED_ROLES_A_PAGE).get_page(request.GET.get("page"))
        context = {"words": of["word"], "companies": of["company"], "roles": roles}
        return self.render("careervector/workspaces/mutes.html", context)

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            mute = operations.mute(self.workspace, from_form(request.POST, NewMute), now=timezone.now())
        except Refusal as problem:
            refused = self.redirect(self.back(MUTES), f"Nothing was muted. {problem}", level="danger")
            if "HX-Request" in request.headers:  # which would follow a redirect, and put the page into one row
                refused.status_code, refused["HX-Refresh"] = 204, "true"
            return refused
        if "HX-Request" in request.headers:
            return self.render("careervector/workspaces/muted_row.html", {"mute": mute})
        return self.redirect(self.back(MUTES), f"Muted “{mute.label}”.", undo=f"{MUTES}/{mute.id}/undo")


class Unmute(WorkspacePage):
    def post(self, request: HttpRequest, mute_id: int) -> HttpResponse:
        try:
            operations.unmute(self.workspace, mute_id)
        except NotFound as problem:
            return self.redirect(self.back(MUTES), str(problem), level="warning")
        return self.redirect(self.back(MUTES), "The mute is undone.")


class SettingsPage(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show()

    def post(self, request: HttpRequest) -> HttpResponse:
        """Adds a link. No redirect follows, because the token is kept nowhere."""
        link, token = operations.add_link(self.workspace, label=request.POST.get("label", ""), now=timezone.now())
        return self.show(new_link=DOOR.address(request, token), new_label=link.label)

    def show(self, **context: Any) -> HttpResponse:
        context["own_link"] = DOOR.own_link(self.request)
        context["links"] = queries.links(self.workspace, current=self.link)
        return self.render("careervector/workspaces/settings.html", context)


class LinkSaved(WorkspacePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        operations.set_link_saved(self.workspace, saved=True)
        return self.redirect(DOOR.path, "You can see your link again under Settings.")


class RevokeLink(WorkspacePage):
    def post(self, request: HttpRequest, link_id: UUID) -> HttpResponse:
        """The link in use is replaced, so that nobody shuts themselves out."""
        if link_id != self.link.pk:
            operations.revoke_link(self.workspace, link_id)
            return self.redirect(SETTINGS, "That link no longer opens this workspace, on any device.")
        response = self.redirect(DOOR.path, "The old link no longer works. Save the new one.")
        DOOR.remember(response, operations.replace_link(self.workspace, self.link, now=timezone.now()))
        return response


class Export(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return transfer.download(self.workspace, now=timezone.now())


class Leave(WorkspacePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        if not self.workspace.link_saved:
            return self.redirect(DOOR.path, "Save your link first, or you could not come back.", level="warning")
        response = self.redirect(DOOR.path, "This browser has forgotten the workspace. Your link opens it again.")
        DOOR.forget(response)
        return response


class Delete(WorkspacePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        if "sure" not in request.POST:
            raise Invalid("Tick the box to confirm that the workspace is to be deleted.")
        response = self.redirect(f"/w/deleted/{operations.delete_workspace(self.workspace, now=timezone.now())}")
        DOOR.forget(response)
        return response
