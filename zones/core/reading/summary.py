"""A few lines that tell the job itself, for a row of results."""

import re
from collections.abc import Iterator

from zones.core.reading.section_words import Cue
from zones.core.reading.sections import ASIDES, DUTIES, OPEN, Outline

LONGEST = 240
_SHORTEST = 40
_BLOCKS_READ = 50
_TERMS = re.compile(
    r"\b(?:applicants?|apply|compensation|salary|relocat\w+|recruiter|visa|sponsorship|located|based in|on ?site"
    r"|hybrid|remote(?:ly)?|hours|per (?:week|hour|year)|must live)\b"
)
_OF_THE_EMPLOYER = re.compile(r"\b(?:we|our|us|is an?|is the|wir|nous)\b")


def summarize(outline: Outline) -> str:
    """The first passage that tells the work; failing that, the first words that are about the job at all."""
    fallback = ""
    for at, block in enumerate(outline.blocks[:_BLOCKS_READ]):
        if block.kind == "title" or outline.is_heading[at] or outline.sections[at] in ASIDES:
            continue
        passage, tells_the_work = _from_list(outline, at) if block.kind == "item" else _from_prose(outline, at)
        if tells_the_work and len(passage) >= _SHORTEST and outline.sections[at] in (OPEN, DUTIES):
            return _shorten(_subject(outline, at) + passage if passage[0].islower() else passage)
        if len(fallback) < _SHORTEST and len(passage) > len(fallback):
            fallback = passage
    return _shorten(fallback)


def _subject(outline: Outline, at: int) -> str:
    """Some ads set the employer's name on a line of its own, above "is seeking a …"."""
    above = outline.blocks[max(at - 1, 0)]
    is_a_name = at > 0 and above.end - above.start < 80 and outline.blocks[at].kind == "paragraph"
    return outline.text[above.start : above.end] + " " if is_a_name else ""


def _from_list(outline: Outline, at: int) -> tuple[str, bool]:
    items = list(_items(outline, at))
    is_about_terms = _TERMS.search(items[0][:LONGEST].lower())
    return "; ".join(items), outline.sections[at] is DUTIES and not is_about_terms and not items[0].endswith(":")


def _items(outline: Outline, at: int) -> Iterator[str]:
    for block in outline.blocks[at : at + 6]:
        if block.kind != "item":
            return
        yield outline.text[block.start : block.end].rstrip(".;, ")


def _from_prose(outline: Outline, at: int) -> tuple[str, bool]:
    sentences = [sentence for sentence in outline.sentences(at)[:12] if sentence.section not in ASIDES]
    texts = [outline.text[sentence.start : sentence.end].strip() for sentence in sentences]
    for n, (sentence, text) in enumerate(zip(sentences, texts, strict=True)):
        words = outline.folded[sentence.start : sentence.end]
        is_a_lead_in = text.endswith((":", "?")) or ": " in text[:25]
        if is_a_lead_in or not (sentence.cues & Cue.ROLE or sentence.section is DUTIES):
            continue
        if _TERMS.search(words, 0, 100) and "looking for" not in words and "seeking" not in words:
            continue
        if sentence.cues & Cue.ROLE or not _OF_THE_EMPLOYER.search(words):
            return " ".join(text for text in texts[n : n + 4] if not text.endswith(":")), True
    return " ".join(text for text in texts[:4] if not text.endswith(":") and ": " not in text[:25]), False


def _shorten(text: str) -> str:
    if len(text) <= LONGEST:
        return text
    stop = text.rfind(". ", LONGEST // 2, LONGEST)
    if stop > 0:
        return text[: stop + 1]
    return (text[:LONGEST].rpartition(" ")[0] or text[: LONGEST - 1]).rstrip(",;:-–( ") + "…"
