"""What the private pages of both edges need: a door, a guard on writes, and notices without sessions."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import View

from seam.edge.models import Link
from seam.edge.participants import open_link
from seam.edge.tables import Edge
from web.limits import GUESSING

REMEMBERED = timedelta(days=400)  # the longest that browsers allow
NOTICE_COOKIE = "notice"
MAX_NOTICE = 400


@dataclass(frozen=True)
class Door:
    """A zone's way in. Its cookies go only to its own path, so no other zone sees them."""

    edge: Edge[Any]
    cookie: str
    path: str

    def open(self, request: HttpRequest, token: str) -> Link | None:
        """Only failures are counted, so that a guesser cannot lock out others at the same address."""
        link = open_link(self.edge, token, now=timezone.now()) if token else None
        if token and link is None:
            GUESSING.spend(request)
        return link

    def token(self, request: HttpRequest) -> str:
        return request.COOKIES.get(self.cookie, "")

    def current(self, request: HttpRequest) -> Link | None:
        """What a browser has open."""
        return self.open(request, self.token(request))

    def remembered(self, request: HttpRequest) -> Any:
        """The participant that a browser has open, or None."""
        link = self.current(request)
        return link.participant if link else None

    def own_link(self, request: HttpRequest) -> str:
        return self.address(request, self.token(request))

    def address(self, request: HttpRequest, token: str) -> str:
        """A fragment is never sent, so the token stays out of logs and Referer headers."""
        return f"{self.absolute(request, self.path)}#{token}"

    @staticmethod
    def absolute(request: HttpRequest, path: str) -> str:
        public = urlsplit(settings.BASE_URL).netloc == request.get_host()
        return settings.BASE_URL + path if public else request.build_absolute_uri(path)

    def remember(self, response: HttpResponseBase, token: str) -> None:
        response.set_cookie(self.cookie, token, max_age=REMEMBERED, **self.cookie_options)

    def forget(self, response: HttpResponseBase) -> None:
        response.delete_cookie(self.cookie, path=self.path, samesite="Lax")

    @property
    def cookie_options(self) -> dict[str, Any]:
        return {"path": self.path, "httponly": True, "samesite": "Lax", "secure": settings.SESSION_COOKIE_SECURE}


def token_in(pasted: str) -> str:
    """The token of a whole link, or a bare one."""
    return re.sub(r"\s", "", pasted.rpartition("#")[2]).rstrip(".,>)")


def refuse_cross_site(request: HttpRequest) -> None:
    """Every browser names where a write comes from. A request that names nothing is no browser's."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    ours = (None, settings.BASE_URL, f"{request.scheme}://{request.get_host()}")
    if not (site in ("same-origin", "none") if site else origin in ours):
        raise PermissionDenied


def keep_private(response: HttpResponseBase) -> None:
    response["Cache-Control"] = "no-store"
    response["X-Robots-Tag"] = "noindex"


class Notice:
    """A sentence left by the request before. It is spent once a template reads it."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.spent = False

    def take(self) -> dict[str, str] | None:
        cookie = self._request.get_signed_cookie(NOTICE_COOKIE, None)
        self.spent = cookie is not None
        return msgspec.json.decode(bytes.fromhex(cookie), type=dict[str, str]) if cookie else None


class PrivatePage(View):
    """A page under a door's path: never cached, and never written to from another site."""

    door: Door

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        refuse_cross_site(request)
        notice = vars(request)["notice"] = Notice(request)
        response = self.turn_away(request) or super().dispatch(request, *args, **kwargs)
        if notice.spent and NOTICE_COOKIE not in response.cookies:
            response.delete_cookie(NOTICE_COOKIE, path=self.door.path, samesite="Lax")
        keep_private(response)
        return response

    def turn_away(self, request: HttpRequest) -> HttpResponse | None:
        """The response for someone who may not see this page."""
        return None

    def render(self, template: str, context: dict[str, Any] | None = None, *, status: int = 200) -> HttpResponse:
        return render(self.request, template, context, status=status)

    def redirect(self, to: str, notice: str = "", *, level: str = "success", undo: str = "") -> HttpResponse:
        """The next page shows `notice` once. `level` is success, warning or danger; `undo` is a path to POST to."""
        response = HttpResponseRedirect(to)
        if notice:
            value = msgspec.json.encode({"text": notice[:MAX_NOTICE], "level": level, "undo": undo}).hex()
            response.set_signed_cookie(NOTICE_COOKIE, value, max_age=60, **self.door.cookie_options)
        return response

    def back(self, default: str) -> str:
        """The page of ours that a form came from: its `next` field, or else the Referer."""
        given = self.request.POST.get("next") or self.request.headers.get("Referer", "")
        if not url_has_allowed_host_and_scheme(given, {self.request.get_host()}):
            return default
        local = urlsplit(given)._replace(scheme="", netloc="").geturl()
        return local if local.startswith(self.door.path) else default

    def onward(self) -> str:
        """Where someone who has just come in was heading."""
        return self.back(self.door.path) if self.request.POST.get("next") else self.door.path


class OpenLink(PrivatePage):
    """Takes a pasted link, or the fragment that the door's page sends. `switch_template` gets `link` and `token`."""

    no_such_link: str
    switch_template: str

    def post(self, request: HttpRequest) -> HttpResponse:
        token = token_in(request.POST.get("link", ""))
        if (link := self.door.open(request, token)) is None:
            return self.redirect(self.door.path, self.no_such_link, level="danger")
        # Asking first also keeps a stranger's link from quietly collecting what someone adds next.
        if self.door.remembered(request) not in (None, link.participant) and "switch" not in request.POST:
            return self.render(self.switch_template, {"link": self.door.own_link(request), "token": token})
        self.opened(link)
        response = self.redirect(self.onward())
        self.door.remember(response, token)
        return response

    def opened(self, link: Link) -> None:
        """For a zone that notes it."""
