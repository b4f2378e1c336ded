"""Reminders and interviews as a calendar, behind a token of its own."""

from datetime import date, datetime, timedelta

from seam.messages.base import content_id
from zones.careervector.tracker.queries import reminders
from zones.careervector.tracker.stages import ENDS, LABELS, status_of
from zones.careervector.workspaces.models import Workspace


def calendar_for(workspace: Workspace, *, now: datetime) -> bytes:
    from icalendar import Alarm, Calendar, Event

    calendar = Calendar()
    for name, value in (
        ("prodid", "-//JobCache//CareerVector//EN"),
        ("version", "2.0"),
        ("x-wr-calname", "Job search"),
    ):
        calendar.add(name, value)
    for name, start, summary in _events(workspace):
        timed = isinstance(start, datetime)
        event, alarm = Event(), Alarm()
        event.add("uid", content_id("event", name))
        event.add("dtstamp", now)
        event.add("dtstart", start)
        event.add("dtend", start + (timedelta(minutes=30) if timed else timedelta(days=1)))
        event.add("summary", summary)
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", timedelta(minutes=-15) if timed else timedelta(hours=9))
        event.add_component(alarm)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _events(workspace: Workspace) -> list[tuple[str, date, str]]:
    events: list[tuple[str, date, str]] = [
        (f"{r.job_id} {r.id}", datetime.combine(r.on, r.time) if r.time else r.on, f"{r.text}: {r.job}")
        for r in reminders(workspace)
    ]
    return events + [
        (f"{job.key} {step.id}", step.on, f"{LABELS[step.stage]}: {job}")
        for job in workspace.jobs.only("workspace", "key", "title", "company", "steps_json")
        for step in job.steps
        if step.on and step.stage in ("screening", "interview") and status_of(job.steps) not in ENDS
    ]
