"""Anonymous counts. Cells are fixed and never overlap, and a week is counted once, after it has closed."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db import connections
from django.db.models import Max

from seam.edge.lane_models import Outgoing, Released
from seam.edge.tables import Edge
from seam.messages.lanes import LEAST_CROWD, ROUNDING, Cell, Measure, Release

WEEK = timedelta(days=7)
GRACE = timedelta(hours=1)  # for a transaction that began before midnight
MEASURES: dict[str, Measure] = {"picked": "views", "saved": "saves", "applied": "applications"}

# A participant counts once in a cell, and not at all if it ended the week with the act undone.
_COUNT = """
SELECT week, role_id, stream, count(*) FROM (
    SELECT DISTINCT ON (week, role_id, stream, participant_id)
        date_trunc('week', at AT TIME ZONE 'UTC')::date AS week, role_id, stream, undone
    FROM {outgoing} WHERE at >= %s AND at < %s AND stream = ANY(%s) AND state <> 'rejected'
    ORDER BY week, role_id, stream, participant_id, id DESC
) last WHERE NOT undone GROUP BY 1, 2, 3 HAVING count(*) >= %s ORDER BY 1, 2, 3
"""


def pending(edge: Edge[Any], *, now: datetime) -> tuple[Release, ...]:
    _count_closed_weeks(edge, now)
    return tuple(
        Release(
            privacy="anonymous_aggregate",
            purpose="market_statistics",
            noun=edge.noun,
            week=row.week,
            cells=tuple(Cell(*cell) for cell in row.cells),
        )
        for row in edge.rows(Released).filter(confirmed=False).order_by("week")
    )


def confirm(edge: Edge[Any], week: date) -> None:
    edge.rows(Released).filter(week=week).update(confirmed=True, cells=[])


def _count_closed_weeks(edge: Edge[Any], now: datetime) -> None:
    today = (now - GRACE).astimezone(UTC).date()
    open_week = today - timedelta(days=today.weekday())
    first = edge.rows(Released).aggregate(last=Max("week", default=date(2000, 1, 3)))["last"] + WEEK
    if first >= open_week:
        return
    weeks: dict[date, list[tuple[str, Measure, int]]] = {open_week - WEEK: []}  # even an empty one marks our place
    bounds = [datetime.combine(day, time.min, UTC) for day in (first, open_week)]
    with connections[edge.alias].cursor() as cursor:
        statement = _COUNT.format(outgoing=edge.table(Outgoing)._meta.db_table)
        cursor.execute(statement, [*bounds, list(MEASURES), LEAST_CROWD])
        for week, role_id, stream, count in cursor.fetchall():
            weeks.setdefault(week, []).append((role_id, MEASURES[stream], round(count / ROUNDING) * ROUNDING))
    rows = [edge.table(Released)(week=week, cells=cells, confirmed=not cells) for week, cells in weeks.items()]
    edge.rows(Released).bulk_create(rows, ignore_conflicts=True)
