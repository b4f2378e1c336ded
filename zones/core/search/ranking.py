"""The order of results, over all hits. It depends on the roles alone, never on where the index put them."""

import numpy as np

from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array

VERSION = 1

# Employers are mixed within a fixed number of best rows, so that every page is cut from one and the same order.
WINDOW = 600
_CROWDING, _CROWDING_FLOOR = 0.9, 0.6
_LEAST_SAMPLE = 2_000


def ranked(index: Snapshot, rows: Array, values: Array, count: int, *, strict: bool) -> Array:
    """The first `count` rows by value, then by date.

    An employer's third and later roles lose some of their value. A `strict` order, such as by pay, only lets them
    go last among equals.
    """
    if not count or not len(rows):
        return rows[:0]
    if strict:  # no row can then pass one of greater value, so the page's own values are all that matter
        contending = np.concatenate(_cut(values, count))
        rows, values = rows.take(contending), values.take(contending)
    rows, values = _best(index, rows, values, max(count, WINDOW))
    head, crowd = values[:WINDOW], _earlier_of_same_company(index, rows[:WINDOW])
    if not strict:
        head = head * np.maximum(_CROWDING ** np.maximum(crowd - 1, 0), _CROWDING_FLOOR)
    order = np.lexsort((crowd, -head))
    return np.concatenate([rows[:WINDOW][order], rows[WINDOW:]])[:count]


def _best(index: Snapshot, rows: Array, values: Array, count: int) -> tuple[Array, Array]:
    """By value, then date, then id. Each of those is read only for the rows that the one before left tied."""
    posted, ids = index.numbers["posted"], index.numbers["id"]
    if len(rows) > count:
        above, tied = _cut(values, count)
        for column in (posted, ids):
            ahead, level = _cut(column.take(rows.take(tied)), count - len(above))
            above, tied = np.concatenate([above, tied.take(ahead)]), tied.take(level)
        kept = np.concatenate([above, tied])
        rows, values = rows.take(kept), values.take(kept)
    ties = posted.take(rows).astype(np.uint64) << 44 | ids.take(rows) >> 20
    order = ties.argsort()
    order = order.take(values.take(order).argsort(kind="stable"))[::-1][:count]
    return rows.take(order), values.take(order)


def _cut(values: Array, count: int) -> tuple[Array, Array]:
    """The places of the values above the `count`th greatest, and of those equal to it."""
    if len(values) <= count:
        return np.arange(len(values)), np.empty(0, np.intp)
    # A sample gives a bar that surely lets enough through, and most values then need no second look.
    sample = values[:: max(1, len(values) // max(8 * count, _LEAST_SAMPLE))]
    places = (values >= np.partition(sample, -count)[-count]).nonzero()[0]
    values = values.take(places)
    bar = np.partition(values, -count)[-count]
    return places.compress(values > bar), places.compress(values == bar)


def _earlier_of_same_company(index: Snapshot, rows: Array) -> Array:
    companies = index.choices["company"].first.take(rows)
    order = companies.argsort(kind="stable")
    ordered, earlier = companies.take(order), np.empty(len(rows), np.intp)
    earlier[order] = np.arange(len(rows)) - ordered.searchsorted(ordered)
    return earlier * (companies != 0)
