"""Saving, changing and deleting alerts."""

from datetime import datetime

from msgspec.structs import replace

from seam.messages.base import Invalid, Refusal, canonical
from seam.messages.roles import GetChanges
from seam.messages.search import MAX_LIMIT, Search
from web.identity.rules import require
from web.labels import one_line
from web.search.filters import Panel
from web.search.params import parse_search
from zones.careervector.alerts import plans, queries
from zones.careervector.alerts.models import DAY, Alert, AskedMessage, Hit, Unsent
from zones.careervector.alerts.types import (
    KEEP_HITS,
    MAX_ALERTS,
    MAX_NAME,
    MAX_SEARCH_BYTES,
    AlertChange,
    NewAlert,
    SavedAlert,
)
from zones.careervector.core import core
from zones.careervector.workspaces.models import EDGE, Workspace


def save_alert(workspace: Workspace, new: NewAlert, *, now: datetime) -> tuple[SavedAlert, bool]:
    """The alert, and whether it is new: saving a search twice gives the first one."""
    name = _name_of(_search_of(new))  # which also runs the search, so that one that cannot run is refused
    alert, created = store_alert(workspace, replace(new, name=one_line(new.name, MAX_NAME) or name), now=now)
    return queries.alert(workspace, alert.id), created


@EDGE.atomic()
def store_alert(workspace: Workspace, new: NewAlert, *, now: datetime) -> tuple[Alert, bool]:
    require("alerts")  # an import comes this way too
    search = _search_of(new)
    EDGE.lock(workspace)
    if saved := queries.alert_for(workspace, search):
        return saved, False
    if workspace.alerts.count() >= MAX_ALERTS:
        raise Invalid(f"There is room for {MAX_ALERTS} alerts. Delete one first.")
    alert = workspace.alerts.create(
        kind="company" if new.company else "search",
        name=one_line(new.name, MAX_NAME) or "Saved search",
        search_json=canonical(search).decode(),
        key=search.key(),
        pace=new.pace,
        cursor=core(GetChanges()).through,
        known=_found_already(search),
        paid_until=now + plans.TRUSTED_FOR,
        created_at=now,
    )
    return alert, True


def _found_already(search: Search) -> str | None:
    """With these known, an older role is news only once a change brings it into the search."""
    search = replace(search, sort="newest", facets=())
    try:
        if core(replace(search, limit=0)).results.total > MAX_LIMIT:
            return None
        return " ".join(role.id for role in core(replace(search, limit=MAX_LIMIT)).results.roles)
    except Refusal:  # an import must not fail for it
        return None


def _search_of(new: NewAlert) -> Search:
    company = one_line(new.company or "", 200)
    if (new.search is None) == (not company):
        raise Invalid("An alert needs either a search or a company.")
    search = queries.essence(
        queries.company_search(company) if company else parse_search(new.search or {}, strict=True)
    )
    if len(canonical(search)) > MAX_SEARCH_BYTES:
        raise Invalid(f"This search is too long to save: its words and filters may take {MAX_SEARCH_BYTES:,} bytes.")
    return search


def _name_of(search: Search) -> str:
    results = core(replace(search, limit=0, facet_size=1)).results
    parts = [search.q, *(label for label, _, _ in Panel(search.filters, results).chips())]
    return one_line(" · ".join(filter(None, parts)), MAX_NAME) or "Every new role"


@EDGE.atomic()
def change_alert(workspace: Workspace, alert_id: int, change: AlertChange) -> SavedAlert:
    EDGE.lock(workspace)
    alert = queries.alert(workspace, alert_id)
    name = alert.name if change.name is None else one_line(change.name, MAX_NAME)
    if not name:
        raise Invalid("An alert needs a name.")
    workspace.alerts.filter(id=alert_id).update(name=name, pace=change.pace or alert.pace)
    _drop_unwanted(workspace)
    return queries.alert(workspace, alert_id)


@EDGE.atomic()
def delete_alert(workspace: Workspace, alert_id: int) -> None:
    """What only this alert found goes with it."""
    EDGE.lock(workspace)
    workspace.alerts.filter(id=queries.alert(workspace, alert_id).id).delete()
    workspace.hits.filter(alerts=None).delete()
    _drop_unwanted(workspace)


def _drop_unwanted(workspace: Workspace) -> None:
    Unsent.objects.filter(channel__workspace=workspace).exclude(hit__alerts__pace__in=("at_once", "daily")).delete()


def mark_read(workspace: Workspace, ids: list[int] | None = None) -> None:
    hits = workspace.hits.filter(unread=True)
    (hits if ids is None else hits.filter(id__in=ids)).update(unread=False)


def forget_old(*, now: datetime) -> None:
    Hit.objects.filter(found_at__lt=now - KEEP_HITS).delete()
    AskedMessage.objects.filter(at__lt=now - DAY).delete()
