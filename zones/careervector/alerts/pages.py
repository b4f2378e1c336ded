"""The pages of alerts inside a workspace."""

from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from seam.messages.base import Invalid, Unavailable
from web.forms import from_form
from web.refusals import TooMany, status_of
from web.roles.cards import cards
from web.search.params import Parameters
from zones.careervector.alerts import channels, operations, queries
from zones.careervector.alerts.api import IDS
from zones.careervector.alerts.models import AlertFeed
from zones.careervector.alerts.types import KINDS, PACES, AlertChange, AlertChannel, FoundRoles, NewAlert, NewChannel
from zones.careervector.resumes import queries as resumes
from zones.careervector.searching.pages import LINKS, with_actions
from zones.careervector.workspaces.access import WorkspacePage

HOME = "/w/alerts"
SETTINGS = "/w/alerts/settings"


class AlertsPage(WorkspacePage):
    def settings(self, *, status: int = 200, **context: Any) -> HttpResponse:
        overview = queries.overview(self.workspace, now=timezone.now())
        searches = [LINKS.to_search((n, v) for n, values in a.search.items() for v in values) for a in overview.alerts]
        context |= {
            "overview": overview,
            "alerts": list(zip(overview.alerts, searches, strict=True)),
            "channels": [(channel, KINDS[channel.kind]) for channel in overview.channels],
            "paces": PACES,
            "webhooks": {kind: label for kind, label in KINDS.items() if kind != "email"},
        }
        return self.render("careervector/alerts/settings.html", context, status=status)

    def report(self, channel: AlertChannel, done: str) -> HttpResponse:
        if channel.last_error:
            return self.redirect(SETTINGS, "It could not be sent. The reason is beside the address.", level="danger")
        asked = "A mail is on its way. Open its link to confirm the address."
        return self.redirect(SETTINGS, asked if channel.state == "unconfirmed" else done)


class FoundPage(AlertsPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        given, workspace = Parameters(request.GET), self.workspace
        alert_id = given.number("alert", IDS)
        hits = queries.latest_hits(workspace, alert_id=alert_id, before=given.number("before", IDS))
        try:
            page, problem = queries.found_roles(workspace, hits), None
            if request.method == "GET":
                operations.mark_read(workspace, [hit.id for hit in hits[: queries.PAGE]])
        except Unavailable as refusal:
            page, problem = FoundRoles([], None), refusal
        roles = [found.role for found in page.found]
        shown = cards(roles, LINKS, matched=resumes.abilities(workspace) is not None)
        context = {
            "overview": queries.overview(workspace, now=timezone.now()),
            "rows": list(zip(page.found, shown, strict=True)),
            "next": page.next,
            "chosen": alert_id,
            "problem": problem,
            **with_actions(workspace, roles),
        }
        return self.render("careervector/alerts/found.html", context, status=503 if problem else 200)

    def post(self, request: HttpRequest) -> HttpResponse:
        """Save a search, given as a query string, or follow a company."""
        search = parse_qs(request.POST["search"]) if "search" in request.POST else None
        new = from_form(request.POST.dict() | {"search": search}, NewAlert)
        alert, created = operations.save_alert(self.workspace, new, now=timezone.now())
        notice = f"New roles for “{alert.name}” will appear under Alerts."
        return self.redirect(self.back(HOME), notice, undo=f"{HOME}/{alert.id}/delete" if created else "")


class ReadAll(AlertsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        operations.mark_read(self.workspace)
        return self.redirect(HOME)


class ChangeAlert(AlertsPage):
    def post(self, request: HttpRequest, alert_id: int) -> HttpResponse:
        operations.change_alert(self.workspace, alert_id, from_form(request.POST, AlertChange))
        return self.redirect(SETTINGS, "The alert is saved.")


class DeleteAlert(AlertsPage):
    def post(self, request: HttpRequest, alert_id: int) -> HttpResponse:
        operations.delete_alert(self.workspace, alert_id)
        back = self.back(SETTINGS)
        return self.redirect(HOME if back.startswith(f"{HOME}?") else back, "The alert is deleted.")


class SettingsPage(AlertsPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.settings()

    def post(self, request: HttpRequest) -> HttpResponse:
        """The forms whose answer is this page: a refused address stays typed, and a feed's address is shown once."""
        if request.POST.get("feed") == "issue":
            return self.settings(feed=AlertFeed.issue(request, self.workspace, now=timezone.now()))
        if request.POST.get("feed") == "revoke":
            AlertFeed.revoke(self.workspace)
            return self.redirect(SETTINGS, "The feed's address no longer works.")
        try:
            channels.ASKING.spend(request)
            channel = channels.add_channel(self.workspace, from_form(request.POST, NewChannel), now=timezone.now())
        except (Invalid, TooMany) as problem:
            return self.settings(problem=problem, typed=request.POST, status=status_of(problem))
        return self.report(channel, "The address is added. Send a test to see that it works.")


class TestChannel(AlertsPage):
    def post(self, request: HttpRequest, channel_id: UUID) -> HttpResponse:
        try:
            channels.ASKING.spend(request)
            channel = channels.try_channel(self.workspace, channel_id, now=timezone.now())
        except (Invalid, TooMany) as problem:
            return self.redirect(SETTINGS, str(problem), level="danger")
        return self.report(channel, "The test is sent.")


class RemoveChannel(AlertsPage):
    def post(self, request: HttpRequest, channel_id: UUID) -> HttpResponse:
        channels.remove_channel(self.workspace, channel_id)
        return self.redirect(SETTINGS, "The address is removed.")
