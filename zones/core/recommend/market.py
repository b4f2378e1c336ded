"""The index as two sparse tables, of title words and of skills, each weighed by how telling it is."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csc_array

from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.words import plurals, words

_QUALIFIER = re.compile(r"[,(|:]| [-–—] ")
_QUALIFIER_WEIGHT = 0.5  # "Engineer, Payments" is first of all an engineer
# Level and terms are judged apart from the kind of work.
_IGNORED = frozenset(
    """senior sr junior jr lead staff principal intern internship graduate entry mid level i ii iii iv 1 2 3
    remote hybrid full part time contract and or of the for in at to a an with""".split()  # noqa: SIM905
)
_SAME = {"developer": "engineer", "programmer": "engineer", "dev": "engineer", "rep": "representative"}
_COMPOUNDS = re.compile(r"\b(?:(full)[ -](stack)|(front|back)[ -](end))\b", re.IGNORECASE)
_USUAL_SKILL_MASS = 25  # added to a role's own, so that one skill of one does not beat nine of ten


@lru_cache(maxsize=400_000)
def title_terms(title: str) -> dict[str, float]:
    head, *rest = _QUALIFIER.split(_COMPOUNDS.sub(r"\1\2\3\4", title), maxsplit=1)
    weighed = ((words(" ".join(rest)), _QUALIFIER_WEIGHT), (words(head), 1.0))
    return {_stem(word): weight for part, weight in weighed for word in part if word not in _IGNORED}


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    singular = min(plurals(word), key=len)
    return _SAME.get(singular, singular)


def rarity(frequency: Array, total: int) -> Array:
    """Inverse frequency. It levels off, since a term of one ad in a million is more often noise than a calling."""
    return np.log1p(total / (frequency + 1 + total / 1_000)).astype(np.float32)


class Titles:
    """Every array that it gives is by title code."""

    def __init__(self, index: Snapshot) -> None:
        column = index.choices["title"]
        terms = [{}, *(title_terms(label.value) for label in column.labels[1 : column.size])]
        self._codes: dict[str, int] = {}
        codes = np.array([self._codes.setdefault(term, len(self._codes)) for term in chain(*terms)], np.int32)
        titles = np.repeat(np.arange(len(terms), dtype=np.int32), list(map(len, terms)))
        self._rarity = rarity(np.bincount(codes, minlength=len(self._codes)), len(terms))
        values = np.fromiter(chain.from_iterable(each.values() for each in terms), np.float32) * self._rarity[codes]
        self._table = csc_array((values, (titles, codes)), shape=(len(terms), len(self._codes)))
        self._mass = np.maximum(self._table.sum(axis=1), np.float32(0.1))

    def _weight(self, term: str) -> float:
        return float(self._rarity[self._codes[term]]) if term in self._codes else 3.0

    def _shared(self, weights: Mapping[str, float]) -> Array:
        known = {self._codes[term]: weight for term, weight in weights.items() if term in self._codes}
        return _product(self._table, known)

    def answering(self, wanted: str) -> Array:
        """From 0 to 1: how much of the wanted title each has, and how little else."""
        terms = title_terms(wanted)
        shared = self._shared(terms)
        scores, some = np.zeros_like(shared), np.flatnonzero(shared > 0)
        shared = shared[some]
        covered = np.minimum(shared / max(0.1, sum(w * w * self._weight(term) for term, w in terms.items())), 1)
        scores[some] = covered**1.5 * (0.6 + 0.4 * shared / self._mass[some])
        return scores

    def resembling(self, examples: Mapping[str, float], *, besides: frozenset[str] = frozenset()) -> Array:
        """The weighted sum of each title's likeness, from 0 to 1, to the example titles."""
        weights: dict[str, float] = {}
        for title, weight in examples.items():
            terms = title_terms(title)
            length = sum(place * self._weight(term) for term, place in terms.items()) ** 0.5
            for term in terms.keys() - besides:
                weights[term] = weights.get(term, 0) + weight * terms[term] / length
        return np.asarray(self._shared(dict(sorted(weights.items()))) / np.sqrt(self._mass))


class Skills:
    def __init__(self, index: Snapshot) -> None:
        self._column = column = index.choices["skill"]
        rows = np.flatnonzero(index.open).astype(np.int32)
        places, codes = column.pairs(rows)
        self.total = len(rows)
        self._rarity = rarity(np.bincount(codes, minlength=column.size), self.total)
        fields = index.choices["occupation"]
        pairs = codes.astype(np.intp) * fields.size + fields.first.take(rows).take(places)
        counts = np.bincount(pairs, minlength=column.size * fields.size).reshape(column.size, fields.size)
        # Against a field's size, so that the largest field does not claim every skill.
        rates = counts / np.sqrt(np.bincount(fields.first.take(rows), minlength=fields.size) + 20)
        self._fields = rates / np.maximum(rates.sum(axis=1, keepdims=True), 1e-9)
        # A skill that all kinds of work ask for, such as data entry, tells less than its rarity says.
        self._rarity *= 0.5 + 0.5 * np.sqrt(self._fields.max(axis=1))
        cells = self._rarity[codes], (rows[places], codes.astype(np.int32))
        self._table = csc_array(cells, shape=(index.size, column.size))
        self.scale = (1 / np.sqrt(self._table.sum(axis=1) + _USUAL_SKILL_MASS)).astype(np.float32)

    def rarity_of(self, skill_id: str) -> float:
        return float(self._rarity[self._column.code(skill_id) or 0])

    def fields_of(self, weights: Mapping[str, float]) -> Array:
        """By occupation code: shares of the kinds of work that these skills point to."""
        names = sorted(weights)
        codes = [self._column.code(name) or 0 for name in names]
        votes = np.array([weights[name] for name in names]) @ self._fields[codes] ** 2
        return np.asarray(votes / max(votes.sum(), 1e-9))

    def shared(self, weights: Mapping[str, float]) -> Array:
        """By row: the rarity of each of these skills that it asks for, times the skill's weight, summed."""
        codes = {self._column.code(skill_id): weight for skill_id, weight in sorted(weights.items())}
        return _product(self._table, {code: weight for code, weight in codes.items() if code and weight})


def _product(table: csc_array, weights: dict[int, float]) -> Array:
    if not weights:
        return np.zeros(table.shape[0], np.float32)
    return np.asarray(table[:, list(weights)] @ np.array(list(weights.values()), np.float32))
