"""What search answers. Nothing of a request is stored or logged."""

import numpy as np
from msgspec.structs import replace

from seam.messages.roles import CorpusState, RoleCard
from seam.messages.search import Provenance, Results, Search, SearchAnswer, Suggest, Suggestion, result_id
from zones.core.lexicon.queries import current_matcher
from zones.core.search import ranking, suggestions
from zones.core.search.facets import ALL_FACETS, count_facets, count_unplaced, loosenings
from zones.core.search.filters import resolved_names
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.match import Comparison
from zones.core.search.scope import Scope, current_index, scope_of
from zones.core.search.words import words


def search(request: Search) -> SearchAnswer:
    by_relevance = request.sort == "relevance" or (request.sort == "match" and not request.abilities)
    scope = scope_of(request, scored=by_relevance and request.limit > 0)
    index, rows, finding = scope.index, scope.rows, scope.finding
    comparison = Comparison(index, request.abilities, scope.matcher) if request.abilities else None
    names = ALL_FACETS if request.facets is None else request.facets
    results = Results(
        total=len(rows),
        related=finding.count_related(rows),
        roles=tuple(_card(scope, row, comparison) for row in _page(scope, request, comparison)),
        facets=count_facets(scope, names, request.filters, request.facet_size),
        near=scope.selection.near,
        near_unstated=count_unplaced(scope),
        resolved=resolved_names(request.filters, scope.selection),
        corrected=finding.corrected,
        loosen=() if len(rows) else loosenings(scope),
    )
    key = request.key()
    provenance = Provenance(index.manifest.version, ranking.VERSION, scope.matcher.version, finding.nearby.space)
    return SearchAnswer(
        result_id=result_id(key, provenance, results),
        request_key=key,
        provenance=provenance,
        results=results,
        meaning=finding.nearby.state,
    )


def suggest(request: Suggest) -> tuple[Suggestion, ...]:
    return suggestions.suggest(current_index(), request, current_matcher())


def corpus_state() -> CorpusState:
    return current_index().derived(_corpus_state)


def roles_with_phrase(phrase: str) -> list[str]:
    """Every role, open or not, whose ads have these words together."""
    index = current_index()
    return index.role_ids(np.flatnonzero(index.phrase("any", words(phrase)) & index.live))


def _corpus_state(index: Snapshot) -> CorpusState:
    rows = np.flatnonzero(index.open)
    return CorpusState(
        version=index.manifest.version,
        open_roles=len(rows),
        closed_roles=int(np.count_nonzero(index.live)) - len(rows),
        companies=int(np.count_nonzero(index.choices["company"].counts(rows)[1:])),
        updated_at=index.manifest.published_at,
    )


def _page(scope: Scope, request: Search, comparison: Comparison | None) -> list[int]:
    if not request.limit:
        return []
    values, strict = _sort_values(scope, request, comparison)
    best = ranking.ranked(scope.index, scope.rows, values, request.offset + request.limit, strict=strict)
    return list(best[request.offset :].tolist())


def _sort_values(scope: Scope, request: Search, comparison: Comparison | None) -> tuple[Array, bool]:
    """What to sort by, and whether that order is strict."""
    index, rows = scope.index, scope.rows
    if request.sort == "pay":
        return index.numbers["pay_max"].take(rows), True
    if request.sort == "match" and comparison:
        return comparison.smoothed(rows), True
    if not scope.finding.hits.weights:  # the newest are asked for, or there is nothing to score
        return index.numbers["posted"].take(rows), True
    return scope.finding.scores(index, rows), False


def _card(scope: Scope, row: int, comparison: Comparison | None) -> RoleCard:
    card = scope.index.card(row)
    return replace(card, related=row not in scope.finding.hits.found, match=comparison and comparison.of(card, row))
