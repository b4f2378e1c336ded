from datetime import date

from django import template
from django.utils import timezone

from web.labels import day_label
from zones.careervector.tracker import queries
from zones.careervector.tracker.stages import LABELS
from zones.careervector.tracker.types import JobRow, Mark, Status

register = template.Library()

FOLLOW_UP_AFTER_DAYS = 14


@register.filter
def status_label(status: Status) -> str:
    return LABELS[status]


@register.filter
def mark_of(marks: dict[str, Mark] | None, role_id: str) -> Mark | None:
    return marks.get(role_id) if marks else None


@register.filter
def coming_day(day: date) -> str:
    return {0: "Today", 1: "Tomorrow"}.get((day - timezone.now().date()).days, f"{day:%a} {day_label(day)}")


@register.filter
def silent_days(row: JobRow) -> int:
    """How long an application has had no answer, once it is time to follow up."""
    days = (timezone.now().date() - row.since).days if row.status == "applied" and row.since else 0
    return days if days >= FOLLOW_UP_AFTER_DAYS else 0


@register.simple_tag(takes_context=True)
def due_reminders(context: template.Context) -> int:
    workspace = getattr(context["request"], "workspace", None)
    return queries.due_count(workspace, today=timezone.now().date()) if workspace else 0
