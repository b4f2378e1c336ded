"""What search answers. Nothing of a request is stored or logged."""

from pathlib import Path

import numpy as np
from django.conf import settings
from django.utils import timezone
from msgspec.structs import replace

from seam.messages.base import NotFound, Unavailable
from seam.messages.roles import CorpusState, RoleCard
from seam.messages.search import (
    Abilities,
    FindSimilar,
    Mutes,
    Provenance,
    Results,
    Search,
    SearchAnswer,
    Suggest,
    Suggestion,
    result_id,
)
from zones.core.db import CORE_READ
from zones.core.lexicon.queries import current_matcher
from zones.core.roles.models import Publication
from zones.core.search import ranking, suggestions
from zones.core.search.facets import ALL_FACETS, count_facets, loosenings
from zones.core.search.filters import muted, select
from zones.core.search.finding import Finding, find_roles
from zones.core.search.index.snapshot import Snapshot, latest
from zones.core.search.index.store import Array, Damaged, Manifest, Store
from zones.core.search.match import Comparison
from zones.core.search.words import words


def current_index() -> Snapshot:
    root = Path(settings.INDEX_DIR)
    try:
        return latest(root)
    except Damaged:
        if Publication.objects.using(CORE_READ).exists():
            raise Unavailable("The search index is being rebuilt. Try again in a moment.") from None
        return Snapshot(Store(root, Manifest(generation="")))


def search(request: Search) -> SearchAnswer:
    index, matcher, today = current_index(), current_matcher(), timezone.now().date()
    selection = select(index, request.filters, matcher, today)
    finding = find_roles(index, request.q, matcher, exact=request.exact)
    found = finding.mask if request.mutes == Mutes() else finding.mask & ~muted(index, request.mutes, matcher)
    rows = np.flatnonzero(selection.keep(found))
    comparison = Comparison(index, request.abilities, matcher) if request.abilities else None

    values, strict = _sort_values(index, request, rows, finding, comparison)
    page = ranking.ranked(index, rows, values, request.offset + request.limit, strict=strict)[request.offset :]
    names = ALL_FACETS if request.facets is None else request.facets
    results = Results(
        total=len(rows),
        related=finding.count_related(rows),
        roles=tuple(_card(index, row, comparison, related=not finding.hits.mask[row]) for row in page.tolist()),
        facets=count_facets(
            index, found, rows, selection, names=names, filters=request.filters, size=request.facet_size, today=today
        ),
        near=selection.near,
        corrected=finding.corrected,
        loosen=() if len(rows) else loosenings(found, selection),
    )
    key = request.key()
    provenance = Provenance(index.manifest.version, ranking.VERSION, matcher.version, finding.model)
    return SearchAnswer(
        result_id=result_id(key, provenance, results),
        request_key=key,
        provenance=provenance,
        results=results,
        meaning=finding.meaning,
    )


def suggest(request: Suggest) -> tuple[Suggestion, ...]:
    return suggestions.suggest(current_index(), request, current_matcher())


def similar_roles(request: FindSimilar) -> tuple[RoleCard, ...]:
    """Open roles with a like title and shared skills, nearby ones first."""
    index, matcher = current_index(), current_matcher()
    own = index.rows_of_roles([request.id])
    if not len(own):
        raise NotFound("There is no such role.")
    card = index.card(own[0])
    title_words = list(dict.fromkeys(words(card.title)))[:12]
    likeness = index.tally("title", title_words) / np.float32(len(title_words) + 1)
    likeness = np.maximum(likeness, find_roles(index, " ".join(title_words), matcher, exact=False).closeness(None))
    occupations = index.choices["occupation"].first
    alike = index.open & (likeness > np.where(occupations == occupations[own[0]], 0.2, 0.5))
    alike[own] = False
    rows = np.flatnonzero(alike)
    skills = Abilities(skills=tuple(skill.id for skill in card.skills))
    values = likeness[rows] + Comparison(index, skills, matcher).smoothed(rows)
    for name, bonus in (("country", 0.25), ("city", 0.1), ("seniority", 0.05)):
        column = index.choices[name].first
        values += bonus * (column[rows] == column[own[0]])
    return tuple(map(index.card, ranking.ranked(index, rows, values, request.limit, strict=False).tolist()))


def corpus_state() -> CorpusState:
    return current_index().derived(_corpus_state)


def roles_with_phrase(phrase: str) -> list[str]:
    """Every role, open or not, whose ads have these words together."""
    index = current_index()
    return [
        f"{number:016x}" for number in index.numbers["id"][index.phrase("any", words(phrase)) & index.live].tolist()
    ]


def _corpus_state(index: Snapshot) -> CorpusState:
    rows = np.flatnonzero(index.open)
    return CorpusState(
        version=index.manifest.version,
        open_roles=len(rows),
        closed_roles=int(np.count_nonzero(index.live)) - len(rows),
        companies=int(np.count_nonzero(index.choices["company"].counts(rows)[1:])),
        updated_at=index.manifest.published_at,
    )


def _sort_values(
    index: Snapshot, request: Search, rows: Array, finding: Finding, comparison: Comparison | None
) -> tuple[Array, bool]:
    """What to sort by, and whether that order is strict."""
    if request.sort == "pay":
        return index.numbers["pay_max"].take(rows), True
    if request.sort == "match" and comparison:
        return comparison.smoothed(rows), True
    if request.sort == "newest" or not finding.hits.weights:
        return index.numbers["posted"].take(rows), True
    return finding.scores(rows), False


def _card(index: Snapshot, row: int, comparison: Comparison | None, *, related: bool) -> RoleCard:
    card = index.card(row)
    return replace(card, related=related, match=comparison.of(card, row) if comparison else None)
