"""The tracker's pages. Every form works without JavaScript."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, get_args

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from seam.messages.base import Invalid, Refusal, Unavailable
from seam.messages.roles import RoleCard
from seam.messages.search import GetCards
from web import labels
from web.forms import from_form
from web.private import keep_private
from web.roles.page import checked_id
from web.roles.text import ad_html
from zones.careervector.core import core
from zones.careervector.tracker import feed, operations, queries, translate
from zones.careervector.tracker.models import CalendarFeed
from zones.careervector.tracker.news import terms_of
from zones.careervector.tracker.stages import LABELS
from zones.careervector.tracker.types import JobFields, JobQuery, NewJob, NewReminder, NewStep, Order, Stage, Tab
from zones.careervector.workspaces.access import WorkspacePage

HOME = "/w/tracker"
SHOWN_ON_TOP = 5
STAGES = [(stage, LABELS[stage]) for stage in get_args(Stage)]
ORDERS: dict[Order, str] = {
    "recent": "Last changed", "match": "Best match", "applied": "Last applied",
    "pay": "Highest pay", "company": "Employer", "title": "Title",
}  # fmt: skip


class TrackerPage(WorkspacePage):
    def show(self, name: str, *, status: int = 200, **context: Any) -> HttpResponse:
        context |= {"stages": STAGES, "today": timezone.now().date()}
        return self.render(f"careervector/tracker/{name}.html", context, status=status)

    def act(self, actions: dict[str, tuple[Callable[[], object], str]]) -> str:
        """Does what the form's `action` names, and gives its notice."""
        if (chosen := actions.get(self.request.POST.get("action", ""))) is None:
            raise Invalid("This form names no known action.")
        chosen[0]()
        return chosen[1]


