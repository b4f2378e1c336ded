"""Columns of named values, such as countries or skills. A row has any number of them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import msgspec
import numpy as np
from scipy.sparse import csr_array

from zones.core.search.index.ragged import gather
from zones.core.search.index.schema import CHOICES, Label
from zones.core.search.index.store import Array, Store

FEW_ROWS = 100_000
_FEW_VALUES = 12  # up to this many, comparing with each is quicker than sorting into bins
_PIECE = 8_192  # rows whose values stay in the processor's cache

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Label)


class Labels:
    """A column's values in the order first met, which gives each its code. Code 0 is "not stated"."""

    def __init__(self, name: str) -> None:
        self._file = f"{name}.labels"
        self._read = 0
        self._unsaved: list[Label] = []
        self.by_code = [Label("", "Not stated")]
        self.codes: dict[str, int] = {}

    def catch_up(self, store: Store) -> "Labels":
        if store.size(self._file) > self._read:
            for label in _decoder.decode_lines(store.array(self._file, np.uint8)[self._read :].data):
                self._put(label)
            self._read = store.size(self._file)
        return self

    def code(self, label: Label, *, rename: bool) -> int:
        code = self.codes.get(label.value)
        if code is None or (rename and self.by_code[code] != label):
            self._unsaved.append(label)
            return self._put(label)
        return code

    def save(self, store: Store) -> None:
        store.append(self._file, _encoder.encode_lines(self._unsaved))
        self._read, self._unsaved = store.size(self._file), []

    def _put(self, label: Label) -> int:
        code = self.codes.setdefault(label.value, len(self.by_code))
        self.by_code[code : code + 1] = [label]
        return code


def append_choices(store: Store, name: str, labels: Labels, rows: Iterable[Iterable[Label]]) -> None:
    """A row's first value goes in a plain column, because most rows have no second."""
    rename = name != "title"  # titles differ in letter case all the time
    coded = [list({labels.code(label, rename=rename): None for label in row}) for row in rows]
    stored = store.size(f"{name}.more") // 4
    if not store.size(f"{name}.bounds"):
        store.append(f"{name}.bounds", np.zeros(1, np.int32))
    store.append(f"{name}.first", np.array([codes[0] if codes else 0 for codes in coded], CHOICES[name].dtype))
    store.append(f"{name}.more", np.array([code for codes in coded for code in codes[1:]], np.int32))
    store.append(f"{name}.bounds", (stored + np.cumsum([len(codes[1:]) for codes in coded])).astype(np.int32))
    labels.save(store)


class OpenRows:
    """Most of the open rows are counted quicker as all of them, less those left out."""

    def __init__(self, mask: Array) -> None:
        self.mask, self.count = mask, int(np.count_nonzero(mask))
        self._last: tuple[Array, Array, Array] | None = None

    def difference(self, rows: Array) -> tuple[Array, Array]:
        """The open rows that these lack, and the others that they have. Each column asks about the same rows."""
        last = self._last
        if not last or last[0] is not rows:
            differs = self.mask.copy()
            differs[rows] = ~self.mask.take(rows)
            different = np.flatnonzero(differs)
            is_open = self.mask.take(different)
            self._last = last = rows, different[is_open], different[~is_open]
        return last[1], last[2]


class Column:
    def __init__(self, store: Store, name: str, labels: Labels, open_rows: OpenRows) -> None:
        self._open = open_rows
        self.first = store.array(f"{name}.first", CHOICES[name].dtype)
        self._more = store.array(f"{name}.more", np.int32)
        self._bounds = store.array(f"{name}.bounds", np.int32) if len(self._more) else None
        # Labels are shared with later snapshots, which may add to them.
        self.labels = labels.catch_up(store).by_code
        self.size = len(self.labels)
        self._codes = labels.codes
        self._last: tuple[Array, csr_array] | None = None

    def code(self, value: str) -> int | None:
        code = self._codes.get(value)
        return code if code is not None and code < self.size else None

    def has_any(self, codes: Sequence[int] | Array) -> Array:
        found = self._is_among(self.first, codes)
        if self._bounds is not None:
            found[self._rows_of_more.compress(self._is_among(self._more, codes))] = True
        return found

    def counts(self, rows: Array) -> Array:
        """How many of these rows have each code."""
        if 2 * len(rows) > self._open.count:
            lacking, extra = self._open.difference(rows)
            if len(lacking) + len(extra) < len(rows):
                return self._of_open_rows - self._count(lacking) + self._count(extra)
        return self._count(rows)

    def tally(self, rows: Array, codes: Sequence[int]) -> Array:
        """How many of these codes each of up to FEW_ROWS rows has."""
        wanted = np.zeros(self.size, np.int16)
        wanted[list(codes)] = 1
        tally: Array = wanted.take(self.first.take(rows))
        if self._bounds is not None:
            more = self._more_of(rows)
            tally += csr_array((np.ones(more.nnz, np.int16), more.indices, more.indptr), more.shape) @ wanted
        return tally

    def pairs(self, rows: Array) -> tuple[Array, Array]:
        """Each value of these rows: its row's place among them, and its code."""
        firsts = self.first.take(rows)
        places, codes = np.flatnonzero(firsts), firsts[firsts != 0]
        if self._bounds is None:
            return places, codes
        more = self._matrix[rows].tocoo()
        return np.concatenate([places, more.row]), np.concatenate([codes, more.col])

    @cached_property
    def _of_open_rows(self) -> Array:
        return self._count(np.flatnonzero(self._open.mask))

    @cached_property
    def _rows_of_more(self) -> Array:
        assert self._bounds is not None
        return np.repeat(np.arange(len(self.first), dtype=np.int32), np.diff(self._bounds))

    @cached_property
    def _has_more(self) -> Array:
        assert self._bounds is not None
        return self._bounds[1:] != self._bounds[:-1]

    @cached_property
    def _matrix(self) -> csr_array:
        # Only its indices matter. As its data too, they spare each row a second trip to memory.
        return csr_array((self._more, self._more, self._bounds), shape=(len(self.first), self.size))

    def _more_of(self, rows: Array) -> csr_array:
        """A search asks twice for the skills of the same rows, to sort and to count."""
        last = self._last
        if not last or last[0] is not rows:
            self._last = last = rows, self._matrix[rows]
        return last[1]

    def _count(self, rows: Array) -> Array:
        firsts = self.first.take(rows)
        if self.size <= _FEW_VALUES < len(rows) >> 8:
            counts = np.array([np.count_nonzero(firsts == code) for code in range(self.size)])
        else:
            counts = np.bincount(firsts, minlength=self.size)
        if self._bounds is None:
            return counts
        if is_rare := len(self._more) < len(self.first):
            rows = rows[self._has_more.take(rows)]
        if is_rare or len(rows) < 256:  # too little for SciPy's quicker loop to make up for its checks
            starts = self._bounds.take(rows)
            np.add.at(counts, gather(self._more, starts, self._bounds.take(rows + 1) - starts), 1)
        else:
            for piece in [rows] if len(rows) <= FEW_ROWS else np.array_split(rows, len(rows) // _PIECE):
                np.add.at(counts, self._more_of(piece).indices, 1)
        return counts

    def _is_among(self, values: Array, codes: Sequence[int] | Array) -> Array:
        if len(codes) > 8:
            wanted = np.zeros(self.size, bool)
            wanted[codes] = True
            return wanted.take(values)
        found = np.zeros(len(values), bool)
        for code in codes:
            found |= values == int(code)
        return found
