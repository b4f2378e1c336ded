from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from zones.core.backfill.models import Backfill
from zones.core.backfill.operations import UNFINISHED, cancel_backfills, start_backfill
from zones.core.console import lists

_STEPS = {
    "skills": "Read skills again",
    "places": "Read places again",
    "dates": "Read dates again",
    "facts": "Read pay and other facts again",
    "roles": "Merge ads into roles again",
    "embeddings": "Embed new titles",
    "index": "Rebuild the search index",
    "all": "All of these",
}
_TONES: dict[str, str] = {Backfill.State.DONE: "good", Backfill.State.FAILED: "bad"}


@admin.register(Backfill)
class BackfillAdmin(lists.ReadOnlyAdmin):
    about = "Runs a step again over the stored ads, skipping what is current. Search stays up, and no alert is set off."
    empty = "None has been run."
    fields = ("work", "status", "progress", "started", "finished")
    list_display = (*fields, "control")
    list_display_links = None
    sortable_by = ()
    change_list_template = "admin/backfill/list.html"
    started, finished = lists.time_column("created_at", "asked for"), lists.time_column("finished_at", "ended")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if (step := request.POST.get("step", "")) in _STEPS:
            start_backfill(step)
            return redirect(request.path)
        if (id := request.POST.get("cancel", "")).isdecimal():
            cancel_backfills(Backfill.objects.filter(id=int(id[:18])))
            self.message_user(request, "Cancelled. What was done so far is kept.")
            return redirect(request.path)
        busy = Backfill.objects.filter(state__in=UNFINISHED).exists()
        return super().changelist_view(request, {"steps": _STEPS, "busy": busy})

    def work(self, backfill: Backfill) -> str:
        return lists.with_note(backfill.step, _STEPS[backfill.step] if backfill.step != "all" else "Every step")

    @admin.display(description="state")
    def status(self, backfill: Backfill) -> str:
        return lists.with_note(
            lists.badge(backfill.get_state_display(), _TONES.get(backfill.state, "")), backfill.error
        )

    def progress(self, backfill: Backfill) -> str:
        if not backfill.total:
            return "Nothing was out of date" if backfill.state == Backfill.State.DONE else ""
        return lists.progress(backfill.done, backfill.total, backfill.stage)

    @admin.display(description="next")
    def control(self, backfill: Backfill) -> str:
        button = '<button class="button quiet" name="{}" value="{}">{}</button>'
        if backfill.state in UNFINISHED:
            return format_html(button, "cancel", backfill.id, "Cancel")
        return "" if backfill.state == Backfill.State.DONE else format_html(button, "step", backfill.step, "Resume")
