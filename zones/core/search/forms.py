"""The forms in which a role may have a term of the query, and the rows and weights that those give."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from seam.skills.lexicon import Skill
from seam.skills.matcher import Matcher
from zones.core.search.index.inverter import BODY, MAX_WEIGHT
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.query import Term
from zones.core.search.words import OTHER_FORMS, plurals, verb_forms, words


class Forms(NamedTuple):
    """Any one of these will do."""

    field: str
    words: set[str] = set()
    verbs: set[str] = set()  # they count for half: an engineering director is not what "engineer" is after
    phrases: Sequence[tuple[str, ...]] = ()
    skill: str | None = None  # as reading found it, under any spelling


def forms_of(term: Term, matcher: Matcher, skill: Skill | None = None) -> Forms:
    """`skill` is the one that the term spells together with its neighbours."""
    if not skill and (term.is_plain or term.field == "skill"):
        skill = matcher.lookup(term.text.strip(",;:!?"))
    if not skill:
        return _as_written(term, inflect=not term.quoted and term.field != "company")
    if term.field == "skill":
        return Forms("any", skill=skill.id)
    forms = _as_written(term, inflect=skill.kind != "tool")  # "reacting" is not React
    aliases = [words(alias.text) for alias in matcher.spellings(skill.id) if not alias.ambiguous]
    spellings = {alias[0] for alias in aliases if len(alias) == 1 and len(alias[0]) > 2}
    return forms._replace(words=forms.words | spellings, skill=skill.id)


def rows_with_any(index: Snapshot, terms: Sequence[Forms]) -> RowSet:
    single = {"skill": {forms.skill for forms in terms if forms.skill}}
    for forms in terms:
        single.setdefault(forms.field, set()).update(forms.words, forms.verbs)
    phrases = (RowSet.of(index.phrase(forms.field, phrase)) for forms in terms for phrase in forms.phrases)
    return reduce(or_, phrases, index.having(single))


def weigh(index: Snapshot, groups: Sequence[Sequence[Forms]]) -> list[Array]:
    """For each group, each row's weight for the best of its terms."""
    bonus_of = cache(lambda skill: index.weights("skill", [skill]))  # each word of a skill's name asks for it
    return [reduce(np.maximum, (_weights(index, forms, bonus_of) for forms in group)) for group in groups]


def _as_written(term: Term, *, inflect: bool) -> Forms:
    field = "any" if term.field == "skill" else term.field
    if len(term.words) > 1:  # "e-commerce" is also written "ecommerce"
        return Forms(field, {"".join(term.words)} if inflect else set(), phrases=[term.words])
    return _inflected(field, term.words[0]) if inflect else Forms(field, set(term.words))


@lru_cache(maxsize=4_096)
def _inflected(field: str, word: str) -> Forms:
    others = OTHER_FORMS.get(word, ())
    phrases = [tuple(other.split()) for other in others if " " in other]
    return Forms(field, {*plurals(word), *(other for other in others if " " not in other)}, verb_forms(word), phrases)


def _weights(index: Snapshot, forms: Forms, bonus_of: Callable[[str], Array]) -> Array:
    weights = index.weights(forms.field, forms.words, halved=forms.verbs)
    by_field = {"any": BODY, "title": MAX_WEIGHT} if forms.field == "any" else {forms.field: MAX_WEIGHT}
    for phrase in forms.phrases:
        for field, weight in by_field.items():
            np.maximum.at(weights, index.rows_with_phrase(field, phrase), np.uint8(weight))
    if forms.skill:
        weights += bonus_of(forms.skill)
    return weights
