"""An ad's mark: a hash of its row in the board's list, whose last bits hold the day that its own page was fetched."""

from collections.abc import Mapping
from datetime import datetime

REFRESH_DAYS = 7  # to twice that, so that the pages of a board's first day do not come due together
DAYS = 1 << 16


def mark_of(row_hash: int, now: datetime) -> int:
    return row_hash - row_hash % DAYS + now.toordinal() % DAYS


def is_of_row(mark: int | None, row_hash: int) -> bool:
    return mark is not None and mark // DAYS == row_hash // DAYS


def overdue(marks: Mapping[str, int | None], now: datetime) -> list[str]:
    """The ads whose pages should be fetched again, longest overdue first."""
    late = {
        key: now.toordinal() % DAYS - mark % DAYS - REFRESH_DAYS - mark // DAYS % REFRESH_DAYS
        for key, mark in marks.items()
        if mark is not None
    }
    return sorted((key for key in late if late[key] >= 0), key=late.__getitem__, reverse=True)
