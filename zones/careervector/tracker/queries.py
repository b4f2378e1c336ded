"""Reading the tracker. Every answer stands without Core, and then only lacks match figures and news."""

from collections import Counter
from collections.abc import Callable, Collection
from datetime import date
from typing import Any, cast, get_args

import msgspec
from django.db.models import QuerySet

from seam.messages.base import NotFound, Refusal, Unavailable
from seam.messages.roles import GetRole, RoleCard, RoleDetail
from seam.messages.search import Abilities, GetCards
from web.labels import job_label
from zones.careervector.core import core
from zones.careervector.resumes.queries import abilities
from zones.careervector.tracker.funnel import funnel_of
from zones.careervector.tracker.marks import Applications, keys_of, marks
from zones.careervector.tracker.models import FrozenAd, Job, Reminder
from zones.careervector.tracker.news import GONE, lines_only_in, news_between, terms_of
from zones.careervector.tracker.stages import ENDS, day_of, status_of, tab_of
from zones.careervector.tracker.types import (
    Appointment,
    Entry,
    Funnel,
    JobDetail,
    JobList,
    JobQuery,
    JobReminder,
    JobRow,
    NewReminder,
    News,
    Order,
    Standing,
    Tab,
)
from zones.careervector.workspaces.models import Workspace

__all__ = ["due_count", "entries", "funnel", "job_detail", "job_list", "marks", "reminders", "standing"]

Cards = dict[str, RoleCard] | None  # None while Core is down


def find_job(workspace: Workspace, job_id: str) -> Job:
    job = workspace.jobs.filter(key=job_id).first() if job_id.isalnum() else None
    if job is None:
        raise NotFound("There is no such job in your tracker.")
    return job


def _all_jobs(workspace: Workspace) -> QuerySet[Job]:
    """`workspace.jobs` would set the workspace on each of thousands of rows."""
    return Job.objects.filter(workspace=workspace)


def look_up(jobs: Collection[Job], skills: Abilities | None = None) -> Cards:
    ids = tuple({job.role_id for job in jobs if job.role_id})
    try:
        return core(GetCards(ids, skills)) if ids else {}
    except Unavailable:
        return None


def job_list(workspace: Workspace, query: JobQuery, *, today: date, with_news: bool = True) -> JobList:
    """News is most of the work, since it needs the role of every job that has not ended."""
    jobs = list(_all_jobs(workspace).defer("description").order_by("-changed_at", "-id"))
    wanted = query.q.casefold().split()
    found = [job for job in jobs if not wanted or _has_words(job, wanted)]
    tabs = [tab_of(status_of(job.steps)) for job in found]
    listed = [job for job, tab in zip(found, tabs, strict=True) if query.tab in ("all", tab)]
    skills = abilities(workspace)
    active = [job for job in jobs if status_of(job.steps) not in ENDS]
    watched = active if with_news else []
    priced = listed if query.sort == "pay" else []
    # Matching adds half to the cost of a card, so only the rows that are sorted by it or shown get it.
    at_once = query.sort == "match" or query.limit * 3 > len(jobs)
    cards = look_up([*watched, *listed], skills) if at_once else look_up([*watched, *priced])
    listed.sort(key=_order(query.sort, cards or {}))
    shown = listed[query.offset : query.offset + query.limit]
    matched = cards if cards is None or at_once else look_up(shown, skills)
    applications, counts = Applications(jobs), Counter(tabs) + Counter[Tab]({"all": len(found)})
    return JobList(
        total=len(listed),
        jobs=[_row(job, matched, applications) for job in shown],
        counts={tab: counts[tab] for tab in get_args(Tab)},
        with_news=[_row(job, cards, applications) for job in watched if _news(job, cards)],
        due=_reminders(workspace.reminders.filter(done=False, on__lte=today)),
        ahead=_ahead(active, today),
        live=matched is not None,
    )


def _ahead(active: list[Job], today: date) -> list[Appointment]:
    """The earliest first. One that is recorded on its own day is taken to have happened."""
    found = [
        Appointment(job.key, str(job), step.stage, step.on)
        for job in active
        for step in job.steps
        if step.on and step.on >= today and step.on > step.recorded and step.stage in ("screening", "interview")
    ]
    return sorted(found, key=lambda each: (each.on, each.job))


def due_count(workspace: Workspace, *, today: date) -> int:
    return workspace.reminders.filter(done=False, on__lte=today).count()


def standing(workspace: Workspace, *, today: date) -> Standing:
    jobs = list(_all_jobs(workspace).only("key", "title", "company", "steps_json"))
    running = [job for job in jobs if job.steps and status_of(job.steps) not in ENDS]
    saved = sum(not job.steps for job in jobs)
    return Standing(len(jobs), saved, len(running), due_count(workspace, today=today), _ahead(running, today))


