"""Tags of the base layout. They need no context processor, so error pages can use them too."""

from datetime import date

from django import template
from django.conf import settings

from web.labels import day_label
from web.links import NavEntry, navigation

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_entries(context: template.Context) -> list[tuple[NavEntry, bool]]:
    """Each entry, and whether the page lies under it and under no longer one."""
    path = getattr(getattr(context, "request", None), "path", "")
    current = max((entry.path for entry in navigation if path.startswith(entry.path)), key=len, default=None)
    return [(entry, entry.path == current) for entry in navigation]


@register.simple_tag
def is_demo() -> bool:
    return bool(settings.DEMO)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.filter
def day(value: date) -> str:
    return day_label(value)
