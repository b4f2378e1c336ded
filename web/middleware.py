"""Turns a zone's refusal into a page, for every view that lets one through."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from seam.messages.base import Refusal
from web.refusals import status_of
from web.search.params import BadParameter


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 404 and request.resolver_match is None and request.path.startswith("/api/"):
            return JsonResponse({"detail": "There is no such route. /api/v1/docs lists them."}, status=404)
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
        return render(request, f"{status}.html", context, status=status)
