"""A column with many values a row, such as skills, laid out to be counted.

Each row's codes fill blocks of one width, which NumPy fetches far quicker than lists of any length.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zones.core.search.index.loops import WIDTH, block_sums, histogram
from zones.core.search.index.ragged import Values
from zones.core.search.index.store import Array, Damaged

_CACHE_LINE = 64  # bytes
# Each empty slot has a code of its own below the real ones, since adding to one counter over and over is slow.
_PADDING = np.arange(WIDTH, dtype=np.int32)[::-1]
_SHIFT = WIDTH - 1
_BUILD_STEP = 8_192  # rows


class Fetched(NamedTuple):
    """The blocks of some rows: the first of each, then the second of those that have one, and so on."""

    blocks: Array
    longer: list[Array]  # for each round after the first, its rows' places in the round before
    size: int

    def counts(self) -> Array:
        """How many of the rows have each code."""
        return histogram(self.blocks.ravel(), self.size + _SHIFT)[_SHIFT:]

    def tally(self, wanted: Sequence[int]) -> Array:
        """How many of these codes each row has."""
        is_wanted = np.zeros(self.size + _SHIFT, np.int32)
        is_wanted[_SHIFT:][list(wanted)] = 1
        tally = block_sums(self.blocks, is_wanted)
        sizes = [len(tally) - sum(map(len, self.longer)), *map(len, self.longer)]
        # From the last round back, each adds its sums to the round before.
        for places, before in zip(self.longer[::-1], sizes[-2::-1], strict=True):
            tally, last = tally[: -len(places)], tally[-len(places) :]
            np.add.at(tally[-before:], places, last)
        return tally


class Blocks(NamedTuple):
    table: Array = np.empty((0, WIDTH), np.uint16)  # with room to grow into, which later snapshots share
    starts: Array = np.empty(0, np.int32)  # each row's first block
    lengths: Array = np.empty(0, np.uint8)  # in blocks
    size: int = 1  # of the column

    def fetch(self, rows: Array) -> Fetched:
        rounds, longer, lengths = [self.starts.take(rows)], [], self.lengths.take(rows)
        while len(places := (lengths > len(rounds)).nonzero()[0]):
            longer.append(places)
            rounds.append(rounds[-1].take(places) + 1)
            lengths = lengths.take(places)
        return Fetched(self.table.take(np.concatenate(rounds, dtype=np.intp), axis=0), longer, self.size)

    def extended(self, values: Values) -> "Blocks":
        """With the rows that the column has gained."""
        known, held = len(self.starts), int(self.starts[-1]) + int(self.lengths[-1]) if len(self.starts) else 0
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
