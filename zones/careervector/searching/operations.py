"""Searching in a workspace. Each search is kept, so that every device sees one list."""

from contextlib import suppress
from datetime import datetime, timedelta

from msgspec.structs import replace

from seam.edge import fast_lane
from seam.edge.fast_lane import Found
from seam.messages.base import Unavailable
from seam.messages.roles import RoleCard, RoleDetail
from seam.messages.search import GetCards, Search
from web.roles.page import get_role
from zones.careervector.core import core
from zones.careervector.facts import note_picked, note_shown
from zones.careervector.resumes.queries import abilities
from zones.careervector.searching.queries import personal
from zones.careervector.workspaces.models import EDGE, Workspace


def search(workspace: Workspace, asked: Search, *, now: datetime) -> Found:
    request = personal(workspace, asked)
    with EDGE.atomic():
        found = fast_lane.search(EDGE, workspace, core, request, asked=asked, now=now)
        note_shown(workspace, found.answer.results.roles, now=now)
    return found


def resume_search(workspace: Workspace, asked: Search, *, now: datetime, max_age: timedelta = timedelta.max) -> Found:
    """The current list as it was stored, unless it is too old, or a mute or a résumé has changed it."""
    found = fast_lane.current(EDGE, workspace, personal(workspace, asked))
    return found if found and now - found.at <= max_age else search(workspace, asked, now=now)


def open_role(workspace: Workspace, role_id: str) -> RoleDetail:
    """With its match. Opening a role counts a little for those like it."""
    detail = get_role(core, role_id)
    note_picked(workspace, detail.card.id)
    return replace(detail, card=matched(workspace, (detail.card,))[0])


def matched(workspace: Workspace, roles: tuple[RoleCard, ...]) -> tuple[RoleCard, ...]:
    found: dict[str, RoleCard] = {}
    if (own := abilities(workspace)) is not None:
        with suppress(Unavailable):  # the index is being rebuilt, and the ad is still worth reading
            found = core(GetCards(tuple(role.id for role in roles), own))
    return tuple(replace(role, match=found.get(role.id, role).match) for role in roles)
