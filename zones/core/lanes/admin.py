from collections.abc import Iterable

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from zones.core.console.lists import ReadOnlyAdmin, time_column
from zones.core.lanes.accepting import retry
from zones.core.lanes.models import Lag, Quarantined, Receipt

_SHOWN_BYTES = 20_000


@admin.register(Quarantined)
class QuarantinedAdmin(ReadOnlyAdmin):
    about = "Activity that Core could not accept, so it counts for no recommendation. Retry it after an upgrade."
    empty = "Nothing has been refused."
    list_display = ("reason", "noun", "stream", "received")
    list_filter = ("noun", "stream")
    search_fields = ("reason",)
    ordering = ("-received_at",)
    fields = ("reason", "noun", "stream", "received", "fact_id", "fact")
    actions = ("retry", "discard")
    received = time_column("received_at", "received")

    def page_actions(self, obj: Quarantined) -> Iterable[str]:
        return self.actions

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


@admin.register(Lag)
class LagAdmin(ReadOnlyAdmin):
    about = "What persons (workspaces) and observers (saved views) have done that a worker has yet to collect."
    empty = "No worker has looked yet."
    checked = time_column("checked_at", "checked")
    list_display = ("noun", "stream", "waiting", "lag", "cursor", "checked")
    list_display_links = None
    ordering = ("-noun", "stream")

    @admin.display(description="Oldest has waited")
    def lag(self, row: Lag) -> str:
        return f"{(timezone.now() - row.oldest).total_seconds():,.0f} s" if row.oldest else ""


@admin.register(Receipt)
class ReceiptAdmin(ReadOnlyAdmin):
    about = "Each batch of activity that a worker collected. What is repeated, superseded or erased is ignored."
    empty = "No activity has been collected."
    received = time_column("received_at", "received")
    list_display = ("received", "noun", "stream", "applied", "ignored", "quarantined")
    list_display_links = None
    list_filter = ("noun", "stream")
