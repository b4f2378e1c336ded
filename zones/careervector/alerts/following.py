"""Following the publication log, and running each alert among the roles that are new to it."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from msgspec.structs import replace

from seam.messages.base import Invalid, NotFound
from seam.messages.roles import GetChanges
from seam.messages.search import MAX_LIMIT, Mutes
from zones.careervector.alerts import plans, waking
from zones.careervector.alerts.models import Alert, Hit, Unsent
from zones.careervector.alerts.types import KEEP_HITS
from zones.careervector.core import core
from zones.careervector.db import CAREERVECTOR
from zones.careervector.workspaces import queries as workspaces
from zones.careervector.workspaces.models import EDGE, Workspace

ROLES_A_LOOK = 25_000  # with the page that passes it, within what one search may be `among`
MAX_AMONG = 50_000


@dataclass
class Stretch:
    """The log from a cursor on."""

    through: int
    more: bool = True
    new: set[str] = field(default_factory=set)
    merged: dict[str, str] = field(default_factory=dict)


class Found(NamedTuple):
    role_id: str
    posted: date
    first_seen: date


class Catch(NamedTuple):
    roles: list[Found]  # the newest first
    unlisted: int = 0


def follow(*, now: datetime) -> None:
    """Safe to repeat after a crash: cursors move last, and a role that a workspace has is not added again."""
    while True:
        stretches = {at: _read(at) for at in Alert.objects.values_list("cursor", flat=True).distinct()}
        moved = {at: stretch for at, stretch in stretches.items() if stretch.through > at}
        waking.note_look(busy=bool(moved), now=now)
        if moved:
            _look(moved, now)
        if not any(stretch.more for stretch in moved.values()):
            return


def _read(cursor: int) -> Stretch:
    stretch = Stretch(cursor)
    while stretch.more and len(stretch.new) + len(stretch.merged) < ROLES_A_LOOK:
        feed = core(GetChanges(stretch.through))
        stretch.through, stretch.more = feed.through, feed.more
        for change in feed.changes:
            if change.merged_into:
                stretch.merged[change.role_id] = change.merged_into
            elif change.kind == "new":
                stretch.merged.pop(change.role_id, None)  # it has split off again
                if not change.backfill:
                    stretch.new.add(change.role_id)
    return stretch


def _look(stretches: dict[int, Stretch], now: datetime) -> None:
    alerts = list(Alert.objects.filter(cursor__in=stretches).select_related("workspace").order_by("workspace", "id"))
    searcher = Searcher(stretches)
    for workspace, own in groupby(alerts, lambda alert: alert.workspace):
        catches = {alert: catch for alert in own if (catch := searcher.run(alert)).roles}
        if catches:
            try:
                _record(workspace, catches, now)
            except NotFound:  # deleted meanwhile
                continue
    for cursor, stretch in sorted(stretches.items()):
        _follow_merges(stretch.merged)
        Alert.objects.filter(cursor=cursor, id__in=[alert.id for alert in alerts]).update(cursor=stretch.through)


class Searcher:
    """Equal searches run once. Mutes would make each unique, so they are tried only where something was found."""

    def __init__(self, stretches: dict[int, Stretch]) -> None:
        self._new = {cursor: tuple(sorted(stretch.new)) for cursor, stretch in stretches.items()}
        self._catches: dict[tuple[str, int, Mutes], Catch] = {}
        self._mutes = cache(workspaces.mutes)

    def run(self, alert: Alert) -> Catch:
        if not self._new[alert.cursor] or plans.is_paused(alert):
            return Catch([])
        try:
            catch, problem = self._catch(alert, Mutes()), ""
            if catch.roles:
                catch = self._catch(alert, self._mutes(alert.workspace))
        except Invalid as refusal:
            catch, problem = Catch([]), str(refusal)
        if problem != alert.problem:
            Alert.objects.filter(id=alert.id, problem=alert.problem).update(problem=problem)
        return catch

    def _catch(self, alert: Alert, mutes: Mutes) -> Catch:
        key, new = (alert.key, alert.cursor, mutes), self._new[alert.cursor]
        if key not in self._catches:
            search = replace(alert.search, mutes=mutes, sort="newest", facets=(), limit=MAX_LIMIT)
            parts = [
                core(replace(search, among=new[at : at + MAX_AMONG])).results for at in range(0, len(new), MAX_AMONG)
            ]
            roles = [Found(role.id, role.posted, role.first_seen) for part in parts for role in part.roles]
            self._catches[key] = Catch(roles, sum(part.total for part in parts) - len(roles))
        return self._catches[key]


@transaction.atomic(using=CAREERVECTOR)
def _record(workspace: Workspace, catches: dict[Alert, Catch], now: datetime) -> None:
    EDGE.lock(workspace)
    finders: dict[Found, list[Alert]] = defaultdict(list)
    unlisted: dict[Found, int] = {}
    for alert in workspace.alerts.filter(id__in=[alert.id for alert in catches]):
        catch = catches[alert]
        # A part that splits off an old role is new to the log, though not to the market.
        earliest = max(alert.created_at, now - KEEP_HITS).date()
        for found in catch.roles:
            if found.first_seen >= earliest:
                finders[found].append(alert)
        unlisted[catch.roles[-1]] = max(catch.unlisted, unlisted.get(catch.roles[-1], 0))
    ids = [found.role_id for found in finders]
    told = workspace.hits.filter(Q(role_id__in=ids) | Q(current_role_id__in=ids))
    known = {role_id for pair in told.values_list("role_id", "current_role_id") for role_id in pair}
    fresh = {found.role_id: found for found in sorted(finders, key=lambda f: f.posted) if found.role_id not in known}
    hits = Hit.objects.bulk_create(
        Hit(workspace=workspace, role_id=id_, current_role_id=id_, found_at=now, unlisted=unlisted.get(found, 0))
        for id_, found in fresh.items()
    )
    _queue(workspace, {hit: finders[fresh[hit.role_id]] for hit in hits}, now)


def _queue(workspace: Workspace, finders: dict[Hit, list[Alert]], now: datetime) -> None:
    link = Hit.alerts.through
    link.objects.bulk_create(link(hit_id=hit.id, alert_id=alert.id) for hit in finders for alert in finders[hit])
    paces = {hit: {alert.pace for alert in alerts} - {"never"} for hit, alerts in finders.items()}
    Unsent.objects.bulk_create(
        Unsent(channel=channel, hit=hit, due_at=now if "at_once" in wanted else channel.next_digest_at(now))
        for channel in workspace.channels.exclude(confirmed_at=None)
        for hit, wanted in paces.items()
        if wanted
    )


@transaction.atomic(using=CAREERVECTOR)
def _follow_merges(merged: dict[str, str]) -> None:
    """The heir is the older role, so it has been told of already, or is not news."""
    for hit in Hit.objects.filter(current_role_id__in=merged).order_by("id"):
        heir = hit.current_role_id
        while heir in merged:
            heir = merged[heir]
        twice = Hit.objects.filter(workspace=hit.workspace_id, current_role_id=heir, duplicate=False).exists()
        hidden = {"duplicate": True, "unread": False} if twice else {}
        Hit.objects.filter(id=hit.id).update(current_role_id=heir, **hidden)
        hit.unsent.all().delete()
