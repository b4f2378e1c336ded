"""Many short lists in one array, each known by where it ends."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from zones.core.search.index.store import Array


class Values(NamedTuple):
    """Each row's codes: its `first`, which is 0 if it has none, and the `more` between its `bounds`."""

    first: Array
    more: Array
    bounds: Array
    size: int  # every code is below it

    def pairs(self, rows: Array) -> tuple[Array, Array]:
        """Each code of these rows, 0 included, after its row's place among them."""
        places, firsts = np.arange(len(rows)), self.first.take(rows)
        if not len(self.more):
            return places, firsts
        more = self.matrix_of_more()[rows].tocoo()
        return np.concatenate([places, more.row]), np.concatenate([firsts, more.col])

    def matrix_of_more(self) -> csr_array:
        # Only its indices matter. As its data too, they spare each row a second trip to memory.
        return csr_array((self.more, self.more, self.bounds), shape=(len(self.first), self.size))


def gather(values: Array, starts: Array, lengths: Array) -> Array:
    """`values[start : start + length]` for each pair, joined, without a Python loop."""
    ends = np.cumsum(lengths, dtype=np.intp)
    positions = np.repeat(starts - ends + lengths, lengths)
    positions += np.arange(len(positions))
    return values.take(positions)


def offsets_within(lengths: Array) -> Array:
    """0, 1, 2, 0, 1 for lengths 3 and 2."""
    starts = np.cumsum(lengths, dtype=np.intp) - lengths
    return np.arange(int(lengths.sum())) - np.repeat(starts, lengths)


def run_starts(ordered: Array) -> Array:
    """Where each run of equal values begins."""
    changes = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:])
    return np.flatnonzero(changes)
