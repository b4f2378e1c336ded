"""The skills that an ad asks for."""

from bisect import bisect_right

from seam.messages.document import Document, Mention
from seam.skills.matcher import Found, Matcher
from zones.core.reading.section_words import Cue
from zones.core.reading.sections import ASIDES, Outline, Sentence, is_required
from zones.core.reading.summary import summarize
from zones.core.reading.types import Skills

VERSION = 2


def read_skills(document: Document, company: str | None, matcher: Matcher) -> Skills:
    outline = Outline(document, company)
    starts = [block.start for block in document.blocks]
    mentions = []
    for found in matcher.find(document.text, outline.folded):
        at = bisect_right(starts, found.start) - 1
        sentences = outline.sentences(at)
        sentence = sentences[bisect_right(sentences, found.start, key=_start) - 1]
        if sentence.section in ASIDES or _is_the_employer(outline, found, sentence):
            continue
        required = is_required(document.text, sentence, found.start)
        mentions.append(Mention(found.skill.id, found.skill.name, found.skill.kind, found.start, found.end, required))
    return Skills(tuple(mentions), summarize(outline))


def _start(sentence: Sentence) -> int:
    return sentence.start


def _is_the_employer(outline: Outline, found: Found, sentence: Sentence) -> bool:
    """Acme Robotics does not ask for robotics by its name. Figma can ask for Figma, but only in so many words."""
    written = outline.folded[found.start : found.end]
    offset = outline.employer.find(written)
    if offset < 0 or not outline.folded.startswith(outline.employer, max(found.start - offset, 0)):
        return False
    if written != outline.employer or outline.folded.endswith((" at ", " join "), 0, found.start):
        return True
    return not any(cue == Cue.ASKS and 0 <= found.start - end < 60 for _, end, cue in sentence.phrases)
