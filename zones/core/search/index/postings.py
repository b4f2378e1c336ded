"""Postings: for each term, the rows that have it.

A term is a 64-bit hash, so segments need no shared vocabulary. An entry is 32 bits: the row within its segment,
then a payload, which is the word's weight in that row or, in a term's positions, where it stands.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from zones.core.search.index.ragged import gather, run_starts
from zones.core.search.index.store import Array, Span, Store

PAYLOAD_BITS = 15
MAX_POSITION = 32_000  # below the payload's limit, so that a phrase never runs into the next row
MAX_SEGMENT_ROWS = 1 << (32 - PAYLOAD_BITS)
FIELDS = {name: xxh3_64_intdigest(name.encode()) for name in ("any", "title", "company", "skill")}
POSITIONS = 1
_PAYLOAD = (1 << PAYLOAD_BITS) - 1
_BEYOND_A_WEIGHT = _PAYLOAD - 255
_SEARCH_FROM = 20  # times as long

# In a large segment a common term is also stored for every row, which is read with no decoding: as a byte, its
# weight, if an eighth of the rows have it, and as a bit if one in 32 do.
_BYTES_SHARE, _BITS_SHARE, _DENSE_FROM_ROWS = 8, 32, 16_000
_BYTES, _BITS = (".common", ".dense"), (".frequent", ".bits")  # the files of the terms and of their rows
_MERGE_STEP = 2_000_000  # entries in memory at once
_FAN_IN = 4


def word_hash(word: str) -> int:
    return xxh3_64_intdigest(word.encode())


def term(field: str, word: str, *, positions: bool = False) -> int:
    return word_hash(word) ^ FIELDS[field] ^ (POSITIONS if positions else 0)


class Lists(NamedTuple):
    """Terms in any order, with their entries one list after another."""

    terms: Array
    lengths: Array
    entries: Array


class _Dense:
    """Terms that each have an array of the same length."""

    def __init__(self, store: Store, span: Span, files: tuple[str, str]) -> None:
        terms, arrays = (span.name + suffix for suffix in files)
        self.slots = {term: slot for slot, term in enumerate(store.array(terms, np.uint64).tolist())}
        self._arrays, self._length = store.reader(arrays), store.size(arrays) // max(len(self.slots), 1)

    def read(self, term: int) -> Array:
        start = self.slots[term] * self._length
        return np.frombuffer(self._arrays.read(start, start + self._length), np.uint8)


class Segment:
    def __init__(self, store: Store, span: Span) -> None:
        self.span = span
        self._entries = store.reader(span.name)
        table = store.array(f"{span.name}.terms", np.uint64)
        self.terms, self.bounds = table[: len(table) // 2], table[len(table) // 2 :].view(np.int64)
        self._term_at, self._bound_at = self.terms.data, self.bounds.data  # these give plain ints, and quickly
        self._bytes, self._bits = _Dense(store, span, _BYTES), _Dense(store, span, _BITS)

    def lists(self, terms: Array) -> list[Array]:
        """The entries of those terms that this segment has."""
        return [self._read(start, end) for _, _, start, end in self._extents(terms)]

    def weigh(self, weights: Array, terms: Array, *, halved: int) -> None:
        """Raise each row's weight to that of its best term. The first `halved` terms count for half."""
        weights = weights[self.span.start : self.span.end]
        for place, term, start, end in self._extents(terms):
            if term in self._bytes.slots:
                found = self._bytes.read(term)
                np.maximum(weights, found - (found >> 1) if place < halved else found, out=weights)
            else:
                entries = self._read(start, end)
                found = entries.astype(np.uint8)
                np.maximum.at(weights, rows_of(entries), found - (found >> 1) if place < halved else found)

    def mark(self, mask: Array, bits: Array, terms: Array) -> None:
        """Flag the rows that have any of these terms, each in the mask or else in the bits."""
        for _, term, start, end in self._extents(terms):
            if term in self._bits.slots:
                bits[self.span.start >> 3 : (self.span.end + 7) >> 3] |= self._bits.read(term)
            else:
                mask[self.span.start :][rows_of(self._read(start, end))] = True

    def tally(self, tally: Array, terms: Array) -> None:
        """Add one to a row for each of these terms that it has."""
        tally, one = tally[self.span.start : self.span.end], tally.dtype.type(1)
        for _, term, start, end in self._extents(terms):
            if term in self._bits.slots:
                tally += np.unpackbits(self._bits.read(term), bitorder="little")[self.span.start & 7 :][: len(tally)]
            else:
                np.add.at(tally, rows_of(self._read(start, end)), one)

    def write_dense(self, store: Store) -> None:
        size, lengths = self.span.end - self.span.start, np.diff(self.bounds)
        lead = self.span.start & 7  # bits stand where they do in a set of all rows
        slots = np.flatnonzero((lengths * _BITS_SHARE >= size) & (lengths <= size) & (size >= _DENSE_FROM_ROWS))
        for batch in np.array_split(slots, len(slots) // 200 + 1):
            written: dict[str, list[bytes]] = {suffix: [] for suffix in (*_BYTES, *_BITS)}
            for slot in batch.tolist():
                entries = self._read(self._bound_at[slot], self._bound_at[slot + 1])
                if (entries & _BEYOND_A_WEIGHT).any():  # they are positions
                    continue
                weights = np.zeros(lead + size, np.uint8)
                weights[lead:][rows_of(entries)] = entries.astype(np.uint8)
                forms = {_BITS: np.packbits(weights, bitorder="little")}
                forms |= {_BYTES: weights[lead:]} if len(entries) * _BYTES_SHARE >= size else {}
                for (terms, arrays), array in forms.items():
                    written[terms].append(self.terms[slot].tobytes())
                    written[arrays].append(array.tobytes())
            for suffix, parts in written.items():
                store.append(self.span.name + suffix, b"".join(parts))

    def phrase_ends(self, terms: Array) -> Array:
        """The entry of the last word, wherever these terms' positions follow each other."""
        extents = sorted(self._extents(terms), key=lambda extent: extent[3] - extent[2])  # the rarest first
        if len(extents) < len(terms):
            return np.empty(0, np.uint32)
        (at, _, start, end), *commoner = extents
        entries = self._read(start, end)
        for place, _, start, end in commoner:
            if len(entries):
                entries, at = _common(_moved(entries, place - at), self._read(start, end)), place
        return _moved(entries, len(terms) - 1 - at)

    def phrase_work(self, terms: Array) -> int:
        """About how many entries `phrase_ends` goes through at most."""
        lengths = [end - start for _, _, start, end in self._extents(terms)]
        return sum(min(length, _SEARCH_FROM * min(lengths)) for length in lengths) if len(lengths) == len(terms) else 0

    def _extents(self, terms: Array) -> list[tuple[int, int, int, int]]:
        """For each term that this segment has: its place among them, itself, and where its entries start and end."""
        known, bounds, slots = self._term_at, self._bound_at, self.terms.searchsorted(terms).tolist()
        return [
            (place, term, bounds[slots[place]], bounds[slots[place] + 1])
            for place, term in enumerate(terms.tolist())
            if slots[place] < len(known) and known[slots[place]] == term
        ]

    def _read(self, start: int, end: int) -> Array:
        return np.frombuffer(self._entries.read(4 * start, 4 * end), np.uint32)

    def between(self, low: int, high: int, first_row: int) -> Lists:
        """The terms from `low` to `high`, with rows counted from `first_row`."""
        start = self.terms.searchsorted(np.uint64(low))
        end = self.terms.searchsorted(np.uint64(high), "right")
        entries = self._read(int(self.bounds[start]), int(self.bounds[end]))
        shift = np.uint32((self.span.start - first_row) << PAYLOAD_BITS)
        return Lists(self.terms[start:end], np.diff(self.bounds[start : end + 1]), entries + shift)


def phrase_rows(segments: Sequence[Segment], terms: Array) -> Array:
    """A row for each time that these terms' positions follow each other."""
    parts = [segment.phrase_ends(terms) for segment in segments]
    if not parts:
        return np.empty(0, np.intp)
    ends = np.concatenate(parts)
    rows = rows_of(ends) + np.repeat([segment.span.start for segment in segments], [len(part) for part in parts])
    return rows.compress(ends & _PAYLOAD < MAX_POSITION)  # every word past the limit is stored as standing on it


def _moved(entries: Array, words: int) -> Array:
    """Positions that many words later. They have no sign, so to wrap around is to subtract."""
    return entries + np.uint32(words % 2**32) if words else entries


def _common(few: Array, many: Array) -> Array:
    """The entries of both lists. Sorting them together is quicker than searching, unless one is far the longer."""
    if len(few) * _SEARCH_FROM < len(many):
        return few[many.take(many.searchsorted(few), mode="clip") == few]
    merged = np.concatenate([few, many])
    merged.sort()
    return merged[1:].compress(merged[1:] == merged[:-1])


def rows_of(entries: Array) -> Array:
    return np.right_shift(entries, PAYLOAD_BITS, dtype=np.intp)


def add_segment(store: Store, span: Span, parts: Sequence[Lists]) -> None:
    _finish(store, span, [_append(store, span, parts)])
    while count := _worth_merging(store.manifest.segments):
        _merge_last(store, count)


def _worth_merging(spans: list[Span]) -> int:
    """How many of the last segments to join. Each merge multiplies a row's segment, so few merges touch it."""
    for count in range(len(spans), _FAN_IN - 1, -1):
        rows = spans[-1].end - spans[-count].start
        if (spans[-count].end - spans[-count].start) * (_FAN_IN - 0.5) <= rows <= MAX_SEGMENT_ROWS:
            return count
    return 0


def _merge_last(store: Store, count: int) -> None:
    manifest = store.manifest
    segments = [Segment(store, span) for span in manifest.segments[-count:]]
    span = Span(segments[0].span.start, segments[-1].span.end)
    steps = sum(int(segment.bounds[-1]) for segment in segments) // _MERGE_STEP + 1
    cuts = [(step << 64) // steps for step in range(steps + 1)]
    tables = []
    for low, high in zip(cuts, cuts[1:], strict=False):  # noqa: RUF007
        tables.append(_append(store, span, [segment.between(low, high - 1, span.start) for segment in segments]))
    for old in manifest.segments[-count:]:
        for suffix in ("", ".terms", *_BYTES, *_BITS):
            manifest.files.pop(old.name + suffix, None)
    del manifest.segments[-count:]
    _finish(store, span, tables)


def _append(store: Store, span: Span, parts: Sequence[Lists]) -> tuple[Array, Array]:
    """Write the parts' entries in the order of their terms, and return each term with its length."""
    terms, lengths, entries = (np.concatenate(column) for column in zip(*parts, strict=True))
    order = terms.argsort(kind="stable")
    store.append(span.name, gather(entries, (np.cumsum(lengths) - lengths)[order], lengths[order]))
    firsts = run_starts(terms[order])
    return terms[order][firsts], np.add.reduceat(lengths[order], firsts)


def _finish(store: Store, span: Span, tables: list[tuple[Array, Array]]) -> None:
    terms, lengths = (np.concatenate(column) for column in zip(*tables, strict=True))
    store.append(f"{span.name}.terms", terms)
    store.append(f"{span.name}.terms", np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64))
    Segment(store, span).write_dense(store)
    store.manifest.segments.append(span)
