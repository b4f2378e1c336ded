"""A few lines that tell the job itself, for a row of results."""

from collections.abc import Iterator

from zones.core.reading.section_words import Cue
from zones.core.reading.sections import ASIDES, DUTIES, OPEN, Outline

LONGEST = 240
_SHORTEST = 40
_BLOCKS_READ = 40


def summarize(outline: Outline) -> str:
    """The opening of the duties or the first sentence about the role; failing those, the first words on the job."""
    fallback = ""
    for at, block in enumerate(outline.blocks[:_BLOCKS_READ]):
        if block.kind == "title" or outline.is_heading[at] or outline.sections[at] in ASIDES:
            continue
        if block.kind == "item":
            if outline.sections[at] is DUTIES and ": " not in outline.text[block.start : block.start + 20]:
                return _shorten("; ".join(_items(outline, at)))
            fallback = fallback or "; ".join(_items(outline, at))
            continue
        sentences = [sentence for sentence in outline.sentences(at) if sentence.section not in ASIDES]
        role = next((n for n, sentence in enumerate(sentences) if sentence.cues & Cue.ROLE), None)
        told = " ".join(outline.text[sentence.start : sentence.end].strip() for sentence in sentences[role:][:4])
        if len(told) < _SHORTEST or (told.endswith(":") and len(told) < 3 * _SHORTEST):
            fallback = fallback or ("" if ":" in told or len(outline.blocks) > 3 else told)
        elif (outline.sections[at] is OPEN and role is None) or (": " in told[:30] and role is None):
            fallback = fallback or told
        elif outline.sections[at] in (OPEN, DUTIES):
            return _shorten(told)
        else:
            fallback = fallback or told
    return _shorten(fallback)


def _items(outline: Outline, at: int) -> Iterator[str]:
    for block in outline.blocks[at : at + 6]:
        if block.kind != "item":
            return
        yield outline.text[block.start : block.end].rstrip(".;, ")


def _shorten(text: str) -> str:
    if len(text) <= LONGEST:
        return text
    stop = text.rfind(". ", LONGEST // 2, LONGEST)
    if stop > 0:
        return text[: stop + 1]
    return (text[:LONGEST].rpartition(" ")[0] or text[: LONGEST - 1]).rstrip(",;:-–( ") + "…"
