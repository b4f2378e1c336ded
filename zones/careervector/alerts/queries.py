"""Reading a workspace's alerts, channels and found roles."""

from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.core.mail import mailers
from django.db.models import Count, Q
from django.utils import timezone
from msgspec.structs import replace

from seam.messages.base import NotFound
from seam.messages.search import Filters, Search
from web.search.params import to_lists
from zones.careervector.alerts import plans
from zones.careervector.alerts.models import Alert, AlertFeed, Channel, Hit
from zones.careervector.alerts.types import (
    MAX_ATTEMPTS,
    AlertChannel,
    AlertsOverview,
    ChannelState,
    FoundRole,
    FoundRoles,
    SavedAlert,
)
from zones.careervector.core import core
from zones.careervector.searching.queries import personal
from zones.careervector.workspaces.models import Workspace

PAGE = 50


def essence(search: Search) -> Search:
    """What decides whether a new role is found. Order, paging and skills to match do not."""
    return Search(q=" ".join(search.q.split()), exact=search.exact, filters=replace(search.filters, status="open"))


def company_search(company: str) -> Search:
    return Search(filters=Filters(include={"company": (company,)}))


def alert_for(workspace: Workspace, search: Search) -> Alert | None:
    return workspace.alerts.filter(key=essence(search).key()).first()


def unread(workspace: Workspace) -> int:
    return workspace.hits.filter(unread=True).count()


def alerts(workspace: Workspace, **only: Any) -> list[SavedAlert]:
    rows: Any = workspace.alerts.filter(**only).annotate(unread=Count("hits", filter=Q(hits__unread=True)))
    return [
        SavedAlert(a.id, a.kind, a.name, to_lists(a.search), a.pace, a.unread, _problem(a), a.created_at)
        for a in rows.defer("known").order_by("id")
    ]


def _problem(alert: Alert) -> str | None:
    return plans.PAUSED if plans.is_paused(alert.paid_until, timezone.now()) else alert.problem or None


def alert(workspace: Workspace, alert_id: int) -> SavedAlert:
    for found in alerts(workspace, id=alert_id):
        return found
    raise NotFound("There is no such alert.")


def email_available() -> bool:
    return "default" in mailers


def overview(workspace: Workspace, *, now: datetime) -> AlertsOverview:
    channels = [describe(channel, now=now) for channel in workspace.channels.order_by("created_at")]
    issued_at = AlertFeed.issued_at(workspace)
    return AlertsOverview(alerts(workspace), channels, unread(workspace), email_available(), issued_at)


def describe(channel: Channel, *, now: datetime) -> AlertChannel:
    state, address = _state(channel), channel.address
    return AlertChannel(
        id=channel.id,
        kind=channel.kind,  # type: ignore[arg-type]
        address=address if channel.kind == "email" else f"{urlsplit(address).hostname}/…{address[-4:]}",
        state=state,
        last_error=channel.last_error or None,
        last_sent_at=channel.last_sent_at,
        next_try_at=channel.not_before if state == "retrying" else None,
        next_digest_at=channel.next_digest_at(now) if state == "working" else None,
    )


def _state(channel: Channel) -> ChannelState:
    if channel.confirmed_at is None:
        return "unconfirmed"
    if channel.attempts >= MAX_ATTEMPTS:
        return "stopped"
    return "retrying" if channel.attempts and channel.last_error else "working"


def latest_hits(workspace: Workspace, *, alert_id: int | None = None, before: int | None = None) -> list[Hit]:
    hits = workspace.hits.filter(duplicate=False).order_by("-id").prefetch_related("alerts")
    if alert_id is not None:
        hits = hits.filter(alerts=alert(workspace, alert_id).id)
    return list((hits if before is None else hits.filter(id__lt=before))[: PAGE + 1])


def found_roles(workspace: Workspace, hits: list[Hit]) -> FoundRoles:
    """A page of `latest_hits`, less the roles that have since been muted or removed."""
    shown = hits[:PAGE]
    ids = tuple(hit.current_role_id for hit in shown)
    search = Search(among=ids, filters=Filters(status="all"), facets=(), limit=PAGE)
    roles = {role.id: role for role in core(personal(workspace, search)).results.roles} if ids else {}
    found = [
        FoundRole(hit.id, role, sorted(a.name for a in hit.alerts.all()), hit.found_at, hit.unread, hit.unlisted)
        for hit in shown
        if (role := roles.get(hit.current_role_id))
    ]
    return FoundRoles(found, shown[-1].id if len(hits) > PAGE else None)
