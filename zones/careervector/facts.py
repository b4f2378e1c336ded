"""Telling the recommender. Call these in the transaction of the change; what is no news is not sent again."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from msgspec.structs import replace

from seam.edge import outbox
from seam.messages.facts import Interaction, InteractionKind, Profile
from seam.messages.radar import LIST_LENGTH
from seam.messages.roles import RoleCard
from seam.messages.search import Filters
from seam.messages.vocabulary import Seniority
from zones.careervector.resumes.reading.outline import Line, outline
from zones.careervector.resumes.reading.titles import level_by_years, without_level
from zones.careervector.tracker.stages import has_applied
from zones.careervector.workspaces import queries as workspaces
from zones.careervector.workspaces.models import EDGE, Workspace

# By a résumé's level. It crosses as a limit of the profile, since none of its text may.
_WITHIN_REACH: dict[Seniority | None, tuple[Seniority, ...]] = {
    "entry": ("intern", "entry", "mid"),
    "mid": ("entry", "mid", "senior"),
    "senior": ("mid", "senior", "lead"),
}
_BEGINNING = re.compile(r"(?:\w+ ){0,3}?(?:junior|jr|graduate|trainee|entry.level|intern)\b", re.IGNORECASE)
_NAMES_ITS_RANK = frozenset({"head", "director", "vp", "president", "chief", "officer", "ceo", "cto", "cfo", "coo"})


def profile_fact(workspace: Workspace, *, now: datetime) -> Profile:
    wanted, titles = workspaces.wanted(workspace), workspaces.profile(workspace).titles
    filters = wanted.filters
    if wanted.abilities and "seniority" not in filters.include and not any(map(_states_level, titles)):
        filters = _at_level_of_resume(workspace, filters, may_start_anew=bool(titles), now=now)
    # A muted role crosses once, as a dismissal, and not again with every profile.
    return Profile(titles, filters, replace(wanted.mutes, roles=()), wanted.abilities)


def _states_level(title: str) -> bool:
    return without_level(title) != title or not _NAMES_ITS_RANK.isdisjoint(title.lower().replace(",", " ").split())


def _at_level_of_resume(workspace: Workspace, filters: Filters, *, may_start_anew: bool, now: datetime) -> Filters:
    text = workspace.resumes.filter(is_active=True).values_list("text", flat=True).first() or ""
    if not (levels := _WITHIN_REACH.get(_level_of(outline(text), now.year))):
        return filters
    include = filters.include | {"seniority": tuple(sorted({*levels, *["entry"] * may_start_anew}))}
    return replace(filters, include=include, keep_unstated=tuple(sorted({*filters.keep_unstated, "seniority"})))


def _level_of(lines: list[Line], this_year: int) -> Seniority | None:
    """A "Junior Analyst" may have worked for ten years at something else."""
    heading = [line.text for line in lines if line.part == "top"][:3]
    return "entry" if any(map(_BEGINNING.match, heading)) else level_by_years(lines, this_year)


def note_profile(workspace: Workspace) -> Profile:
    """After a change to the profile, the mutes or the active résumé."""
    now = timezone.now()
    with EDGE.atomic():
        EDGE.lock(workspace)
        workspace.refresh_from_db(fields=["profile"])
        profile = profile_fact(workspace, now=now)
        outbox.record(EDGE, workspace, profile, now=now)
    return profile


def note_roles(workspace: Workspace, role_ids: Collection[str]) -> None:
    """After roles were saved, applied to, dismissed or muted, or any of that was undone."""
    if not (ids := {role_id for role_id in role_ids if role_id.isascii() and role_id.isalnum() and len(role_id) <= 16}):
        return
    with EDGE.atomic():
        EDGE.lock(workspace)
        jobs = workspace.jobs.filter(Q(role_id__in=ids) | Q(current_role_id__in=ids))
        steps = {
            role_id: job.steps
            for job in jobs.only("workspace", "role_id", "current_role_id", "steps_json")
            for role_id in (job.role_id, job.current_role_id)
        }
        holds: dict[InteractionKind, Collection[str]] = {
            "saved": steps,
            "applied": {role_id for role_id in steps if has_applied(steps[role_id])},
            "dismissed": turned_down(workspace, ids),
        }
        facts = (Interaction(kind, role, role not in held) for role in sorted(ids) for kind, held in holds.items())
        outbox.record(EDGE, workspace, *facts, now=timezone.now())


def turned_down(workspace: Workspace, role_ids: Collection[str]) -> set[str]:
    """Those that are dismissed or muted."""
    muted = workspace.mutes.filter(kind="role", value__in=role_ids).values_list("value")
    return {
        role_id for (role_id,) in muted.union(workspace.dismissals.filter(role_id__in=role_ids).values_list("role_id"))
    }


def note_everything(workspace: Workspace) -> None:
    """For a key that Core knows nothing of."""
    note_profile(workspace)
    roles = workspace.jobs.values_list("current_role_id").union(
        workspace.dismissals.values_list("role_id"), workspace.mutes.filter(kind="role").values_list("value")
    )
    note_roles(workspace, [role_id for (role_id,) in roles])


def note_shown(workspace: Workspace, roles: Sequence[RoleCard], *, now: datetime) -> None:
    """Nobody has looked at all of a page of a thousand."""
    if roles:
        outbox.record(EDGE, workspace, *(Interaction("shown", role.id) for role in roles[:LIST_LENGTH]), now=now)


def note_picked(workspace: Workspace, role_id: str, *, undone: bool = False) -> None:
    outbox.record(EDGE, workspace, Interaction("picked", role_id, undone), now=timezone.now())
