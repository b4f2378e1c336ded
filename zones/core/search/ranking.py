"""The order of results, over all hits. It depends on the roles alone, never on where the index put them."""

import numpy as np

from zones.core.search.index.ragged import offsets_within, run_starts
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array

VERSION = 1

# Employers are mixed within a fixed number of best rows, so that every page is cut from one and the same order.
WINDOW = 600
_CROWDING, _CROWDING_FLOOR = 0.9, 0.6


def ranked(index: Snapshot, rows: Array, values: Array, count: int, *, strict: bool) -> Array:
    """The first `count` rows by value, then by date.

    An employer's third and later roles lose some of their value. A `strict` order, such as by pay, only lets them
    go last among equals.
    """
    if not count or not len(rows):
        return rows[:0]
    rows, values = _best(index, rows, values, max(count, WINDOW))
    head, crowd = values[:WINDOW], _earlier_of_same_company(index, rows[:WINDOW])
    if not strict:
        head = head * np.maximum(_CROWDING ** np.maximum(crowd - 1, 0), _CROWDING_FLOOR)
    order = np.lexsort((crowd, -head))
    return np.concatenate([rows[:WINDOW][order], rows[WINDOW:]])[:count]


def _best(index: Snapshot, rows: Array, values: Array, count: int) -> tuple[Array, Array]:
    if len(rows) > count:
        # A sample gives a bar that surely lets enough through, and most rows then need no second look.
        sample = values[:: max(1, len(values) // (16 * count))]
        kept = np.flatnonzero(values >= np.partition(sample, -count)[-count])
        kept = kept[values[kept] >= np.partition(values[kept], -count)[-count]]
        rows, values = rows[kept], values[kept]
    ties = index.numbers["posted"].take(rows).astype(np.uint64) << 44 | index.numbers["id"].take(rows) >> 20
    if len(rows) > 2 * count:
        kept = values > values.min()
        needed = count - np.count_nonzero(kept)
        kept |= ties >= np.partition(ties[~kept], -needed)[-needed]
        rows, values, ties = rows[kept], values[kept], ties[kept]
    order = np.lexsort((ties, values))[::-1][:count]
    return rows[order], values[order]


def _earlier_of_same_company(index: Snapshot, rows: Array) -> Array:
    companies = index.choices["company"].first.take(rows)
    order = companies.argsort(kind="stable")
    earlier = np.empty(len(rows), np.intp)
    earlier[order] = offsets_within(np.diff(run_starts(companies[order]), append=len(rows)))
    return earlier * (companies != 0)
