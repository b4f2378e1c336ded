"""The workspace's navigation."""

from django import template

register = template.Library()

TABS = {
    "For you": "/w/radar",
    "Search": "/w/search",
    "Alerts": "/w/alerts",
    "Tracker": "/w/tracker",
    "Résumés": "/w/resumes",
    "Learn": "/w/learn",
    "Profile": "/w/profile",
    "Settings": "/w/settings",
}
_UNDER = {"/w/roles/": "/w/search", "/w/mutes": "/w/profile", "/w/privacy": "/w/settings", "/w/ask": "/w/tracker"}


@register.simple_tag(takes_context=True)
def workspace_tabs(context: template.Context) -> list[tuple[str, str, bool]]:
    here = context["request"].path
    here = next((tab for page, tab in _UNDER.items() if here.startswith(page)), here)
    return [(label, path, here.startswith(path)) for label, path in TABS.items()]
