"""The admin console. Operators enter by a one-time link, so there is no password to guess."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import admin, auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from zones.core.console.operations import redeem_sign_in_token
from zones.core.console.status import ATTENTION, describe, status

MENU = {
    "Collecting": ("board", "run", "lead", "boardreview", "dataset"),
    "Corpus": ("role", "ad", "company", "backfill"),
    "Lexicon": ("term", "unknownterm", "taxonomyimport", "occupation"),
    "Users' activity": ("lag", "receipt", "quarantined"),
}


class Entry(NamedTuple):
    name: str
    address: str
    is_current: bool


class Console(admin.AdminSite):
    site_header = "JobCache"
    site_title = "JobCache console"
    index_title = "Overview"
    reach: Callable[[], dict[str, bool]]  # which stores answer; config sets it, since Core may open only its own

    def get_urls(self) -> list[URLPattern | URLResolver]:
        enter = never_cache(require_GET(self.enter))
        return [path("sign-in/<str:token>", enter, name="sign-in"), *super().get_urls()]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        entries = {
            model["object_name"].lower(): Entry(
                model["name"], model["admin_url"], request.path.startswith(model["admin_url"])
            )
            for app in context["available_apps"]
            for model in app["models"]
        }
        menu = {heading: [entries[name] for name in names] for heading, names in MENU.items() if entries}
        section = next((entry for entry in entries.values() if entry.is_current), None)
        return {**context, "demo": settings.DEMO, "menu": menu, "section": section}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        now = timezone.now()
        sections = describe(status(self.reach(), now=now), now=now)
        return super().index(request, {"attention": sections.pop(ATTENTION, []), "status": sections})

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> TemplateResponse:
        return self.index(request)

    def enter(self, request: HttpRequest, token: str) -> HttpResponse:
        if operator := redeem_sign_in_token(token=token, now=timezone.now()):
            auth.login(request, operator)
        return self.login(request, {"link_refused": True})

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        context = {**self.each_context(request), "title": "Sign in", **(extra_context or {})}
        return render(request, "console/sign_in.html", context, status=403 if context.get("link_refused") else 200)
