"""Columns that are counted together. Rows that agree in all of them form a group, and there are few groups.

So one pass counts the rows of each group, and every column's counts follow from those.
"""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from zones.core.search.index.loops import add_counts
from zones.core.search.index.ragged import Values
from zones.core.search.index.store import Array


class Groups(NamedTuple):
    of_rows: Array = np.empty(0, np.uint8)
    keys: Array = np.empty(0, np.uint64)  # a hash of each group's values
    examples: Array = np.empty(0, np.intp)  # a row of each group
    having: csr_array = csr_array((0, 0))  # the groups that have each code, for one column after another
    spans: dict[str, slice] = {}  # each column's codes among those

    def counts(self, rows: Array) -> Array:
        """How many of these rows have each code, for one column after another."""
        sizes = np.zeros(len(self.keys), np.int32)
        add_counts(sizes, self.of_rows.take(rows))
        counts: Array = self.having @ sizes
        return counts

    def extended(self, columns: Mapping[str, Values]) -> Groups:
        """With the rows that the columns have gained."""
        known, held = len(self.of_rows), len(self.keys)
        added = sum(_hashes(values, known, seed) for seed, values in enumerate(columns.values()))
        keys, firsts, groups = np.unique(np.append(self.keys, added), return_index=True, return_inverse=True)
        groups = groups.astype(np.min_scalar_type(len(keys)))
        examples = np.append(self.examples, known + np.arange(len(groups) - held)).take(firsts)
        having = vstack([_having(values, examples) for values in columns.values()], format="csr")
        bounds = pairwise(accumulate((values.size for values in columns.values()), initial=0))
        spans = {name: slice(*span) for name, span in zip(columns, bounds, strict=True)}
        return Groups(np.append(groups.take(self.of_rows), groups[held:]), keys, examples, having, spans)


def _hashes(values: Values, start: int, seed: int) -> Array:
    """For each row from `start`, the sum of a fixed random number for each of its codes."""
    numbers: Array = np.random.PCG64(seed).random_raw(values.size)
    bounds = values.bounds[start:]
    sums = np.cumulative_sum(numbers.take(values.more[bounds[0] :]), include_initial=True)
    return numbers.take(values.first[start:]) + np.diff(sums.take(bounds - bounds[0]))


def _having(values: Values, examples: Array) -> csr_array:
    groups, codes = values.pairs(examples)
    return csr_array((np.ones(len(codes), np.int32), (codes, groups)), shape=(values.size, len(examples)))
