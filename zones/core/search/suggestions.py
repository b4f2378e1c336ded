"""Typeahead: the commonest titles, skills, companies and places with a word that starts as typed."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, get_args

import numpy as np

from seam.messages.search import Suggest, Suggestion, SuggestionKind
from seam.skills.matcher import Matcher
from zones.core.reading.places import find_place
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.words import folded

_MOST_OF_A_KIND = 50_000

_folded = lru_cache(maxsize=4 * _MOST_OF_A_KIND)(folded)


class _Names(NamedTuple):
    """One kind's names in one string, commonest first, so that a scan can stop at its first few finds."""

    text: str
    ends: list[int]
    codes: list[int]
    counts: list[int]  # by code


def suggest(index: Snapshot, request: Suggest, matcher: Matcher) -> tuple[Suggestion, ...]:
    prefix = folded(request.prefix)
    if not prefix:
        return ()
    found = []
    for kind in dict.fromkeys(request.kinds or get_args(SuggestionKind)):
        names, column = index.derived(_all_names)[kind], index.choices[kind]
        codes = _starting_with(names, prefix, request.limit)
        named = column.code(_meant(kind, request.prefix, matcher))
        for place, code in enumerate(dict.fromkeys([named, *codes] if named and names.counts[named] else codes)):
            label, count = column.labels[code], names.counts[code]
            name = _folded(label.text)
            closeness = 50 if name == prefix or code == named else 4 if name.startswith(prefix) else 1
            # Counts of skills and places dwarf those of titles, so each kind's later finds give way to other kinds.
            score = closeness * count**0.4 * 0.7**place * (3 if kind == "title" else 1)
            found.append((score, Suggestion(kind, label.text if kind == "title" else label.value, label.text, count)))
    return tuple(suggestion for _, suggestion in sorted(found, key=lambda pair: -pair[0])[: request.limit])


def _meant(kind: str, text: str, matcher: Matcher) -> str:
    """What another name stands for, such as "k8s", "c+" or "München"."""
    if kind == "skill":
        skill = matcher.lookup(text) or (matcher.lookup(f"{text}+") if text.endswith("+") else None)
        return skill.id if skill else ""
    place = find_place(text) if kind in ("city", "country") and len(text) > 2 else None
    if place and kind == "city":
        return place.city_id or ""
    return place.country if place and not place.region_id and not place.city_id else ""


def _starting_with(names: _Names, prefix: str, limit: int) -> list[int]:
    codes: list[int] = []
    start = 0
    while len(codes) < limit and (start := names.text.find(f" {prefix}", start)) >= 0:
        line = bisect_right(names.ends, start)
        codes.append(names.codes[line])
        start = names.ends[line]
    return codes


def _all_names(index: Snapshot) -> dict[str, _Names]:
    rows = np.flatnonzero(index.open)
    return {kind: _names(index, kind, rows) for kind in get_args(SuggestionKind)}


def _names(index: Snapshot, kind: str, rows: np.ndarray) -> _Names:
    column = index.choices[kind]
    counts = column.counts(rows)
    counts[0] = 0
    codes = np.argsort(-counts, kind="stable")[: min(_MOST_OF_A_KIND, np.count_nonzero(counts))].tolist()
    texts = (column.labels[code].text for code in codes)
    # A city is not suggested for the name of its region.
    lines = [f" {_folded(text.split(',')[0] if kind in ('city', 'region') else text)}\n" for text in texts]
    return _Names("".join(lines), list(accumulate(map(len, lines))), codes, counts.tolist())
