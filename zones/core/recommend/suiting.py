"""What makes a role of the right kind more or less suitable: level, language, age and employer."""

from collections import defaultdict
from typing import get_args

import numpy as np

from seam.messages.facts import Profile
from seam.messages.vocabulary import Seniority
from zones.core.reading.facts.seniority import seniority_of
from zones.core.recommend.taste import Example
from zones.core.search import ranking
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.scope import Scope

LEVELS: tuple[Seniority, ...] = get_args(Seniority)
# By steps from the level aimed at. An internship or a directorship suits only those who ask for one.
_STEP, _OFF_CENTRE = 0.75, 0.87
_WITH_NO_AIM = (0.6, 0.95, 1, 0.95, 0.8, 0.6)
_UNSTATED_LEVEL = 2
_LEVEL_OF_YEARS = np.array([1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4], np.uint8)
_FOREIGN = 0.6
_NOWHERE = 0.7
_OLD, _FRESH_DAYS = 0.85, 45
_UNWANTED_EMPLOYER = 0.85
_CROWDING = 0.85  # for each better role of the same employer: stronger than in a search, since nobody asked for these


def factors(scope: Scope, profile: Profile, aims: list[Seniority], examples: list[Example], rows: Array) -> Array:
    index = scope.index
    age = np.maximum(scope.today.toordinal() - index.numbers["posted"].take(rows), 0).astype(np.float32)
    found = _OLD + (1 - _OLD) * _FRESH_DAYS / (_FRESH_DAYS + age)
    found *= _by_level(index, aims, examples).take(index.derived(_levels).take(rows))
    found *= _by_language(scope, profile, examples).take(index.choices["language"].first.take(rows))
    if "near" in scope.selection.masks:
        found[index.derived(_nowhere).take(rows)] *= _NOWHERE
    if examples:
        found *= _by_employer(index, examples).take(index.choices["company"].first.take(rows))
    return np.asarray(found)


def _nowhere(index: Snapshot) -> Array:
    """By row. A remote role that names no country passes any limit on place, but is often for one country alone."""
    return np.asarray((index.choices["country"].first == 0) & (index.choices["remote_from"].first == 0))


def levels_aimed_at(profile: Profile) -> list[Seniority]:
    in_titles = [level for level in map(seniority_of, profile.titles) if level]
    return in_titles or [level for level in LEVELS if level in profile.filters.include.get("seniority", ())]


def _by_level(index: Snapshot, levels: list[Seniority], examples: list[Example]) -> Array:
    aims = [LEVELS.index(level) for level in levels]
    steps = np.arange(len(LEVELS))
    if aims:  # the middle of a range suits best
        found = _STEP ** np.abs(steps[:, None] - aims).min(axis=1) * _OFF_CENTRE ** np.abs(steps - np.mean(aims))
    else:
        found = np.array(_WITH_NO_AIM)
    liking = np.zeros(len(LEVELS))
    for example in examples:
        liking[index.derived(_levels)[example.row]] += example.weight
    return (found * (1 + 0.2 * np.tanh(liking / 3))).astype(np.float32)


def _levels(index: Snapshot) -> Array:
    """Each row's place in LEVELS: as stated, or else from the years asked for."""
    column, years = index.choices["seniority"], index.numbers["years"]
    stated = np.array([-1, *(LEVELS.index(label.value) for label in column.labels[1 : column.size])])
    levels = stated.take(column.first)
    by_years = np.where(years < 0, _UNSTATED_LEVEL, _LEVEL_OF_YEARS.take(years, mode="clip"))
    return np.where(levels < 0, by_years, levels).astype(np.uint8)


def _by_language(scope: Scope, profile: Profile, examples: list[Example]) -> Array:
    """A person is taken to read the market's main language, their own, and those of any place that they chose."""
    column = scope.index.choices["language"]
    if {"place", "near", "language"} & scope.selection.masks.keys():
        return np.ones(column.size, np.float32)
    held = set(profile.abilities.skills if profile.abilities else ())
    read = {0, scope.index.derived(_main_language), *(column.first[e.row] for e in examples if e.weight > 0)}
    read |= {code for code, label in enumerate(column.labels) if label.text.lower() in held}
    return np.array([1 if code in read else _FOREIGN for code in range(column.size)], np.float32)


def _main_language(index: Snapshot) -> int:
    counts = index.choices["language"].counts(np.flatnonzero(index.open))
    counts[0] = 0
    return int(counts.argmax())


def _by_employer(index: Snapshot, examples: list[Example]) -> Array:
    """One dismissal is about the role. More are also about the employer."""
    column = index.choices["company"]
    found, dismissals = np.ones(column.size, np.float32), dict[int, int]()
    for example in examples:
        code = int(column.first[example.row])
        dismissals[code] = dismissals.get(code, 0) + {"dismissed": 1, "saved": -2, "applied": -2}.get(example.kind, 0)
    for code, count in dismissals.items():
        found[code] = _UNWANTED_EMPLOYER ** max(0, count - 1) if code else 1
    return found


def varied(index: Snapshot, rows: Array, scores: Array, count: int) -> Array:
    """The best of these ascending rows, with employers mixed. A title that one offers in many places comes once."""
    best = ranking.ranked(index, rows, scores, ranking.WINDOW, strict=True)
    companies, titles = (index.choices[name].first.take(best).tolist() for name in ("company", "title"))
    offered: defaultdict[int, set[int]] = defaultdict(set)
    earlier = []
    for company, title in zip(companies, titles, strict=True):
        earlier.append(-1 if title in offered[company] else len(offered[company]))
        if company:
            offered[company].add(title)
    crowd = np.array(earlier, np.intp)
    best, crowd = best[crowd >= 0], crowd[crowd >= 0]
    mixed = scores[rows.searchsorted(best)] * _CROWDING**crowd
    return np.asarray(best[np.argsort(-mixed, kind="stable")[:count]])
