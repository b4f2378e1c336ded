"""A workspace's own data, as pages, the API and the export hold it."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct

from seam.messages.vocabulary import Seniority, Workplace

MuteKind = Literal["role", "company", "word"]
Name = Annotated[str, Meta(max_length=200)]


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """What the person wants. An empty field sets no limit."""

    titles: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    places: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()  # towns, regions or countries, by name
    km: Annotated[int, Meta(ge=1, le=20_000)] = 50  # around each town
    workplace: tuple[Workplace, ...] = ()
    seniority: tuple[Seniority, ...] = ()
    min_pay: Annotated[int, Meta(ge=0, le=10**12)] | None = None  # a year
    pay_currency: Annotated[str, Meta(pattern="^[A-Z]{3}$")] = "USD"
    needs_sponsorship: bool = False


class NewMute(Struct, frozen=True, forbid_unknown_fields=True):
    """`value` is a role's id, a company's id or name, or a word or phrase."""

    kind: MuteKind
    value: Name
    label: Annotated[str, Meta(max_length=400)] = ""


class Muted(Struct, frozen=True):
    id: int
    kind: MuteKind
    value: str
    label: str
    created_at: datetime


class WorkspaceLink(Struct, frozen=True):
    """`current` marks the link that this request used."""

    id: UUID
    label: str
    created_at: datetime
    last_used_at: datetime | None
    current: bool


class Overview(Struct, frozen=True):
    """The workspace that a token opens."""

    created_at: datetime
    last_active_at: datetime
    profile: Profile
