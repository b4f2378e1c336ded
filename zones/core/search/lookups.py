"""Questions about particular roles."""

import numpy as np
from msgspec.structs import replace

from seam.messages.base import NotFound
from seam.messages.roles import ChangeFeed, GetChanges, RoleCard, RoleChanged
from seam.messages.search import Abilities, Explain, Explanation, FindSimilar, GetCards, Mutes
from zones.core.capture.queries import role_id_at
from zones.core.db import CORE_READ
from zones.core.lexicon.queries import current_matcher
from zones.core.meaning.queries import nearby_titles
from zones.core.roles.models import RoleChange
from zones.core.search import ranking
from zones.core.search.filters import muted
from zones.core.search.finding import closeness_of_titles
from zones.core.search.heirs import rows_or_heirs
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.match import Comparison
from zones.core.search.scope import current_index, scope_of
from zones.core.search.words import plain_title, words

PUBLICATIONS_AT_ONCE = 20


def cards(request: GetCards) -> dict[str, RoleCard]:
    index = current_index()
    comparison = Comparison(index, request.abilities, current_matcher()) if request.abilities else None
    found = {role_id: (index.card(row), row) for role_id, row in rows_or_heirs(index, request.ids).items()}
    return {asked: replace(card, match=comparison and comparison.of(card, row)) for asked, (card, row) in found.items()}


def similar_roles(request: FindSimilar) -> tuple[RoleCard, ...]:
    """Open roles with a like title and shared skills, nearby ones first."""
    index, matcher = current_index(), current_matcher()
    own = _row(index, request.id, "There is no such role.")
    card = index.card(own)
    title_words = list(dict.fromkeys(words(card.title)))[:12]
    closeness = closeness_of_titles(index, nearby_titles(plain_title(card.title)).titles)
    likeness = index.tally("title", title_words) / np.float32(len(title_words) + 1)
    likeness = np.maximum(likeness, closeness.take(index.choices["title"].first))
    occupations = index.choices["occupation"].first
    alike = index.open & ((likeness > 0.5) | ((likeness > 0.2) & (occupations == occupations[own])))
    alike[own] = False
    rows = (RowSet.of(alike) - muted(index, request.mutes, matcher)).rows()
    skills = Abilities(skills=tuple(skill.id for skill in card.skills))
    values = likeness[rows] + Comparison(index, skills, matcher).smoothed(rows)
    for name, bonus in (("country", 0.25), ("city", 0.1), ("seniority", 0.05)):
        column = index.choices[name].first
        values += bonus * (column[rows] == column[own])
    return tuple(map(index.card, ranking.ranked(index, rows, values, request.limit, strict=False).tolist()))


def explain(request: Explain) -> Explanation:
    scope = scope_of(request.search)
    index, mutes = scope.index, request.search.mutes
    row = _row(index, role_id_at(request.url), "No ad with this address has been collected here.")

    def hides(mute: Mutes) -> bool:
        return row in muted(index, mute, scope.matcher)

    return Explanation(
        role=index.card(row),
        found_by_words=row in scope.finding.found,
        filters=tuple(name for name, kept in scope.selection.masks.items() if row not in kept),
        role_muted=hides(Mutes(roles=mutes.roles)),
        company_muted=hides(Mutes(companies=mutes.companies)),
        muted_words=tuple(word for word in mutes.words if hides(Mutes(words=(word,)))),
    )


def changes(request: GetChanges) -> ChangeFeed:
    """The log only as far as this host's index has it, so that each role named can be looked up."""
    version = current_index().manifest.version
    through = version if request.after is None else min(version, request.after + PUBLICATIONS_AT_ONCE)
    log = RoleChange.objects.using(CORE_READ).filter(publication_id__lte=through).order_by("publication_id", "id")
    rows = log.filter(publication_id__gt=through if request.after is None else request.after)
    found = rows.values_list("role_id", "kind", "merged_into", "backfill")
    changed = tuple(RoleChanged(role, kind, into or None, backfill) for role, kind, into, backfill in found)  # type: ignore[arg-type]
    return ChangeFeed(changed, through=through, more=through < version)


def _row(index: Snapshot, role_id: str, refusal: str) -> int:
    for row in rows_or_heirs(index, [role_id]).values():
        return row
    raise NotFound(refusal)
