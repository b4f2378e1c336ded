"""A column with many values a row, such as skills, laid out to be counted.

Each row's codes fill blocks of one width, which NumPy fetches far quicker than lists of any length.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zones.core.search.index.loops import PIECE, WIDTH, add_counts, add_worth
from zones.core.search.index.ragged import Values
from zones.core.search.index.store import Array, Damaged

_CACHE_LINE = 64  # bytes
# Each empty slot has a code of its own below the real ones, since adding to one counter over and over is slow.
_PADDING = np.arange(WIDTH, dtype=np.int32)[::-1]
_SHIFT = WIDTH - 1
_BUILD_STEP = 8_192  # rows


class Scan(NamedTuple):
    counts: Array  # how many of the rows have each code
    tally: Array  # how many of the wanted codes each row has


class Blocks(NamedTuple):
    table: Array = np.empty((0, WIDTH), np.uint16)  # with room to grow into, which later snapshots share
    starts: Array = np.empty(0, np.int32)  # each row's first block
    lengths: Array = np.empty(0, np.uint8)  # in blocks
    size: int = 1  # of the column

    def scan(self, rows: Array, wanted: Sequence[int] = ()) -> Scan:
        places, rounds = self._places(rows)
        counts, is_wanted = np.zeros((2, self.size + _SHIFT), np.int32)
        is_wanted[_SHIFT:][list(wanted)] = 1
        tally = np.zeros(len(places if wanted else rows), np.int32)
        for start in range(0, len(places), PIECE):
            codes = self.table.take(places[start : start + PIECE], axis=0).astype(np.int32).ravel()
            add_counts(counts, codes)
            if wanted:
                add_worth(tally[start:], codes, is_wanted)
        # From the last round back, each adds its blocks' tallies to those of the round before.
        while wanted and rounds:
            last = rounds.pop()
            tally, later = tally[: -len(last)], tally[-len(last) :]
            np.add.at(tally[-len(rounds[-1] if rounds else rows) :], last, later)
        return Scan(counts[_SHIFT:], tally)

    def _places(self, rows: Array) -> tuple[Array, list[Array]]:
        """Where the rows' blocks are: the first of each, then the second of those that have one, and so on.

        With that come, for each round after the first, its rows' places in the round before.
        """
        places, rounds, lengths = [self.starts.take(rows)], [], self.lengths.take(rows)
        while len(longer := (lengths > len(places)).nonzero()[0]):
            rounds.append(longer)
            places.append(places[-1].take(longer) + 1)
            lengths = lengths.take(longer)
        return np.concatenate(places), rounds

    def extended(self, values: Values) -> Blocks:
        """With the rows that the column has gained."""
        known = len(self.starts)
        held = int(self.starts[-1]) + int(self.lengths[-1]) if known else 0
        lengths = np.diff(values.bounds[known:]) // WIDTH + 1
        starts, needed = held + np.cumsum(lengths) - lengths, held + int(lengths.sum())
        table, dtype = self.table, np.min_scalar_type(values.size + _SHIFT)
        if needed > len(table) or dtype.itemsize > table.itemsize:
            table = _aligned(needed + needed // 4, dtype)
            table[:held] = self.table[:held]
        for step in range(0, len(starts), _BUILD_STEP):
            blocks = _blocks_of(values, known + step, lengths[step : step + _BUILD_STEP])
            table[starts[step] :][: len(blocks)] = blocks
        lengths = np.concatenate([self.lengths, lengths.astype(np.min_scalar_type(lengths.max(initial=0)))])
        return Blocks(table, np.concatenate([self.starts, starts], dtype=np.int32), lengths, values.size)


def _blocks_of(values: Values, row: int, lengths: Array) -> Array:
    """For the rows from `row` on, which take these numbers of blocks."""
    bounds, starts = values.bounds[row : row + len(lengths) + 1], (np.cumsum(lengths) - lengths) * WIDTH
    codes = np.tile(_PADDING, int(lengths.sum()))
    codes[starts] = values.first[row : row + len(lengths)].astype(np.int32) + _SHIFT
    slots = np.repeat(starts + 1 - bounds[:-1], np.diff(bounds)) + np.arange(bounds[0], bounds[-1])
    codes[slots] = values.more[bounds[0] : bounds[-1]] + _SHIFT
    if codes.min() < 0 or codes.max() >= values.size + _SHIFT:  # the loops trust their input
        raise Damaged("a column has a code without a label")
    return codes.reshape(-1, WIDTH)


def _aligned(blocks: int, dtype: np.dtype) -> Array:
    """An empty table in which no block lies across two cache lines."""
    size = blocks * WIDTH * dtype.itemsize
    memory = np.empty(size + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(blocks, WIDTH)
