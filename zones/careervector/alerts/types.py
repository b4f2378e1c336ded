"""What alerts take and give."""

from datetime import datetime, timedelta
from typing import Annotated, Any, Literal
from uuid import UUID

from msgspec import Meta, Struct

from seam.messages.roles import RoleCard

MAX_ALERTS = 100
MAX_CHANNELS = 10
MAX_NAME = 120
MAX_ADDRESS = 1_000
MAX_SEARCH_BYTES = 8_000
MAX_ATTEMPTS = 12
KEEP_HITS = timedelta(days=90)

AlertKind = Literal["search", "company"]
Pace = Literal["at_once", "daily", "never"]
ChannelKind = Literal["email", "ntfy", "slack", "discord", "json"]
ChannelState = Literal["unconfirmed", "working", "retrying", "stopped"]
Name = Annotated[str, Meta(max_length=MAX_NAME)]

PACES: dict[Pace, str] = {"at_once": "Send at once", "daily": "Send daily", "never": "Only show here"}
KINDS: dict[ChannelKind, str] = {
    "email": "Email", "ntfy": "ntfy", "slack": "Slack", "discord": "Discord", "json": "JSON webhook",
}  # fmt: skip


class NewAlert(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Either `search`, with the parameters of `/api/v1/roles`, or a `company` by its id or name."""

    search: dict[str, Any] | None = None
    company: Annotated[str, Meta(max_length=200)] | None = None
    name: Name = ""
    pace: Pace = "at_once"


class AlertChange(Struct, forbid_unknown_fields=True):
    name: Name | None = None
    pace: Pace | None = None


class SavedAlert(Struct, frozen=True):
    """`problem` says why its search could not be run the last time."""

    id: int
    kind: AlertKind
    name: str
    search: dict[str, list[str]]
    pace: Pace
    unread: int
    problem: str | None
    created_at: datetime


class NewChannel(Struct, forbid_unknown_fields=True):
    kind: ChannelKind
    address: Annotated[str, Meta(max_length=MAX_ADDRESS)]


class AlertChannel(Struct, frozen=True):
    """A webhook's `address` is shortened, since the whole of it is a secret."""

    id: UUID
    kind: ChannelKind
    address: str
    state: ChannelState
    last_error: str | None
    last_sent_at: datetime | None
    next_try_at: datetime | None
    next_digest_at: datetime | None


class AlertsOverview(Struct, frozen=True):
    alerts: list[SavedAlert]
    channels: list[AlertChannel]
    unread: int
    email_available: bool
    feed_issued_at: datetime | None


class FoundRole(Struct, frozen=True):
    """`unlisted` counts older roles that came with this one, past what one look keeps."""

    id: int
    role: RoleCard
    alerts: list[str]
    found_at: datetime
    unread: bool
    unlisted: int


class FoundRoles(Struct, frozen=True):
    """`next` is the `before` of the following page."""

    found: list[FoundRole]
    next: int | None


class MarkRead(Struct, forbid_unknown_fields=True):
    """With no `ids`, everything."""

    ids: Annotated[list[Annotated[int, Meta(ge=0, le=2**62)]], Meta(max_length=1_000)] | None = None


class AlertFeedAddress(Struct):
    url: str
