"""What every page gets without asking."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from seam.messages.base import Refusal
from web.refusals import headers_of, status_of
from web.search.params import BadParameter

Handler = Callable[[HttpRequest], HttpResponse]

API_PROBLEMS = {404: "There is no such route. /api/v1/docs lists them.", 500: "The server failed to answer."}
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


def content_security_policy(get_response: Handler) -> Handler:
    """Only our own files may run or load, so markup that slipped out of an ad could still do nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path_info.startswith("/admin/"):
            response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class RefusalMiddleware:
    """Turns a zone's refusal into a page, for every view that lets one through, and the API's errors into JSON."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        problem = API_PROBLEMS.get(response.status_code)
        if problem and request.path.startswith("/api/") and response["Content-Type"].startswith("text/html"):
            return JsonResponse({"detail": problem}, status=response.status_code)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        context = {"problem": str(exception)}
        if isinstance(exception, BadParameter):
            rest = request.GET.copy()
            for name in [name for name in rest if name.lower() == exception.name]:
                del rest[name]
            context["without_it"] = f"?{rest.urlencode()}"
        status = status_of(exception)
        page = render_to_string(f"{status}.html", context, request)
        return HttpResponse(page, status=status, headers=headers_of(exception))
