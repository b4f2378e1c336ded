"""From the texts of a batch of roles to their postings."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seam.messages.roles import RoleCard
from zones.core.search.index.postings import FIELDS, MAX_POSITION, PAYLOAD_BITS, POSITIONS, Lists, term, word_hash
from zones.core.search.index.ragged import gather, offsets_within, run_starts
from zones.core.search.index.store import Array
from zones.core.search.words import words

# A word's weight in a row is BM25 over its text, plus a share for standing in the title or the employer's name.
# With a skill's bonus they fill one byte.
BODY, TITLE, COMPANY = 60, 165, 130
MAX_WEIGHT = 225
REQUIRED_SKILL, PREFERRED_SKILL = 30, 20
_K1, _B, _USUAL_LENGTH = 1.2, 0.5, 800  # a fixed length, so that a weight never depends on other roles

_BREAK = "\0"  # takes a position but is no word, so that a phrase never spans two lines
_SPACED_BREAK = f" {_BREAK} ".encode()
_MAX_CHUNKS = 250_000


class _Tokens(NamedTuple):
    words: Array
    rows: Array
    positions: Array
    lengths: Array  # of each row


class Inverter(dict[bytes, int]):
    """Maps each distinct run of non-space characters to its number, so that it is split into words only once."""

    def __init__(self) -> None:
        self.unseen: list[str] = []  # words met for the first time, for the caller to take
        self._forget()

    def _forget(self) -> None:
        self.clear()
        self[_BREAK.encode()] = 0
        self._numbers: dict[str, int] = {_BREAK: 0}
        self._hashes = array("Q", [0])
        self._words, self._bounds = array("q", [0]), array("q", [0, 1])

    def __missing__(self, chunk: bytes) -> int:
        for word in words(chunk.decode()):
            if word not in self._numbers:
                self._numbers[word] = len(self._hashes)
                self._hashes.append(word_hash(word))
                self.unseen.append(word)
            self._words.append(self._numbers[word])
        self._bounds.append(len(self._words))
        return self.setdefault(chunk, len(self))

    def invert(self, cards: Sequence[RoleCard], texts: Sequence[str]) -> list[Lists]:
        if len(self) > _MAX_CHUNKS:
            self._forget()
        titles = self._tokens([card.title for card in cards])
        companies = self._tokens([card.company or "" for card in cards])
        whole = self._tokens([f"{c.title}\n{c.company or ''}\n{text}" for c, text in zip(cards, texts, strict=True)])
        nothing = np.zeros(len(cards), np.intp)
        return [
            *self._lists("any", whole, titles.lengths, companies.lengths),
            *self._lists("title", titles, titles.lengths, nothing),
            *self._lists("company", companies, companies.lengths, nothing),
            _skill_lists(cards),
        ]

    def _tokens(self, texts: Sequence[str]) -> _Tokens:
        numbers: list[int] = []
        ends = [0]
        for text in texts:
            # Bytes split and hash faster than text.
            numbers += map(self.__getitem__, text.encode().replace(b"\n", _SPACED_BREAK).split())
            ends.append(len(numbers))
        chunks, bounds = np.fromiter(numbers, np.intp, len(numbers)), np.array(self._bounds)
        sizes = np.diff(bounds)[chunks]
        lengths = np.diff(np.concatenate([[0], np.cumsum(sizes)])[ends])
        rows = np.repeat(np.arange(len(texts)), lengths)
        return _Tokens(gather(np.array(self._words), bounds[chunks], sizes), rows, offsets_within(lengths), lengths)

    def _lists(self, field: str, tokens: _Tokens, title_lengths: Array, company_lengths: Array) -> list[Lists]:
        keys = tokens.words << 32 | tokens.rows << PAYLOAD_BITS | np.minimum(tokens.positions, MAX_POSITION)
        keys.sort()
        keys = keys[keys.searchsorted(1 << 32) :]  # line breaks sort first
        firsts = run_starts(keys >> PAYLOAD_BITS)
        counts, first_keys = np.diff(firsts, append=len(keys)), keys[firsts]
        rows, positions = (first_keys & 0xFFFFFFFF) >> PAYLOAD_BITS, first_keys & (1 << PAYLOAD_BITS) - 1

        damping = _K1 * (1 - _B + _B * tokens.lengths / _USUAL_LENGTH)
        weights = BODY * counts / (counts + damping[rows])
        head = np.flatnonzero(positions <= (title_lengths + company_lengths)[rows])
        title_length = title_lengths[rows[head]]
        weights[head] += np.where(positions[head] < title_length, TITLE * (0.7 + 0.3 / (title_length + 1e-9)), COMPANY)
        weighted = first_keys - positions + weights.clip(1, MAX_WEIGHT).astype(np.int64)

        hashes = np.array(self._hashes) ^ np.uint64(FIELDS[field])
        return [_grouped(weighted, hashes), _grouped(keys, hashes ^ np.uint64(POSITIONS))]


def _grouped(keys: Array, hashes: Array) -> Lists:
    firsts = run_starts(keys >> 32)
    return Lists(hashes[keys[firsts] >> 32], np.diff(firsts, append=len(keys)), keys.astype(np.uint32))


def _skill_lists(cards: Sequence[RoleCard]) -> Lists:
    entries: dict[str, list[int]] = {}
    for row, card in enumerate(cards):
        for skill in card.skills:
            weight = REQUIRED_SKILL if skill.required else PREFERRED_SKILL
            entries.setdefault(skill.id, []).append(row << PAYLOAD_BITS | weight)
    return Lists(
        np.array([term("skill", skill) for skill in entries], np.uint64),
        np.array([len(rows) for rows in entries.values()], np.intp),
        np.array([entry for rows in entries.values() for entry in rows], np.uint32),
    )
