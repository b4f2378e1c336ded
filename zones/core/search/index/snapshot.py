"""The index at one corpus version, as a search sees it."""

import re
import threading
from collections import Counter as Tally
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from seam.messages.base import Invalid
from seam.messages.roles import RoleCard
from zones.core.packing import unpack
from zones.core.search.index.choices import Column, Labels, read_values
from zones.core.search.index.counting import Counter
from zones.core.search.index.postings import Segment, phrase_rows, rows_of, term
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.schema import CHOICES, LIFE, NUMBERS, UNSTATED
from zones.core.search.index.store import Array, Damaged, Store

_ROLE_ID = re.compile("[0-9a-f]{16}")

# In positions read. "of the" takes about 20 a row, "customer service" 1, and most phrases far less.
PHRASE_WORK_A_ROW = 200
SMALL_CORPUS = 1_000_000  # a smaller one is allowed as much work
_FEW_WORDS = 6  # never too much, so the usual search is not weighed


class Snapshot:
    """Rows are numbered from 0. A mask is a boolean for each row; a weight is a byte, and 0 where a row has none."""

    def __init__(self, store: Store, earlier: Snapshot | None = None) -> None:
        self.store, self.manifest = store, store.manifest
        self.size = self.manifest.rows
        if earlier and earlier.store.folder != store.folder:
            earlier = None
        self._labels: dict[str, Labels] = earlier._labels if earlier else {n: Labels(n) for n in (*CHOICES, "word")}
        kept = {segment.span: segment for segment in earlier._segments} if earlier else {}
        self._segments: list[Segment] = [kept.get(span) or Segment(store, span) for span in self.manifest.segments]
        self.numbers = {name: store.array(name, number.dtype) for name, number in NUMBERS.items()}
        self.numbers |= {name: store.array(name, dtype) for name, dtype in LIFE.items()}
        self._cards, self._card_ends = store.reader("cards"), store.array("card_ends", np.int64)
        self.live = store.live()
        self.live_count = int(np.count_nonzero(self.live))
        self.open = self.live & (self.numbers["closed"] == UNSTATED)
        self.live.flags.writeable = self.open.flags.writeable = False  # every search shares them
        self.live_set, self.open_set = RowSet.of(self.live), RowSet.of(self.open)
        values = {name: read_values(store, name, self._labels[name]) for name in CHOICES}
        self.counter: Counter = Counter(values, self.open_set, earlier.counter if earlier else None)
        self.choices = {name: Column(name, values[name], self._labels[name], self.counter) for name in CHOICES}
        self._derived: dict[Callable[..., Any], Any] = {}

    def vocabulary(self) -> list[str]:
        """Read on demand, since only a typo needs it."""
        with _lock, suppress(Damaged):  # after a rebuild this snapshot's files are gone
            self._labels["word"].catch_up(self.store)
        return list(self._labels["word"].codes)

    def derived[T](self, build: Callable[[Snapshot], T]) -> T:
        """Something computed from the whole snapshot, once."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return self._derived[build]

    def card(self, row: int) -> RoleCard:
        start = self._card_ends[row - 1] if row else 0
        return unpack(self._cards.read(int(start), int(self._card_ends[row])), RoleCard)

    def role_ids(self, rows: Array) -> list[str]:
        return [f"{number:016x}" for number in self.numbers["id"].take(rows).tolist()]

    def rows_of_roles(self, role_ids: Iterable[str]) -> dict[str, int]:
        rows = np.flatnonzero(self.mask_of_roles(role_ids))
        return dict(zip(self.role_ids(rows), rows.tolist(), strict=True))

    def mask_of_roles(self, role_ids: Iterable[str]) -> Array:
        ids = np.array([int(role_id, 16) for role_id in role_ids if _ROLE_ID.fullmatch(role_id)], np.uint64)
        # Ids are hashes, so their low bits rule out nearly every row at the cost of one look-up.
        likely = np.zeros(1 << 16, bool)
        likely[ids.astype(np.uint16)] = True
        mask: Array = likely.take(self.derived(_low_id_bits)) & self.live
        mask[mask] = np.isin(self.numbers["id"][mask], ids)
        return mask

    def weights(self, field: str, words: Iterable[str], halved: Iterable[str] = ()) -> Array:
        """Each row's weight for the best of these words."""
        weights = np.zeros(self.size, np.uint8)
        lesser = _terms(field, set(halved))
        terms = np.concatenate([lesser, _terms(field, set(words))])
        for segment in self._segments if len(terms) else ():
            segment.weigh(weights, terms, halved=len(lesser))
        return weights

    def having(self, words: Mapping[str, Iterable[str]]) -> RowSet:
        """The rows with any of these words, given by field. That is far less to read than their weights."""
        terms = np.concatenate([_terms(field, chosen) for field, chosen in words.items()])
        mask, bits = np.zeros(self.size, bool), np.zeros((self.size + 7) // 8, np.uint8)
        for segment in self._segments if len(terms) else ():
            segment.mark(mask, bits, terms)
        return RowSet.of_bits(bits | np.packbits(mask, bitorder="little"))

    def rows_with(self, field: str, word: str) -> Array:
        terms = _terms(field, [word])
        parts = [
            rows_of(entries) + segment.span.start for segment in self._segments for entries in segment.lists(terms)
        ]
        return np.concatenate([np.empty(0, np.intp), *parts])

    def tally(self, field: str, words: Iterable[str]) -> Array:
        """How many of these words each row has."""
        terms = _terms(field, set(words))
        tally = np.zeros(self.size, np.uint8 if len(terms) < 256 else np.int16)
        for segment in self._segments:
            segment.tally(tally, terms)
        return tally

    def phrase(self, field: str, words: Sequence[str]) -> Array:
        if len(words) == 1:
            return self.weights(field, words) > 0
        found = np.zeros(self.size, bool)
        found[self.rows_with_phrase(field, words)] = True
        return found

    def rows_with_phrase(self, field: str, words: Sequence[str], *, among: Array | None = None) -> Array:
        """A row comes once for each time that it has these words together.

        Given rows in rising order, it looks only in the segments that hold any.
        """
        segments = self._segments if words else []
        if among is not None:
            before = among.searchsorted([segment.span.start for segment in segments] + [self.size])
            segments = list(compress(segments, np.diff(before).tolist()))
        return phrase_rows(segments, _terms(field, words, positions=True))

    def afford(self, phrases: Iterable[Sequence[str]]) -> None:
        """Refuse phrases that would take many seconds together. Their cost is known without reading them."""
        long = [words for words in phrases if len(words) > 1]
        if sum(map(len, long)) <= _FEW_WORDS:
            return
        work = Tally[str]()
        for words in long:
            terms = _terms("any", words, positions=True)
            work[" ".join(words)] += sum(segment.phrase_work(terms) for segment in self._segments)
        if work.total() > PHRASE_WORK_A_ROW * max(self.size, SMALL_CORPUS):
            worst = ", ".join(f"“{text}”" for text, _ in work.most_common(3))
            raise Invalid(f"These phrases are made of too many very common words. Leave out some, such as {worst}.")


def _terms(field: str, words: Iterable[str], *, positions: bool = False) -> Array:
    return np.array([term(field, word, positions=positions) for word in words], np.uint64)


def _low_id_bits(index: Snapshot) -> Array:
    return index.numbers["id"].astype(np.uint16)


_lock = threading.Lock()
_latest: tuple[tuple[object, ...], Snapshot] | None = None


def latest(root: Path) -> Snapshot:
    """The newest committed snapshot. While nothing has changed, that costs one `stat`."""
    global _latest
    try:
        status = (root / "manifest").stat()
    except OSError as error:
        raise Damaged("it has not been built") from error
    stamp = root, status.st_ino, status.st_mtime_ns, status.st_size
    with _lock:
        if not _latest or _latest[0] != stamp:
            _latest = stamp, _open(root, _latest[1] if _latest else None)
        return _latest[1]


def _open(root: Path, earlier: Snapshot | None) -> Snapshot:
    with suppress(Damaged):
        return Snapshot(Store.open(root), earlier)
    return Snapshot(Store.open(root), earlier)  # the writer may have merged a segment away in between
