"""The gate in front of every view. With no provider set it takes itself out of the chain."""

import time
from collections.abc import Callable
from dataclasses import asdict, replace
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django_htmx.http import HttpResponseClientRedirect

from seam.messages.base import Refusal
from web.identity import rules
from web.identity.setup import setup
from web.identity.types import EVERYTHING, FEATURES, Identity, Visitor
from web.refusals import headers_of, status_of

ENTRY_PAGE = "/w/account"
RENEWAL = "/w/account/renew"
METADATA = "/.well-known/oauth-protected-resource"
SECOND_HEADER = "Access-Token"  # for a request whose Authorization holds a link's token
NEEDS_TOKEN = "This site needs a sign-in. Send an access token from its provider as Authorization: Bearer TOKEN."

Handler = Callable[[HttpRequest], HttpResponse]


def visitor_of(request: HttpRequest) -> Visitor | None:
    """Whoever the request's token or, under /w/, its session showed it to be."""
    return getattr(request, "visitor", None)


def identity_of(request: HttpRequest) -> Identity | None:
    visitor = visitor_of(request)
    return visitor.identity if visitor else None


def signed_token(request: HttpRequest) -> str:
    """A link's token has no dot, and is left to its door."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and "." in token and "#" not in token:
        return token.strip()
    return request.headers.get(SECOND_HEADER, "").strip()


def _bearer(token: str, *, own: bool) -> Visitor:
    from web.identity.provider import provider
    from web.identity.store import store_of
    from web.identity.tokens import unverified

    store = setup().store
    if store and unverified(token)[1].get("iss") == store.issuer:
        return store_of(store).verify(token)
    claims = provider().verify_access(token)
    # Export and erasure do not wait for the store, which may be down.
    visitor = store_of(store).exchange_once(token) if store and not own else Visitor(EVERYTHING, claims["exp"])
    return replace(visitor, identity=provider().identity(claims))


class Gate:
    def __init__(self, get_response: Handler) -> None:
        if settings.IDENTITY is None:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        entered = rules.granted.set(EVERYTHING)
        try:
            response = self.get_response(request)
        finally:
            rules.granted.reset(entered)
        if setup().required and not response.get("Cache-Control", "").startswith("no-store"):
            patch_cache_control(response, private=True)  # or a proxy could serve it to anyone
        if response.status_code == 401 and response.get("WWW-Authenticate") == "Bearer":
            suffix = request.path if request.path.startswith("/mcp/") else ""
            response["WWW-Authenticate"] = f'Bearer resource_metadata="{settings.BASE_URL}{METADATA}{suffix}"'
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        assert request.resolver_match
        need = rules.route_need(request.method or "", request.resolver_match.route)
        if need == rules.OPEN:
            return None
        if (token := signed_token(request)) and (refused := _take_token(request, token, need)):
            return refused
        if need == rules.OWN or not setup().required:
            return None
        return _admit(request, need)


def _take_token(request: HttpRequest, token: str, need: str | None) -> HttpResponse | None:
    from web.identity.tokens import BadToken

    try:
        vars(request)["visitor"] = _bearer(token, own=need == rules.OWN)
    except BadToken as problem:
        return _unknown(str(problem))
    except Refusal as problem:
        return JsonResponse({"detail": str(problem)}, status=status_of(problem), headers=headers_of(problem))
    return None


def _admit(request: HttpRequest, need: str | None) -> HttpResponse | None:
    from web.identity.cookies import read_pass

    visitor = visitor_of(request)
    # Under /w/ the session itself is at hand, and only that counts.
    if visitor is None and not request.path_info.startswith("/w/"):
        visitor = read_pass(request)
        if visitor and visitor.until <= time.time():
            return send_on(request, f"{RENEWAL}?{_next(request.get_full_path())}")
    if visitor is None:
        return _unknown(NEEDS_TOKEN) if _is_program(request) else to_entry(request)
    if not rules.allows(visitor.features, need):
        return _locked(request, visitor, need)
    rules.granted.set(visitor.features)
    return None


def _is_program(request: HttpRequest) -> bool:
    return request.path_info.startswith(("/api/", "/mcp/")) or bool(signed_token(request))


def _next(path: str) -> str:
    return urlencode({"next": path})


def send_on(request: HttpRequest, to: str) -> HttpResponse:
    """A write keeps its method and its body."""
    return HttpResponseRedirect(to, preserve_request=request.method != "GET")


def to_entry(request: HttpRequest, wanted: str | None = None) -> HttpResponse:
    """After signing in, the person comes back to the page that they were on."""
    if "HX-Request" in request.headers:
        page = urlsplit(request.headers.get("HX-Current-URL", "").replace("[", "%5B").replace("]", "%5D"))
        return HttpResponseClientRedirect(f"{ENTRY_PAGE}?{_next(page._replace(scheme='', netloc='').geturl())}")
    query = f"?{_next(wanted or request.get_full_path())}" if request.method in ("GET", "HEAD") else ""
    return HttpResponseRedirect(ENTRY_PAGE + query)


def _unknown(problem: str) -> HttpResponse:
    return JsonResponse({"detail": problem}, status=401, headers={"WWW-Authenticate": "Bearer"})


def _locked(request: HttpRequest, visitor: Visitor, need: str | None) -> HttpResponse:
    problem = str(rules.Locked(need))
    if _is_program(request):
        offer = asdict(visitor.offer) if visitor.offer else None
        body = {"detail": problem, "locked": True, "feature": need if need in FEATURES else None, "offer": offer}
        return JsonResponse(body, status=403)
    if not visitor.features:
        return to_entry(request)
    if "HX-Request" in request.headers:  # a page's side request must not take the page away
        return render(request, "web/identity/locked_part.html", {"problem": problem}, status=403)
    return render(request, "web/identity/locked.html", {"problem": problem, "need": need}, status=403)
