"""Hiring by week and time open, on the stretches in which boards were observed."""

from datetime import date

import numpy as np
from django.db import connections

from seam.messages.market import (
    Hiring,
    HiringWeek,
    SurvivalPoint,
    TimeOpen,
)
from zones.core.db import CORE_READ
from zones.core.market.coverage import Coverage, Lives
from zones.core.market.estimates import Z, survival
from zones.core.market.population import Population, too_few
from zones.core.search.index.store import Array

MOST_WEEKS = 26
MIN_CLOSURES = 20

# One value, since a Python object for each of 50,000 stretches would cost more than the figure.
_STRETCHES = """
    SELECT string_agg(
        int4send(board_id::int) || int4send("start"::date - %(zero)s + 1) || int4send("end"::date - %(zero)s + 1), ''
    ) FROM core_observation
"""


def current_coverage() -> Coverage:
    with connections[CORE_READ].cursor() as cursor:
        cursor.execute(_STRETCHES, {"zero": date.min})
        packed = cursor.fetchone()[0]
    board, start, end = np.frombuffer(packed or b"", ">i4").astype(np.int32).reshape(-1, 3).T
    order = np.lexsort((start, board))
    return Coverage(board[order], start[order], end[order])


def lives_of(roles: Population) -> Lives:
    return Lives(*map(roles.number, Lives._fields))


def hiring(roles: Population, coverage: Coverage) -> Hiring:
    lives, last = lives_of(roles), coverage.last_day(roles.today.toordinal())
    coverage = coverage.among(lives.board)
    weeks = min(coverage.usual_span(last) // 7, MOST_WEEKS)
    if weeks < 2:
        note = too_few("whole weeks in which the boards were observed", 2)
        return Hiring(sample=roles.of(roles.rows[:0]).sample(), note=note, boards=0, rows=())
    first = last - 7 * weeks + 1
    panel = coverage.on_panel(lives.board, first, last)

    def weekly(days: Array, counted: Array) -> tuple[Array, list[int]]:
        within = counted & (days >= first) & (days <= last)
        return within, np.bincount((days.compress(within) - first) // 7, minlength=weeks).tolist()

    (is_new, opened), (is_gone, closed) = weekly(lives.opened, panel), weekly(lives.ended, panel & ~lives.lost)
    rows = tuple(HiringWeek(date.fromordinal(first + 7 * n), opened[n], closed[n]) for n in range(weeks))
    return Hiring(sample=roles.where(is_new | is_gone).sample(), boards=len(coverage.through(first, last)), rows=rows)


def time_open(roles: Population, coverage: Coverage) -> TimeOpen:
    spells = coverage.spells(lives_of(roles))
    curve, closed = survival(spells.entry, spells.exit, spells.closed), int(np.count_nonzero(spells.closed))
    sample = roles.where(spells.kept).sample()
    if closed < MIN_CLOSURES or not len(curve.at_risk):
        note = too_few("roles that were seen to close, and some that were watched from their posting", MIN_CLOSURES)
        return TimeOpen(
            sample=sample, note=note, closed=closed, median_days=None, median_low=None, median_high=None, rows=()
        )
    median, points = curve.median(), zip(curve.still_open.round(4).tolist(), curve.at_risk.tolist(), strict=True)
    unreached = f"Not enough data for a median: more than half are still open after {len(curve.at_risk) - 1} days."
    return TimeOpen(
        sample=sample,
        note=unreached if median is None else None,
        closed=closed,
        median_days=median,
        median_low=curve.median(-Z),
        median_high=curve.median(Z),
        rows=tuple(SurvivalPoint(day, *point) for day, point in enumerate(points)),
    )
