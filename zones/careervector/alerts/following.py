"""Following the publication log, and running each alert among the roles that are new or have changed."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q
from msgspec.structs import replace

from seam.messages.base import Invalid, NotFound
from seam.messages.roles import GetChanges
from seam.messages.search import MAX_LIMIT, Mutes, Search
from zones.careervector.alerts import plans, waking
from zones.careervector.alerts.models import Alert, FoundBy, Hit, Unsent
from zones.careervector.alerts.relevance import is_the_job
from zones.careervector.alerts.types import KEEP_HITS
from zones.careervector.core import core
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
    changed: set[str] = field(default_factory=set)
    merged: dict[str, str] = field(default_factory=dict)


class Found(NamedTuple):
    role_id: str
    posted: date
    first_seen: date
    changed: bool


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
    while stretch.more and len(stretch.new) + len(stretch.changed) + len(stretch.merged) < ROLES_A_LOOK:
        feed = core(GetChanges(stretch.through))
        stretch.through, stretch.more = feed.through, feed.more
        for change in feed.changes:
            if change.merged_into:
                stretch.merged[change.role_id] = change.merged_into
            elif change.kind == "new":
                stretch.merged.pop(change.role_id, None)  # it has split off again
                if not change.backfill:
                    stretch.new.add(change.role_id)
            elif change.kind == "changed" and not change.backfill:
                stretch.changed.add(change.role_id)
    stretch.changed -= stretch.new
    return stretch


def _look(stretches: dict[int, Stretch], now: datetime) -> None:
    waiting = Alert.objects.filter(cursor__in=stretches).defer("known")
    alerts = list(waiting.select_related("workspace").order_by("workspace", "id"))
    searcher = Searcher(stretches, now)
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

    def __init__(self, stretches: dict[int, Stretch], now: datetime) -> None:
        self._stretches, self._now = stretches, now
        self._catches: dict[tuple[str, int, Mutes], Catch] = {}
        self._mutes = cache(workspaces.mutes)

    def run(self, alert: Alert) -> Catch:
        stretch = self._stretches[alert.cursor]
        if not (stretch.new or stretch.changed) or plans.is_paused(alert.paid_until, self._now):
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
        key, stretch = (alert.key, alert.cursor, mutes), self._stretches[alert.cursor]
        if key not in self._catches:
            search = replace(alert.search, mutes=mutes, sort="newest", facets=(), limit=MAX_LIMIT)
            new, changed = _among(search, stretch.new, changed=False), _among(search, stretch.changed, changed=True)
            self._catches[key] = Catch(changed.roles + new.roles, new.unlisted)
        return self._catches[key]


def _among(search: Search, role_ids: set[str], *, changed: bool) -> Catch:
    ids = tuple(sorted(role_ids))
    parts = [core(replace(search, among=ids[at : at + MAX_AMONG])).results for at in range(0, len(ids), MAX_AMONG)]
    if not (listed := [role for part in parts for role in part.roles]):
        return Catch([])
    roles = [Found(role.id, role.posted, role.first_seen, changed) for role in filter(is_the_job(search), listed)]
    return Catch(roles, sum(part.total for part in parts) - len(listed))


def _news(alert: Alert, roles: list[Found], now: datetime) -> list[Found]:
    """Those that came after the alert, and older ones that a change has brought into its search."""
    saved, forgotten = alert.created_at.date(), (now - KEEP_HITS).date()
    known = set((alert.known or "").split())
    news, older = [], []
    for found in roles:
        if found.role_id in known or saved <= found.first_seen < forgotten:
            continue
        # A part that splits off an old role is new to the log, though not to the market.
        if found.first_seen > saved or (found.first_seen == saved and not found.changed):
            news.append(found)
        elif found.changed and alert.known is not None:
            older.append(found)
    if older:  # their hits will be forgotten, and their next change must be no news
        alert.known = " ".join(sorted(known | {found.role_id for found in older}))
        alert.save(update_fields=["known"])
    return news + older


@EDGE.atomic()
def _record(workspace: Workspace, catches: dict[Alert, Catch], now: datetime) -> None:
    EDGE.lock(workspace)
    finders: dict[Found, list[Alert]] = defaultdict(list)
    unlisted: dict[Found, int] = {}
    for alert in workspace.alerts.filter(id__in=[alert.id for alert in catches]):
        catch = catches[alert]
        for found in _news(alert, catch.roles, now):
            finders[found].append(alert)
        unlisted[catch.roles[-1]] = max(catch.unlisted, unlisted.get(catch.roles[-1], 0))
    ids = [found.role_id for found in finders]
    told = workspace.hits.filter(Q(role_id__in=ids) | Q(current_role_id__in=ids))
    known = {role_id for pair in told.values_list("role_id", "current_role_id") for role_id in pair}
    known.update(workspace.jobs.filter(current_role_id__in=ids).values_list("current_role_id", flat=True))
    fresh = {found.role_id: found for found in sorted(finders, key=lambda f: f.posted) if found.role_id not in known}
    hits = Hit.objects.bulk_create(
        Hit(workspace=workspace, role_id=id_, current_role_id=id_, found_at=now, unlisted=unlisted.get(found, 0))
        for id_, found in fresh.items()
    )
    _queue(workspace, {hit: finders[fresh[hit.role_id]] for hit in hits}, now)


def _queue(workspace: Workspace, finders: dict[Hit, list[Alert]], now: datetime) -> None:
    FoundBy.objects.bulk_create(FoundBy(hit_id=hit.id, alert_id=alert.id) for hit in finders for alert in finders[hit])
    paces = {hit: {alert.pace for alert in alerts} - {"never"} for hit, alerts in finders.items()}
    Unsent.objects.bulk_create(
        Unsent(channel=channel, hit=hit, due_at=now if "at_once" in wanted else channel.next_digest_at(now))
        for channel in workspace.channels.exclude(confirmed_at=None)
        for hit, wanted in paces.items()
        if wanted
    )


@EDGE.atomic()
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
