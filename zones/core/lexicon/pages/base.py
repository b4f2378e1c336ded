from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from seam.messages.base import Invalid

MOST_CHOSEN = 500  # a slip with "select all" must not switch a whole taxonomy on or off


class CurationAdmin(admin.ModelAdmin):
    """Rows change through the lexicon's operations alone, so that every change is published."""

    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def decide(self, request: HttpRequest, done: str, operation: Callable[..., object], **arguments: Any) -> bool:
        try:
            if len(arguments.get("ids", ())) > MOST_CHOSEN:
                raise Invalid(f"Choose at most {MOST_CHOSEN} at a time.")
            operation(**arguments, now=timezone.now())
        except Invalid as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return False
        self.message_user(request, f"{done} The ads that it affects are being read again.", messages.SUCCESS)
        return True

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return render(request, f"admin/lexicon/{template}.html", context)


def ids_of(chosen: QuerySet) -> list[Any]:
    return list(chosen.values_list("pk", flat=True)[: MOST_CHOSEN + 1])
