"""How well each role suits one person. Wishes count most, then feedback, then the résumé."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from seam.messages.facts import Profile
from zones.core.reading.facts import occupation_of
from zones.core.recommend import suiting
from zones.core.recommend.market import Skills, Titles, rarity, title_terms
from zones.core.recommend.taste import Edges, Example, wanted_titles
from zones.core.search.finding import closeness_of_titles
from zones.core.search.index.store import Array
from zones.core.search.scope import Scope
from zones.core.search.words import words

VERSION = 2

_WISH, _WISHED_FIELD, _RESUME, _RESUME_BESIDE_WISH = 1.6, 0.4, 1.0, 0.6
_LIKED_TITLE, _LIKED_SKILLS, _NEAR_PERSON = 0.6, 0.4, 0.3
_KIND_WEIGHTS = {"soft": 0.15, "language": 0.15}  # they say little about the kind of work
_FAR = 0.35  # a cosine that says nothing
_WITNESSES = 30  # the best matches for a résumé, which say what kind of work it is for
_LEAST_SCORE, _LEAST_OF_BEST = 0.2, 0.25  # a short list is better than a padded one


class Meaning(NamedTuple):
    """Nearby titles with their cosine: for each wanted title, and for the person vector."""

    wanted: dict[str, dict[str, float]] = {}
    person: dict[str, float] = {}


class Scorer:
    def __init__(self, scope: Scope, profile: Profile, edges: Edges, examples: list[Example], meaning: Meaning) -> None:
        self.scope, self.profile, self.edges, self.examples, self.meaning = scope, profile, edges, examples, meaning
        self.index = scope.index
        self.titles, self.skills = self.index.derived(Titles), self.index.derived(Skills)
        self.title_of, self.field_of = self.index.choices["title"].first, self.index.choices["occupation"].first

    def scores(self) -> tuple[Array, Array]:
        """The rows worth recommending, and their scores."""
        scores = self._by_title().take(self.title_of)
        if self.wished_fields:
            # A field is a coarse stand-in for meaning. Beside meaning, it is not enough to get a role listed.
            weight = _WISHED_FIELD / (2.2 if len(self.meaning.wanted) == len(self.wishes) else 1)
            scores += np.float32(weight) * self.index.choices["occupation"].has_any(sorted(self.wished_fields))
        scores += self._by_liked_skills()
        rows = self.scope.rows
        if settled := self._roles("saved", "applied", "dismissed"):
            rows = rows[~self.index.mask_of_roles(settled).take(rows)]
        scores = scores.take(rows)
        if self._skill_fit is not None:
            scores += self._by_resume(self._skill_fit, rows)
        kept = np.flatnonzero(scores >= max(_LEAST_SCORE, _LEAST_OF_BEST * scores.max(initial=0)))
        rows, scores = rows[kept], scores[kept] * self._suitability(rows[kept])
        if passed := self._roles("shown"):
            scores[self.index.mask_of_roles(passed).take(rows)] *= 0.85
        return rows, scores

    def _suitability(self, rows: Array) -> Array:
        aims = suiting.levels_aimed_at(self.profile)
        if (
            self._held
            and self.wished_fields
            and self.skills.fields_of(self._held)[list(self.wished_fields)].sum() < 0.05
        ):
            aims = aims[:2]  # whoever changes fields starts low
        return suiting.factors(self.scope, self.profile, aims, self.examples, rows)

    def _roles(self, *kinds: str) -> list[str]:
        return [role_id for role_id, reaction in self.edges.roles.items() if reaction.kind in kinds]

    @cached_property
    def wishes(self) -> dict[str, Array]:
        """For each wanted title as typed: from 0 to 1, by title code."""
        found = {}
        for text, typed in wanted_titles(self.profile).items():
            by_words = self.titles.answering(text)
            near = self.meaning.wanted.get(text)
            by_meaning = self._closeness(near) if near else by_words
            found[typed] = 0.75 * np.maximum(by_words, by_meaning) + 0.25 * np.minimum(by_words, by_meaning)
        return found

    @cached_property
    def wished_fields(self) -> dict[int, str]:
        """By occupation code, the wanted title in it."""
        codes = {self.index.choices["occupation"].code(occupation_of(title) or ""): title for title in self.wishes}
        return {code: title for code, title in codes.items() if code}

    def _closeness(self, cosines: dict[str, float]) -> Array:
        """Where no title is very near, the nearest count for more."""
        span = min(0.9, max(0.7, *cosines.values(), 0)) - _FAR
        return closeness_of_titles(self.index, {t: min(1, (c - _FAR) / span) for t, c in cosines.items() if c > _FAR})

    def _by_title(self) -> Array:
        scores = np.zeros(self.index.choices["title"].size, np.float32)
        for wish in self.wishes.values():
            np.maximum(scores, _WISH * wish, out=scores)
        if liked := _titles_of(example for example in self.examples if example.weight > 0):
            scores += _LIKED_TITLE * np.minimum(self.titles.resembling(liked), 1)
            scores += _NEAR_PERSON * min(1, sum(liked.values())) * self._closeness(self.meaning.person)
        if dismissed := _titles_of(example for example in self.examples if example.weight < 0):
            # Dismissing a "Night Nurse" speaks against nights, and not against the wish to be a nurse.
            wished = frozenset(term for title in self.wishes for term in title_terms(title))
            scores += _LIKED_TITLE * np.maximum(self.titles.resembling(dismissed, besides=wished), -1)
        return scores

    def _by_liked_skills(self) -> Array | float:
        liked = self._telling({name: edge.liked for name, edge in self.edges.skills.items() if edge.liked})
        if not liked:
            return 0
        shared = self.skills.shared(liked) * self.skills.scale
        strength = min(1, max(map(abs, liked.values())))
        return np.asarray(shared * np.float32(_LIKED_SKILLS * strength / max(shared.max(), -shared.min(), 0.5)))

    def _telling(self, weights: dict[str, float]) -> dict[str, float]:
        known = self.scope.matcher.skills
        return {name: w * _KIND_WEIGHTS.get(known[name].kind, 1) for name, w in weights.items() if name in known}

    @cached_property
    def _held(self) -> dict[str, float]:
        return self._telling({name: edge.held for name, edge in self.edges.skills.items()})

    @cached_property
    def _skill_fit(self) -> Array | None:
        """By row. It grows with the rare skills shared, and shrinks with those lacking."""
        shared = self.skills.shared(self._held)
        for phrase in self.profile.abilities.phrases if self.profile.abilities else ():
            if not self.scope.matcher.lookup(phrase):
                found = self.index.phrase("any", words(phrase)) & self.index.open
                shared[found] += rarity(np.array(np.count_nonzero(found)), self.skills.total)
        return np.asarray(shared * self.skills.scale) if shared.max(initial=0) > 0 else None

    def _by_resume(self, fit: Array, rows: Array) -> Array:
        """Skills count for more in the kind of work that they point to, so that a stray match does not lead."""
        witnesses = self._witnesses(fit)
        votes = fit[witnesses] ** 2
        fields = np.bincount(self.field_of[witnesses], votes, self.index.choices["occupation"].size)
        fields = fields / fields.sum() + self.skills.fields_of(self._held)
        fields = (fields / fields.max()).astype(np.float32)
        votes *= fields[self.field_of[witnesses]]
        fields[list(self.wished_fields)] = 1
        labels = self.index.choices["title"].labels
        usual: Counter[str] = Counter()
        for code, vote in zip(self.title_of[witnesses].tolist(), votes.tolist(), strict=True):
            usual[labels[code].value] += vote
        titles = self.titles.resembling(usual)
        titles *= np.float32(0.3 / max(titles.max(), 1e-6))
        kinship = (0.35 + 0.35 * np.sqrt(fields)).take(self.field_of.take(rows)) + titles.take(self.title_of.take(rows))
        weight = (_RESUME_BESIDE_WISH if self.wishes else _RESUME) / fit[witnesses].max()
        return np.asarray(fit.take(rows) * kinship * np.float32(weight))

    def _witnesses(self, fit: Array) -> Array:
        """From the whole market, whatever the person's limits."""
        rows = np.flatnonzero(fit >= 0.4 * fit.max())
        return suiting.varied(self.index, rows, fit[rows], _WITNESSES)


def _titles_of(examples: Iterable[Example]) -> dict[str, float]:
    """Weights by title. They grow more slowly than the feedback does, so that what recurs in it stands out."""
    weights: dict[str, float] = {}
    for example in examples:
        weights[example.title] = weights.get(example.title, 0) + example.weight
    scale = max(1, abs(sum(weights.values()))) ** 0.5
    return {title: weight / scale for title, weight in weights.items()}
