"""Bringing a file's jobs into a tracker. An import adds what is missing, and never overwrites."""

import copy
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import IO

import msgspec
from django.db import connections

from seam.messages.base import Invalid
from seam.tables import BadRow, DateOrder
from zones.careervector.facts import note_roles
from zones.careervector.tracker import checks, likeness
from zones.careervector.tracker.models import FrozenAd, Job, Reminder
from zones.careervector.tracker.sheets import read_sheet
from zones.careervector.tracker.stages import day_of, in_order
from zones.careervector.tracker.types import MAX_JOBS, MAX_REMINDERS, MAX_STEPS, Entry, ImportReport, RowProblem, Step
from zones.careervector.workspaces.models import EDGE, Workspace

NAMESAKES_COMPARED = 50
_MERGED = (*Job.TEXTS, "resume_name", "steps_json")


def import_sheet(
    workspace: Workspace, file: IO[bytes], *, dates: DateOrder | None = None, now: datetime
) -> ImportReport:
    return import_entries(workspace, list(read_sheet(file, order=dates, now=now)), now=now)


@EDGE.atomic()
def import_entries(workspace: Workspace, rows: Iterable[tuple[str, Entry] | BadRow], *, now: datetime) -> ImportReport:
    EDGE.lock(workspace)
    tracker, report = _Tracker(workspace, now), ImportReport(0, 0, 0, [])
    for row in rows:
        if isinstance(row, BadRow):
            report.problems.append(RowProblem(row.where, f"{row.cause[:1].upper()}{row.cause[1:].rstrip('.')}."))
            continue
        try:
            outcome = tracker.take(row[1])
            setattr(report, outcome, getattr(report, outcome) + 1)
        except Invalid as problem:
            report.problems.append(RowProblem(row[0], str(problem)))
    tracker.save()
    return report


