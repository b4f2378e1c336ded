"""The count and the buttons that other pages carry for alerts."""

from typing import Any
from urllib.parse import urlencode

from django import template

from seam.messages.roles import RoleCard
from seam.messages.search import Search
from web.search.params import to_pairs
from zones.careervector.alerts import queries

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_alerts(context: template.Context) -> str:
    workspace = getattr(context["request"], "workspace", None)
    count = queries.unread(workspace) if workspace else 0
    return "99+" if count > 99 else str(count or "")


@register.inclusion_tag("careervector/alerts/save_button.html", takes_context=True)
def save_search_button(context: template.Context, search: Search) -> dict[str, Any]:
    saved = queries.alert_for(context["request"].workspace, search)
    return {"saved": saved, "query": urlencode(to_pairs(queries.essence(search))), "next": context.get("own_url")}


@register.inclusion_tag("careervector/alerts/follow_button.html", takes_context=True)
def follow_company_button(context: template.Context, role: RoleCard) -> dict[str, Any]:
    company = role.company_id
    saved = company and queries.alert_for(context["request"].workspace, queries.company_search(company))
    return {"saved": saved, "role": role}
