"""What Core knows of a job title or a town. Nothing of a request is stored or logged."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

from seam.messages.advice import CommonSkill, FindTown, GetCommonSkills, TitleWords, Town
from seam.messages.search import Search
from seam.skills.lexicon import Skill
from seam.skills.spelling import fold
from zones.core.reading.facts import occupation_of
from zones.core.reading.facts.occupation import occupation_phrases
from zones.core.reading.places import find_place, place_label
from zones.core.search.index.store import Array
from zones.core.search.scope import Scope, scope_of
from zones.core.search.words import plurals, words

_ENOUGH_ROLES = 10
_FEWEST_ROLES = 3  # what one or two ask for says nothing of a trade
_LEAST_SHARE = 0.05


@cache
def title_words() -> TitleWords:
    table = occupation_phrases()
    trades = (fold(phrase).split() for lists in table.values() for phrase in lists.get("trades", "").split(","))
    every = (word for lists in table.values() for phrases in lists.values() for word in fold(phrases).split())
    return TitleWords(frozenset(trade[0] for trade in trades if len(trade) == 1), frozenset(every))


def find_town(request: FindTown) -> Town | None:
    place = find_place(request.name)
    where = place and (place.city_id or place.region_id)  # a village may be known only by its state
    return Town(place_label(where), place) if place and where else None


def common_skills(request: GetCommonSkills) -> tuple[CommonSkill, ...]:
    scope = scope_of(Search())
    rows = _roles_titled(scope, request.title)
    counts = scope.index.choices["skill"].counts(rows)
    commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts > _LEAST_SHARE * len(rows))]
    return tuple(
        CommonSkill(skill.id, skill.name, skill.kind, round(100 * int(counts[code]) / len(rows)))
        for code, skill in islice(hard_skills(scope, commonest), request.limit)
    )


def hard_skills(scope: Scope, codes: Array) -> Iterator[tuple[int, Skill]]:
    labels = scope.index.choices["skill"].labels
    for code in codes.tolist():
        if (skill := scope.matcher.skills.get(labels[code].value)) and skill.kind != "soft":
            yield code, skill


def _roles_titled(scope: Scope, title: str) -> Array:
    """A rare title sheds its first words, within its kind of work: "Certified Public Accountant" is an accountant."""
    index, parts = scope.index, words(title)
    occupations = index.choices["occupation"]
    code = occupations.code(occupation_of(title) or "")
    kin = occupations.has_any([code] if code else []) & index.open
    best = np.empty(0, np.intp)
    for start in range(len(parts)):
        mask = (kin if start else index.open).copy()
        for word in parts[start:]:
            mask &= index.weights("title", plurals(word)) > 0
        best = max(best, np.flatnonzero(mask), key=len)
        if len(best) >= _ENOUGH_ROLES:
            break
    return best if len(best) >= _FEWEST_ROLES else np.flatnonzero(kin)
