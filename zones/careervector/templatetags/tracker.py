from django import template

from zones.careervector.tracker.stages import LABELS
from zones.careervector.tracker.types import Mark, Status

register = template.Library()


@register.filter
def status_label(status: Status) -> str:
    return LABELS[status]


@register.filter
def mark_of(marks: dict[str, Mark] | None, role_id: str) -> Mark | None:
    return marks.get(role_id) if marks else None
