"""Many short lists in one array, each known by where it ends."""

import numpy as np

from zones.core.search.index.store import Array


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
