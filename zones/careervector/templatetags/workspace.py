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


@register.simple_tag(takes_context=True)
def workspace_tabs(context: template.Context) -> list[tuple[str, str, bool]]:
    return [(label, path, context["request"].path.startswith(path)) for label, path in TABS.items()]
