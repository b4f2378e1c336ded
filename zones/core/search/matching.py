"""Which rows a query's words find, and how well."""

from collections.abc import Iterator
from functools import reduce
from math import log
from typing import NamedTuple

import numpy as np

from seam.messages.base import Invalid
from seam.skills.lexicon import Skill
from seam.skills.matcher import Matcher
from zones.core.search.index.inverter import BODY, MAX_WEIGHT
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.query import MAX_TERMS, Query, Term, is_filler
from zones.core.search.words import OTHER_FORMS, plurals, verb_forms, words

_LONGEST_SKILL = 4  # words
_TITLE_PHRASE_BONUS = 0.3


class Hits(NamedTuple):
    mask: Array
    weights: list[Array]  # of each wanted group
    missing: list[Term]  # unquoted words that no role has
    typed: list[str]  # the plain words, in order

    def scores(self, index: Snapshot, rows: Array) -> Array:
        """About 0.2 for words in the text alone, and about 1 for a title that is the query."""
        rarities = [_rarity(index, weights) for weights in self.weights] if len(self.weights) > 1 else [1.0]
        scores = np.zeros(len(rows), np.float32)
        for weights, rarity in zip(self.weights, rarities, strict=False):
            scores += weights.take(rows) * np.float32(rarity / sum(rarities) / 255)
        if len(self.typed) > 1 and len(rows) > 1:
            scores += index.phrase("title", self.typed).take(rows) * np.float32(_TITLE_PHRASE_BONUS)
        return scores


def find(index: Snapshot, query: Query, matcher: Matcher) -> Hits:
    if sum(len(term.words) for group in (*query.wanted, query.unwanted) for term in group) > MAX_TERMS:
        raise Invalid(f"A search can have up to {MAX_TERMS} words.")
    weighed = list(_weigh_groups(index, query, matcher))
    mask = reduce(np.logical_and, (weights > 0 for _, weights in weighed), index.live)
    missing = [
        group[0]
        for group, weights in ([] if mask.any() else weighed)
        if len(group) == 1 and group[0].field in ("any", "title") and not group[0].quoted and not _count(index, weights)
    ]
    for term in query.unwanted:
        mask = mask & (_weigh_alone(index, term, matcher) == 0)
    typed = [word for group in query.wanted if len(group) == 1 and group[0].is_plain for word in group[0].words]
    return Hits(mask, [weights for _, weights in weighed], missing, typed)


def _count(index: Snapshot, weights: Array) -> int:
    return int(np.count_nonzero((weights > 0) & index.live))


def _rarity(index: Snapshot, weights: Array) -> float:
    frequency = _count(index, weights)
    return log(2 + (index.live_count - frequency) / (frequency + 1))


def _weigh_groups(index: Snapshot, query: Query, matcher: Matcher) -> Iterator[tuple[tuple[Term, ...], Array]]:
    only_fillers = all(map(is_filler, query.wanted))
    for groups, skill in _runs(query, matcher):
        named = _SkillWeights.of(index, skill, matcher) if skill else None
        for group in groups:
            if is_filler(group) and not only_fillers:
                continue
            if named:
                yield group, named.with_term(index, group[0])
            else:
                yield group, reduce(np.maximum, (_weigh_alone(index, term, matcher) for term in group))


def _runs(query: Query, matcher: Matcher) -> Iterator[tuple[tuple[tuple[Term, ...], ...], Skill | None]]:
    """The groups in order, with those together that spell one skill in several words."""
    rest = query.wanted
    while rest:
        size, skill = 1, None
        for length in range(2, min(_LONGEST_SKILL, len(rest)) + 1):
            if Query(rest[:length], ()).is_plain and (
                found := matcher.lookup(" ".join(g[0].text for g in rest[:length]))
            ):
                size, skill = length, found
        yield rest[:size], skill
        rest = rest[size:]


def _weigh_alone(index: Snapshot, term: Term, matcher: Matcher) -> Array:
    skill = matcher.lookup(term.text.strip(",;:!?")) if term.is_plain or term.field == "skill" else None
    if skill and term.field == "skill":
        return index.weights("skill", [skill.id])
    if skill:
        return _SkillWeights.of(index, skill, matcher).with_term(index, term)
    return _weigh_words(index, term, inflect=not term.quoted and term.field != "company")


def _weigh_words(index: Snapshot, term: Term, *, inflect: bool) -> Array:
    field = "any" if term.field == "skill" else term.field
    if len(term.words) == 1 and not inflect:
        return index.weights(field, term.words)
    if len(term.words) == 1:
        others = OTHER_FORMS.get(term.words[0], ())
        alike = {*plurals(term.words[0]), *(other for other in others if " " not in other)}
        # Verb forms count for half: an engineering director is not what "engineer" is after.
        weights = index.weights(field, alike, halved=verb_forms(term.words[0]))
        for phrase in (tuple(other.split()) for other in others if " " in other):
            np.maximum(weights, _weigh_words(index, term._replace(words=phrase), inflect=False), out=weights)
        return weights
    weights = index.phrase(field, term.words) * np.uint8(BODY if field == "any" else MAX_WEIGHT)
    if field == "any":
        weights[index.phrase("title", term.words)] = MAX_WEIGHT
    if inflect:  # "e-commerce" is also written "ecommerce"
        np.maximum(weights, index.weights(field, ["".join(term.words)]), out=weights)
    return weights


class _SkillWeights(NamedTuple):
    """A skill's other spellings, and the roles in which reading found it under any."""

    skill: Skill
    spellings: set[str]
    spelled: Array
    bonus: Array

    @classmethod
    def of(cls, index: Snapshot, skill: Skill, matcher: Matcher) -> "_SkillWeights":
        aliases = [words(alias.text) for alias in matcher.spellings(skill.id) if not alias.ambiguous]
        spellings = {alias[0] for alias in aliases if len(alias) == 1 and len(alias[0]) > 2}
        return cls(skill, spellings, index.weights("any", spellings), index.weights("skill", [skill.id]))

    def with_term(self, index: Snapshot, term: Term) -> Array:
        inflect = self.skill.kind != "tool"  # "reacting" is not React
        if not inflect and " ".join(term.words) in self.spellings:
            return self.spelled + self.bonus
        return np.maximum(_weigh_words(index, term, inflect=inflect), self.spelled) + self.bonus
