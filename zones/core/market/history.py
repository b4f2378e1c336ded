"""Figures over time: trends, hiring by week, and time open."""

from datetime import date

import numpy as np
from django.db import connections
from msgspec.structs import replace

from seam.messages.market import (
    GetTrends,
    Hiring,
    HiringWeek,
    SurvivalPoint,
    TimeOpen,
    TrendRow,
    Trends,
)
from zones.core.db import CORE_READ
from zones.core.market.coverage import Coverage, Lives, periods
from zones.core.market.estimates import Change, Z, change_of, least_clear, survival
from zones.core.market.population import MIN_EMPLOYERS, Population, ever_found, too_few
from zones.core.market.rereading import unevenly_read
from zones.core.search.index.store import Array

PERIODS = (84, 28, 14, 7)
MIN_OPENINGS = 30  # in both periods together
TESTED_GROUPS = 100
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


def trends(request: GetTrends) -> Trends:
    roles, coverage = ever_found(request), current_coverage()
    lives, last = _lives(roles), coverage.last_day(roles.today.toordinal())
    coverage = coverage.among(lives.board)
    days = request.days or next((days for days in PERIODS if 2 * days <= coverage.usual_span(last)), PERIODS[-1])
    first = last - 2 * days + 1
    before, after = periods(lives, coverage, last, days)
    counted, boards = roles.where(before | after), len(coverage.through(first, last))
    # For each row of the index: twice its employer's code, plus one if it opened in the later period.
    cells = roles.index.choices["company"].first * 2
    cells[roles.rows.compress(after)] += 1
    by_company = request.by == "company" or "company" in request.filters.include
    overall, rows = _judged([_measured("all", "All", counted, cells, "company" in request.filters.include)])[0], []
    if not boards:
        note: str | None = f"Not enough data: no board with such roles has been observed for {2 * days} days in a row."
    elif note := unevenly_read(counted, request):
        overall = TrendRow(
            id="all", name="All", before=overall.before, after=overall.after, employers=overall.employers
        )
    elif overall.verdict == "not enough data":
        note = too_few(f"new roles from {MIN_EMPLOYERS} employers, on boards observed throughout", MIN_OPENINGS)
    elif request.by and not (note := unevenly_read(counted, request, request.by)):
        groups = counted.groups(request.by, max(TESTED_GROUPS, request.limit), roughly=True)
        rows = _judged([_measured(label.value, label.text, group, cells, by_company) for label, group in groups])
    return Trends(
        sample=counted.sample(),
        note=note,
        days=days,
        start=date.fromordinal(first),
        end=date.fromordinal(last),
        boards=boards,
        overall=overall,
        naive_change=_naive_change(roles.number("first_seen"), last, days),
        by=request.by,
        rows=tuple(rows[: request.limit]),
    )


def hiring(roles: Population, coverage: Coverage) -> Hiring:
    lives, last = _lives(roles), coverage.last_day(roles.today.toordinal())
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
    spells = coverage.spells(_lives(roles))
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


def _lives(roles: Population) -> Lives:
    return Lives(*map(roles.number, Lives._fields))


def _measured(
    value: str, name: str, group: Population, cells: Array, one_employer_will_do: bool
) -> tuple[TrendRow, Change | None]:
    counts = np.bincount(cells.take(group.rows), minlength=2 * group.index.choices["company"].size)
    before, after = counts[0::2], counts[1::2]
    employers = int(np.count_nonzero((before + after)[1:]))
    row = TrendRow(id=value, name=name, before=int(before.sum()), after=int(after.sum()), employers=employers)
    enough = len(group) >= MIN_OPENINGS and (one_employer_will_do or employers >= MIN_EMPLOYERS)
    return row, change_of(before, after) if enough else None


def _judged(measured: list[tuple[TrendRow, Change | None]]) -> list[TrendRow]:
    changes = sorted(((row, change) for row, change in measured if change), key=lambda pair: -abs(pair[1].z))
    clear = least_clear([change.z for _, change in changes])
    judged = [
        replace(
            row,
            change=None if change is None else round(change, 4),
            low=round(low, 4),
            high=round(high, 4),
            verdict="no clear change" if abs(z) < clear else "rising" if z > 0 else "falling",
        )
        for row, (change, low, high, z) in changes
    ]
    return judged + [row for row, change in measured if not change]


def _naive_change(first_seen: Array, last: int, days: int) -> float | None:
    before, after = (np.count_nonzero((first_seen > end - days) & (first_seen <= end)) for end in (last - days, last))
    return round(int(after) / int(before) - 1, 4) if before else None
