"""The "For you" page. Its buttons work without JavaScript, and in place with it."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from seam.messages.base import Refusal
from seam.messages.radar import profile_key
from web.forms import from_form
from web.refusals import status_of
from web.roles.cards import cards
from web.search.params import Parameters
from zones.careervector import facts
from zones.careervector.radar import operations, queries
from zones.careervector.radar.types import MAX_DISMISSALS, Feedback
from zones.careervector.resumes import advice
from zones.careervector.resumes import queries as resumes
from zones.careervector.searching.pages import LINKS
from zones.careervector.workspaces import queries as workspaces
from zones.careervector.workspaces.access import WorkspacePage
from zones.careervector.workspaces.models import Workspace

PATH = "/w/radar"
DISMISSED_A_PAGE = 100
_DONE = {"saved": "Saved to your tracker.", "dismissed": "Dismissed.", "applied": "Marked as applied.", "picked": ""}


class RadarPage(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        only_new = "new" in request.GET
        stamp = _stamp(self.workspace)  # first, so that a list that arrives in between is noticed
        radar = operations.visit(self.workspace, now=timezone.now(), only_new=only_new)
        has_resume, wishes = resumes.abilities(self.workspace) is not None, workspaces.profile(self.workspace)
        shown = cards(radar.roles, LINKS, workspaces.search_of(wishes).filters, matched=has_resume)
        context = {
            "radar": radar,
            "tab": "new" if only_new else "all",
            "cards": shown,
            "role_actions": "careervector/radar/card_actions.html",
            "has_resume": has_resume,
            "wishes": wishes,
            "stamp": stamp,
        }
        return self.render("careervector/radar/page.html", context | ({} if wishes.titles else self._proposal()))

    def _proposal(self) -> dict[str, Any]:
        """Skills alone say little about the job that someone wants, so the résumé's title is one click away."""
        if resume_id := self.workspace.resumes.filter(is_active=True).values_list("pk", flat=True).first():
            with suppress(Refusal):
                proposal = advice.proposal(self.workspace, resume_id, today=timezone.now().date())
                if proposal.title:
                    return {"resume_id": resume_id, "offers": advice.offers(self.workspace, proposal)}
        return {}


def _stamp(workspace: Workspace) -> str:
    """Changes when the page would. It counts as no visit, so a waiting page can ask for it every second."""
    found, profile = queries.delivered(workspace), facts.profile_fact(workspace, now=timezone.now())
    state = queries.state_of(workspace, profile, found and found.listing)
    if not found or state != "ready":
        return state
    return found.listing.result_id if found.listing.request_key == profile_key(profile) else "updating"


class Stamp(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponse(_stamp(self.workspace), content_type="text/plain")


class FeedbackButton(WorkspacePage):
    def post(self, request: HttpRequest, role_id: str, kind: str, undone: bool = False) -> HttpResponse:
        in_place = request.headers.get("Accept") == "text/plain"
        try:
            feedback = from_form({"role_id": role_id, "kind": kind, "undone": undone}, Feedback)
            operations.give_feedback(self.workspace, feedback, now=timezone.now())
        except Refusal as problem:
            if in_place:
                return HttpResponse(str(problem), content_type="text/plain", status=status_of(problem))
            return self.redirect(self.back(PATH), str(problem), level="danger")
        if in_place:
            return HttpResponse(status=204)
        if undone:
            return self.redirect(self.back(PATH), "Undone. The role can be recommended again.")
        return self.redirect(self.back(PATH), _DONE[kind], undo=f"{request.path}/undo")


class DismissedPage(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        offset = Parameters(request.GET).number("offset", (0, MAX_DISMISSALS)) or 0
        rows = queries.dismissed(self.workspace, offset=offset, limit=DISMISSED_A_PAGE + 1)
        older = offset + DISMISSED_A_PAGE if len(rows) > DISMISSED_A_PAGE else None
        context = {"tab": "dismissed", "rows": rows[:DISMISSED_A_PAGE], "older": older}
        return self.render("careervector/radar/dismissed.html", context)
