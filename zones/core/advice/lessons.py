"""What to learn next: the missing skills that would each turn the most wanted roles into good matches."""

from itertools import islice

import numpy as np

from seam.messages.advice import GetLessons, GetOpened, Lesson, Lessons, Opened
from seam.messages.base import NotFound
from seam.messages.search import Abilities, Search
from zones.core.advice.queries import hard_skills
from zones.core.search.index.inverter import REQUIRED_SKILL
from zones.core.search.index.store import Array
from zones.core.search.match import Comparison
from zones.core.search.scope import scope_of


class _Standing:
    """How far a person is from each role that they want."""

    def __init__(self, search: Search, threshold: int) -> None:
        self.scope = scope = scope_of(search)
        comparison = Comparison(scope.index, search.abilities or Abilities(), scope.matcher)
        self.skills = comparison.skills
        had, asked = comparison.counts(scope.rows)
        is_good = _reaches(had, asked, threshold)
        self.matched = int(np.count_nonzero(is_good))
        self.one_short = scope.rows[~is_good & _reaches(had + 1, asked, threshold)]


def _reaches(had: Array, asked: Array, threshold: int) -> Array:
    """By the percentage as it is shown, which is rounded."""
    percent = np.rint(had.astype(np.float32) * 100 / np.maximum(asked, 1))
    reaches: Array = (percent >= threshold) & (asked > 0)
    return reaches


def lessons(request: GetLessons) -> Lessons:
    standing = _Standing(request.search, request.threshold)
    scope, column = standing.scope, standing.scope.index.choices["skill"]
    opens, asked = column.counts(standing.one_short), column.counts(scope.rows)
    is_wanted = np.zeros(scope.index.size, bool)
    is_wanted[scope.rows] = True
    best_first = np.lexsort((-asked, -opens))[: np.count_nonzero(asked)]
    missing = (pair for pair in hard_skills(scope, best_first) if pair[1].id not in standing.skills)
    found = []
    for code, skill in islice(missing, request.limit):
        required = np.count_nonzero((scope.index.weights("skill", [skill.id]) == REQUIRED_SKILL) & is_wanted)
        found.append(Lesson(skill.id, skill.name, skill.kind, int(opens[code]), int(asked[code]), int(required)))
    return Lessons(request.threshold, len(scope.rows), standing.matched, tuple(found))


def opened(request: GetOpened) -> Opened:
    standing = _Standing(request.search, request.threshold)
    index, skill = standing.scope.index, standing.scope.matcher.lookup(request.skill)
    if skill is None:
        raise NotFound("There is no such skill.")
    rows = standing.one_short[:0] if skill.id in standing.skills else standing.one_short
    rows = rows[index.weights("skill", [skill.id]).take(rows) > 0]
    newest = rows[np.argsort(-index.numbers["posted"].take(rows), kind="stable")]
    return Opened(skill.name, len(rows), tuple(index.role_ids(newest[request.offset :][: request.limit])))
