"""The pay of two selections in one table."""

from seam.messages.market import PayFigures, PayRow
from web.labels import counted
from zones.jobcache_app.market.showing import GROUPINGS, Row, Shown, in_order
from zones.jobcache_app.market.wording import amount, signed

_KEY = (
    "The gap is the second median against the first, and is clear if their 95% intervals do not overlap. It may come "
    "from a different mix of jobs, and not from different pay for the same work."
)


def pay_gap(first: PayFigures, second: PayFigures, names: tuple[str, str]) -> Shown | None:
    """Of the groups that have a median on both sides."""
    others = {row.id: row for row in second.rows}
    both = [
        (first.overall, second.overall),
        *((r, others[r.id]) for r in in_order(first.rows, first.by) if r.id in others),
    ]
    rows = [
        Row(a.name, (_median(a, first), _median(b, second), f"{signed(b.median / a.median - 1)}\n{_verdict(a, b)}"))
        for a, b in both
        if a.median and b.median
    ]
    return Shown(_KEY, (GROUPINGS.get(first.by or "", "Group"), *names, "Gap"), rows) if rows else None


def _median(row: PayRow, pay: PayFigures) -> str:
    return f"{amount(row.median, pay.currency)}\n{counted(row.count, 'role')}"


def _verdict(a: PayRow, b: PayRow) -> str:
    if not (a.median_low and a.median_high and b.median_low and b.median_high):
        return "too few employers"
    return "clear" if a.median_high < b.median_low or b.median_high < a.median_low else "not clear"
