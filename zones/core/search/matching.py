"""Which rows a query's words find, and how well."""

from collections.abc import Iterable, Iterator
from functools import reduce
from math import log
from operator import and_
from typing import NamedTuple

import numpy as np

from seam.messages.base import Invalid
from seam.skills.lexicon import Skill
from seam.skills.matcher import Matcher
from zones.core.search.index.inverter import BODY, MAX_WEIGHT
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.query import MAX_TERMS, Query, Term, is_filler
from zones.core.search.words import OTHER_FORMS, plurals, verb_forms, words

_LONGEST_SKILL = 4  # words
_TITLE_PHRASE_BONUS = 0.3


class Hits(NamedTuple):
    found: RowSet
    weights: list[Array]  # of each wanted group
    having: list[RowSet]  # the live rows with each of those
    missing: list[Term]  # unquoted words that no role has
    typed: list[str]  # the plain words, in order

    def scores(self, index: Snapshot, rows: Array) -> Array:
        """About 0.2 for words in the text alone, and about 1 for a title that is the query."""
        rarities = [_rarity(index, len(having)) for having in self.having] if len(self.weights) > 1 else [1.0]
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
    having = [RowSet.of(weights) & index.live_set for _, weights in weighed]
    missing = [
        group[0]
        for (group, _), rows in zip(weighed, having, strict=True)
        if len(group) == 1 and group[0].field in ("any", "title") and not group[0].quoted and not rows
    ]
    found = reduce(and_, having, index.live_set)
    for term in query.unwanted:
        found -= RowSet.of(_weigh_alone(index, term, matcher))
    typed = [word for group in query.wanted if len(group) == 1 and group[0].is_plain for word in group[0].words]
    return Hits(found, [weights for _, weights in weighed], having, missing, typed)


def _rarity(index: Snapshot, frequency: int) -> float:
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


def _weigh_words(index: Snapshot, term: Term, *, inflect: bool, spellings: Iterable[str] = ()) -> Array:
    """By the term's own words, or by any of its other one-word `spellings`."""
    field = "any" if term.field == "skill" else term.field
    alike, verbs, phrases = set(spellings), set(), []
    if len(term.words) > 1:
        phrases = [term.words]
        alike |= {"".join(term.words)} if inflect else set()  # "e-commerce" is also written "ecommerce"
    elif inflect:
        others = OTHER_FORMS.get(term.words[0], ())
        alike |= {*plurals(term.words[0]), *(other for other in others if " " not in other)}
        phrases = [tuple(other.split()) for other in others if " " in other]
        verbs = verb_forms(term.words[0])
    else:
        alike.add(term.words[0])
    # Verb forms count for half: an engineering director is not what "engineer" is after.
    weights = index.weights(field, alike, halved=verbs)
    for phrase in phrases:
        for where, weight in (("any", BODY), ("title", MAX_WEIGHT)) if field == "any" else ((field, MAX_WEIGHT),):
            np.maximum.at(weights, index.rows_with_phrase(where, phrase), np.uint8(weight))
    return weights


class _SkillWeights(NamedTuple):
    """A skill's other spellings, and the roles in which reading found it under any."""

    skill: Skill
    spellings: set[str]
    bonus: Array

    @classmethod
    def of(cls, index: Snapshot, skill: Skill, matcher: Matcher) -> "_SkillWeights":
        aliases = [words(alias.text) for alias in matcher.spellings(skill.id) if not alias.ambiguous]
        spellings = {alias[0] for alias in aliases if len(alias) == 1 and len(alias[0]) > 2}
        return cls(skill, spellings, index.weights("skill", [skill.id]))

    def with_term(self, index: Snapshot, term: Term) -> Array:
        inflect = self.skill.kind != "tool"  # "reacting" is not React
        weights = _weigh_words(index, term, inflect=inflect, spellings=self.spellings)
        weights += self.bonus
        return weights
