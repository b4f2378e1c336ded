"""Which rows a query's words find, and how well."""

from collections.abc import Iterator
from functools import reduce
from math import log
from operator import and_
from typing import NamedTuple

import numpy as np

from seam.messages.base import Invalid
from seam.skills.lexicon import Skill
from seam.skills.matcher import Matcher
from zones.core.search.forms import Forms, forms_of, rows_with_any, weigh
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.query import MAX_TERMS, Query, Term, is_filler

_LONGEST_SKILL = 4  # words
_TITLE_PHRASE_BONUS = 0.3


class Hits(NamedTuple):
    found: RowSet
    weights: list[Array]  # of each wanted group, if they are scored
    having: list[RowSet]  # the live rows of each wanted group
    missing: list[Term]  # unquoted words that no role has
    typed: list[str]  # the plain words, in order

    def scores(self, index: Snapshot, rows: Array) -> Array:
        """About 0.2 for words in the text alone, and about 1 for a title that is the query."""
        rarities = [_rarity(index, len(having)) for having in self.having] if len(self.weights) > 1 else [1.0]
        scores = np.zeros(len(rows), np.float32)
        for weights, rarity in zip(self.weights, rarities, strict=False):
            scores += weights.take(rows) * np.float32(rarity / sum(rarities) / 255)
        if len(self.typed) > 1 and len(rows) > 1:
            in_title = np.zeros(index.size, bool)
            in_title[index.rows_with_phrase("title", self.typed, among=rows)] = True
            scores += in_title.take(rows) * np.float32(_TITLE_PHRASE_BONUS)
        return scores


def find(index: Snapshot, query: Query, matcher: Matcher, *, scored: bool = False) -> Hits:
    """Weights are several times as much to read as rows, so they are left out unless the hits are to be `scored`."""
    terms = [term for group in (*query.wanted, query.unwanted) for term in group]
    if sum(len(term.words) for term in terms) > MAX_TERMS:
        raise Invalid(f"A search can have up to {MAX_TERMS} words.")
    index.afford(term.words for term in terms if term.field in ("any", "skill"))
    groups = list(_groups(query, matcher))
    weights = weigh(index, [forms for _, forms in groups]) if scored else []
    rows = map(RowSet.of, weights) if scored else (rows_with_any(index, forms) for _, forms in groups)
    having = [each & index.live_set for each in rows]
    missing = [
        group[0]
        for (group, _), each in zip(groups, having, strict=True)
        if len(group) == 1 and group[0].field in ("any", "title") and not group[0].quoted and not each
    ]
    found = reduce(and_, having, index.live_set)
    if query.unwanted:
        found -= rows_with_any(index, [forms_of(term, matcher) for term in query.unwanted])
    typed = [word for group in query.wanted if len(group) == 1 and group[0].is_plain for word in group[0].words]
    return Hits(found, weights, having, missing, typed)


def _rarity(index: Snapshot, frequency: int) -> float:
    return log(2 + (index.live_count - frequency) / (frequency + 1))


def _groups(query: Query, matcher: Matcher) -> Iterator[tuple[tuple[Term, ...], list[Forms]]]:
    """The groups that a role must satisfy, each with the forms of its terms."""
    only_fillers = all(map(is_filler, query.wanted))
    for groups, skill in _runs(query, matcher):
        for group in groups:
            if only_fillers or not is_filler(group):
                yield group, [forms_of(term, matcher, skill) for term in group]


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
