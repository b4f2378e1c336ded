"""Two of SciPy's compiled loops, which count about three times as fast as NumPy's.

They are called directly, because its classes would copy every piece and check it again. So nothing is checked
here: codes must be ones that this process has made or looked over.
"""

import numpy as np
from scipy.sparse._sparsetools import csr_matvec, csr_todense

from zones.core.search.index.store import Array

WIDTH = 16  # codes in a block
PIECE = 2_048  # blocks that stay in the processor's cache
_ONES = np.ones(PIECE * WIDTH, np.int32)
_BLOCK_BOUNDS = np.arange(PIECE + 1, dtype=np.int32) * np.int32(WIDTH)


def add_counts(counts: Array, codes: Array) -> None:
    """Add one to `counts`, of 32-bit integers, for each code."""
    for start in range(0, len(codes), len(_ONES)):
        piece = codes[start : start + len(_ONES)].astype(np.int32, copy=False)
        csr_todense(1, len(counts), np.array([0, len(piece)], np.int32), piece, _ONES, counts)


def add_worth(sums: Array, codes: Array, worth: Array) -> None:
    """Add to `sums` what each block's codes are worth together, for up to a PIECE of blocks."""
    csr_matvec(len(codes) // WIDTH, len(worth), _BLOCK_BOUNDS, codes, _ONES, worth, sums)
