"""When each board was fully observed. The market figures count openings and closings only within these stretches."""

from datetime import datetime, timedelta

from zones.core.capture.models import Board, Observation

LONGEST_GAP = timedelta(days=3)  # a laptop that is shut for a weekend goes on with its stretch


def observe(board: Board, *, now: datetime) -> None:
    """Record a complete sweep. The caller saves the board."""
    board.first_completed_at, board.completed_at = board.first_completed_at or now, now
    if not board.observations.filter(start__lte=now, end__gte=now - LONGEST_GAP).update(end=now):
        Observation.objects.create(board=board, start=now, end=now)
