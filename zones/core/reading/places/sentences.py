"""Pick out the few sentences of an ad that are worth a closer look."""

import re
from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, MatchKind

_REACH = 300  # characters either side of a cue
_MAX_SENTENCES = 200
# Lost line breaks leave no space after a full stop. "U.S. office" and "St. Louis" end nothing.
_END = re.compile(r"\n|[.!?](?<=[a-z0-9)]{3}.)(?: |(?=[A-Z][a-z]))")
_LAST_END = re.compile(rf"(?s:.*)(?:{_END.pattern})")


def lower(text: str) -> str:
    """Lower case of the same length, with plain hyphens and spaces."""
    if not text.isascii():
        for odd, usual in ("İI", "‑-", "‐-", "–-", "’'", "\xa0 "):
            text = text.replace(odd, usual)
    return text.lower()


class Cues:
    def __init__(self, words: Iterable[str]) -> None:
        self._finder = AhoCorasick(list(words), matchkind=MatchKind.LeftmostFirst)

    def sentences(self, text: str, lowered: str) -> Iterator[tuple[int, int]]:
        """The span of each sentence that holds a cue."""
        done = count = 0
        for _, cue, cue_end in self._finder.find_matches_as_indexes(lowered):
            if cue < done:
                continue
            earliest = max(done, cue - _REACH, text.rfind("\n", max(0, cue - _REACH), cue) + 1)
            before = _LAST_END.match(text, earliest, cue + 2)
            after = _END.search(text, cue_end, cue_end + _REACH)
            done = after.start() if after else min(len(text), cue_end + _REACH)
            yield min(before.end(), cue) if before else earliest, done
            if (count := count + 1) == _MAX_SENTENCES:
                return
