"""The skills that an ad asks for."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise
from math import inf
from operator import attrgetter

from seam.messages.document import Document, Mention
from seam.skills.matcher import Matcher
from zones.core.reading.likelihood import Naming, log_odds
from zones.core.reading.relevance import Weight, weigh
from zones.core.reading.sections import Outline, is_required
from zones.core.reading.summary import summarize
from zones.core.reading.types import Skills

VERSION = 8

LIKELY = -0.6  # the log odds from which a mention is kept; the best F1 in cross-validation lies near it
FEW_SKILLS = 6  # an ad that names no more has no clutter to thin out

Odds = Callable[[Outline, Naming, int, int], float]

_start = attrgetter("start")


def read_skills(document: Document, company: str | None, matcher: Matcher) -> Skills:
    outline = Outline(document, company)
    return Skills(choose(outline, namings(outline, matcher)), summarize(outline))


def namings(outline: Outline, matcher: Matcher) -> list[list[Naming]]:
    """For each skill, the matches that the rules allow."""
    allowed = []
    for found in matcher.find(outline.text, outline.folded):
        at = bisect_right(outline.blocks, found.start, key=_start) - 1
        sentences, block = outline.sentences(at), outline.blocks[at].kind
        sentence = sentences[bisect_right(sentences, found.start, key=_start) - 1]
        weight = weigh(outline, found, sentence, block)
        if weight is not Weight.NONE:
            allowed.append(Naming(found, sentence, block, weight))
    for one, other in pairwise(allowed):
        if one.sentence is other.sentence:
            one.gap_after = other.gap_before = other.found.start - one.found.end
    by_skill: dict[str, list[Naming]] = {}
    for naming in allowed:
        by_skill.setdefault(naming.found.skill.id, []).append(naming)
    return list(by_skill.values())


def choose(outline: Outline, skills: list[list[Naming]], odds: Odds = log_odds) -> tuple[Mention, ...]:
    """The rules decide which skills an ad has. The model only picks among the mentions of a repeated one."""
    has_few = sum(named[0].found.skill.kind != "soft" for named in skills) <= FEW_SKILLS
    mentions = []
    for named in skills:
        if len(named) == 1:
            mentions.append(_mention(outline, named[0]))
            continue
        is_spared = has_few or named[0].found.skill.kind == "soft"
        scores = [
            inf if n.block == "title" or (is_spared and n.weight is Weight.FULL) else odds(outline, n, at, len(named))
            for at, n in enumerate(named)
        ]
        mentions += _likeliest(outline, named, scores)
    return tuple(sorted(mentions, key=_start))


def _likeliest(outline: Outline, named: list[Naming], scores: list[float]) -> list[Mention]:
    """One skill's likely mentions, and at least one. Leaving some out never changes whether the skill is required."""
    mentions = [_mention(outline, naming) for naming in named]
    full = [at for at, naming in enumerate(named) if naming.weight is Weight.FULL] or range(len(named))
    best = max(full, key=lambda at: (mentions[at].required, scores[at]))
    return [
        mention
        for at, mention in enumerate(mentions)
        if at == best or (scores[at] >= LIKELY and mention.required <= mentions[best].required)
    ]


def _mention(outline: Outline, naming: Naming) -> Mention:
    found, skill = naming.found, naming.found.skill
    required = is_required(outline.text, naming.sentence, found.start)
    return Mention(skill.id, skill.name, skill.kind, found.start, found.end, required)
