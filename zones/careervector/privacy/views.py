"""The privacy page, the receipt of a deletion, and the same in the API."""

from contextlib import suppress

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from seam.edge.erasure import Progress, receipt
from seam.messages.base import Invalid, Unavailable
from seam.messages.facts import KEEP_FACTS, KEEP_SHOWN
from seam.messages.lanes import LEAST_CROWD
from seam.messages.roles import RoleCard
from seam.messages.search import GetCards
from web.api.base import Problem
from web.api.parameters import parameter
from web.api.private import UncachedAPI
from web.private import PrivatePage
from web.search.params import Parameters
from zones.careervector.core import core
from zones.careervector.privacy import operations, queries
from zones.careervector.privacy.types import ABANDONED_AFTER, Learning, Privacy
from zones.careervector.workspaces.access import DOOR, WorkspaceAPI, WorkspacePage
from zones.careervector.workspaces.models import EDGE

PATH = "/w/privacy"
LAST_PAGE = 999_999
_ACTS = {
    "profile": "What you want and can do",
    "rotation": "A new key",
    "shown": "Shown",
    "picked": "Opened",
    "saved": "Saved",
    "applied": "Applied to",
    "dismissed": "Dismissed",
}


def _page_number(given: Parameters) -> int:
    return given.number("page", (1, LAST_PAGE)) or 1


class PrivacyPage(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        page = _page_number(Parameters(request.GET))
        privacy = queries.privacy(self.workspace, page=page, now=timezone.now())
        cards: dict[str, RoleCard] = {}
        if ids := tuple({fact.role_id for fact in privacy.facts if fact.role_id}):
            with suppress(Unavailable):
                cards = core(GetCards(ids))
        rows = [
            (fact, _ACTS[fact.kind], cards.get(fact.role_id or ""), msgspec.json.encode(fact.fact).decode())
            for fact in privacy.facts
        ]
        context = {
            "privacy": privacy,
            "rows": rows,
            "newer": page - 1,
            "older": page + 1 if page * queries.PAGE < privacy.total else 0,
            "days": {"shown": KEEP_SHOWN.days, "facts": KEEP_FACTS.days, "idle": ABANDONED_AFTER.days},
            "crowd": LEAST_CROWD,
        }
        return self.render("careervector/privacy/page.html", context)


class LearningSwitch(WorkspacePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        if (choice := request.POST.get("learning")) not in ("on", "off"):
            raise Invalid("Learning is either on or off.")
        operations.set_learning(self.workspace, choice == "on", now=timezone.now())
        return self.redirect(PATH, "Learning is on, under a new key." if choice == "on" else "Learning is off.")


class KeyButton(WorkspacePage):
    def post(self, request: HttpRequest) -> HttpResponse:
        operations.replace_key(self.workspace, now=timezone.now())
        return self.redirect(PATH, "Your key is being replaced. Your recommendations stay as they are.")


class ReceiptPage(PrivatePage):
    door = DOOR

    def get(self, request: HttpRequest, ticket: str) -> HttpResponse:
        return self.render("careervector/privacy/receipt.html", {"progress": receipt(EDGE, ticket)})


class PrivacyAPI(WorkspaceAPI):
    @extend_schema(
        summary="What has been shared about this workspace",
        parameters=[parameter("page", f"From 1, of {queries.PAGE} facts each.", "integer", maximum=LAST_PAGE)],
        responses={200: Privacy, 400: Problem},
    )
    def get(self, request: Request) -> Response:
        page = _page_number(given := Parameters(request.query_params))
        given.refuse_unknown()
        return Response(queries.privacy(self.workspace, page=page, now=timezone.now()))


class LearningAPI(WorkspaceAPI):
    @extend_schema(summary="Turn learning on or off", request=Learning, responses={200: Privacy, 400: Problem})
    def put(self, request: Request) -> Response:
        """Off erases all that the job database holds under this workspace's keys. On starts a new, unlinked key."""
        operations.set_learning(self.workspace, self.body(Learning).on, now=timezone.now())
        return Response(queries.privacy(self.workspace, now=timezone.now()))


class KeysAPI(WorkspaceAPI):
    @extend_schema(summary="Replace the key, keeping its history", request=None, responses={202: Privacy, 400: Problem})
    def post(self, request: Request) -> Response:
        operations.replace_key(self.workspace, now=timezone.now())
        return Response(queries.privacy(self.workspace, now=timezone.now()), status=202)


class DeletionAPI(UncachedAPI):
    @extend_schema(summary="How far a workspace's deletion has come", responses={200: Progress, 404: Problem})
    def get(self, request: Request, ticket: str) -> Response:
        """Deleting a workspace gives this address in its `Location` header."""
        return Response(receipt(EDGE, ticket))
