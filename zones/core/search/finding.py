"""What a query finds: by its words, after correcting them, and by its meaning."""

from typing import NamedTuple

import numpy as np

from seam.skills.matcher import Matcher
from zones.core.meaning.queries import LEAST_SIMILARITY, Nearby, nearby_titles
from zones.core.reading.facts import occupation_of
from zones.core.reading.places import find_place, place_label
from zones.core.search import spelling
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.matching import Hits, find
from zones.core.search.query import FILLERS, Query, Term, is_filler, parse
from zones.core.search.words import folded

_WORDS_SHARE = 0.3  # of a score, beside a title's closeness
_NOT_NEAR = LEAST_SIMILARITY - 0.08  # taken for a title that is not among the nearest


class Finding(NamedTuple):
    found: RowSet
    hits: Hits
    corrected: str | None
    nearby: Nearby = Nearby("off")

    def count_related(self, rows: Array) -> int:
        return len(rows) - int(np.count_nonzero(self.hits.found.has(rows))) if self.nearby.titles else 0

    def scores(self, index: Snapshot, rows: Array) -> Array:
        by_words = self.hits.scores(index, rows)
        if not self.nearby.titles:
            return by_words
        closeness = closeness_of_titles(index, self.nearby.titles).take(index.choices["title"].first.take(rows))
        # A title that has the words is close, even if it is not yet embedded or not among the very nearest.
        closeness = np.maximum(closeness, np.clip(by_words * 0.75, _NOT_NEAR, 0.7))
        return closeness + _WORDS_SHARE * by_words * np.where(self.hits.found.has(rows), np.float32(1), np.float32(0.3))


def find_roles(index: Snapshot, text: str, matcher: Matcher, *, exact: bool, scored: bool) -> Finding:
    query = parse(text)
    hits = find(index, query, matcher, scored=scored)
    corrected = None if exact else spelling.corrected(index, text, hits.missing)
    if corrected:
        query = parse(corrected)
        hits = find(index, query, matcher, scored=scored)
    job, conditions = _job_and_conditions(index, query, matcher) if query.is_plain and not exact else ("", query)
    if not job:
        return Finding(hits.found, hits, corrected)
    nearby, titles = nearby_titles(job), index.choices["title"]
    related = RowSet.of(titles.has_any(np.flatnonzero(closeness_of_titles(index, nearby.titles))))
    return Finding(hits.found | (related & find(index, conditions, matcher).found), hits, corrected, nearby)


def closeness_of_titles(index: Snapshot, similarities: dict[str, float]) -> Array:
    """By title code, and 0 for any other."""
    titles = index.choices["title"]
    closeness = np.zeros(titles.size, np.float32)
    closeness[[titles.code(title) or 0 for title in similarities]] = list(similarities.values())
    closeness[0] = 0
    return closeness


def _job_and_conditions(index: Snapshot, query: Query, matcher: Matcher) -> tuple[str, Query]:
    """Meaning stands in for the name of a job. A town, an employer or a tool has no synonyms, and stays required."""
    rest = [group[0] for group in query.wanted]
    job: list[Term] = []
    required: list[Term] = []
    while rest:
        for run in (rest[:3], rest[:2], rest[:1]):
            text = " ".join(term.text for term in run)
            is_tool = (skill := matcher.lookup(text)) and skill.kind in ("tool", "language")
            if is_name := is_tool or _is_place_or_employer(index, text):
                break
        required += run if is_name else []
        job += run if is_tool or not (is_name or is_filler((run[0],))) else []
        rest = rest[len(run) :]
    text = " ".join(term.text for term in job) if set(job) - set(required) else ""
    return text, Query(tuple((term,) for term in required), ())


def _is_place_or_employer(index: Snapshot, text: str) -> bool:
    name = folded(text)
    if name in ("remote", "hybrid") or name in FILLERS or occupation_of(text):
        return name in ("remote", "hybrid")
    if index.choices["company"].code(name.replace(" ", "-")):
        return True
    place = find_place(text)
    facet, value = ("city", place.city_id) if place and place.city_id else ("country", place.country if place else "")
    names = (place.city, place.region, place_label(place.country)) if place else ()
    return bool(index.choices[facet].code(value)) and name in {folded(each or "") for each in names}
