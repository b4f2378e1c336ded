"""Tools for the application tracker."""

import datetime as dt
from typing import Annotated

from django.utils import timezone
from msgspec import Struct
from msgspec.structs import asdict

from web.mcp.roles import Limit, Offset, WithText
from web.mcp.tools import Done, Toolbox, told
from zones.careervector.mcp.finding import RowId
from zones.careervector.tracker import operations, queries, types
from zones.careervector.tracker.types import JobFields, JobReminder, NewJob, NewReminder, NewStep, Step
from zones.careervector.workspaces.models import Workspace

TOOLS = Toolbox("tracker", "")

JobId = Annotated[str, told("A tracked job's id, from list_jobs. It is not the role's id.", max_length=64)]
StepId = Annotated[str, told("A step's id, from get_job.", max_length=64)]


class JobLine(Struct, kw_only=True, omit_defaults=True):
    """`news` is what has happened to the role since it was saved."""

    id: str
    role_id: str | None = None
    title: str
    company: str = ""
    status: types.Status
    since: dt.date | None = None
    match_percent: int | None = None
    closed: dt.date | None = None
    news: tuple[str, ...] = ()
    warning: str = ""


class TrackedJob(JobLine, kw_only=True, omit_defaults=True):
    """`text` is the ad as it was when it was saved, or the description that was typed."""

    location: str = ""
    pay: str = ""
    url: str = ""
    notes: str = ""
    resume: str = ""
    steps: list[Step] = []
    reminders: list[JobReminder] = []
    text: str = ""


class Jobs(Struct):
    total: int
    counts: dict[types.Tab, int]
    jobs: list[JobLine]


class ReminderPage(Struct):
    total: int
    reminders: list[JobReminder]


def _line(row: types.JobRow) -> JobLine:
    return JobLine(
        **{name: getattr(row, name) for name in ("id", "role_id", "title", "company", "status", "since", "closed")},
        match_percent=row.match.percent if row.match else None,
        news=tuple(news.text for news in row.news),
        warning=row.warning,
    )


@TOOLS.tool("reads")
def list_jobs(
    workspace: Workspace,
    /,
    tab: Annotated[types.Tab, told("favourites are saved, and not yet applied to.")] = "all",
    q: Annotated[types.Line, told("Words of the title, employer, place or notes.")] = "",
    sort: types.Order = "recent",
    limit: Limit = 20,
    offset: Offset = 0,
) -> Jobs:
    """The tracked jobs, each with its status and news, and how many each tab holds."""
    found = queries.job_list(
        workspace, types.JobQuery(tab, q, sort, limit, offset), today=timezone.now().date(), with_news=False
    )
    return Jobs(found.total, found.counts, [_line(row) for row in found.jobs])


@TOOLS.tool("reads")
def get_job(workspace: Workspace, /, job_id: JobId, text: WithText = False) -> TrackedJob:
    """One tracked job with its notes, its steps and its reminders."""
    found = queries.job_detail(workspace, job_id)
    return TrackedJob(
        **asdict(_line(found.job)),
        **{name: getattr(found.job, name) for name in ("location", "pay", "url", "notes", "resume", "steps")},
        reminders=found.reminders,
        text="" if not text else found.ad.document.text if found.ad else found.description,
    )


@TOOLS.tool("destroys")
def track_job(workspace: Workspace, /, body: NewJob) -> TrackedJob:
    """Save a role by role_id, or add a job from elsewhere by title. With stage, also record that stage, on today or
    the day given. For a role that is already tracked, the fields given replace the old ones."""
    return get_job(workspace, operations.track(workspace, body, now=timezone.now())[0])


@TOOLS.tool("destroys")
def edit_job(workspace: Workspace, /, job_id: JobId, body: JobFields) -> TrackedJob:
    """Replace the given fields of a tracked job. To add to the notes, send the old ones too."""
    operations.edit_job(workspace, job_id, body, now=timezone.now())
    return get_job(workspace, job_id)


@TOOLS.tool("destroys")
def remove_job(workspace: Workspace, /, job_id: JobId) -> Done:
    """Delete a tracked job with its notes, steps and reminders, for good."""
    operations.remove_job(workspace, job_id)
    return Done()


@TOOLS.tool("writes")
def add_step(workspace: Workspace, /, job_id: JobId, body: NewStep) -> TrackedJob:
    """Record that an application reached a stage. Without on, the day is today; null is a day that is not known."""
    operations.add_step(workspace, job_id, body, now=timezone.now())
    return get_job(workspace, job_id)


@TOOLS.tool("destroys")
def correct_step(workspace: Workspace, /, job_id: JobId, step_id: StepId, body: NewStep) -> TrackedJob:
    """Correct a recorded step. Without on, its day stays."""
    operations.correct_step(workspace, job_id, step_id, body, now=timezone.now())
    return get_job(workspace, job_id)


@TOOLS.tool("destroys")
def undo_step(workspace: Workspace, /, job_id: JobId, step_id: StepId) -> TrackedJob:
    """Delete a step that was recorded by mistake."""
    operations.undo_step(workspace, job_id, step_id, now=timezone.now())
    return get_job(workspace, job_id)


@TOOLS.tool("writes")
def dismiss_news(workspace: Workspace, /, job_id: JobId) -> Done:
    """Mark the news of a tracked job as read."""
    operations.dismiss_news(workspace, queries.find_job(workspace, job_id).key)  # an empty id would mean every job
    return Done()


@TOOLS.tool("reads")
def list_reminders(workspace: Workspace, /, limit: Limit = 20, offset: Offset = 0) -> ReminderPage:
    """The reminders that are not done yet, the earliest first."""
    reminders = queries.reminders(workspace)
    return ReminderPage(len(reminders), reminders[offset : offset + limit])


@TOOLS.tool("writes")
def add_reminder(workspace: Workspace, /, job_id: JobId, body: NewReminder) -> TrackedJob:
    """Set a reminder on a tracked job. time is local, as HH:MM:SS; without it, the reminder is for the whole day."""
    operations.add_reminder(workspace, job_id, body, now=timezone.now())
    return get_job(workspace, job_id)


@TOOLS.tool("writes")
def change_reminder(workspace: Workspace, /, reminder_id: RowId, done: bool = False, on: dt.date | None = None) -> Done:
    """Tick a reminder off, or move it to another day."""
    operations.change_reminder(workspace, reminder_id, done=done, on=on)
    return Done()


@TOOLS.tool("destroys")
def remove_reminder(workspace: Workspace, /, reminder_id: RowId) -> Done:
    """Delete a reminder."""
    operations.remove_reminder(workspace, reminder_id)
    return Done()


@TOOLS.tool("reads")
def get_funnel(workspace: Workspace, /) -> types.Funnel:
    """How far the applications got and how fast, by stage, by week and by résumé."""
    return queries.funnel(workspace, today=timezone.now().date())
