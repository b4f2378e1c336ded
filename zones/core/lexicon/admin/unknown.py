"""The queue of unknown terms."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from zones.core.console.lists import ids_of
from zones.core.lexicon import mining, operations
from zones.core.lexicon.admin.base import MOST_CHOSEN, CurationAdmin
from zones.core.lexicon.models import Mining, UnknownTerm


class DismissedFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("dismissed", "Dismissed")]

    def choices(self, changelist: Any) -> Any:
        everything, *others = super().choices(changelist)
        return [{**everything, "display": "Waiting"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(dismissed=bool(self.value()))


class UnknownTermAdmin(CurationAdmin):
    about = "Names that the newest ads list beside skills, and that the lexicon does not read."
    empty = "None is waiting."
    change_list_template = "admin/lexicon/unknown_list.html"
    list_display = ("term", "seen_in", "decision")
    list_display_links = None
    list_filter = (DismissedFilter,)
    ordering = ("-employers", "-ads", "key")
    search_fields = ("text",)
    actions = ("accept", "dismiss")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "mine" in request.POST:
            mining.request_mining()
            return redirect(request.get_full_path())
        for name in self.actions:
            if (id := request.POST.get(name, "")).isdecimal():
                getattr(self, name)(request, UnknownTerm.objects.filter(id=int(id[:18])))
                return redirect(request.get_full_path())
        return super().changelist_view(request, {"mining": Mining.objects.first()})

    def term(self, unknown: UnknownTerm) -> str:
        query = {"name": unknown.text, "field": unknown.field} | ({"ambiguous": "1"} if unknown.ordinary else {})
        return format_html(
            '<a href="{}?{}" title="Edit before adding">{}</a><div class="note">{}</div>',
            reverse("admin:core_term_add"),
            urlencode(query),
            unknown.text,
            unknown.field,
        )

    def seen_in(self, unknown: UnknownTerm) -> str:
        return format_html(
            '{}<mark>{}</mark>{}<div class="note">{} ads of {}</div>',
            *unknown.sample.partition(unknown.text),
            f"{unknown.ads:,}",
            f"{unknown.employers:,} employer{pluralize(unknown.employers)}",
        )

    def decision(self, unknown: UnknownTerm) -> str:
        return format_html(
            '<span class="buttons"><button class="button" name="accept" value="{0}">Accept</button>'
            '<button class="button quiet" name="dismiss" value="{0}">Dismiss</button></span>',
            unknown.id,
        )

    @admin.action(description="Accept as tools")
    def accept(self, request: HttpRequest, chosen: QuerySet) -> None:
        self.curate_each(request, "Accepted.", operations.accept_unknown_terms, chosen)

    @admin.action(description="Dismiss")
    def dismiss(self, request: HttpRequest, chosen: QuerySet) -> None:
        done = "Dismissed. It will not be offered again."
        self.decide(request, done, lambda: operations.dismiss_unknown_terms(ids=ids_of(chosen, most=MOST_CHOSEN)))
