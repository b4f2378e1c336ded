"""The skills that an ad asks for."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from seam.messages.document import BlockKind, Document, Mention
from seam.skills.matcher import Found, Matcher
from zones.core.reading.relevance import FULL, NONE, weigh
from zones.core.reading.sections import ASIDES, Outline, Sentence, is_required
from zones.core.reading.summary import summarize
from zones.core.reading.types import Skills

VERSION = 9

_start = attrgetter("start")


def read_skills(document: Document, company: str | None, matcher: Matcher) -> Skills:
    outline = Outline(document, company)
    mentions, echoes = [], []
    for found, sentence, block in namings(outline, matcher):
        if (weight := weigh(outline, found, sentence, block)) is not NONE:
            skill, required = found.skill, is_required(outline.text, sentence, found.start)
            mention = Mention(skill.id, skill.name, skill.kind, found.start, found.end, required)
            (mentions if weight is FULL else echoes).append(mention)
    if echoes:
        named = {mention.id for mention in mentions}
        mentions = sorted(mentions + [echo for echo in echoes if echo.id not in named], key=_start)
    return Skills(tuple(mentions), summarize(outline))


def namings(outline: Outline, matcher: Matcher) -> Iterator[tuple[Found, Sentence, BlockKind]]:
    """The matches in sentences about the job."""
    starts = [block.start for block in outline.blocks]
    end = 0
    for found in matcher.find(outline.text, outline.folded):
        if found.start >= end:
            at = bisect_right(starts, found.start) - 1
            sentences, block = outline.sentences(at), outline.blocks[at].kind
            sentence = sentences[bisect_right(sentences, found.start, key=_start) - 1 if len(sentences) > 1 else 0]
            end, is_aside = sentence.end, sentence.section in ASIDES
        if not is_aside:
            yield found, sentence, block
