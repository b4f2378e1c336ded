"""The pages under /views/, which alone get the session's cookie, and the public page of a shared copy."""

from dataclasses import replace
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from seam.edge import erasure
from seam.messages.lanes import LEAST_CROWD
from web.labels import counted
from web.limits import CREATING
from web.links import Links
from web.private import PrivatePage, keep_private, token_in
from web.roles.cards import cards
from web.roles.page import checked_id
from web.search.params import Parameters
from zones.jobcache_app.browse.pages import LINKS
from zones.jobcache_app.market.cards import Card
from zones.jobcache_app.market.figures import KINDS
from zones.jobcache_app.market.pages import about_company, against_peers
from zones.jobcache_app.market.selection import Selection
from zones.jobcache_app.sessions import operations, queries
from zones.jobcache_app.sessions.access import DOOR, shared_copy
from zones.jobcache_app.sessions.models import ABANDONED_AFTER, EDGE, Copy, Session
from zones.jobcache_app.sessions.types import NewView, ViewResult

OWN_LINKS = replace(LINKS, roles="/views/roles/")


class StoredCard(Card):
    @property
    def downloads(self) -> list[tuple[str, str]]:
        return []  # they would hold today's figures


def _shown(result: ViewResult, links: Links) -> dict[str, Any]:
    alone, search = len({each.name for each in result.figures}) == 1, result.search
    if result.company:
        pairs = Selection.of(Parameters(QueryDict(result.address.partition("?")[2]))).pairs
        return about_company(result.company, pairs, StoredCard) | {"result": result, "charted": True}
    if result.benchmark:
        return against_peers(result.benchmark, StoredCard) | {"result": result, "charted": True}
    return {
        "result": result,
        "charted": bool(result.figures),
        "total": search and counted(search.total, "role"),
        "cards": search and cards(search.roles, links, near=search.near),
        "compares": any(each.about for each in result.figures),
        "figures": [
            StoredCard(f.name, msgspec.convert(f.figure, KINDS[f.name].answer), f.parameters, f.about, f.top, alone)
            for f in result.figures
        ],
    }


def _download(copy: Copy) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{copy.result_id}.json"'}
    return HttpResponse(queries.exact_bytes(copy), content_type="application/json", headers=headers)


@require_safe
def shared(request: HttpRequest, result_id: str, grant: str, download: bool = False) -> HttpResponse:
    copy = shared_copy(request, result_id, grant)
    if download:
        response = _download(copy)
    else:
        context = _shown(queries.copy_result(copy), LINKS) | {"link": DOOR.absolute(request, request.path)}
        response = render(request, "sessions/copy.html", context)
    keep_private(response)  # a cached page would outlive its grant
    return response


class Entrance(PrivatePage):
    door = DOOR

    def remembered(self) -> Session | None:
        link = DOOR.open(self.request, DOOR.token(self.request))
        return link.participant if link else None

    def own_link(self) -> str:
        return DOOR.address(self.request, DOOR.token(self.request))


class Home(Entrance):
    def get(self, request: HttpRequest) -> HttpResponse:
        session = self.remembered()
        context = {"kept": session and queries.overview(session), "link": session and self.own_link()}
        response = self.render("sessions/home.html", context | {"crowd": LEAST_CROWD, "idle": ABANDONED_AFTER.days})
        if session:
            DOOR.remember(response, DOOR.token(request))
        elif DOOR.token(request):
            DOOR.forget(response)
        return response


class Save(Entrance):
    def post(self, request: HttpRequest) -> HttpResponse:
        new, token = NewView(request.POST.get("address", "")), DOOR.token(request)
        if session := self.remembered():
            view = operations.save_view(session, new, now=timezone.now())
        else:
            CREATING.spend(request)
            view, token = operations.start_session(new, now=timezone.now())
        response = self.redirect(f"/views/{view.id}", "Saved. This browser finds it under “Saved views”.")
        DOOR.remember(response, token)
        return response


class Open(Entrance):
    def post(self, request: HttpRequest) -> HttpResponse:
        token = token_in(request.POST.get("link", ""))
        if (link := DOOR.open(request, token)) is None:
            return self.redirect(DOOR.path, "This link opens no saved views. It may be cut short.", level="danger")
        if self.remembered() not in (None, link.participant) and "switch" not in request.POST:
            return self.render("sessions/switch.html", {"link": self.own_link(), "token": token})
        response = self.redirect(DOOR.path)
        DOOR.remember(response, token)
        return response


class Pick(Entrance):
    def get(self, request: HttpRequest, role_id: str) -> HttpResponse:
        role_id = checked_id(role_id)
        if session := self.remembered():
            operations.note_picked(session, role_id, now=timezone.now())
        return self.redirect(LINKS.roles + role_id)


class Receipt(Entrance):
    def get(self, request: HttpRequest, ticket: str) -> HttpResponse:
        return self.render("sessions/receipt.html", {"progress": erasure.receipt(EDGE, ticket)})


class SessionPage(Entrance):
    session: Session

    def turn_away(self, request: HttpRequest) -> HttpResponse | None:
        if (session := self.remembered()) is None:
            return self.redirect(DOOR.path)
        self.session = session
        return None


class ViewPage(SessionPage):
    def get(self, request: HttpRequest, id: int) -> HttpResponse:
        view = queries.find_view(self.session, id)
        result = operations.look(view, now=timezone.now())
        return self.render("sessions/view.html", _shown(result, OWN_LINKS) | {"saved": queries.saved(view)})

    def post(self, request: HttpRequest, id: int) -> HttpResponse:
        operations.rename_view(self.session, id, request.POST.get("name", ""))
        return self.redirect(request.path, "Renamed.")


class DeleteView(SessionPage):
    def post(self, request: HttpRequest, id: int) -> HttpResponse:
        operations.delete_view(self.session, id)
        return self.redirect(DOOR.path, "The view is deleted.")


class Freeze(SessionPage):
    def post(self, request: HttpRequest, id: int) -> HttpResponse:
        copy = operations.freeze(self.session, id, request.POST.get("result_id", ""), now=timezone.now())
        return self.redirect(f"/views/frozen/{copy.result_id}", "Frozen. This copy never changes.")


class CopyPage(SessionPage):
    def get(self, request: HttpRequest, result_id: str, download: bool = False) -> HttpResponse:
        copy = queries.find_copy(self.session, result_id)
        if download:
            return _download(copy)
        own = queries.frozen(copy)
        context = {"own": own, "link": own.shared_at and DOOR.absolute(request, own.shared_at)}
        return self.render("sessions/copy.html", _shown(queries.copy_result(copy), OWN_LINKS) | context)


class Share(SessionPage):
    def post(self, request: HttpRequest, result_id: str) -> HttpResponse:
        operations.share(self.session, result_id)
        return self.redirect(f"/views/frozen/{result_id}")


class StopSharing(SessionPage):
    def post(self, request: HttpRequest, result_id: str) -> HttpResponse:
        operations.stop_sharing(self.session, result_id)
        return self.redirect(f"/views/frozen/{result_id}", "Its link has stopped working.")


class DeleteCopy(SessionPage):
    def post(self, request: HttpRequest, result_id: str) -> HttpResponse:
        operations.delete_copy(self.session, result_id)
        return self.redirect(DOOR.path, "The frozen copy is deleted.")


class DeleteAll(SessionPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        response = self.redirect(f"/views/deleted/{operations.delete_session(self.session, now=timezone.now())}")
        DOOR.forget(response)
        return response
