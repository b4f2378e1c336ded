from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from zones.core.capture.boards import cancel_runs
from zones.core.capture.models import Board, Run
from zones.core.capture.summaries import counted
from zones.core.roles.admin import DecidedAdmin


@admin.register(Run)
class RunAdmin(DecidedAdmin):
    list_display = ("board", "lane", "state", "started_at", "progress", "new", "changed", "closed", "problem")
    fields = (*list_display, "ended_at", "cancelled", "resumed")
    list_filter = ("state", "lane", "board__platform")
    list_select_related = ("board",)
    search_fields = ("board__token",)
    ordering = ("-id",)
    actions = ("cancel",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return super().get_queryset(request).defer("board__neighbours", "board__doubted")

    @admin.display(description="postings")
    def progress(self, run: Run) -> str:
        if run.done == run.total:
            return f"{run.total:,}"
        words = f"{run.done:,} of {run.total:,}"
        return format_html('<progress value="{}" max="{}"></progress> {}', run.done, run.total, words)

    @admin.action(description="Cancel", permissions=["change"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Run]) -> None:
        running = Board.objects.filter(pk__in=queryset.filter(state=Run.State.RUNNING).values("board"))
        self.message_user(request, f"Cancelled {counted(cancel_runs(running, now=timezone.now()), 'run')}.")
