"""What the tracker knows of a role: whether it is saved, and whether it was applied to under any guise."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from django.db.models import Q

from seam.messages.base import Unavailable
from seam.messages.roles import RoleCard
from seam.messages.search import GetCards
from web.labels import day_label
from zones.careervector.core import core
from zones.careervector.tracker import likeness
from zones.careervector.tracker.models import Job
from zones.careervector.tracker.stages import LABELS, day_of, has_applied, status_of
from zones.careervector.tracker.types import Mark
from zones.careervector.workspaces.models import Workspace


class Applications:
    """The jobs that were applied to, by role, link, and employer and title."""

    def __init__(self, jobs: Iterable[Job]) -> None:
        self._by_key: defaultdict[str, list[Job]] = defaultdict(list)
        for job in jobs:
            for key in filter(None, keys_of(job) if has_applied(job.steps) else ()):
                self._by_key[key].append(job)

    def warning(self, keys: Iterable[str], *, besides: Job | None) -> str:
        for key in keys:
            if other := next((job for job in self._by_key.get(key, ()) if job != besides), None):
                what = "a job with this title at this employer" if key == other.name_key else "this job"
                place = f" ({other.location})" if other.location and key == other.name_key else ""
                return f"You already applied to {what}{place}{_when(other)}."
        return ""


def keys_of(job: Job) -> tuple[str, ...]:
    return job.current_role_id, job.url_key, job.name_key


def _when(job: Job) -> str:
    day, status = day_of(job.steps, "applied"), status_of(job.steps)
    outcome = "" if status == "applied" else f"; status: {LABELS[status].lower()}"
    return f" on {day_label(day)}{outcome}" if day else outcome


def _card_keys(card: RoleCard) -> list[str]:
    urls = {url for ad in card.ads for url in (ad.url, ad.apply_url) if url}
    return list(filter(None, (card.id, *map(likeness.url_key, urls), likeness.name_key(card.company, card.title))))


def marks(workspace: Workspace, cards: Iterable[RoleCard]) -> dict[str, Mark]:
    """By role id, in one query unless a role was merged. A role of which nothing is known has no mark."""
    keyed = [(card, _card_keys(card)) for card in cards]
    wanted = [key for _, keys in keyed for key in keys]
    related = Q(role_id__in=wanted) | Q(current_role_id__in=wanted) | Q(url_key__in=wanted) | Q(name_key__in=wanted)
    jobs = list(workspace.jobs.filter(related).defer("description").with_reminder_flag())
    _follow_merges(jobs, {card.id for card, _ in keyed})
    own = {job.current_role_id: job for job in jobs} | {job.role_id: job for job in jobs}
    applications = Applications(jobs)
    found = {}
    for card, keys in keyed:
        job = own.get(card.id)
        warning = applications.warning(keys, besides=job)
        if job or warning:
            found[card.id] = _mark(job, card, warning) if job else Mark(warning=warning)
    return found


def _follow_merges(jobs: list[Job], shown: set[str]) -> None:
    """A saved role that only looks like one of those shown may have just been merged into it."""
    if alike := [job for job in jobs if job.role_id and job.role_ids.isdisjoint(shown)]:
        with suppress(Unavailable):
            heirs = core(GetCards(tuple({job.role_id for job in alike})))
            for job in alike:
                if job.role_id in heirs:
                    job.follow(heirs[job.role_id].id)


def _mark(job: Job, card: RoleCard, warning: str) -> Mark:
    status, seen = status_of(job.steps), job.seen
    if has_applied(job.steps) and seen and card.reposts > seen.reposts:
        warning = f"This is a repost. You already applied{_when(job)}."
    day = job.steps[-1].on if job.steps else None
    return Mark(
        job_id=job.key,
        status=status,
        label=f"{LABELS[status]} {day_label(day)}" if day else LABELS[status],
        removable=job.is_bare,
        undo=job.steps[0].id if status == "applied" else None,
        warning=warning,
    )
