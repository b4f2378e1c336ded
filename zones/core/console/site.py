"""The admin console. Operators enter by a one-time link, so there is no password to guess."""

from collections.abc import Callable
from typing import Any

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
from zones.core.console.status import describe, status


class Console(admin.AdminSite):
    site_header = "JobCache"
    site_title = "JobCache console"
    index_title = "Overview"
    reach: Callable[[], dict[str, bool]]  # which stores answer; config sets it, since Core may open only its own

    def get_urls(self) -> list[URLPattern | URLResolver]:
        enter = never_cache(require_GET(self.enter))
        return [path("sign-in/<str:token>", enter, name="sign-in"), *super().get_urls()]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "demo": settings.DEMO}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        now = timezone.now()
        return super().index(request, {"status": describe(status(self.reach(), now=now), now=now)})

    def enter(self, request: HttpRequest, token: str) -> HttpResponse:
        if operator := redeem_sign_in_token(token=token, now=timezone.now()):
            auth.login(request, operator)
        return self.login(request, {"link_refused": True})

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        context = {**self.each_context(request), "title": "Sign in", **(extra_context or {})}
        return render(request, "console/sign_in.html", context, status=403 if context.get("link_refused") else 200)
