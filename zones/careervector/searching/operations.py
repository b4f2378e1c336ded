"""Searching in a workspace. Each search is kept, so that every device sees one list."""

from datetime import datetime, timedelta

from seam.edge import fast_lane
from seam.edge.fast_lane import Found
from seam.messages.search import Search
from zones.careervector.core import core
from zones.careervector.radar.facts import note_shown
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