def _has_words(job: Job, wanted: list[str]) -> bool:
    text = f"{job.title} {job.company} {job.location} {job.notes} {job.resume_name}".casefold()
    return all(word in text for word in wanted)


def _order(order: Order, cards: dict[str, RoleCard]) -> Callable[[Job], Any]:
    def by_match(job: Job) -> int:
        match = cards[job.role_id].match if job.role_id in cards else None
        return 1 if match is None or match.percent is None else -match.percent

    def by_pay(job: Job) -> int:
        if card := cards.get(job.role_id):
            return -(card.pay.yearly_max or 0) if card.pay else 0
        return -(seen.yearly_pay or 0) if (seen := job.seen) else 0

    keys: dict[Order, Callable[[Job], Any]] = {
        "recent": lambda job: 0,
        "match": by_match,
        "pay": by_pay,
        "company": lambda job: (not job.company, job.company.casefold()),
        "title": lambda job: job.title.casefold(),
        "applied": lambda job: date.max - (day_of(job.steps, "applied") or date.min),
    }
    return keys[order]


def _news(job: Job, cards: Cards) -> list[News]:
    if cards is None or (seen := job.seen) is None:
        return []
    card = cards.get(job.role_id)
    return list(news_between(seen, terms_of(card))) if card else [GONE]


def _row(job: Job, cards: Cards, applications: Applications) -> JobRow:
    card = (cards or {}).get(job.role_id)
    terms = terms_of(card) if card else job.seen
    return JobRow(
        id=job.key,
        role_id=card.id if card else job.role_id or None,
        title=job.title,
        company=job.company,
        location=job.location,
        workplace=terms.facts.get("Workplace", "") if terms else "",
        pay=(terms and terms.facts.get("Pay")) or job.pay,
        url=job.url,
        notes=job.notes,
        resume=job.resume_name,
        status=status_of(job.steps),
        since=job.steps[-1].on if job.steps else job.saved_on,
        saved_on=job.saved_on,
        applied_on=day_of(job.steps, "applied"),
        steps=job.steps,
        match=card.match if card else None,
        closed=terms.closed if terms else None,
        news=_news(job, cards),
        warning=applications.warning((card.id if card else "", *keys_of(job)), besides=job),
    )


def job_detail(workspace: Workspace, job_id: str) -> JobDetail:
    job = find_job(workspace, job_id)
    cards = look_up([job], abilities(workspace))
    ad = _decoded(FrozenAd.objects.filter(job=job).values_list("detail", flat=True).first())
    now = _ad_today(job) if ad and cards else None
    return JobDetail(
        job=_row(job, cards, Applications(workspace.jobs.like(job))),
        description=job.description,
        resume_id=job.resume_id,
        reminders=_reminders(job.reminders.all()),
        ad=ad,
        added=lines_only_in(now.document, ad.document) if ad and now else [],
        removed=lines_only_in(ad.document, now.document) if ad and now else [],
        live=cards is not None,
    )


def _ad_today(job: Job) -> RoleDetail | None:
    try:
        return core(GetRole(job.role_id))
    except Refusal:
        return None


def _decoded(detail: str | None) -> RoleDetail | None:
    return msgspec.json.decode(detail, type=RoleDetail) if detail else None


def reminders(workspace: Workspace) -> list[JobReminder]:
    """Those not yet done, the earliest first."""
    return _reminders(workspace.reminders.filter(done=False))


def _reminders(rows: QuerySet[Reminder]) -> list[JobReminder]:
    fields = ("id", "job__key", "job__title", "job__company", "on", "time", "text", "done")
    return [
        JobReminder(pk, key, job_label(title, company), on, time, text, done)
        for pk, key, title, company, on, time, text, done in rows.values_list(*fields)
    ]


def funnel(workspace: Workspace, *, today: date) -> Funnel:
    jobs = _all_jobs(workspace).only("steps_json", "resume_name")
    return funnel_of(((job.steps, job.resume_name) for job in jobs), today)


def entries(workspace: Workspace, *, with_ads: bool) -> list[Entry]:
    """Only for writing out: an ad stays the JSON that it is stored as, since reading it would take most of the time."""
    ads = dict(FrozenAd.objects.filter(job__workspace=workspace).values_list("job_id", "detail")) if with_ads else {}
    reminded: dict[int, list[NewReminder]] = {}
    for row in workspace.reminders.all():
        reminded.setdefault(row.job_id, []).append(NewReminder(row.on, row.text, row.time, row.done))
    return [
        Entry(
            id=job.key,
            role_id=job.role_id or None,
            resume=job.resume_name,
            saved_on=job.saved_on,
            steps=job.steps,
            reminders=reminded.get(job.pk, []),
            seen=job.seen,
            ad=cast(RoleDetail, msgspec.Raw(ads[job.pk])) if job.pk in ads else None,
            **{name: getattr(job, name) for name in Job.TEXTS},
        )
        for job in _all_jobs(workspace).order_by("id")
    ]
