"""The skills that an ad asks for."""

from bisect import bisect_right
from operator import attrgetter

from seam.messages.document import Document, Mention
from seam.skills.matcher import Found, Matcher
from zones.core.reading import relevance
from zones.core.reading.sections import ASIDES, Outline, Sentence, is_required
from zones.core.reading.summary import summarize
from zones.core.reading.types import Skills

VERSION = 3

_start = attrgetter("start")


def read_skills(document: Document, company: str | None, matcher: Matcher) -> Skills:
    outline = Outline(document, company)
    mentions: list[Mention] = []
    echoes: list[Mention] = []
    for found in matcher.find(document.text, outline.folded):
        at = bisect_right(document.blocks, found.start, key=_start) - 1
        sentences = outline.sentences(at)
        sentence = sentences[bisect_right(sentences, found.start, key=_start) - 1]
        if sentence.section in ASIDES or relevance.is_the_employer(outline, found, sentence):
            continue
        kind, skill = document.blocks[at].kind, found.skill
        is_weak = kind != "title" and _is_weak(outline, found, sentence, is_prose=kind != "item")
        if is_weak and skill.kind in ("knowledge", "soft"):
            continue
        required = is_required(document.text, sentence, found.start)
        (echoes if is_weak else mentions).append(
            Mention(skill.id, skill.name, skill.kind, found.start, found.end, required)
        )
    # A tool named in passing is still the job's. It stands in once, where the ad has no better evidence for it.
    named = {mention.id for mention in mentions}
    mentions += {echo.id: echo for echo in reversed(echoes) if echo.id not in named}.values()
    return Skills(tuple(sorted(mentions, key=_start)), summarize(outline))


def _is_weak(outline: Outline, found: Found, sentence: Sentence, *, is_prose: bool) -> bool:
    if is_prose and relevance.is_narrative(outline, sentence):
        return True
    if relevance.names_a_job(outline, found):
        return not outline.folded.endswith(("experience as a ", "experience as an "), 0, found.start)
    if found.skill.kind != "knowledge":
        return False
    return relevance.names_colleagues(outline, found, sentence) or relevance.is_in_passing(outline, found, sentence)
