"""The shared search and role pages, with a workspace's matches, mutes and marks."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import timezone
from django.utils.timesince import timesince
from msgspec.structs import replace

from seam.edge.fast_lane import Found
from seam.messages.base import Refusal
from seam.messages.roles import RoleCard, RoleDetail
from seam.messages.search import FindSimilar, Search, SearchAnswer
from web.links import Links
from web.refusals import status_of
from web.roles.cards import Card, cards
from web.roles.page import RolePage
from web.search.exports import CsvExport
from web.search.filters import Panel, parameters_of
from web.search.page import Addresses, SearchPage
from web.search.params import address, to_pairs
from zones.careervector.core import core
from zones.careervector.resumes import queries as resumes
from zones.careervector.searching import operations, queries
from zones.careervector.tracker.queries import marks
from zones.careervector.workspaces import queries as workspaces
from zones.careervector.workspaces.access import WorkspacePage
from zones.careervector.workspaces.models import Workspace
from zones.careervector.workspaces.types import Profile

LINKS = Links(
    search="/w/search", roles="/w/roles/", suggest="/api/v1/suggest", csv="/w/search.csv", remembers=True, ask="/w/ask"
)
FRESH = timedelta(hours=1)  # an older list may hold closed roles, so it is searched for again


def with_actions(workspace: Workspace, roles: list[RoleCard]) -> dict[str, Any]:
    """What a template needs to put the save, applied and mute buttons on rows."""
    return {"marks": marks(workspace, roles), "role_actions": "careervector/searching/card_actions.html"}


class WorkspaceSearchPage(WorkspacePage, SearchPage):
    template_name = "careervector/searching/search.html"
    core, links = core, LINKS
    found: Found | None = None

    def get(self, request: HttpRequest) -> HttpResponse:
        self.has_resume = resumes.abilities(self.workspace) is not None
        self.resuming = not request.GET
        if self.resuming:
            last = queries.search_in_use(self.workspace)
            if last.limit < Search().limit:  # a program's few rows would make a poor page
                last = replace(last, limit=Search().limit, offset=0)
            request.GET = QueryDict(address("", to_pairs(last))[1:])
        return super().get(request)

    def find(self, search: Search) -> SearchAnswer:
        if self.resuming:
            self.found = operations.resume_search(self.workspace, search, now=timezone.now(), max_age=FRESH)
        else:
            self.found = operations.search(self.workspace, search, now=timezone.now())
        return self.found.answer

    def can_match(self, search: Search) -> bool:
        return self.has_resume or search.abilities is not None

    def context(self, search: Search, answer: SearchAnswer | None) -> dict[str, Any]:
        context = super().context(search, answer)
        shown: list[Card] = context.get("cards", [])
        return context | {
            **with_actions(self.workspace, [card.role for card in shown]),
            "found": self.found,
            "age": self.found and _age(self.found),
            "own_url": self.links.to_search(to_pairs(search)),
            "has_resume": self.has_resume,
            "has_profile": workspaces.profile(self.workspace) != Profile(),
        }


def _age(found: Found) -> str:
    return "a moment ago" if timezone.now() - found.at < timedelta(minutes=1) else f"{timesince(found.at, depth=1)} ago"


class ProfileSearch(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.redirect(LINKS.to_search(to_pairs(queries.profile_search(self.workspace))))


class WorkspaceCsv(WorkspacePage, CsvExport):
    core, links = core, LINKS

    def find(self, search: Search) -> SearchAnswer:
        return core(queries.personal(self.workspace, search))


class WorkspaceRolePage(WorkspacePage, RolePage):
    template_name = "careervector/searching/role.html"
    core, links = core, LINKS

    def find(self, role_id: str) -> RoleDetail:
        return operations.open_role(self.workspace, role_id)

    def similar(self, role: RoleCard) -> tuple[RoleCard, ...]:
        try:
            return operations.matched(
                self.workspace, core(FindSimilar(role.id, mutes=workspaces.mutes(self.workspace)))
            )
        except Refusal:
            return ()

    def context(self, detail: RoleDetail) -> dict[str, Any]:
        context, role = super().context(detail), detail.card
        names = [role.id, role.company_id or "", (role.company or "").lower()]
        match = role.match
        return context | {
            **with_actions(self.workspace, [role, *(card.role for card in context["cards"])]),
            "has_resume": self.workspace.resumes.filter(is_active=True).exists(),
            "mutes": self.workspace.mutes.filter(kind__in=("role", "company"), value__in=names),
            "skill_groups": [] if match else context["skill_groups"],  # the match lists them all
            "asked_for": match and len(match.have) + len(match.lack),
            "lack_preferred": match and [name for name in match.lack if name not in match.lack_required],
        }


class WhyNotPage(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        search, url, status = queries.search_in_use(self.workspace), request.GET.get("url", ""), 200
        to = Addresses(LINKS, search)
        context: dict[str, Any] = {
            "url": url,
            "search": search,
            "search_url": to.first_page,
            "chips": [label for label, _, _ in Panel(search.filters, None).chips()],
        }
        try:
            if url.strip():
                why = queries.why_not(self.workspace, url, search)
                context["card"] = cards([why.role], LINKS)[0]
                context["reasons"] = [(reason, _way_round(reason, to)) for reason in why.reasons]
        except Refusal as problem:
            context["problem"], status = problem, status_of(problem)
        return self.render("careervector/searching/why_not.html", context, status=status)


def _way_round(reason: queries.HidingReason, to: Addresses) -> str:
    if reason.kind == "words":
        return to.without(["q", "exact"])
    return to.without(parameters_of(reason.filter)) if reason.kind == "filter" and reason.filter else ""
