"""Pick out the few sentences of an ad that are worth a closer look."""

import re
from collections.abc import Iterator

from zones.core.reading.cues import Cues, scan

_REACH = 300  # characters either side of a cue
_MAX_SENTENCES = 200
_ODD_HYPHENS = "‑‐–"
# Lost line breaks leave no space after a full stop. "U.S. office" and "St. Louis" end nothing.
_END = re.compile(r"[\n.!?](?:(?<=\n)|(?<=[a-z0-9)]{3}.)(?: |(?=[A-Z][a-z])))")


def lower(text: str) -> str:
    """Lower case of the same length, with plain hyphens."""
    lowered = scan(text).lower
    for hyphen in _ODD_HYPHENS:
        lowered = lowered.replace(hyphen, "-")
    return lowered


def with_any_hyphen(words: str) -> str:
    return "|".join(dict.fromkeys(word.replace("-", each) for word in words.split("|") for each in "-" + _ODD_HYPHENS))


def sentences(cues: Cues, text: str) -> Iterator[tuple[int, int]]:
    """The span of each sentence that holds a cue."""
    done = count = 0
    for _, cue, cue_end in scan(text).hits.get(cues, ()):
        if cue < done:
            continue
        start = max(done, cue - _REACH, text.rfind("\n", max(0, cue - _REACH), cue) + 1)
        for before in _END.finditer(text, start, cue + 2):
            start = min(before.end(), cue)
        after = _END.search(text, cue_end, cue_end + _REACH)
        done = after.start() if after else min(len(text), cue_end + _REACH)
        yield start, done
        if (count := count + 1) == _MAX_SENTENCES:
            return
