from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from zones.core.capture.boards import cancel_runs
from zones.core.capture.models import Board, Run
from zones.core.capture.summaries import counted, outcome
from zones.core.roles.admin import DecidedAdmin


@admin.register(Run)
class RunAdmin(DecidedAdmin):
    list_display = ("name", "state", "started", "result")
    fields = ("board", "lane", "state", "started_at", "ended_at", "result", "cancelled", "resumed")
    list_filter = ("state", "lane", "board__platform")
    list_select_related = ("board",)
    search_fields = ("board__token",)
    ordering = ("-id",)
    actions = ("cancel",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return super().get_queryset(request).defer("board__neighbours", "board__doubted")

    @admin.display(description="run", ordering="board__token")
    def name(self, run: Run) -> str:
        return format_html('{}<div class="quiet address">{}</div>', run.get_lane_display(), run.board)

    @admin.display(ordering="started_at")
    def started(self, run: Run) -> str:
        return naturaltime(run.started_at)

    def result(self, run: Run) -> str:
        if run.state != Run.State.RUNNING:
            return outcome(run).removeprefix("partial, ").removeprefix("failed. ")
        words = f"{run.done:,} of {run.total:,}"
        return format_html('<progress value="{}" max="{}"></progress> {}', run.done, run.total, words)

    @admin.action(description="Cancel", permissions=["change"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Run]) -> None:
        running = Board.objects.filter(pk__in=queryset.filter(state=Run.State.RUNNING).values("board"))
        self.message_user(request, f"Cancelled {counted(cancel_runs(running, now=timezone.now()), 'run')}.")
