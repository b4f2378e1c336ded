"""Adding roles to the index."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np

from seam.messages.roles import RoleCard
from zones.core.packing import unpack
from zones.core.search.index.choices import Labels, append_choices
from zones.core.search.index.inverter import Inverter
from zones.core.search.index.postings import add_segment
from zones.core.search.index.schema import CHOICES, LIFE, NUMBERS, Label, Life
from zones.core.search.index.store import Manifest, Span, Store


class Entry(NamedTuple):
    packed_card: bytes
    text: str  # all that its ads say
    life: Life = Life()


class Writer:
    """Nothing that it adds or removes is seen until `commit`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._live = store.live()
        self._labels = {name: Labels(name).catch_up(store) for name in (*CHOICES, "word")}
        self._inverter = Inverter()

    @classmethod
    def create(cls, root: Path) -> Writer:
        store = Store(root, Manifest(generation=secrets.token_hex(6)))
        store.folder.mkdir(parents=True)
        return cls(store)

    @property
    def is_mostly_dead(self) -> bool:
        live = int(self._live.sum())
        return len(self._live) - live > max(live // 2, 20_000)

    def remove(self, role_ids: Collection[str]) -> None:
        ids = np.array([int(role_id, 16) for role_id in role_ids], np.uint64)
        self._live &= ~np.isin(self.store.array("id", np.uint64), ids)

    def add(self, entries: Sequence[Entry]) -> None:
        if not entries:
            return
        store, manifest = self.store, self.store.manifest
        cards = [unpack(entry.packed_card, RoleCard) for entry in entries]
        texts = [f"{_place_names(card)}\n{entry.text}" for card, entry in zip(cards, entries, strict=True)]
        span = Span(manifest.rows, manifest.rows + len(cards))
        add_segment(store, span, self._inverter.invert(cards, texts))
        for name, number in NUMBERS.items():
            store.append(name, np.array([number.value(card) for card in cards], number.dtype))
        for name, dtype in LIFE.items():
            store.append(name, np.array([getattr(entry.life, name) for entry in entries], dtype))
        for name, choice in CHOICES.items():
            append_choices(store, name, self._labels[name], map(choice.labels, cards))
        store.append("card_ends", store.size("cards") + np.cumsum([len(entry.packed_card) for entry in entries]))
        store.append("cards", b"".join(entry.packed_card for entry in entries))
        self._note_new_words()
        manifest.rows = span.end
        self._live = np.concatenate([self._live, np.ones(len(cards), bool)])

    def commit(self, version: int, published_at: datetime | None) -> None:
        manifest = self.store.manifest
        manifest.version, manifest.published_at = version, published_at
        manifest.live = np.packbits(self._live).tobytes()
        self.store.commit()

    def _note_new_words(self) -> None:
        """Postings hold only hashes, so spelling correction needs its own list."""
        vocabulary = self._labels["word"]
        for word in self._inverter.unseen:
            if 3 <= len(word) <= 24 and word.isalpha():
                vocabulary.code(Label(word, ""), rename=False)
        self._inverter.unseen.clear()
        vocabulary.save(self.store)


def _place_names(card: RoleCard) -> str:
    """So that "nurse berlin" and "remote designer" work as people expect."""
    labels = [label for name in ("city", "region", "country") for label in CHOICES[name].labels(card)]
    return "\n".join([*dict.fromkeys(label.text for label in labels), "remote" if card.workplace == "remote" else ""])
