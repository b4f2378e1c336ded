from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.html import format_html

from zones.core.lanes.accepting import retry
from zones.core.lanes.models import Lag, Quarantined, Receipt

_SHOWN_BYTES = 20_000


class ReadOnly(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Quarantined)
class QuarantinedAdmin(ReadOnly):
    list_display = ("reason", "noun", "stream", "received_at")
    list_filter = ("noun", "stream")
    search_fields = ("reason",)
    ordering = ("-received_at",)
    fields = ("reason", "noun", "stream", "received_at", "fact_id", "fact")
    actions = ("retry", "discard")
    change_form_template = "admin/lanes/quarantined.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Quarantined]:
        return Quarantined.objects.defer("body").order_by(*self.ordering)

    @admin.display
    def fact(self, row: Quarantined) -> str:
        text = bytes(row.body[:_SHOWN_BYTES]).decode(errors="backslashreplace")
        return format_html("<code>{}{}</code>", text, "…" if len(row.body) > _SHOWN_BYTES else "")

    @admin.action(description="Retry")
    def retry(self, request: HttpRequest, rows: QuerySet[Quarantined]) -> None:
        chosen = rows.count()
        freed = retry(rows, now=timezone.now())
        level = messages.SUCCESS if freed == chosen else messages.WARNING
        self.message_user(request, f"Accepted {freed:,}; {chosen - freed:,} still refused.", level)

    @admin.action(description="Discard")
    def discard(self, request: HttpRequest, rows: QuerySet[Quarantined]) -> None:
        self.message_user(request, f"Discarded {rows.delete()[0]:,}.", messages.SUCCESS)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if (action := request.POST.get("action")) in self.actions:
            getattr(self, action)(request, Quarantined.objects.filter(id=unquote(object_id)))
            return redirect("admin:core_quarantined_changelist")
        return super().change_view(request, object_id, *args, **kwargs)


@admin.register(Lag)
class LagAdmin(ReadOnly):
    list_display = ("noun", "stream", "waiting", "lag", "cursor", "checked_at")
    list_display_links = None
    ordering = ("-noun", "stream")

    @admin.display(description="Oldest has waited")
    def lag(self, row: Lag) -> str:
        return f"{(timezone.now() - row.oldest).total_seconds():,.0f} s" if row.oldest else ""


@admin.register(Receipt)
class ReceiptAdmin(ReadOnly):
    list_display = ("received_at", "noun", "stream", "applied", "ignored", "quarantined")
    list_display_links = None
    list_filter = ("noun", "stream")
