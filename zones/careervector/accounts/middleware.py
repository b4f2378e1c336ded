"""Tells the gate who is signed in, on the pages that get the account's cookie."""

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from seam.messages.base import Unavailable
from web.middleware import Handler, refusal_response


class SignedInBrowsers:
    """Sets `request.browser`. A view may replace it, and the cookies follow."""

    def __init__(self, get_response: Handler) -> None:
        if settings.IDENTITY is None:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        from web.identity.cookies import PASS
        from zones.careervector.accounts import browsers

        response = self.get_response(request)
        if browser := vars(request).get("browser"):
            browser.remember(response)
        elif "browser" in vars(request) and request.COOKIES.keys() & {browsers.COOKIE.name, PASS}:
            browsers.forget(response)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        from zones.careervector.accounts import browsers

        if not request.path_info.startswith(browsers.COOKIE.path):
            return None
        try:
            browser = browsers.recognise(request)
        except OperationalError, InterfaceError:
            return refusal_response(request, Unavailable("A database cannot be reached just now."))
        vars(request).update(browser=browser, visitor=browser and browser.visitor)
        return None
