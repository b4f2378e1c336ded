"""The delivered list as it stands now: whatever happened since its delivery holds at once."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from seam.edge import outbox, snapshots
from seam.edge.deliveries import KIND
from seam.messages.base import Invalid, Unavailable
from seam.messages.facts import Profile
from seam.messages.radar import LIST_LENGTH, SCHEMA_VERSION, RadarList, Recommendation, profile_key
from seam.messages.roles import GetCorpusState, RoleCard
from seam.messages.search import Abilities, Facet, FacetName, Mutes, Search
from zones.careervector.core import core
from zones.careervector.facts import turned_down
from zones.careervector.radar.types import Dismissed, State
from zones.careervector.tracker.marks import marks
from zones.careervector.workspaces.models import EDGE, Workspace


class Delivered(NamedTuple):
    listing: RadarList
    at: datetime


class Standing(NamedTuple):
    roles: list[Recommendation]
    facets: dict[FacetName, Facet]
    degraded: bool


def delivered(workspace: Workspace) -> Delivered | None:
    if stored := snapshots.current(EDGE, workspace, KIND, schema_version=SCHEMA_VERSION):
        with suppress(msgspec.DecodeError):  # written under another version, and replaced within a day
            return Delivered(msgspec.json.decode(stored.body, type=RadarList), stored.at)
    return None


def state_of(workspace: Workspace, profile: Profile, listing: RadarList | None) -> State:
    if not outbox.is_learning(EDGE, workspace):
        return "learning_off"
    if listing and listing.roles:
        return "ready"
    if not (profile.titles or (profile.abilities or Abilities()) != Abilities()):
        return "no_profile"
    with suppress(Unavailable):
        if not core(GetCorpusState()).open_roles:
            return "no_roles"
    return "ready" if listing and listing.request_key == profile_key(profile) else "waiting"


def settled(workspace: Workspace, roles: tuple[Recommendation, ...]) -> set[str]:
    """Those that are dismissed, muted, in the tracker, or applied to under another guise."""
    return {*turned_down(workspace, [role.id for role in roles]), *marks(workspace, roles)}


def still_standing(profile: Profile, roles: list[Recommendation]) -> Standing:
    """Those that are open, unmuted and within the limits, with today's terms and match."""
    search = Search(
        filters=profile.filters,
        mutes=profile.mutes,
        abilities=profile.abilities or Abilities(),
        among=tuple(role.id for role in roles),
        limit=LIST_LENGTH,
    )
    try:
        results = core(search).results
    except Invalid:  # limits that cannot be applied allow no role
        return Standing([], {}, degraded=False)
    except Unavailable:
        return Standing([role for role in roles if not _looks_muted(role, profile.mutes)], {}, degraded=True)
    cards = {card.id: asdict(card) for card in results.roles}
    current = [Recommendation(**cards[role.id], reasons=role.reasons) for role in roles if role.id in cards]
    return Standing(current, results.facets, degraded=False)


def _looks_muted(role: RoleCard, mutes: Mutes) -> bool:
    """As far as a card can tell, without the ad's text."""
    text = " ".join([role.title, role.summary, *(skill.name for skill in role.skills)]).lower()
    by_company = not {role.company_id, (role.company or "").lower()}.isdisjoint(mutes.companies)
    return by_company or any(word in text for word in mutes.words)


def dismissed(workspace: Workspace, *, offset: int = 0, limit: int | None = None) -> tuple[Dismissed, ...]:
    """The latest first."""
    rows = workspace.dismissals.order_by("-at", "-id").values_list("role_id", "title", "company", "at")
    return tuple(Dismissed(*row) for row in rows[offset : limit and offset + limit])
