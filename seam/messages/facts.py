"""What an edge may tell Core about one participant. The types are closed, and a changed type gets a new tag."""

import re
from datetime import datetime, timedelta
from typing import Annotated, ClassVar, Literal, get_args

import msgspec
from msgspec import Meta

from seam.messages.base import Message, canonical, content_id
from seam.messages.search import Abilities, Filters, Mutes, Term

Noun = Literal["person", "observer"]
InteractionKind = Literal["shown", "picked", "saved", "applied", "dismissed"]
Stream = Literal["profile", "rotation"] | InteractionKind
Purpose = Literal["recommendation", "market_reading"]

STREAMS: tuple[Stream, ...] = ("profile", "rotation", *get_args(InteractionKind))
PURPOSES: dict[Noun, Purpose] = {"person": "recommendation", "observer": "market_reading"}
MAX_FACT_BYTES = 4_000_000  # above the largest profile that the types allow in ordinary use

# How long both sides keep a fact. The current profile stays for as long as its participant does.
KEEP_SHOWN = timedelta(days=90)
KEEP_FACTS = timedelta(days=365)

_KEY = re.compile(r"\A(pk|ok)_[0-9a-f]{32}\Z")
Key = Annotated[str, Meta(pattern=_KEY.pattern)]
RoleId = Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{1,16}\Z")]


def noun_of(key: str) -> Noun | None:
    """None for text that is no key."""
    found = _KEY.match(key)
    return found and ("person" if found[1] == "pk" else "observer")


def is_past_retention(stream: str, at: datetime, now: datetime) -> bool:
    return stream not in ("profile", "rotation") and now - at > (KEEP_SHOWN if stream == "shown" else KEEP_FACTS)


class _Body(Message, frozen=True, tag_field="type"):
    role_id: ClassVar[str] = ""
    undone: ClassVar[bool] = False


class Profile(_Body, frozen=True, tag="profile.v1"):
    """The whole of what is wanted, replacing any earlier profile. Its only free text is what a person typed."""

    stream: ClassVar[Stream] = "profile"
    titles: Annotated[tuple[Term, ...], Meta(max_length=100)] = ()
    filters: Filters = Filters()
    mutes: Mutes = Mutes()
    abilities: Abilities | None = None


class Interaction(Message, frozen=True, tag_field="type", tag="interaction.v1"):
    """`picked` is opening the role."""

    kind: InteractionKind
    role_id: RoleId
    undone: bool = False

    @property
    def stream(self) -> Stream:
        return self.kind


class Rotation(_Body, frozen=True, tag="rotation.v1"):
    """Sent under the old key. The edge uses the new one only once Core has acknowledged this."""

    stream: ClassVar[Stream] = "rotation"
    new_key: Key


Body = Profile | Interaction | Rotation


class Fact(Message, frozen=True, kw_only=True):
    privacy: Literal["pseudonymous_individual"]
    purpose: Purpose
    key: Key
    sequence: Annotated[int, Meta(ge=1, le=2**53)]  # among one participant's facts, so arrival order is of no account
    at: Annotated[datetime, Meta(tz=True)]
    body: Body

    def encode(self) -> bytes:
        return canonical(self)

    def id(self) -> str:
        return content_id("fact", self)


def fact_about(key: str, sequence: int, at: datetime, body: Body) -> Fact:
    noun = noun_of(key)
    if noun is None:
        raise ValueError("A fact needs a participant's key.")
    return Fact(privacy="pseudonymous_individual", purpose=PURPOSES[noun], key=key, sequence=sequence, at=at, body=body)


decode_fact = msgspec.json.Decoder(Fact).decode
