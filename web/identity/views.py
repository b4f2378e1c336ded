"""The routes of sign-in that belong to no zone."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import View

from seam.messages.base import Refusal
from web.identity.setup import setup
from web.refusals import headers_of, status_of

CONSOLE = "/admin/"
OWNER_CALLBACK = "/admin/owner/callback"


class WithProvider(View):
    """Not found where no provider is set. Such views import the token libraries only when called."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if settings.IDENTITY is None:
            raise Http404
        return super().dispatch(request, *args, **kwargs)


def local_path(given: str | None, default: str) -> str:
    """`given` if it is a path of this site."""
    safe = given and given[0] == "/" and given.isprintable() and url_has_allowed_host_and_scheme(given, None)
    return given if given and safe else default


def failed(request: HttpRequest, problem: Refusal | str, *, again: str) -> HttpResponse:
    status, headers = (403, {}) if isinstance(problem, str) else (status_of(problem), headers_of(problem))
    response = render(request, "web/identity/failed.html", {"problem": problem, "again": again}, status=status)
    for name, value in (headers | {"Cache-Control": "no-store"}).items():
        response[name] = value
    return response


class ResourceMetadata(WithProvider):
    def get(self, request: HttpRequest, resource: str = "") -> HttpResponse:
        """RFC 9728: how an MCP client finds the provider to sign in with."""
        return JsonResponse(
            {
                "resource": f"{settings.BASE_URL}/{resource}".rstrip("/"),
                "authorization_servers": [setup().issuer],
                "scopes_supported": setup().scopes.split(),
                "bearer_methods_supported": ["header"],
            }
        )


class OwnerSignIn(WithProvider):
    def get(self, request: HttpRequest) -> HttpResponse:
        from web.identity.flow import Flow

        try:
            return Flow(OWNER_CALLBACK).start(request, default=CONSOLE)
        except Refusal as problem:
            return failed(request, problem, again=CONSOLE)


class OwnerCallback(WithProvider):
    """Give `admit` to `as_view`. It is told that an owner has come, and never who."""

    admit: Callable[[HttpRequest], None] = None  # type: ignore[assignment]

    def get(self, request: HttpRequest) -> HttpResponse:
        from web.identity.flow import Flow
        from web.identity.provider import provider

        flow = Flow(OWNER_CALLBACK)
        try:
            claims, tokens, wanted = flow.finish(request)
            is_owner = provider().is_owner(claims, tokens)
        except Refusal as problem:
            return failed(request, problem, again=CONSOLE)
        if not is_owner:
            role, claim = setup().owner_role, setup().roles_claim
            return failed(request, f"The console needs the role “{role}” in the claim {claim}.", again=CONSOLE)
        self.admit(request)
        response = HttpResponseRedirect(wanted)
        flow.cookie.forget(response)
        return response
