"""What one message says, whatever the channel."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from urllib.parse import quote
from uuid import uuid4

from django.conf import settings

from seam.messages.base import content_id
from seam.messages.search import Search
from web.labels import counted, day_label, job_label, one_line
from web.links import Links, is_local
from web.roles.cards import Card, cards
from web.roles.page import apply_link
from zones.careervector.alerts.following import MAX_AMONG
from zones.careervector.alerts.models import Alert, Channel, Hit
from zones.careervector.core import core
from zones.careervector.privacy.types import ABANDONED_AFTER, WARNED_FOR
from zones.careervector.workspaces import queries as workspaces
from zones.careervector.workspaces.models import Workspace

LISTED = 20
OLD = timedelta(days=14)
MAX_LINK = 500
WARN_AGAIN_AFTER = timedelta(days=10)
# A message may be read where the workspace is not open, so it leads to the public pages.
PUBLIC = Links(search="/", roles="/roles/", suggest="")


class NotSent(Exception):
    """Why, in words for the channel's owner. It may name the address, so it is never logged."""

    def __init__(self, reason: str, *, final: bool = False, retry_after: int | None = None) -> None:
        super().__init__(reason)
        self.final = final  # trying again cannot help
        self.wait = timedelta(seconds=retry_after or 0)


@dataclass(frozen=True)
class Line:
    id: str
    title: str
    company: str | None
    details: str
    posted: date
    url: str

    @property
    def heading(self) -> str:
        return job_label(self.title, self.company)


@dataclass(frozen=True)
class Digest:
    id: str  # the same when the same roles are tried again
    total: int
    lines: tuple[Line, ...] = ()
    alerts: tuple[str, ...] = ()
    test: bool = False
    deletion: date | None = None  # set on the warning that an unopened workspace is about to go
    pause: date | None = None  # set on the warning that nobody has shown a plan for some weeks

    @property
    def more(self) -> int:
        return self.total - len(self.lines)

    @property
    def subject(self) -> str:
        if self.test:
            return "A test from CareerVector"
        if self.deletion:
            return f"Your CareerVector workspace will be deleted on {day_label(self.deletion)}"
        if self.pause:
            return f"Your CareerVector alerts will pause on {day_label(self.pause)}"
        others = f" and {counted(len(self.alerts) - 1, 'other alert')}" if len(self.alerts) > 1 else ""
        return counted(self.total, "new role") + (f" for {self.alerts[0]}{others}" if self.alerts else "")

    @property
    def ending(self) -> str:
        if self.test:
            return "This channel works. New roles for your alerts will arrive here."
        if self.deletion:
            return f"Nobody has opened it for almost a year. To keep it and its alerts, open it: {settings.BASE_URL}/w/"
        if self.pause:
            return f"We can check your plan only when you visit. To keep your alerts, sign in: {settings.BASE_URL}/w/"
        return f"And {self.more:,} more, under Alerts in your workspace." if self.more else ""

    @property
    def text(self) -> str:
        roles = ("\n".join(filter(None, (line.heading, line.details, line.url))) for line in self.lines)
        return "\n\n".join(filter(None, (*roles, self.ending)))

    def shortened(self) -> Digest:
        return replace(self, lines=self.lines[:-1])

    def is_backlog(self, today: date) -> bool:
        return self.more > 0 or all(line.posted < today - OLD for line in self.lines)


def trial() -> Digest:
    return Digest(f"test_{uuid4().hex}", 0, test=True)


def deletion_warning(workspace: Workspace, *, now: datetime) -> Digest | None:
    """Its id changes when the warning is due again."""
    deadline = workspace.last_active_at + ABANDONED_AFTER
    if deadline - now >= WARNED_FOR:
        return None
    turn = (deadline - now) // WARN_AGAIN_AFTER
    return Digest(content_id("msg", workspace.pk, deadline, turn), 0, deletion=deadline.date())


def digest_of(channel: Channel, hit_ids: list[int]) -> Digest:
    """The newest of these roles that are still open and not muted."""
    hits = list(Hit.objects.filter(id__in=hit_ids).order_by("-id").values_list("current_role_id", "unlisted"))
    ids = tuple(role_id for role_id, _ in hits[:MAX_AMONG])
    mutes = workspaces.mutes(channel.workspace)
    results = core(Search(among=ids, mutes=mutes, sort="newest", facets=(), limit=LISTED)).results
    names = Alert.objects.filter(hits__in=hit_ids).exclude(pace="never").order_by("name").values_list("name", flat=True)
    return Digest(
        id=content_id("msg", channel.id, sorted(hit_ids)),
        total=results.total + len(hits) - len(ids) + sum(unlisted for _, unlisted in hits),
        lines=tuple(map(_line, cards(results.roles, PUBLIC))),
        alerts=tuple(names.distinct()),
    )


def _line(card: Card) -> Line:
    role = card.role
    details = " · ".join(filter(None, (card.places, card.workplace, card.pay)))
    company = one_line(role.company or "", 80) or None
    return Line(role.id, one_line(role.title, 150), company, one_line(details, 150), role.posted, _link(card))


def _link(card: Card) -> str:
    """A phone cannot open a site that runs on a laptop's loopback, so there the employer's own page is given."""
    theirs: Iterable[str] = filter(None, map(apply_link, card.role.ads)) if is_local() else ()
    quoted = (quote(url, safe="%/:?#&=+,;") for url in theirs)
    return next((url for url in quoted if len(url) <= MAX_LINK), settings.BASE_URL + card.url)
