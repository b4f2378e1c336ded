"""The pages under /views/, which alone get the session's cookie, and the public page of a shared copy."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from seam.edge import erasure
from seam.messages.lanes import LEAST_CROWD
from web.downloads import download
from web.limits import CREATING
from web.private import OpenLink, PrivatePage, keep_private
from web.roles.page import checked_id
from zones.jobcache_app.browse.pages import LINKS
from zones.jobcache_app.sessions import operations, queries, showing
from zones.jobcache_app.sessions.access import DOOR, shared_copy
from zones.jobcache_app.sessions.models import ABANDONED_AFTER, EDGE, Copy, Session
from zones.jobcache_app.sessions.types import NewView

OWN_LINKS = replace(LINKS, roles="/views/roles/")


def _copy_page(request: HttpRequest, copy: Copy, *, as_json: bool, is_own: bool) -> HttpResponse:
    if as_json:
        return download(queries.exact_bytes(copy), f"{copy.result_id}.json", "application/json")
    result, frozen = queries.copy_result(copy), queries.frozen(copy)
    link = frozen.shared_at and DOOR.absolute(request, frozen.shared_at)
    if wanted := request.GET.get("figure"):
        return showing.frozen_file(result, wanted, link or copy.result_id)
    context = showing.frozen(result, OWN_LINKS if is_own else LINKS, request.path, link)
    return render(request, "sessions/copy.html", context | {"own": is_own and frozen})


@require_safe
def shared(request: HttpRequest, result_id: str, grant: str, as_json: bool = False) -> HttpResponse:
    response = _copy_page(request, shared_copy(request, result_id, grant), as_json=as_json, is_own=False)
    keep_private(response)  # a cached page would outlive its grant
    return response


class Entrance(PrivatePage):
    door = DOOR

    def freeze(self, session: Session, view_id: int) -> HttpResponse:
        """A form that has `cite` shares the copy too."""
        copy = operations.freeze(session, view_id, self.request.POST.get("result_id", ""), now=timezone.now())
        if "cite" in self.request.POST:
            operations.share(session, copy.result_id)
        return self.redirect(f"/views/frozen/{copy.result_id}", "Frozen. This copy never changes.")


class Home(Entrance):
    def get(self, request: HttpRequest) -> HttpResponse:
        session = DOOR.remembered(request)
        context = {"kept": session and queries.overview(session), "link": session and DOOR.own_link(request)}
        response = self.render("sessions/home.html", context | {"crowd": LEAST_CROWD, "idle": ABANDONED_AFTER.days})
        if session:
            DOOR.remember(response, DOOR.token(request))
        elif DOOR.token(request):
            DOOR.forget(response)
        return response


class Save(Entrance):
    def post(self, request: HttpRequest) -> HttpResponse:
        new, token = NewView(request.POST.get("address", "")), DOOR.token(request)
        with EDGE.atomic():  # a copy that is refused leaves no session without its cookie
            if session := DOOR.remembered(request):
                view = operations.save_view(session, new, now=timezone.now())
            else:
                CREATING.spend(request)
                view, token = operations.start_session(new, now=timezone.now())
            if "cite" in request.POST:
                response = self.freeze(view.session, view.id)
            else:
                response = self.redirect(f"/views/{view.id}", "Saved. This browser finds it under “Saved views”.")
        DOOR.remember(response, token)
        return response


class Open(OpenLink):
    door = DOOR
    no_such_link = "This link opens no saved views. It may be cut short, or have been replaced."
    switch_template = "sessions/switch.html"


class Pick(Entrance):
    def get(self, request: HttpRequest, role_id: str) -> HttpResponse:
        role_id = checked_id(role_id)
        if session := DOOR.remembered(request):
            operations.note_picked(session, role_id, now=timezone.now())
        return self.redirect(LINKS.roles + role_id)


class Receipt(Entrance):
    def get(self, request: HttpRequest, ticket: str) -> HttpResponse:
        return self.render("sessions/receipt.html", {"progress": erasure.receipt(EDGE, ticket)})


class SessionPage(Entrance):
    session: Session

    def turn_away(self, request: HttpRequest) -> HttpResponse | None:
        if (session := DOOR.remembered(request)) is None:
            return self.redirect(DOOR.path)
        self.session = session
        return None


class ViewPage(SessionPage):
    def get(self, request: HttpRequest, id: int) -> HttpResponse:
        view = queries.find_view(self.session, id)
        result = operations.look(view, now=timezone.now())
        context = {"saved": queries.saved(view), "copies": queries.copies_of(view)}
        return self.render("sessions/view.html", showing.shown(result, OWN_LINKS) | context)

    def post(self, request: HttpRequest, id: int) -> HttpResponse:
        operations.rename_view(self.session, id, request.POST.get("name", ""))
        return self.redirect(request.path, "Renamed.")


class DeleteView(SessionPage):
    def post(self, request: HttpRequest, id: int) -> HttpResponse:
        operations.delete_view(self.session, id)
        return self.redirect(DOOR.path, "The view is deleted.")


class Freeze(SessionPage):
    def post(self, request: HttpRequest, id: int) -> HttpResponse:
        return self.freeze(self.session, id)


class CopyPage(SessionPage):
    def get(self, request: HttpRequest, result_id: str, as_json: bool = False) -> HttpResponse:
        return _copy_page(request, queries.find_copy(self.session, result_id), as_json=as_json, is_own=True)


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


class ReplaceLink(SessionPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        response = self.redirect(DOOR.path, "The old link has stopped working. This browser has the new one.")
        DOOR.remember(response, operations.replace_link(self.session, now=timezone.now()))
        return response


class DeleteAll(SessionPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        response = self.redirect(f"/views/deleted/{operations.delete_session(self.session, now=timezone.now())}")
        DOOR.forget(response)
        return response
