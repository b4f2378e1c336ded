"""A column with many values a row, such as skills, laid out to be counted.

Each row's codes fill blocks of one width, which NumPy fetches far quicker than lists of any length. SciPy's loops
then count them. They are called directly, because its classes would copy every piece and check it again.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse._sparsetools import csr_matvec, csr_todense

from zones.core.search.index.ragged import Values, offsets_within
from zones.core.search.index.store import Array, Damaged

_WIDTH = 16
# Each empty slot has a code of its own below the real ones, since adding to one counter over and over is slow.
_PADDING = np.arange(_WIDTH)[::-1]
_SHIFT = _WIDTH - 1
_PIECE = 2_048  # blocks that stay in the processor's cache
_BUILD_STEP = 32_768  # rows
_ONES = np.ones(_PIECE * _WIDTH, np.int32)
_BOUNDS = np.arange(_PIECE + 1, dtype=np.int32) * np.int32(_WIDTH)


class Fetched(NamedTuple):
    """The blocks of some rows: the first of each, then the second of those that have one, and so on."""

    blocks: Array
    longer: list[Array]  # for each round after the first, its rows' places in the round before
    size: int

    def counts(self) -> Array:
        """How many of the rows have each code."""
        counts = np.zeros(self.size + _SHIFT, np.int32)
        for _, count, codes in self._pieces():
            csr_todense(1, len(counts), _BOUNDS[: count + 1 : count].copy(), codes, _ONES, counts)
        return counts[_SHIFT:]

    def tally(self, wanted: Sequence[int]) -> Array:
        """How many of these codes each row has."""
        is_wanted, tally = np.zeros(self.size + _SHIFT, np.int32), np.zeros(len(self.blocks), np.int32)
        is_wanted[_SHIFT:][list(wanted)] = 1
        for start, count, codes in self._pieces():
            csr_matvec(count, len(is_wanted), _BOUNDS, codes, _ONES, is_wanted, tally[start:])
        sizes = [len(tally) - sum(map(len, self.longer)), *map(len, self.longer)]
        for places, before in zip(self.longer[::-1], sizes[-2::-1], strict=True):
            tally, last = tally[: -len(places)], tally[-len(places) :]
            np.add.at(tally[-before:], places, last)
        return tally

    def _pieces(self) -> Iterator[tuple[int, int, Array]]:
        for start in range(0, len(self.blocks), _PIECE):
            piece = self.blocks[start : start + _PIECE]
            yield start, len(piece), piece.astype(np.int32).ravel()


class Blocks(NamedTuple):
    table: Array = np.empty((0, _WIDTH), np.uint16)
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
        known, held = len(self.starts), len(self.table)
        lengths = np.diff(values.bounds[known:]) // _WIDTH + 1
        starts = held + np.cumsum(lengths) - lengths
        table = np.empty((held + lengths.sum(), _WIDTH), np.min_scalar_type(values.size + _SHIFT))
        table[:held], table[held:] = self.table, _PADDING
        table[starts, 0] = values.first[known:].astype(np.int32) + _SHIFT
        for step in range(0, len(starts), _BUILD_STEP):
            bounds = values.bounds[known + step :][: _BUILD_STEP + 1]
            more = np.diff(bounds)
            slots = np.repeat(starts[step : step + _BUILD_STEP] * _WIDTH + 1, more) + offsets_within(more)
            table.ravel()[slots] = values.more[bounds[0] : bounds[-1]] + _SHIFT
        if table[held:].max(initial=0) >= values.size + _SHIFT:  # SciPy's loops trust their input
            raise Damaged("a column has a code without a label")
        lengths = np.concatenate([self.lengths, lengths.astype(np.min_scalar_type(lengths.max(initial=0)))])
        return Blocks(table, np.concatenate([self.starts, starts], dtype=np.int32), lengths, values.size)
