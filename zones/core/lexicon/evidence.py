"""What the corpus shows of a skill and its aliases, for the operator who judges them."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Q

from seam.messages.base import Unavailable
from seam.messages.search import Filters, Results, Search
from seam.skills.matcher import Found
from seam.skills.spelling import fold, variants
from zones.core.capture.models import Ad
from zones.core.lexicon.models import ORIGIN_NAMES, Term, TermAlias
from zones.core.lexicon.queries import current_matcher
from zones.core.packing import unpack
from zones.core.reading.document import read_document
from zones.core.reading.skills import read_skills
from zones.core.reading.types import Reading
from zones.core.roles.models import Role
from zones.core.search.queries import search

SAMPLES = 2
_REACH = 110  # characters on each side of a sample's words
_SENTENCE_BREAK = re.compile(r"\n|(?<=[.!?]) (?=[A-Z])")


class Excerpt(NamedTuple):
    before: str
    words: str
    after: str


class AliasReport(NamedTuple):
    alias: TermAlias
    active: bool
    ambiguous: bool
    why: str
    sources: str
    roles: int  # open ones with these words; for an active alias, those that also have the skill
    samples: list[tuple[str, Excerpt]]  # by role id


class Verdict(NamedTuple):
    found: Found
    excerpt: Excerpt
    required: bool | None  # `None`: the words name the skill, but not as something that the ad asks for


def role_counts(skill_ids: Collection[str]) -> dict[str, int]:
    """Open roles, from one search."""
    known = tuple(filter(current_matcher().skills.__contains__, skill_ids))
    filters = Filters(include={"skill": known}, any_skill=True)
    results = _results(Search(filters=filters, facets=("skill",), limit=0)) if known else None
    return {value.value: value.count for value in results.facets["skill"].values} if results else {}


def commonest_skills() -> list[str]:
    results = _results(Search(facets=("skill",), limit=0))
    return [value.value for value in results.facets["skill"].values] if results else []


def alias_reports(term: Term) -> list[AliasReport]:
    """Its own aliases and those of the skills merged into it, the active and busy ones first."""
    owner = term.merged_into or term
    family = Term.objects.filter(Q(id=term.id) | Q(merged_into=term))
    aliases = list(TermAlias.objects.filter(term__in=family).select_related("term"))
    in_use = owner.id in current_matcher().skills
    hits = [_hits(alias.text, owner.id if in_use and alias.matchable else None) for alias in aliases]
    readings = _readings([role for _, roles in hits for role in roles])
    reports = []
    for alias, (total, roles) in zip(aliases, hits, strict=True):
        excerpts = ((role, _sample(readings[role], alias.text, owner.id)) for role in roles if role in readings)
        reports.append(
            AliasReport(
                alias=alias,
                active=in_use and alias.matchable,
                ambiguous=alias.pinned_ambiguous if alias.pinned else alias.ambiguous,
                why=_why(alias, owner),
                sources=", ".join(ORIGIN_NAMES[source] for source in alias.sources),
                roles=total,
                samples=[(role, excerpt) for role, excerpt in excerpts if excerpt][:SAMPLES],
            )
        )
    return sorted(reports, key=lambda report: (not report.active, -report.roles, report.alias.key))


def try_text(text: str) -> tuple[list[tuple[str, bool]], list[Verdict]]:
    """The text as an ad's, in pieces with whether each is a skill, and a verdict on every match."""
    matcher, document = current_matcher(), read_document("", text)
    mentions = read_skills(document, None, matcher).mentions
    pieces, at = [], 0
    for mention in mentions:
        pieces += [(document.text[at : mention.start], False), (document.text[mention.start : mention.end], True)]
        at = mention.end
    required = {mention.start: mention.required for mention in mentions}
    verdicts = [
        Verdict(found, sentence_around(document.text, found.start, found.end), required.get(found.start))
        for found in matcher.find(document.text)
    ]
    return [*pieces, (document.text[at:], False)], verdicts


def sentence_around(text: str, start: int, end: int) -> Excerpt:
    before = _SENTENCE_BREAK.split(text[max(start - _REACH, 0) : start + 1])[-1][:-1]
    after = _SENTENCE_BREAK.split(text[end : end + _REACH])[0]
    if len(before) == _REACH:
        before = "…" + before.partition(" ")[2]
    if len(after) == _REACH:
        after = after.rpartition(" ")[0] + "…"
    return Excerpt(before, text[start:end], after)


def _why(alias: TermAlias, owner: Term) -> str:
    if owner.state:
        return f"The skill is {owner.state}"
    if alias.pinned is None:
        return alias.reason
    return f"Pinned {'on' if alias.pinned else 'off'} by the operator"


def _results(request: Search) -> Results | None:
    try:
        return search(request).results
    except Unavailable:  # curation goes on while the index is rebuilt
        return None


def _hits(text: str, skill_id: str | None) -> tuple[int, list[str]]:
    phrase = '"{}"'.format(text.replace('"', " "))
    filters = Filters(include={"skill": (skill_id,)}) if skill_id else Filters()
    results = _results(Search(q=phrase, exact=True, filters=filters, sort="newest", facets=(), limit=SAMPLES * 2))
    return (results.total, [card.id for card in results.roles]) if results else (0, [])


def _readings(role_ids: Sequence[str]) -> dict[str, Reading]:
    leads = Ad.objects.filter(id__in=Role.objects.filter(id__in=role_ids).values("lead_ad_id"))
    return {role: unpack(packed, Reading) for role, packed in leads.values_list("role", "packed_reading")}


def _sample(reading: Reading, spelling: str, skill_id: str) -> Excerpt | None:
    """Where the alias was read as the skill, or else where its words first stand."""
    text = reading.document.text
    forms = [fold(spelling).strip(), *variants(spelling, inflect=True)]
    for mention in reading.skills.mentions:
        if mention.id == skill_id and fold(text[mention.start : mention.end]).strip() in forms:
            return sentence_around(text, mention.start, mention.end)
    folded = f" {fold(text)} "
    for form in forms:
        if (start := folded.find(f" {form} ")) >= 0:
            return sentence_around(text, start, start + len(form))
    return None
