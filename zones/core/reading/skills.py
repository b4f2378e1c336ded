"""The skills that an ad asks for."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

from seam.messages.document import Document, Mention
from seam.skills.matcher import Found, Matcher
from zones.core.reading.relevance import Naming, Weight, weigh
from zones.core.reading.sections import ASIDES, Outline, is_required
from zones.core.reading.summary import summarize
from zones.core.reading.types import Skills

VERSION = 10

AMPLE = 5  # an ad that asks for this many skills has said what it needs
OFTEN = 3  # a subject that comes up this often is what the job is about
_LIST_GAP = 6  # fits ", and "

_start = attrgetter("start")


def read_skills(document: Document, company: str | None, matcher: Matcher) -> Skills:
    outline = Outline(document, company)
    mentions, weaker, asked = [], [], set()
    for naming in _namings(outline, matcher):
        weight = weigh(outline, naming, matcher)
        if weight == Weight.FULL:
            mentions.append(_mention(naming.found, is_required(outline.text, naming.sentence, naming.found.start)))
            if naming.sentence.asks and naming.found.skill.kind != "soft":
                asked.add(naming.found.skill.id)
        elif weight:
            weaker.append((naming, weight))
    if weaker:
        mentions = sorted([*mentions, *_counting(outline, weaker, mentions, len(asked) >= AMPLE)], key=_start)
    return Skills(tuple(mentions), summarize(outline))


def _namings(outline: Outline, matcher: Matcher) -> list[Naming]:
    """The matches in sentences about the job."""
    starts = [block.start for block in outline.blocks]
    namings: list[Naming] = []
    end = 0
    for found in matcher.find(outline.text, outline.folded):
        if found.start >= end:
            at = bisect_right(starts, found.start) - 1
            sentences, block = outline.sentences(at), outline.blocks[at].kind
            sentence = sentences[bisect_right(sentences, found.start, key=_start) - 1 if len(sentences) > 1 else 0]
            end, is_aside = sentence.end, sentence.section in ASIDES
            if not is_aside:
                namings.append(Naming(found, sentence, block, fellows := [found]))
        elif not is_aside:
            is_listed = found.start - fellows[-1].end <= _LIST_GAP
            namings[-1].is_listed |= is_listed
            namings.append(Naming(found, sentence, block, fellows, is_listed))
            fellows.append(found)
    return namings


def _counting(
    outline: Outline, weaker: list[tuple[Naming, int]], full: list[Mention], is_ample: bool
) -> Iterator[Mention]:
    """The weaker mentions that count beside the full ones. In an ad that asks for little, all do."""
    named = {mention.id for mention in full}
    required = {mention.id for mention in full if mention.required}
    counts = Counter([naming.found.skill.id for naming, _ in weaker])
    for naming, weight in weaker:
        found = naming.found
        if found.skill.id in named:
            if weight == Weight.ECHO or not is_ample:
                yield _mention(found, found.skill.id in required)
        elif weight != Weight.PASSING or not is_ample or counts[found.skill.id] >= OFTEN:
            yield _mention(found, is_required(outline.text, naming.sentence, found.start))


def _mention(found: Found, required: bool) -> Mention:
    skill = found.skill
    return Mention(skill.id, skill.name, skill.kind, found.start, found.end, required)
