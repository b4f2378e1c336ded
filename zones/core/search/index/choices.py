"""Columns of named values, such as countries or skills. A row has any number of them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import msgspec
import numpy as np

from zones.core.search.index.counting import Counter
from zones.core.search.index.ragged import Values
from zones.core.search.index.schema import CHOICES, Label
from zones.core.search.index.store import Array, Store

_FEW_CODES = 4  # up to this many, comparing with each is quicker than looking up
_PIECE = 32_768  # rows that stay in the processor's cache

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

    def catch_up(self, store: Store) -> Labels:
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


def read_values(store: Store, name: str, labels: Labels) -> Values:
    first, more = store.array(f"{name}.first", CHOICES[name].dtype), store.array(f"{name}.more", np.int32)
    bounds = store.array(f"{name}.bounds", np.int32) if len(more) else np.broadcast_to(np.int32(0), len(first) + 1)
    return Values(first, more, bounds, len(labels.catch_up(store).by_code))


class Column:
    def __init__(self, name: str, values: Values, labels: Labels, counter: Counter) -> None:
        self._name, self._values, self._counter = name, values, counter
        self.first, self.size = values.first, values.size
        # Labels are shared with later snapshots, which may add to them.
        self.labels, self._codes = labels.by_code, labels.codes

    def code(self, value: str) -> int | None:
        code = self._codes.get(value)
        return code if code is not None and code < self.size else None

    def has_any(self, codes: Sequence[int] | Array) -> Array:
        found = self._first_is_among(codes)
        if len(self._values.more) and len(codes):
            rows, bounds = self._rows_by_more
            found[np.concatenate([rows[bounds[code] : bounds[code + 1]] for code in codes], dtype=np.intp)] = True
        return found

    def counts(self, rows: Array) -> Array:
        """How many of these rows have each code."""
        return self._counter.counts(self._name, rows)

    def pairs(self, rows: Array) -> tuple[Array, Array]:
        """Each value of these rows: its row's place among them, and its code."""
        places, codes = self._values.pairs(rows)
        return places[codes != 0], codes[codes != 0]

    @cached_property
    def _rows_by_more(self) -> tuple[Array, Array]:
        """For each code, the rows that have it beside their first."""
        by_code = self._values.matrix_of_more().tocsc()
        return by_code.indices, by_code.indptr

    def _first_is_among(self, codes: Sequence[int] | Array) -> Array:
        if len(codes) == 1:
            return np.equal(self.first, int(codes[0]))
        found = np.zeros(len(self.first), bool)
        if len(codes) <= _FEW_CODES:
            for code in codes:
                found |= self.first == int(code)
            return found
        wanted = np.zeros(self.size, bool)
        wanted[codes] = True
        for start in range(0, len(found), _PIECE):
            wanted.take(self.first[start : start + _PIECE], out=found[start : start + _PIECE], mode="clip")
        return found
