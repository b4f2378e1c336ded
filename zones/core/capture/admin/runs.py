from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from zones.core.capture.admin.filters import platform_filter
from zones.core.capture.boards import cancel_runs
from zones.core.capture.models import Board, Run
from zones.core.capture.summaries import counted, outcome
from zones.core.console.lists import ReadOnlyAdmin, badge, link, progress, time_column, with_note

_TONES: dict[str, str] = {Run.State.COMPLETE: "good", Run.State.PARTIAL: "warning", Run.State.FAILED: "bad"}


def verdict(run: Run) -> str:
    state = badge(run.get_state_display(), _TONES.get(run.state, ""))
    if run.state == Run.State.RUNNING:
        return with_note(state, progress(run.done, run.total, "postings") if run.total else "Asking for the list")
    return with_note(state, outcome(run).removeprefix("partial, ").removeprefix("failed. "))


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    about = (
        "Each board's last 30 runs. A full sweep reads the whole board and closes what is gone; a delta pass only adds."
    )
    empty = "No board has been read yet."
    list_display = ("name", "result", "kind", "started")
    list_display_links = None
    fields = ("board", "kind", "result", "started", "ended", "resumed")
    list_filter = ("state", platform_filter("board__platform"))
    list_select_related = ("board__company",)
    search_fields = ("board__token",)
    search_help_text = "Part of a board's address"
    sortable_by = ()
    ordering = ("-id",)
    actions = ("cancel",)
    started, ended = time_column("started_at", "started"), time_column("ended_at", "ended")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return super().get_queryset(request).defer("board__neighbours", "board__doubted")

    def page_actions(self, obj: Run) -> Iterable[str]:
        return self.actions if obj.state == Run.State.RUNNING else ()

    @admin.display(description="board")
    def name(self, run: Run) -> str:
        board = run.board
        return with_note(
            link(reverse("admin:core_board_change", args=[board.pk]), board.company or board), board.company and board
        )

    def kind(self, run: Run) -> str:
        return run.get_lane_display()

    def result(self, run: Run) -> str:
        return verdict(run)

    @admin.action(description="Cancel")
    def cancel(self, request: HttpRequest, queryset: QuerySet[Run]) -> None:
        running = Board.objects.filter(pk__in=queryset.filter(state=Run.State.RUNNING).values("board"))
        self.message_user(request, f"Cancelled {counted(cancel_runs(running, now=timezone.now()), 'run')}.")
