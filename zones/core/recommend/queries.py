"""One person's list."""

import msgspec
from msgspec.structs import asdict

from seam.messages.base import Invalid
from seam.messages.facts import Profile
from seam.messages.radar import LIST_LENGTH, RadarList, Recommendation, list_id, profile_key
from seam.messages.search import Abilities, Provenance, Search
from zones.core.recommend import scoring, suiting, taste
from zones.core.recommend.reasons import Explainer
from zones.core.search.match import Comparison
from zones.core.search.scope import Scope, scope_of


def scope_for(profile: Profile) -> Scope:
    """The open roles within the profile's limits, less its mutes. Limits that cannot be applied allow none."""
    try:
        return scope_of(Search(filters=msgspec.structs.replace(profile.filters, status="open"), mutes=profile.mutes))
    except Invalid:
        return scope_of(Search(among=()))


def list_for(
    scope: Scope, profile: Profile, edges: taste.Edges, meaning: scoring.Meaning, *, space: str | None
) -> RadarList:
    index = scope.index
    scorer = scoring.Scorer(scope, profile, edges, taste.examples(index, edges.roles), meaning)
    comparison, explainer = Comparison(index, profile.abilities or Abilities(), scope.matcher), Explainer(scorer)
    roles = []
    for row in suiting.varied(index, *scorer.scores(), LIST_LENGTH).tolist():
        card = index.card(row)
        card = msgspec.structs.replace(card, match=comparison.of(card, row))
        roles.append(Recommendation(**asdict(card), reasons=explainer.reasons(card, row)))
    key, provenance = (
        profile_key(profile),
        Provenance(index.manifest.version, scoring.VERSION, scope.matcher.version, space),
    )
    return RadarList(
        result_id=list_id(key, provenance, tuple(roles)), request_key=key, provenance=provenance, roles=tuple(roles)
    )
