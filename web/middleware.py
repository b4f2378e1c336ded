"""What every page gets without asking."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from seam.messages.base import Invalid, Refusal, Unavailable
from web.private import refuse_cross_site
from web.refusals import as_refusal, headers_of, status_of
from web.search.params import BadParameter

log = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

API_PROBLEMS = {404: "There is no such route. /api/v1/docs lists them.", 500: "The server failed to answer."}
MAX_UPLOAD = 110 << 20  # the largest file that any form takes has 100 MB


def same_site_writes(get_response: Handler) -> Handler:
    """No other site may write with a visitor's cookies, whatever the view. On the API none opens private data."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.COOKIES and not request.path_info.startswith(("/api/", "/mcp/")):
            refuse_cross_site(request)
        return get_response(request)

    return middleware


class RefusalMiddleware:
    """Turns a zone's refusal into a page, for every view that lets one through, and the API's errors into JSON."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if unfit := _unfit_body(request):
            return refusal_response(request, unfit)
        response = self.get_response(request)
        problem = API_PROBLEMS.get(response.status_code)
        if problem and request.path.startswith("/api/") and response["Content-Type"].startswith("text/html"):
            return JsonResponse({"detail": problem}, status=response.status_code)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, OperationalError | InterfaceError):
            log.error("A database failed: %s", type(exception.__cause__ or exception).__name__)
            exception = Unavailable("A database cannot be reached just now. Try again in a moment.")
        exception = as_refusal(exception)
        return refusal_response(request, exception) if isinstance(exception, Refusal) else None


def _unfit_body(request: HttpRequest) -> Invalid | None:
    length = request.headers.get("Content-Length", "")[:20]
    if length.isdecimal() and int(length) > MAX_UPLOAD:  # Django would write all of it to disk first
        return Invalid("The request is too large: no file may have over 100 MB.")
    if not length and "Transfer-Encoding" in request.headers:  # Django would take the body for empty
        return Invalid("A request's body needs a Content-Length, and cannot be sent in chunks.")
    return None


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status, headers = status_of(refusal), headers_of(refusal)
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": str(refusal)}, status=status, headers=headers)
    context = {"problem": str(refusal)}
    if isinstance(refusal, BadParameter):
        rest = request.GET.copy()
        for name in [name for name in rest if name.lower() == refusal.name]:
            del rest[name]
        context["without_it"] = f"?{rest.urlencode()}"
    page = render_to_string(f"{status}.html", context, request)
    return HttpResponse(page, status=status, headers=headers)
