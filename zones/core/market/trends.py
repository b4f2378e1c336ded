"""New roles in one period against the one before."""

from datetime import date
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from seam.messages.market import GetTrends, TrendRow, Trends, Verdict
from zones.core.market.coverage import periods
from zones.core.market.estimates import Change, Counts, change_of, least_clear
from zones.core.market.history import current_coverage, lives_of
from zones.core.market.population import MIN_EMPLOYERS, Population, ever_found, too_few
from zones.core.market.rereading import unevenly_read
from zones.core.search.index.store import Array

PERIODS = (84, 28, 14, 7)
MIN_OPENINGS = 30  # in both periods together
TESTED_GROUPS = 100

Measured = tuple[TrendRow, Counts]


class _Cells(NamedTuple):
    """For each row its employer's number, in a second range if it opened later. 0 is for roles that name none."""

    of_rows: Array
    size: int  # of a range

    @classmethod
    def of(cls, counted: Population, later: Array) -> _Cells:
        is_hiring = counted.by_employer() > 0
        is_hiring[0] = False
        numbers = np.cumsum(is_hiring, dtype=np.int32)
        of_rows, size = np.zeros(counted.index.size, np.int32), int(numbers[-1]) + 1
        of_rows[counted.rows] = numbers.take(counted.first("company"))
        of_rows[later] += size
        return cls(of_rows, size)


def trends(request: GetTrends) -> Trends:
    roles, coverage = ever_found(request), current_coverage()
    lives, last = lives_of(roles), coverage.last_day(roles.today.toordinal())
    coverage = coverage.among(lives.board)
    days = request.days or next((days for days in PERIODS if 2 * days <= coverage.usual_span(last)), PERIODS[-1])
    first = last - 2 * days + 1
    before, after = periods(lives, coverage, last, days)
    counted, boards = roles.where(before | after), len(coverage.through(first, last))
    overall, rows, note = _compared(request, counted, roles.rows.compress(after))
    unobserved = f"Not enough data: no board with such roles has been observed for {2 * days} days in a row."
    return Trends(
        sample=counted.sample(),
        note=note if boards else unobserved,
        days=days,
        start=date.fromordinal(first),
        end=date.fromordinal(last),
        boards=boards,
        overall=overall,
        naive_change=_naive_change(roles.number("first_seen"), last, days),
        by=request.by,
        rows=tuple(rows[: request.limit]),
    )


def _compared(request: GetTrends, counted: Population, later: Array) -> tuple[TrendRow, list[TrendRow], str | None]:
    cells = _Cells.of(counted, later)
    least_employers = 0 if "company" in request.filters.include else MIN_EMPLOYERS
    unjudged, whole = _measured("all", "All", counted, cells)
    if note := unevenly_read(counted, request):
        return unjudged, [], note
    [overall] = _judged([(unjudged, whole)], whole, least_employers)
    if overall.verdict == "not enough data":
        wanted = f"new roles{' from several employers' * bool(least_employers)}, on boards observed throughout"
        return overall, [], too_few(wanted, MIN_OPENINGS)
    if not request.by or (note := unevenly_read(counted, request, request.by)):
        return overall, [], note
    groups = counted.groups(request.by, max(TESTED_GROUPS, request.limit), roughly=True)
    measured = [_measured(label.value, label.text, group, cells) for label, group in groups]
    return overall, _judged(measured, whole, 0 if request.by == "company" else least_employers), None


def _measured(value: str, name: str, group: Population, cells: _Cells) -> Measured:
    filled = np.bincount(cells.of_rows.take(group.rows), minlength=2 * cells.size)
    before, after = filled.astype(np.float32).reshape(2, cells.size)
    counts, employers = Counts.of(before, after), int(np.count_nonzero((before + after)[1:] > 0))
    return TrendRow(id=value, name=name, before=counts.before, after=counts.after, employers=employers), counts


def _judged(measured: list[Measured], whole: Counts, least_employers: int) -> list[TrendRow]:
    tested, untested = [], []
    for row, counts in measured:
        if row.before + row.after >= MIN_OPENINGS and row.employers >= least_employers:
            tested.append((row, change_of(counts), change_of(counts, within=whole)))
        else:
            untested.append(row)
    clear = least_clear([number.z for _, number, _ in tested])
    clear_share = least_clear([share.z for _, _, share in tested])
    return [
        replace(
            row,
            change=_rounded(number.change),
            low=_rounded(number.low),
            high=_rounded(number.high),
            verdict=_verdict(number, clear),
            share_change=_rounded(share.change),
            share_low=_rounded(share.low),
            share_high=_rounded(share.high),
            share_verdict=_verdict(share, clear_share),
        )
        for row, number, share in sorted(tested, key=lambda test: -abs(test[2].z))
    ] + untested


def _verdict(change: Change, clear: float) -> Verdict:
    return "no clear change" if abs(change.z) < clear else "rising" if change.z > 0 else "falling"


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _naive_change(first_seen: Array, last: int, days: int) -> float | None:
    before, after = (np.count_nonzero((first_seen > end - days) & (first_seen <= end)) for end in (last - days, last))
    return round(int(after) / int(before) - 1, 4) if before else None
