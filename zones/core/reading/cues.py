"""One cheap pass over an ad for every reader's cue words, so that patterns run only on the sentences around them."""

import re
from functools import cached_property, lru_cache
from typing import ClassVar

from ahocorasick_rs import AhoCorasick, Implementation
from msgspec import Struct

Hit = tuple[int, int, int]  # the cue's number, its start and its end

TOGETHER = 32  # ads that go through each step side by side

_FULL_WIDTH = str.maketrans("０１２３４５６７８９，．／：（）－", "0123456789,./:()-")


class Cues:
    """Lower-case strings, split by "|", one of which is in every sentence that a reader needs."""

    declared: ClassVar[list[Cues]] = []

    def __init__(self, words: str) -> None:
        self.words = words.split("|")
        self.declared.append(self)


class Scan(Struct, frozen=True):
    lower: str  # at the same offsets as the text
    hits: dict[Cues, list[Hit]]


class Pattern:
    """A regular expression that is compiled on first use, which keeps imports cheap."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def re(self) -> re.Pattern[str]:
        return re.compile(self._source)


def scan(text: str) -> Scan:
    return _scan(text, len(Cues.declared))


@lru_cache(maxsize=2 * TOGETHER)  # each ad's text and its salary field
def _scan(text: str, readers: int) -> Scan:
    lower = text.replace("İ", "i").lower().replace("’", "'")
    if "円" in lower or "年" in lower or "元" in lower:
        lower = lower.translate(_FULL_WIDTH)
    automaton, owners = _automaton(readers)
    hits: dict[Cues, list[Hit]] = {}
    for hit in automaton.find_matches_as_indexes(lower, overlapping=True):
        hits.setdefault(owners[hit[0]], []).append(hit)
    return Scan(lower, hits)


@lru_cache(maxsize=1)
def _automaton(readers: int) -> tuple[AhoCorasick, list[Cues]]:
    """For the cues declared so far, since a reader may be imported after the first scan."""
    declared = Cues.declared[:readers]
    words = [word for cues in declared for word in cues.words]
    return AhoCorasick(words, implementation=Implementation.DFA), [cues for cues in declared for _ in cues.words]
