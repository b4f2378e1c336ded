"""Two of SciPy's compiled loops, which count about three times as fast as NumPy's.

They are called directly, because its classes would copy every piece and check it again. So nothing is checked
here: codes must be ones that this process has made or looked over.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse._sparsetools import csr_matvec, csr_todense

from zones.core.search.index.store import Array

WIDTH = 16  # codes in a block
_PIECE = 32_768  # codes that stay in the processor's cache
_ONES = np.ones(_PIECE, np.int32)
_BLOCK_BOUNDS = np.arange(0, _PIECE + 1, WIDTH, dtype=np.int32)


def histogram(codes: Array, size: int) -> Array:
    """How often each code below `size` occurs."""
    counts = np.zeros(size, np.int32)
    for _, piece in _pieces(codes):
        csr_todense(1, size, np.array([0, len(piece)], np.int32), piece, _ONES, counts)
    return counts


def block_sums(blocks: Array, worth: Array) -> Array:
    """For each block, what its codes are worth together."""
    sums = np.zeros(len(blocks), np.int32)
    for start, piece in _pieces(blocks.ravel()):
        csr_matvec(len(piece) // WIDTH, len(worth), _BLOCK_BOUNDS, piece, _ONES, worth, sums[start // WIDTH :])
    return sums


def _pieces(codes: Array) -> Iterator[tuple[int, Array]]:
    for start in range(0, len(codes), _PIECE):
        yield start, codes[start : start + _PIECE].astype(np.int32)
