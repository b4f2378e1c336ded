import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import pairwise

from seam.messages.base import NotFound
from seam.messages.roles import Event, RoleDetail
from seam.names import name_key
from zones.core.capture.models import Ad, Revision
from zones.core.db import CORE_READ
from zones.core.packing import unpack
from zones.core.reading.types import RawAd, Reading
from zones.core.roles.cards import evidence
from zones.core.roles.history import Version, changes, reposts
from zones.core.roles.members import COLUMNS, Member, best_first
from zones.core.roles.models import CompanyAlias, Role, RoleChange

REVISIONS_SHOWN = 200  # the latest, of all a role's ads together


def slugs_of(names: Collection[str]) -> dict[str, str]:
    """The company that each of these names, or former slugs, means today."""
    keys = {name: name_key(name) for name in names}
    aliases = CompanyAlias.objects.using(CORE_READ).filter(key__in=keys.values())
    slugs = dict(aliases.values_list("key", "company__slug")) if keys else {}
    return {name: slugs[key] for name, key in keys.items() if key in slugs}


def role_detail(role_id: str) -> RoleDetail:
    """The role with this id, or the one that it was merged into."""
    role, ads = _role_with_ads(role_id)
    if not ads:  # a batch may have merged it between the two reads
        role, ads = _role_with_ads(role_id)
    if role is None or not ads:
        raise NotFound("There is no such role.")
    lead = next((ad for ad in ads if ad.id == role.lead_ad_id), ads[0])
    return RoleDetail(
        card=role.card,
        document=lead.reading.document,
        mentions=lead.reading.skills.mentions,
        evidence=evidence(ads),
        ads=tuple(ad.link for ad in ads),
        history=_history(role, ads),
        last_checked=max(ad.last_seen for ad in ads),
    )


def _role_with_ads(role_id: str) -> tuple[Role | None, list[Member]]:
    roles = Role.objects.using(CORE_READ).select_related("merged_into")
    role = roles.filter(id=role_id).first() if re.fullmatch("[0-9a-f]{16}", role_id) else None
    if role is None:
        return None, []
    role = role.merged_into or role
    rows = Ad.objects.using(CORE_READ).filter(role=role).values_list(*COLUMNS)
    return role, best_first(Member(*row) for row in rows)


def _history(role: Role, ads: list[Member]) -> tuple[Event, ...]:
    """Oldest first. One edit made to many of the role's ads on one day is told once."""
    merges = Role.objects.using(CORE_READ).filter(merged_into=role).values_list("merged_at", flat=True)
    events = [
        Event(min(ad.first_seen for ad in ads), "first_seen"),
        *_revisions(role, ads),
        *(Event(at, "merged") for at in merges if at),
        *_closures(role, ads[0]),
        *(Event(at, "reposted") for at in reposts(ads)),
    ]
    once: dict[object, Event] = {}
    for event in sorted(events, key=lambda event: event.at):
        when = event.at if event.kind in ("closed", "reopened") else event.at.date()
        once.setdefault((when, event.kind, event.what, event.before, event.after), event)
    return tuple(once.values())


def _revisions(role: Role, ads: list[Member]) -> Iterator[Event]:
    latest = Revision.objects.using(CORE_READ).filter(ad__role=role).order_by("-id")[:REVISIONS_SHOWN]
    earlier: dict[int, list[tuple[Version, datetime]]] = defaultdict(list)
    for revision in reversed(latest):
        version = unpack(revision.packed_raw, RawAd), unpack(revision.packed_reading, Reading)
        earlier[revision.ad_id].append((version, revision.replaced_at))
    for ad in ads:
        for (before, at), (after, _) in pairwise([*earlier[ad.id], ((ad.raw, ad.reading), ad.revised_at)]):
            yield from changes(before, after, at)


def _closures(role: Role, lead: Member) -> list[Event]:
    """Ads hold only their present state, so earlier closings come from the log."""
    logged = RoleChange.objects.using(CORE_READ).filter(role_id=role.id, kind__in=("closed", "reopened"))
    rows = logged.order_by("publication_id").values_list("publication__published_at", "kind")
    events = [Event(at, "closed" if kind == "closed" else "reopened") for at, kind in rows]
    if lead.closed_at:
        if events and events[-1].kind == "closed":
            events.pop()
        events.append(Event(lead.closed_at, "closed", Ad.Closure(lead.closure).label if lead.closure else None))
    return events
