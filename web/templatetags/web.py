"""Tags of the base layout. They need no context processor, so error pages can use them too."""

from datetime import date

from django import template
from django.conf import settings
from django.utils.safestring import SafeString

from web.labels import day_label
from web.links import NavEntry, is_local, navigation

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_entries(context: template.Context) -> list[tuple[NavEntry, bool]]:
    """Each entry, and whether it holds the page and no entry with a longer path does."""
    path = _path(context)
    current = max((entry.path for entry in navigation if entry.holds(path)), key=len, default=None)
    return [(entry, entry.path == current) for entry in navigation]


@register.simple_tag(takes_context=True)
def in_workspace(context: template.Context) -> bool:
    return _path(context).startswith("/w/")


def _path(context: template.Context) -> str:
    return getattr(getattr(context, "request", None), "path", "")


register.simple_tag(is_local)


@register.simple_tag
def qr_code(link: str) -> SafeString:
    import segno

    return SafeString(segno.make_qr(link).svg_inline(scale=4, light="#fff", title="The link, as a QR code"))


@register.simple_tag
def is_demo() -> bool:
    return bool(settings.DEMO)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.filter
def day(value: date) -> str:
    return day_label(value)
