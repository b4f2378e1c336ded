"""The skills that an ad asks for."""

from bisect import bisect_right
from operator import attrgetter

from seam.messages.document import Document, Mention
from seam.skills.matcher import Matcher
from zones.core.reading.relevance import Weight, weigh
from zones.core.reading.sections import Outline, is_required
from zones.core.reading.summary import summarize
from zones.core.reading.types import Skills

VERSION = 6

_start = attrgetter("start")


def read_skills(document: Document, company: str | None, matcher: Matcher) -> Skills:
    outline = Outline(document, company)
    mentions: list[Mention] = []
    echoes: dict[str, Mention] = {}
    for found in matcher.find(document.text, outline.folded):
        at = bisect_right(document.blocks, found.start, key=_start) - 1
        sentences = outline.sentences(at)
        sentence = sentences[bisect_right(sentences, found.start, key=_start) - 1]
        weight = weigh(outline, found, sentence, document.blocks[at].kind)
        if weight is Weight.NONE:
            continue
        skill, required = found.skill, is_required(document.text, sentence, found.start)
        mention = Mention(skill.id, skill.name, skill.kind, found.start, found.end, required)
        if weight is Weight.FULL:
            mentions.append(mention)
        else:
            echoes.setdefault(skill.id, mention)
    named = {mention.id for mention in mentions}
    mentions += [echo for echo in echoes.values() if echo.id not in named]
    return Skills(tuple(sorted(mentions, key=_start)), summarize(outline))
