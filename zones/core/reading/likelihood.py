"""How likely a reader is to mark a mention as a skill that the ad asks for: a logistic model over its wording."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from seam.messages.document import BlockKind
from seam.skills.matcher import Found
from zones.core.reading.relevance import Weight
from zones.core.reading.sections import Outline, Sentence

WEIGHTS = Path(__file__).with_name("likelihood.json")

_LIST_GAP = 7  # fits ", and "


class Naming(Struct, gc=False):
    """A match in its place in the ad."""

    found: Found
    sentence: Sentence
    block: BlockKind
    weight: Weight
    gap_before: int = _LIST_GAP  # characters to the next match on either side
    gap_after: int = _LIST_GAP


def features(outline: Outline, naming: Naming, earlier: int, total: int) -> list[str]:
    """The skill is named `total` times, `earlier` of them before this. Which skill it is plays no part."""
    found, sentence, folded = naming.found, naming.sentence, outline.folded
    start, end, kind = found.start, found.end, found.skill.kind
    written = outline.text[start:end]
    before = folded[max(start - 30, sentence.start) : start].rsplit(None, 2)[-2:]
    after = folded[end : min(end + 20, sentence.end)].split(None, 1)
    return [
        kind,
        f"{kind} {naming.weight._value_}",
        f"{kind} in {sentence.section._value_}",
        f"{kind} words {min(written.count(' '), 2)}",
        f"{kind} case {written[0].isupper() + written.isupper()}",
        f"{kind} ambiguous {found.alias.ambiguous}",
        f"{kind} in {naming.block}",
        f"cues {sentence.cues & 3} {sentence.cues & 28 > 0}",
        f"earlier {earlier > 0} of {min(total, 4)}",
        f"fifth {start * 5 // len(folded)}",
        f"length {(sentence.end - sentence.start).bit_length()}",
        f"listed before {naming.gap_before < _LIST_GAP}",
        f"listed after {naming.gap_after < _LIST_GAP}",
        f"joined {outline.text[start - 1 : start] in ('/', '-') or outline.text[end : end + 1] in ('/', '-')}",
        f"opens {folded[sentence.start : sentence.start + 16].partition(' ')[0]}",
        f"ends {folded[start:end].rpartition(' ')[2] if ' ' in written else ''}",
        f"after {before[-1] if before else ''}",
        f"after two {' '.join(before)}",
        f"before {after[0] if after else ''}",
    ]


def log_odds(outline: Outline, naming: Naming, earlier: int, total: int) -> float:
    return sum(filter(None, map(_weights().get, features(outline, naming, earlier, total))))


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, float])
