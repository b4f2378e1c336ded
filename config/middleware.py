from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from config.zoning import in_zone, zone_of
from seam.dispatch import current_zone
from seam.messages.base import Invalid
from web.limits import SIGNING_IN
from web.middleware import refusal_response
from web.refusals import TooMany

Handler = Callable[[HttpRequest], HttpResponse]


def _is_console(request: HttpRequest) -> bool:
    return request.path_info.startswith(settings.SESSION_COOKIE_PATH)


class OperatorMiddleware:
    """Django's sessions, users and messages exist under /admin/ alone, so no public page can set a cookie by them."""

    def __init__(self, get_response: Handler) -> None:
        self.public = get_response
        self.console: Any = get_response
        for middleware in (MessageMiddleware, AuthenticationMiddleware, SessionMiddleware):
            self.console = middleware(self.console)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_console(request):
            return self.public(request)
        if "%00" in request.get_full_path():  # Django's admin hands ids and filters to Postgres as they are
            return refusal_response(request, Invalid("This address holds a NUL character."))
        if request.path_info.startswith("/admin/sign-in/"):
            try:
                SIGNING_IN.spend(request)
            except TooMany as refusal:
                return refusal_response(request, refusal)
        return self.console(request)


class ZoneMiddleware:
    """Holds a view, and the rendering of its template, to its own zone's database."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with in_zone(None):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Callable[..., HttpResponse], *arguments: object) -> None:
        current_zone.set("core" if _is_console(request) else zone_of(view.__module__))
