"""Looking at the recommendations, and answering them."""

from datetime import datetime, timedelta

from msgspec.structs import asdict

from seam.edge import snapshots
from seam.messages.base import Invalid, NotFound, Unavailable, content_id
from seam.messages.radar import LIST_LENGTH, profile_key
from seam.messages.roles import RoleCard
from seam.messages.search import GetCards
from zones.careervector import facts
from zones.careervector.core import core
from zones.careervector.radar import queries
from zones.careervector.radar.models import Visit
from zones.careervector.radar.types import MAX_DISMISSALS, Feedback, Radar, Recommended
from zones.careervector.tracker import operations as tracker
from zones.careervector.tracker.types import NewJob
from zones.careervector.workspaces.models import EDGE, Workspace

VISIT_GAP = timedelta(minutes=30)  # a longer pause starts a new visit
REMEMBERED = 2_000  # roles of earlier visits


def visit(workspace: Workspace, *, now: datetime, limit: int = LIST_LENGTH, only_new: bool = False) -> Radar:
    """The list as it stands. The roles given count as shown, and are no longer new at the next visit."""
    profile = facts.note_profile(workspace)  # a new lexicon changes a résumé's skills without any edit
    found = queries.delivered(workspace)
    state = queries.state_of(workspace, profile, found and found.listing)
    if state != "ready" or not found:
        return Radar(state=state, result_id=content_id("res", state))
    listing = found.listing
    settled = queries.settled(workspace, listing.roles)
    standing = queries.still_standing(profile, [role for role in listing.roles if role.id not in settled])
    with EDGE.atomic():
        EDGE.lock(workspace)
        latest = _latest_visit(workspace, now)
        known = set(latest.earlier or ())
        every = [
            Recommended(**asdict(role), new=latest.earlier is not None and role.id not in known)
            for role in standing.roles
        ]
        chosen = [role for role in every if role.new or not only_new]
        roles = tuple(chosen[:limit])
        latest.during = list(dict.fromkeys([*latest.during, *(role.id for role in roles)]))[-REMEMBERED:]
        if roles:
            latest.save()
        facts.note_shown(workspace, roles, now=now)
        facts.note_roles(workspace, settled)  # an imported role counts only now that a list has granted it
    return Radar(
        state=state,
        result_id=content_id("res", listing.result_id, len(chosen), roles, standing.facets),
        total=len(chosen),
        new=sum(role.new for role in every),
        roles=roles,
        facets=standing.facets,
        provenance=listing.provenance,
        listed_at=found.at,
        updating=listing.request_key != profile_key(profile),
        degraded=standing.degraded,
    )


def _latest_visit(workspace: Workspace, now: datetime) -> Visit:
    latest = Visit.objects.filter(workspace=workspace).first() or Visit(workspace=workspace, last_at=now, during=[])
    if now - latest.last_at > VISIT_GAP:
        again = set(latest.during)
        latest.earlier = [*(role for role in latest.earlier or () if role not in again), *latest.during][-REMEMBERED:]
        latest.during = []
    latest.last_at = now
    return latest


def give_feedback(workspace: Workspace, feedback: Feedback, *, now: datetime) -> None:
    """Saying the same twice is saying it once."""
    role_id = feedback.role_id
    if feedback.undone:
        _undo(workspace, feedback, now)
    elif not snapshots.granted(EDGE, workspace, [role_id]):
        raise NotFound("No list or search of this workspace has shown a role with this id.")
    elif feedback.kind == "picked":
        facts.note_picked(workspace, role_id)
    elif feedback.kind == "dismissed":
        _dismiss(workspace, _card(workspace, role_id), role_id, now)
    else:
        card, stage = _card(workspace, role_id), "applied" if feedback.kind == "applied" else None
        new = NewJob(role_id=role_id, stage=stage)  # type: ignore[arg-type]
        if not workspace.jobs.of_role(role_id).exists():  # with a title, it can be saved while Core is down
            new.title, new.company = card.title[:200], (card.company or "")[:200]
        tracker.track(workspace, new, now=now)


def _card(workspace: Workspace, role_id: str) -> RoleCard:
    try:
        card = core(GetCards((role_id,))).get(role_id)
    except Unavailable:
        found = queries.delivered(workspace)
        if not (card := next((role for role in (found.listing.roles if found else ()) if role.id == role_id), None)):
            raise
    if card is None:
        raise NotFound("This role has been removed.")
    return card


def _dismiss(workspace: Workspace, card: RoleCard, role_id: str, now: datetime) -> None:
    with EDGE.atomic():
        EDGE.lock(workspace)
        terms = {"title": card.title[:1_000], "company": (card.company or "")[:1_000], "at": now}
        _, added = workspace.dismissals.get_or_create(role_id=role_id, defaults=terms)
        if added and workspace.dismissals.count() > MAX_DISMISSALS:
            raise Invalid(f"A workspace holds {MAX_DISMISSALS:,} dismissed roles. Bring some back first.")
        facts.note_roles(workspace, [role_id])


def _undo(workspace: Workspace, feedback: Feedback, now: datetime) -> None:
    with EDGE.atomic():
        EDGE.lock(workspace)
        job = workspace.jobs.of_role(feedback.role_id).first()
        if feedback.kind == "picked":
            facts.note_picked(workspace, feedback.role_id, undone=True)
        elif feedback.kind == "dismissed":
            workspace.dismissals.filter(role_id=feedback.role_id).delete()
            facts.note_roles(workspace, [feedback.role_id])
        elif job and feedback.kind == "saved":
            tracker.remove_job(workspace, job.key, only_if_bare=True)
        elif job and job.steps:
            if [step.stage for step in job.steps] != ["applied"]:
                raise Invalid("This application has later stages. Undo them in the tracker.")
            tracker.undo_step(workspace, job.key, job.steps[0].id, now=now)
