"""Correcting a word that no ad has to the likeliest one that some do."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from zones.core.search.index.snapshot import Snapshot
from zones.core.search.query import Term

_MOST_CORRECTIONS = 4


def corrected(index: Snapshot, text: str, missing: list[Term]) -> str | None:
    result = text
    for term in sorted(missing[:_MOST_CORRECTIONS], key=lambda term: -term.start):
        if len(term.words) == 1 and (word := _likeliest(index, term.words[0])):
            result = result[: term.start] + word + result[term.start + len(term.text) :]
    return result if result != text else None


def _likeliest(index: Snapshot, word: str) -> str | None:
    if len(word) < 4 or not word.isalpha() or _is_a_real_word(word):
        return None
    edits = 1 if len(word) < 8 else 2
    close = process.extract(
        word, index.derived(Snapshot.vocabulary), scorer=OSA.distance, score_cutoff=edits, limit=None
    )
    # People search for titles and skills, and a word's weight is high where it is one.
    uses = [
        (-distance, int(index.weights("any", [other]).sum(where=index.live, dtype=np.int64)), other)
        for other, distance, _ in sorted(close, key=lambda found: (found[1], found[0]))[:12]
    ]
    return max((use for use in uses if use[1]), default=(0, 0, None))[2]


def _is_a_real_word(word: str) -> bool:
    """ "Baker" is no slip for "maker", even where nobody is hiring one."""
    from wordfreq import zipf_frequency

    return bool(zipf_frequency(word, "en") >= 2.3)