class ListPage(TrackerPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        query = from_form(request.GET, JobQuery)
        found = queries.job_list(self.workspace, query, today=timezone.now().date())
        if query.offset and not found.jobs:
            query = replace(query, offset=0)
            found = queries.job_list(self.workspace, query, today=timezone.now().date())
        end = query.offset + len(found.jobs)
        return self.show(
            "list",
            query=query,
            found=found,
            tabs=[(tab, found.counts[tab]) for tab in get_args(Tab)],
            orders=ORDERS.items(),
            due=found.due[: SHOWN_ON_TOP * 2],
            with_news=found.with_news[:SHOWN_ON_TOP],
            earlier=str(max(0, query.offset - query.limit)) if query.offset else "",
            later=end if end < found.total else None,
            end=end,
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        operations.dismiss_news(self.workspace)
        return self.redirect(self.back(HOME))


class AddPage(TrackerPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show("add", typed={"on": str(timezone.now().date())})

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            job_id, _ = operations.track(self.workspace, from_form(request.POST, NewJob), now=timezone.now())
        except Invalid as problem:
            return self.show("add", typed=request.POST.dict(), problem=problem, status=400)
        return self.redirect(f"{HOME}/jobs/{job_id}", "Added. Only you can see this job.")


class JobPage(TrackerPage):
    def get(self, request: HttpRequest, job_id: str, problem: Refusal | None = None) -> HttpResponse:
        detail = queries.job_detail(self.workspace, job_id)
        job, ad = detail.job, detail.ad
        typed = {name: getattr(job, name) for name in ("title", "company", "location", "pay", "url", "notes")}
        return self.show(
            "job",
            detail=detail,
            job=job,
            typed=typed | {"description": detail.description} | request.POST.dict(),
            ad_text=ad and ad_html(ad.document, ad.mentions, job.match.have if job.match else ()),
            ad_facts=ad and " · ".join(filter(None, terms_of(ad.card).facts.values())),
            resumes=self.workspace.resumes.order_by("created_at").values_list("pk", "name"),
            in_a_week=timezone.now().date() + timedelta(weeks=1),
            problem=problem,
            status=400 if problem else 200,
        )

    def post(self, request: HttpRequest, job_id: str) -> HttpResponse:
        form, now, job = request.POST, timezone.now(), (self.workspace, job_id)
        step = form.get("step", "")
        try:
            notice = self.act({
                "edit": (lambda: operations.edit_job(*job, from_form(form, JobFields), now=now), "Saved."),
                "step": (lambda: operations.add_step(*job, from_form(form, NewStep), now=now), "Stage recorded."),
                "correct": (lambda: operations.correct_step(*job, step, from_form(form, NewStep), now=now), "Saved."),
                "undo": (lambda: operations.undo_step(*job, step, now=now), "Stage undone."),
                "remind": (lambda: operations.add_reminder(*job, from_form(form, NewReminder), now=now), "Saved."),
                "dismiss": (lambda: operations.dismiss_news(*job), ""),
                "remove": (lambda: operations.remove_job(*job), "Removed from your tracker."),
            })  # fmt: skip
        except Refusal as problem:
            return self.get(request, job_id, problem)
        return self.redirect(HOME if form["action"] == "remove" else self.back(request.path), notice)


class ReminderPage(TrackerPage):
    def post(self, request: HttpRequest, reminder_id: int) -> HttpResponse:
        reminder, later = (self.workspace, reminder_id), timezone.now().date() + timedelta(days=3)
        notice = self.act({
            "done": (lambda: operations.change_reminder(*reminder, done=True), "Reminder done."),
            "reopen": (lambda: operations.change_reminder(*reminder, done=False), ""),
            "snooze": (
                lambda: operations.change_reminder(*reminder, done=False, on=later),
                f"Moved to {labels.day_label(later)}.",
            ),
            "remove": (lambda: operations.remove_reminder(*reminder), "Reminder removed."),
        })  # fmt: skip
        return self.redirect(self.back(HOME), notice)


class MarkPage(TrackerPage):
    """The buttons on a search row and a role's page."""

    def post(self, request: HttpRequest, role_id: str) -> HttpResponse:
        form, now, role_id = request.POST, timezone.now(), checked_id(role_id)
        shown = replace(from_form(form, NewJob), role_id=role_id)
        job = (self.workspace, form.get("job", ""))
        try:
            notice, problem = self.act({
                "save": (lambda: operations.track(self.workspace, shown, now=now), "Saved to your tracker."),
                "applied": (
                    lambda: operations.track(self.workspace, replace(shown, stage="applied"), now=now),
                    "Marked as applied.",
                ),
                "unsave": (lambda: operations.remove_job(*job, only_if_bare=True), "Removed from your tracker."),
                "undo": (lambda: operations.undo_step(*job, form.get("step", ""), now=now), "No longer applied."),
            }), ""  # fmt: skip
        except Refusal as refusal:
            notice = problem = str(refusal)
        if "HX-Request" not in request.headers:
            return self.redirect(self.back(HOME), notice, level="danger" if problem else "success")
        role = self._role(role_id)
        return self.show("buttons", role=role, mark=queries.marks(self.workspace, [role]).get(role.id), problem=problem)

    def _role(self, role_id: str) -> RoleCard:
        today, form = timezone.now().date(), self.request.POST
        shown = RoleCard(
            id=role_id, title=form.get("title", ""), company=form.get("company"), posted=today, first_seen=today
        )
        try:
            return core(GetCards((role_id,))).get(role_id, shown)
        except Unavailable:
            return shown


class FunnelPage(TrackerPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        funnel = queries.funnel(self.workspace, today=timezone.now().date())
        return self.show("funnel", funnel=funnel, busiest=max(1, *(week.applied for week in funnel.weeks)))


class CalendarPage(TrackerPage):
    def get(self, request: HttpRequest, address: str = "") -> HttpResponse:
        reminders, issued_at = queries.reminders(self.workspace), CalendarFeed.issued_at(self.workspace)
        return self.show("calendar", reminders=reminders[:100], total=len(reminders), issued=issued_at, address=address)

    def post(self, request: HttpRequest) -> HttpResponse:
        if request.POST.get("action") == "issue":
            return self.get(request, CalendarFeed.issue(request, self.workspace, now=timezone.now()))
        revoke = (lambda: CalendarFeed.revoke(self.workspace), "The calendar address no longer works.")
        return self.redirect(request.path, self.act({"revoke": revoke}))


class ImportPage(TrackerPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show("import")

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            report = translate.import_upload(self.workspace, request.FILES.get("file"), request.POST.get("dates"))
        except Invalid as problem:
            return self.show("import", problem=problem, status=400)
        return self.show("import", report=report)


class ExportPage(TrackerPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return translate.csv_download(self.workspace)


@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    calendar = feed.calendar_for(CalendarFeed.open(request, token), now=timezone.now())
    response = HttpResponse(calendar, content_type="text/calendar; charset=utf-8")
    keep_private(response)
    return response
