"""What goes into the tracker, and what it answers."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from seam.messages.roles import Match, RoleDetail

MAX_JOBS = 5_000
MAX_STEPS = 50  # of one job, as is the next
MAX_REMINDERS = 50
MAX_LINE = 500
MAX_URL = 4_000
MAX_TEXT = 30_000  # under what a spreadsheet's cell holds

Stage = Literal["applied", "screening", "interview", "offer", "accepted", "rejected", "withdrawn", "no_reply"]
Status = Literal["saved"] | Stage
Tab = Literal["all", "favourites", "applied", "screening", "interview", "offer", "ended"]
Order = Literal["recent", "match", "company", "title", "applied", "pay"]

Line = Annotated[str, Meta(max_length=MAX_LINE)]
Url = Annotated[str, Meta(max_length=MAX_URL)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
JobId = Annotated[str, Meta(pattern=r"^j[0-9a-f]{16}$", max_length=17)]
RoleId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}$", max_length=16)]


class NewStep(Struct, forbid_unknown_fields=True):
    """A stage and its day. Without `on` it is today; null is a day that is not known."""

    stage: Stage
    on: dt.date | UnsetType | None = UNSET


class Step(Struct, frozen=True):
    """A stage that an application reached."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{8}$", max_length=8)]
    stage: Stage
    on: dt.date | None
    recorded: dt.date


class NewReminder(Struct, forbid_unknown_fields=True):
    """`time` is local wherever the calendar is read. Without it, the reminder is for the whole day."""

    on: dt.date
    text: Line = ""
    time: Annotated[dt.time, Meta(tz=False)] | None = None
    done: bool = False


class JobReminder(Struct):
    id: int
    job_id: str
    job: str  # its title and employer
    on: dt.date
    time: dt.time | None
    text: str
    done: bool


class JobFields(Struct, forbid_unknown_fields=True):
    """What a person may type about a job. A field that is left out stays as it is."""

    title: Line | UnsetType = UNSET
    company: Line | UnsetType = UNSET
    location: Line | UnsetType = UNSET
    pay: Line | UnsetType = UNSET
    url: Url | UnsetType = UNSET
    description: Text | UnsetType = UNSET
    notes: Text | UnsetType = UNSET
    resume_id: Annotated[int, Meta(ge=0, le=2**53)] | UnsetType | None = UNSET


class NewJob(JobFields, forbid_unknown_fields=True):
    """A role to save, by `role_id`, or a job from elsewhere, by `title`."""

    role_id: RoleId | None = None
    stage: Stage | None = None
    on: dt.date | UnsetType | None = UNSET


class Terms(Struct, frozen=True):
    """What is watched of a saved role, in the words that are shown."""

    role_id: RoleId
    facts: dict[Line, Text]
    closed: dt.date | None
    reposts: int
    yearly_pay: int | None


class News(Struct, frozen=True):
    """Something that happened to a role since it was saved, or since its news was last dismissed."""

    kind: Literal["pay", "changed", "closed", "reopened", "reposted", "merged", "gone"]
    text: str


class Entry(Struct, kw_only=True):
    """All of one job, as a file holds it."""

    id: JobId
    role_id: RoleId | None = None
    title: Line
    company: Line = ""
    location: Line = ""
    pay: Line = ""
    url: Url = ""
    description: Text = ""
    notes: Text = ""
    resume: Line = ""
    saved_on: dt.date
    steps: Annotated[list[Step], Meta(max_length=MAX_STEPS)] = []
    reminders: Annotated[list[NewReminder], Meta(max_length=MAX_REMINDERS)] = []
    seen: Terms | None = None
    ad: RoleDetail | None = None
    exact: bool = True  # its id is a tracker's own, so it is no other job, however alike


class JobRow(Struct, kw_only=True):
    """A tracked job. `match` is null for one that was added by hand, and while roles cannot be looked up."""

    id: str
    role_id: str | None
    title: str
    company: str
    location: str
    workplace: str
    pay: str
    url: str
    notes: str
    resume: str
    status: Status
    since: dt.date | None
    saved_on: dt.date
    applied_on: dt.date | None
    steps: list[Step]
    match: Match | None
    closed: dt.date | None
    news: list[News]
    warning: str  # that another application was for the same job


class JobDetail(Struct, kw_only=True):
    """`ad` is the frozen copy. `added` and `removed` are the lines in which today's ad differs from it."""

    job: JobRow
    description: str
    resume_id: int | None
    reminders: list[JobReminder]
    ad: RoleDetail | None
    added: list[str]
    removed: list[str]
    live: bool  # whether roles could be looked up


class Appointment(Struct):
    """A screening or an interview that is today or lies ahead."""

    job_id: str
    job: str  # its title and employer
    stage: Stage
    on: dt.date


class Standing(Struct):
    total: int
    saved: int
    running: int
    due: int  # reminders
    ahead: list[Appointment]


class JobQuery(Struct, frozen=True):
    tab: Tab = "all"
    q: Line = ""
    sort: Order = "recent"
    limit: Annotated[int, Meta(ge=1, le=MAX_JOBS)] = 50
    offset: Annotated[int, Meta(ge=0, le=MAX_JOBS)] = 0


class JobList(Struct, kw_only=True):
    """`counts` has the jobs that `q` finds in each tab. `with_news`, `due` and `ahead` ignore the tab and `q`."""

    total: int
    jobs: list[JobRow]
    counts: dict[Tab, int]
    with_news: list[JobRow]
    due: list[JobReminder]
    ahead: list[Appointment]
    live: bool


class FunnelStage(Struct):
    stage: Stage
    reached: int  # this stage or a later one
    percent: int | None  # of the applications
    median_days: float | None  # from applying


class ResumeResult(Struct):
    resume: str
    applied: int
    progressed: int  # to a screening or further


class Week(Struct):
    monday: dt.date
    applied: int


class Funnel(Struct, kw_only=True):
    stages: list[FunnelStage]
    waiting: int
    replied: int
    ended: dict[Stage, int]
    weeks: list[Week]
    resumes: list[ResumeResult]


class Mark(Struct, frozen=True):
    """What the tracker knows of a role in a list."""

    job_id: str | None = None
    status: Status | None = None
    label: str = ""
    removable: bool = False  # nothing would be lost with it
    undo: str | None = None  # the step of an application that has gone no further
    warning: str = ""


class RowProblem(Struct):
    where: str
    cause: str


class ImportReport(Struct):
    added: int
    updated: int
    unchanged: int
    problems: list[RowProblem]
