"""Roles as the edges see them."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec import Meta

from seam.messages.base import Message, Request
from seam.messages.document import Document, Mention
from seam.messages.vocabulary import Employment, Evidence, Pay, Place, Seniority, SkillKind, Workplace

ChangeKind = Literal["new", "changed", "closed", "reopened", "merged", "removed"]


class RoleSkill(Message, frozen=True, gc=False):
    id: str
    name: str
    kind: SkillKind
    required: bool


class AdLink(Message, frozen=True, gc=False):
    source: str | None
    source_id: str | None
    url: str | None  # http or https only, as is apply_url
    apply_url: str | None
    location: str | None
    open: bool


class Match(Message, frozen=True):
    """How a role's skills compare with a person's. The lists hold names, required skills first."""

    percent: int | None  # None for a role with no known skills
    have: tuple[str, ...]
    lack: tuple[str, ...]
    lack_required: tuple[str, ...]


class RoleCard(Message, frozen=True, kw_only=True):
    """A role as one row of a list."""

    id: str  # 16 hexadecimal digits
    title: str
    company: str | None = None
    company_id: str | None = None  # a slug
    summary: str = ""  # a sentence or two about the job itself
    places: tuple[Place, ...] = ()
    workplace: Workplace | None = None
    remote_from: tuple[str, ...] = ()  # country codes, region ids or ANYWHERE
    pay: Pay | None = None
    seniority: Seniority | None = None
    min_years: int | None = None
    employment: Employment | None = None
    sponsorship: bool | None = None
    clearance: bool | None = None
    language: str | None = None  # ISO 639-1
    occupation: str | None = None  # a key of OCCUPATIONS
    skills: tuple[RoleSkill, ...] = ()  # each once, the most telling first
    posted: date  # the earliest stated date, or else the day first seen
    first_seen: date
    closed: date | None = None
    reposts: int = 0
    datasets: tuple[str, ...] = ()
    ad_count: int = 1
    ads: tuple[AdLink, ...] = ()  # at most 10, open ones first; RoleDetail has all
    related: bool = False  # found by meaning alone
    match: Match | None = None


class Event(Message, frozen=True):
    at: datetime
    kind: Literal["first_seen", "changed", "closed", "reopened", "reposted", "merged"]
    what: str | None = None  # for a change: "pay", "title", "place", "description"; for a closure: the reason
    before: str | None = None
    after: str | None = None


class RoleDetail(Message, frozen=True, kw_only=True):
    card: RoleCard  # its id differs from the one asked for after a merge
    document: Document
    mentions: tuple[Mention, ...]
    evidence: tuple[Evidence, ...]
    ads: tuple[AdLink, ...]
    history: tuple[Event, ...]
    last_checked: datetime


class GetRole(Request[RoleDetail], frozen=True):
    operation = "roles.get"
    id: Annotated[str, Meta(max_length=64)]


class CorpusState(Message, frozen=True):
    version: int
    open_roles: int
    closed_roles: int
    companies: int
    updated_at: datetime | None


class GetCorpusState(Request[CorpusState], frozen=True):
    operation = "corpus.state"


class RoleChanged(Message, frozen=True, gc=False):
    role_id: str
    kind: ChangeKind
    merged_into: str | None
    backfill: bool  # our reading changed, and the market did not


class ChangeFeed(Message, frozen=True):
    changes: tuple[RoleChanged, ...]
    through: int  # the `after` of the next request
    more: bool


class GetChanges(Request[ChangeFeed], frozen=True):
    """The publication log, which has no gaps. With no `after`, only where it now ends."""

    operation = "corpus.changes"
    after: int | None = None
