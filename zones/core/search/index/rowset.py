"""Sets of rows, as a bit for every row. Joining two sets of a million takes microseconds."""

import numpy as np

from zones.core.search.index.store import Array


class RowSet:
    __slots__ = ("_bits",)

    def __init__(self, bits: Array) -> None:
        self._bits = bits

    @classmethod
    def of(cls, flags: Array) -> RowSet:
        """The rows that are true in a mask, or that have a weight."""
        return cls.of_bits(np.packbits(flags, bitorder="little"))

    @classmethod
    def of_bits(cls, packed: Array) -> RowSet:
        return cls(np.concatenate([packed, np.zeros(-len(packed) % 8, np.uint8)]).view("<u8"))

    def __and__(self, other: RowSet) -> RowSet:
        return RowSet(self._bits & other._bits)

    def __or__(self, other: RowSet) -> RowSet:
        return RowSet(self._bits | other._bits)

    def __sub__(self, other: RowSet) -> RowSet:
        return RowSet(self._bits & ~other._bits)

    def __len__(self) -> int:
        return int(np.bitwise_count(self._bits).sum(dtype=np.uint32))

    def __bool__(self) -> bool:
        return bool(np.count_nonzero(self._bits.view(np.uint8)))

    def __contains__(self, row: int) -> bool:
        return bool(self._bits.item(row >> 6) >> (row & 63) & 1)

    def has(self, rows: Array) -> Array:
        """Whether each of these rows is in the set."""
        return _flags(self._bits).take(rows)

    def rows(self) -> Array:
        """In rising order."""
        octets = self._bits.view(np.uint8)
        is_used = octets != 0
        if np.count_nonzero(is_used) * 3 > 2 * len(octets):
            return _flags(octets).nonzero()[0]
        # NumPy is slow to find rare flags, so the empty bytes are left out first.
        used = is_used.nonzero()[0]
        rows = _flags(octets.take(used)).nonzero()[0]
        used -= np.arange(len(used))
        used <<= 3  # the rows left out before each byte
        rows += used.take(rows >> 3)
        return rows


def _flags(bits: Array) -> Array:
    return np.unpackbits(bits.view(np.uint8), bitorder="little").view(bool)
