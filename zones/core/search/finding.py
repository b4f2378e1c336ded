"""What a query finds: by its words, after correcting them, and by its meaning."""

from typing import Literal, NamedTuple

import numpy as np

from seam.skills.matcher import Matcher
from zones.core.search import spelling
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.matching import Hits, find
from zones.core.search.query import parse


class Finding(NamedTuple):
    mask: Array
    hits: Hits
    corrected: str | None
    meaning: Literal["ready", "preparing", "off"] = "off"
    model: str | None = None

    def count_related(self, rows: Array) -> int:
        return 0

    def closeness(self, rows: Array | None) -> Array:
        return np.zeros(1, np.float32)

    def scores(self, rows: Array) -> Array:
        return self.hits.scores(rows)


def find_roles(index: Snapshot, text: str, matcher: Matcher, *, exact: bool) -> Finding:
    hits = find(index, parse(text), matcher)
    corrected = None if exact else spelling.corrected(index, text, hits.missing)
    if corrected:
        hits = find(index, parse(corrected), matcher)
    return Finding(hits.mask, hits, corrected)
