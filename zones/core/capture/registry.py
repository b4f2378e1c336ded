"""Keeping the registry of runs true, and small."""

from datetime import datetime

from django.db.models import Window
from django.db.models.functions import RowNumber

from zones.core.capture.boards import active_boards
from zones.core.capture.models import Run
from zones.core.capture.origins import held

KEPT_RUNS = 30  # for each board


def end_abandoned_runs(*, now: datetime) -> None:
    """Those whose worker died, and that no other will resume."""
    running = Run.objects.filter(state=Run.State.RUNNING)
    for run in running.exclude(cancelled=False, board__in=active_boards()).select_related("board"):
        with held(run.board, wait=False) as ours:
            if ours:
                running.filter(pk=run.pk).update(state=Run.State.PARTIAL, ended_at=now, problem="It was cancelled.")


def forget_old_runs() -> None:
    ranked = Run.objects.annotate(age=Window(RowNumber(), partition_by="board", order_by="-id"))
    Run.objects.filter(pk__in=ranked.filter(age__gt=KEPT_RUNS).values("pk")).delete()
