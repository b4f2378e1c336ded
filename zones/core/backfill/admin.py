from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.html import format_html

from zones.core.backfill.models import Backfill
from zones.core.backfill.operations import cancel_backfills, start_backfill


@admin.register(Backfill)
class BackfillAdmin(admin.ModelAdmin):
    list_display = ("step", "state", "progress", "created_at", "finished_at", "error")
    list_display_links = None
    list_filter = ("state", "step")
    fieldsets = (
        (
            None,
            {
                "fields": ("step",),
                "description": "Runs a step again over the stored ads, skipping what is current. Search stays up.",
            },
        ),
    )
    actions = ("cancel", "resume")

    @admin.display
    def progress(self, backfill: Backfill) -> str:
        if not backfill.total:
            return "Nothing was out of date" if backfill.state == Backfill.State.DONE else ""
        counts = f"{backfill.done:,} of {backfill.total:,} {backfill.stage}"
        return format_html('<progress value="{}" max="{}"></progress> {}', backfill.done, backfill.total, counts)

    @admin.action(description="Cancel")
    def cancel(self, request: HttpRequest, backfills: QuerySet[Backfill]) -> None:
        self.message_user(request, f"Cancelled {cancel_backfills(backfills)}. What was done so far is kept.")

    @admin.action(description="Resume, or run again")
    def resume(self, request: HttpRequest, backfills: QuerySet[Backfill]) -> None:
        for step in {backfill.step for backfill in backfills}:
            start_backfill(step)

    def save_model(self, request: HttpRequest, obj: Backfill, form: ModelForm, change: bool) -> None:
        obj.pk = start_backfill(obj.step).pk

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
