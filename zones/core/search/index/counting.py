"""Counting the values of a set of rows.

That is bound by trips to memory, so columns are laid out afresh to need few of them: see blocks.py and groups.py.
A layout is made on first use. Rows never change, so a later snapshot only adds its new rows to it.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from zones.core.search.index.blocks import Blocks
from zones.core.search.index.groups import Groups
from zones.core.search.index.ragged import Values
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.store import Array

Names = tuple[str, ...]

_SKILLS: Names = ("skill",)
_GROUPED: tuple[Names, ...] = (
    ("country", "region", "city"),
    ("workplace", "seniority", "employment", "sponsorship", "clearance", "language", "dataset"),
    ("remote_from",),
)  # any other column has one value a row
_TOGETHER = {name: names for names in _GROUPED for name in names}


class Counter:
    def __init__(self, columns: Mapping[str, Values], open_rows: RowSet, earlier: Counter | None) -> None:
        self._columns = columns
        self._open, self._open_count = open_rows, len(open_rows)
        self._layouts: dict[Names, Any] = dict(earlier._layouts) if earlier else {}
        self._up_to_date: set[Names] = set()
        self._building = threading.Lock()
        self._of_open_rows: dict[Names, Array] = {}
        self._last: dict[object, tuple[Array, Any]] = {}

    def counts(self, name: str, rows: Array) -> Array:
        """How many of these rows have each code."""
        names = _TOGETHER.get(name, (name,))
        counts = self._shared(names, rows, lambda: self._count(names, rows))
        if name in _TOGETHER:
            groups: Groups = self._layout(names)
            counts = counts[groups.spans[name]]
        return counts.astype(np.intp)  # a copy, which the caller may change

    def tally_skills(self, rows: Array, codes: Sequence[int]) -> Array:
        """How many of these skills each row has. The same pass counts all their skills, for the facet."""
        blocks: Blocks = self._layout(_SKILLS)
        scan = blocks.scan(rows, codes)
        self._last[_SKILLS] = rows, scan.counts
        return scan.tally

    def _count(self, names: Names, rows: Array) -> Array:
        """Most of the open rows are counted quicker as all of them, less those left out."""
        if 2 * len(rows) > self._open_count:
            lacking, extra = self._shared("difference", rows, lambda: self._difference(rows))
            if len(lacking) + len(extra) < len(rows):
                if names not in self._of_open_rows:
                    self._of_open_rows[names] = self._count_each(names, self._open.rows())
                return self._of_open_rows[names] - self._count_each(names, lacking) + self._count_each(names, extra)
        return self._count_each(names, rows)

    def _count_each(self, names: Names, rows: Array) -> Array:
        if names == _SKILLS:
            blocks: Blocks = self._layout(names)
            return blocks.scan(rows).counts
        if names in _GROUPED:
            groups: Groups = self._layout(names)
            return groups.counts(rows)
        values = self._columns[names[0]]
        return np.bincount(values.first.take(rows), minlength=values.size)

    def _difference(self, rows: Array) -> tuple[Array, Array]:
        """The open rows that these lack, and the others that they have."""
        mask = np.zeros(len(self._columns["skill"].first), bool)
        mask[rows] = True
        given = RowSet.of(mask)
        return (self._open - given).rows(), (given - self._open).rows()

    def _shared[T](self, step: object, rows: Array, work: Callable[[], T]) -> T:
        """One search asks several times about the very same array: for each facet, and to sort."""
        last = self._last.get(step)
        if not last or last[0] is not rows:
            self._last[step] = last = rows, work()
        result: T = last[1]
        return result

    def _layout(self, names: Names) -> Any:
        if names not in self._up_to_date:
            with self._building:
                if names not in self._up_to_date:
                    self._layouts[names] = self._extended(names)
                    self._up_to_date.add(names)
        return self._layouts[names]

    def _extended(self, names: Names) -> Blocks | Groups:
        if names == _SKILLS:
            blocks: Blocks = self._layouts.get(names, Blocks())
            return blocks.extended(self._columns["skill"])
        groups: Groups = self._layouts.get(names, Groups())
        return groups.extended({name: self._columns[name] for name in names})