class _Tracker:
    """A workspace's jobs in memory, so that an import of any length takes a few queries."""

    def __init__(self, workspace: Workspace, now: datetime) -> None:
        self._workspace, self._now = workspace, now
        self._resumes = dict(workspace.resumes.values_list("name", "pk"))
        self._jobs: dict[str, Job] = {}
        self._by_role: dict[str, Job] = {}  # by a role's id, and by its link
        self._by_name: defaultdict[str, list[Job]] = defaultdict(list)
        self._changed: dict[str, Job] = {}
        self._ads: dict[str, FrozenAd] = {}
        self._new_reminders: list[Reminder] = []
        self._reminded: defaultdict[str, set[tuple[object, ...]]] = defaultdict(set)
        for job in workspace.jobs.order_by("id"):
            self._index(job)
        for key, *reminder in workspace.reminders.values_list("job__key", "on", "time", "text"):
            self._reminded[key].add(tuple(reminder))

    def _index(self, job: Job) -> None:
        self._jobs[job.key] = job
        self._by_name[_name(job)].append(job)
        if job.role_id:
            self._by_role |= dict.fromkeys(filter(None, (job.role_id, job.current_role_id, job.url_key)), job)

    def take(self, entry: Entry) -> str:
        new = self._job_from(entry)
        known = self._find(new, exact=entry.exact)
        job = known or new
        reminders = {(r.on, r.time, r.text): r for r in map(checks.checked_reminder, entry.reminders)}
        fresh = {key: reminder for key, reminder in reminders.items() if key not in self._reminded[job.key]}
        checks.check_room(len(self._reminded[job.key]) + len(fresh), MAX_REMINDERS, "reminders in a job")
        changed = self._merge(known, new) if known else self._add(new, entry)
        self._reminded[job.key].update(fresh)
        self._new_reminders += [
            Reminder(workspace=self._workspace, job=job, **msgspec.structs.asdict(each)) for each in fresh.values()
        ]
        return "added" if not known else "updated" if changed or fresh else "unchanged"

    def _job_from(self, entry: Entry) -> Job:
        job = Job(workspace=self._workspace, key=entry.id, **{name: getattr(entry, name) for name in Job.TEXTS})
        job.role_id = job.current_role_id = entry.role_id or ""
        job.saved_on, job.resume_name, job.resume_id = entry.saved_on, entry.resume, self._resumes.get(entry.resume)
        checks.check_room(len(entry.steps), MAX_STEPS, "stages in a job")
        for step in entry.steps:
            checks.check_step(step.stage, step.on, self._now)
        job.set_steps(entry.steps)
        job.set_seen(entry.seen)
        checks.settle(job, self._now)
        return job

    def _find(self, new: Job, *, exact: bool) -> Job | None:
        if known := self._jobs.get(new.key) or self._by_role.get(new.role_id):
            return known
        if exact:
            return None
        namesakes = self._by_name[_name(new)][-NAMESAKES_COMPARED:]
        return self._by_role.get(new.url_key) or next((job for job in namesakes if _agree(job, new)), None)

    def _add(self, job: Job, entry: Entry) -> bool:
        checks.check_room(len(self._jobs) + 1, MAX_JOBS, "jobs in a tracker")
        self._index(job)
        if entry.ad:
            self._ads[job.key] = FrozenAd.of(job, entry.ad)
        return True

    def _merge(self, job: Job, new: Job) -> bool:
        merged = copy.copy(job)  # so that a refused row changes nothing
        for name in (*Job.TEXTS, "resume_name", "resume_id"):
            setattr(merged, name, getattr(job, name) or getattr(new, name))
        noted = set(job.notes.splitlines())
        if job.notes and (lines := [line for line in new.notes.splitlines() if line.strip() and line not in noted]):
            merged.notes = "\n".join((job.notes, *lines))
        merged.set_steps(_joined(job.steps, new.steps))
        if all(getattr(merged, name) == getattr(job, name) for name in _MERGED):
            return False
        checks.check_room(len(merged.steps), MAX_STEPS, "stages in a job")
        checks.settle(merged, self._now)
        vars(job).update(vars(merged))
        self._changed[job.key] = job
        return True

    def save(self) -> None:
        fields = (*_MERGED, "resume", "name_key", "url_key", "changed_at")
        Job.objects.bulk_create(
            [job for job in self._jobs.values() if job.pk is None or job.key in self._changed],
            update_conflicts=True,
            unique_fields=("workspace", "key"),
            update_fields=fields,
        )
        _copy_in(self._ads.values())
        Reminder.objects.bulk_create(self._new_reminders)
        note_roles(self._workspace, [role_id for job in self._jobs.values() for role_id in job.role_ids])


def _copy_in(ads: Iterable[FrozenAd]) -> None:
    """`bulk_create` would escape each quote of megabytes of JSON in Python, which takes most of an import's time."""
    statement = f"COPY {FrozenAd._meta.db_table} (job_id, detail) FROM STDIN"
    with connections[EDGE.alias].cursor() as cursor, cursor.copy(statement) as rows:
        for ad in ads:
            rows.write_row((ad.job.pk, ad.detail))


def _name(job: Job) -> str:
    return job.name_key or likeness.words(job.title)


def _agree(one: Job, other: Job) -> bool:
    """Namesakes are one job, unless they differ in role, link, place or the day of applying."""
    facts = [(j.role_id, j.url_key, likeness.words(j.location), day_of(j.steps, "applied")) for j in (one, other)]
    same_link = one.url_key and one.url_key == other.url_key
    pairs = [pair for place, pair in enumerate(zip(*facts, strict=True)) if not (same_link and place == 2)]
    return all(a == b for a, b in pairs if a and b)


def _joined(steps: list[Step], others: list[Step]) -> list[Step]:
    """A stage is added only as often as the file has more of it, so a date corrected here is not doubled."""
    joined = list(steps)
    for other in others:
        same = [step for step in joined if step.stage == other.stage]
        if other.on and any(step.on == other.on for step in same):
            continue
        if other.on and (undated := next((step for step in same if not step.on), None)):
            joined[joined.index(undated)] = other
        elif len(same) < sum(step.stage == other.stage for step in others):
            joined.append(other)
    return steps if joined == steps else in_order(joined)
