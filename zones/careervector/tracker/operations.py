"""Changes to the tracker. Each holds the workspace's lock, so that two devices take turns."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime

import msgspec
from msgspec import UNSET, UnsetType

from seam.messages.base import Invalid, NotFound, Refusal, Unavailable
from seam.messages.roles import GetRole, RoleDetail
from web.roles.page import apply_link, get_role
from zones.careervector.core import core
from zones.careervector.facts import note_roles
from zones.careervector.tracker import checks
from zones.careervector.tracker.models import FrozenAd, Job, Reminder
from zones.careervector.tracker.news import terms_of
from zones.careervector.tracker.queries import find_job, look_up
from zones.careervector.tracker.stages import has_applied, in_order, new_step
from zones.careervector.tracker.types import (
    MAX_JOBS,
    MAX_LINE,
    MAX_REMINDERS,
    MAX_STEPS,
    MAX_URL,
    JobFields,
    NewJob,
    NewReminder,
    NewStep,
    Step,
)
from zones.careervector.workspaces.models import EDGE, Workspace

ROLES_AT_ONCE = 1_000


@contextmanager
def _changing(workspace: Workspace, job_id: str, now: datetime) -> Iterator[Job]:
    with EDGE.atomic():
        EDGE.lock(workspace)
        job = find_job(workspace, job_id)
        yield job
        checks.settle(job, now)
        job.save()
        note_roles(workspace, job.role_ids)


def track(workspace: Workspace, new: NewJob, *, now: datetime) -> tuple[str, bool]:
    """Save a role, or add a job by hand. Gives the job's id, and whether it is new.

    With Core down a role is saved under the title given, and `follow_roles` freezes its ad later.
    """
    ad = _ad_to_save(workspace, new)
    role_id = ad.card.id if ad else new.role_id or ""
    with EDGE.atomic():
        EDGE.lock(workspace)
        known = workspace.jobs.of_role(role_id).first() if role_id else None
        job = known or Job(workspace=workspace, key=f"j{secrets.token_hex(8)}", saved_on=now.date())
        if not known:
            checks.check_room(workspace.jobs.count() + 1, MAX_JOBS, "jobs in a tracker")
            job.role_id = job.current_role_id = role_id
        # A button sends the role's own names, which must not undo an edit.
        _fill(job, msgspec.structs.replace(new, title=UNSET, company=UNSET) if known else new)
        if ad and not known:
            _describe(job, ad)
        if new.stage and all(step.stage != new.stage for step in job.steps):
            _step(job, NewStep(new.stage, new.on), now, with_resume=new.resume_id is UNSET)
        checks.settle(job, now)
        job.save()
        if ad and not known:
            FrozenAd.of(job, ad).save()
        note_roles(workspace, job.role_ids)
    return job.key, known is None


def _ad_to_save(workspace: Workspace, new: NewJob) -> RoleDetail | None:
    if not new.role_id or workspace.jobs.of_role(new.role_id).exists():
        return None
    try:
        ad = get_role(core, new.role_id)
    except Unavailable:
        if new.title:
            return None
        raise
    if any(event.kind == "merged" for event in ad.history):  # it may be saved under an earlier id
        _follow(list(workspace.jobs.exclude(role_id="").only("workspace", "role_id", "current_role_id")))
    return ad


def _describe(job: Job, ad: RoleDetail) -> None:
    terms = terms_of(ad.card)
    job.set_seen(terms)
    job.title, job.company = ad.card.title[:MAX_LINE], (ad.card.company or "")[:MAX_LINE]
    job.location, job.pay = (terms.facts["Place"] or terms.facts["Workplace"])[:MAX_LINE], terms.facts["Pay"]
    job.url = next((url for url in map(apply_link, ad.ads) if url and len(url) <= MAX_URL), "")


def _fill(job: Job, fields: JobFields) -> None:
    for name in Job.TEXTS:
        if (text := getattr(fields, name)) is not UNSET:
            setattr(job, name, text)
    if fields.resume_id is None:
        job.resume, job.resume_name = None, ""
    elif fields.resume_id is not UNSET:
        resume = job.workspace.resumes.filter(pk=fields.resume_id).only("workspace", "name").first()
        if resume is None:
            raise Invalid("There is no such résumé in this workspace.")
        job.resume, job.resume_name = resume, resume.name


def _step(job: Job, new: NewStep, now: datetime, *, with_resume: bool = True) -> None:
    day = now.date() if isinstance(new.on, UnsetType) else new.on
    checks.check_step(new.stage, day, now)
    if any(step.stage == new.stage and (step.on == day or new.stage == "applied") for step in job.steps[-1:]):
        return  # a second click
    if new.stage == "applied" and any(step.stage == "applied" for step in job.steps):
        raise Invalid("This job is marked as applied. Correct that date, or undo the later stages.")
    checks.check_room(len(job.steps) + 1, MAX_STEPS, "stages in a job")
    if with_resume and new.stage == "applied" and not job.resume_name:
        active = job.workspace.resumes.filter(is_active=True).values_list("pk", "name").first()
        job.resume_id, job.resume_name = active or (None, "")
    job.set_steps(in_order([*job.steps, new_step(new.stage, day, now.date())]))


def edit_job(workspace: Workspace, job_id: str, fields: JobFields, *, now: datetime) -> None:
    with _changing(workspace, job_id, now) as job:
        _fill(job, fields)


@EDGE.atomic()
def remove_job(workspace: Workspace, job_id: str, *, only_if_bare: bool = False) -> None:
    """`only_if_bare` is for a button that does not ask first, on a page that may be out of date."""
    EDGE.lock(workspace)
    job = workspace.jobs.with_reminder_flag().get(pk=find_job(workspace, job_id).pk)
    if only_if_bare and not job.is_bare:
        raise Invalid("This job has stages, notes or reminders. Remove it on its page in the tracker.")
    job.delete()
    note_roles(workspace, job.role_ids)


def add_step(workspace: Workspace, job_id: str, step: NewStep, *, now: datetime) -> None:
    with _changing(workspace, job_id, now) as job:
        _step(job, step, now)


def correct_step(workspace: Workspace, job_id: str, step_id: str, right: NewStep, *, now: datetime) -> None:
    with _changing(workspace, job_id, now) as job:
        wrong = _find_step(job, step_id)
        day = wrong.on if isinstance(right.on, UnsetType) else right.on
        checks.check_step(right.stage, day, now)
        step = Step(wrong.id, right.stage, day, _recorded(wrong, day, now.date()))
        job.set_steps(in_order(step if each is wrong else each for each in job.steps))


def _recorded(step: Step, day: date | None, today: date) -> date:
    return today if day and day != step.on and day <= today else step.recorded


def undo_step(workspace: Workspace, job_id: str, step_id: str, *, now: datetime) -> None:
    with _changing(workspace, job_id, now) as job:
        undone = _find_step(job, step_id)
        job.set_steps([step for step in job.steps if step is not undone])
        if undone.stage == "applied" and not has_applied(job.steps):
            job.resume, job.resume_name = None, ""


def _find_step(job: Job, step_id: str) -> Step:
    if step := next((step for step in job.steps if step.id == step_id), None):
        return step
    raise NotFound("This job has no such stage. It may have been undone already.")


def add_reminder(workspace: Workspace, job_id: str, new: NewReminder, *, now: datetime) -> None:
    with _changing(workspace, job_id, now) as job:
        checks.check_room(job.reminders.count() + 1, MAX_REMINDERS, "reminders in a job")
        job.reminders.create(workspace=workspace, **msgspec.structs.asdict(checks.checked_reminder(new)))


def change_reminder(workspace: Workspace, reminder_id: int, *, done: bool, on: date | None = None) -> None:
    checks.check_day(on)
    reminder = _find_reminder(workspace, reminder_id)
    workspace.reminders.filter(pk=reminder.pk).update(done=done, on=on or reminder.on)


def remove_reminder(workspace: Workspace, reminder_id: int) -> None:
    _find_reminder(workspace, reminder_id).delete()


def _find_reminder(workspace: Workspace, reminder_id: int) -> Reminder:
    if reminder := workspace.reminders.filter(pk=reminder_id).first():
        return reminder
    raise NotFound("There is no such reminder in your tracker.")


def dismiss_news(workspace: Workspace, job_id: str | None = None) -> None:
    """Take a role, or all of them, as they stand today. The frozen ads stay as they are."""
    jobs = [find_job(workspace, job_id)] if job_id else list(workspace.jobs.exclude(seen_json="null"))
    if (cards := look_up(jobs)) is None:
        raise Unavailable("Roles cannot be looked up just now. Try again soon.")
    before = {job.pk: job.seen_json for job in jobs}
    for job in jobs:
        job.set_seen(terms_of(cards[job.role_id]) if job.role_id in cards else None)
    Job.objects.bulk_update([job for job in jobs if job.seen_json != before[job.pk]], ["seen_json"], batch_size=200)


def follow_roles() -> None:
    """Point each saved role at its heir after a merge, and freeze the ads that could not be had when it was saved."""
    saved = Job.objects.exclude(role_id="").only("role_id", "current_role_id").order_by("pk")
    last = 0
    while jobs := list(saved.filter(pk__gt=last)[:ROLES_AT_ONCE]):
        last = jobs[-1].pk
        for job in saved.filter(pk__in=_follow(jobs), ad=None):
            with suppress(Refusal):
                _freeze(job, core(GetRole(job.role_id)))


def _follow(jobs: list[Job]) -> list[int]:
    """Gives the jobs whose roles still exist."""
    cards = look_up(jobs) or {}
    listed = [job for job in jobs if job.role_id in cards]
    for job in listed:
        job.follow(cards[job.role_id].id)
    return [job.pk for job in listed]


@EDGE.atomic()
def _freeze(found: Job, ad: RoleDetail) -> None:
    if job := Job.objects.select_for_update().filter(pk=found.pk).first():
        typed = {name: text for name in Job.TEXTS if (text := getattr(job, name))}
        _describe(job, ad)
        _fill(job, JobFields(**typed))
        checks.settle(job, job.changed_at)
        job.save()
        FrozenAd.of(job, ad).save()
