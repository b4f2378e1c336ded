"""The slow lane: what Core's workers ask of an edge."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec import Meta

from seam.messages.base import Invalid, Message, Request, content_id
from seam.messages.facts import Key, Noun, RoleId, Stream

ROUND_TASK = "lanes.round"  # the name by which an edge wakes Core's worker
MAX_CLAIM = 5_000
MAX_LIST_BYTES = 4_000_000
LEAST_CROWD = 10  # distinct participants in a released cell
ROUNDING = 5

Id = Annotated[str, Meta(max_length=64)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_CLAIM)]


class LeaseLost(Invalid):
    """The lease ran out, and its facts will be claimed again."""


class StreamState(Message, frozen=True):
    waiting: int
    oldest: datetime | None
    cursor: int  # everything up to here is acknowledged. It only reports: claims go by state


class Backlog(Message, frozen=True):
    noun: Noun
    streams: dict[Stream, StreamState]
    erasures: int
    oldest_erasure: datetime | None


class GetBacklog(Request[Backlog], frozen=True):
    operation = "facts.backlog"


class Claimed(Message, frozen=True, gc=False):
    """Nothing in it is checked on the way, so that one bad fact cannot spoil its batch."""

    id: str
    key: str
    body: bytes


class Batch(Message, frozen=True):
    noun: Noun
    lease: str  # a secret, without which nobody can acknowledge these facts; empty when there are none
    facts: tuple[Claimed, ...]


class Claim(Request[Batch], frozen=True):
    """The stream's oldest free facts. A single fact above `max_bytes` comes alone."""

    operation = "facts.claim"
    writes = True
    stream: Stream
    max_facts: Annotated[int, Meta(ge=1, le=MAX_CLAIM)] = 2_000
    max_bytes: Annotated[int, Meta(ge=1, le=16_000_000)] = 2_000_000
    seconds: Annotated[int, Meta(ge=1, le=600)] = 15


class Acknowledged(Message, frozen=True):
    receipt: str


class Acknowledge(Request[Acknowledged], frozen=True):
    """Splits the lease's facts exactly. Repeating it gives the same receipt."""

    operation = "facts.acknowledge"
    writes = True
    lease: Id
    accepted: Ids
    rejected: Ids = ()


class Erasure(Message, frozen=True):
    id: Id
    keys: Annotated[tuple[Key, ...], Meta(min_length=1)]  # of every epoch

    def receipt(self) -> str:
        return erasure_receipt(self.id, self.keys)


def erasure_receipt(erasure_id: str, tombstoned: tuple[str, ...]) -> str:
    return content_id("erased", erasure_id, sorted(tombstoned))


class GetErasures(Request[tuple[Erasure, ...]], frozen=True):
    """Needs no lease: erasing twice is erasing once."""

    operation = "erasure.pending"
    limit: Annotated[int, Meta(ge=1, le=MAX_CLAIM)] = 200


class ConfirmErasures(Request[int], frozen=True):
    """Receipts by erasure id. The answer counts those that were right; the others stay queued."""

    operation = "erasure.confirm"
    writes = True
    receipts: dict[Id, Id]


# "superseded": a newer list is shown. "unknown": the key is erased, or its owner has turned learning off.
Outcome = Literal["delivered", "repeated", "superseded", "unknown"]


def batch_id(key: str, order: int, result_id: str) -> str:
    return content_id("batch", key, order, result_id)


class Deliver(Request[Outcome], frozen=True, kw_only=True):
    operation = "lists.deliver"
    writes = True
    privacy: Literal["pseudonymous_individual"]
    purpose: Literal["recommendation"]
    batch_id: Id
    key: Key
    order: Annotated[int, Meta(ge=0, le=2**63 - 1)]  # larger for a newer list
    result_id: Id
    body: Annotated[bytes, Meta(max_length=MAX_LIST_BYTES)]  # the list's canonical bytes


Measure = Literal["views", "saves", "applications"]


class Cell(Message, frozen=True, gc=False):
    role_id: RoleId
    measure: Measure
    count: Annotated[int, Meta(ge=LEAST_CROWD, multiple_of=ROUNDING)]


class Release(Message, frozen=True, kw_only=True):
    privacy: Literal["anonymous_aggregate"]
    purpose: Literal["market_statistics"]
    noun: Noun
    week: date  # its Monday, in UTC
    cells: tuple[Cell, ...]


class GetReleases(Request[tuple[Release, ...]], frozen=True):
    operation = "aggregates.pending"
    writes = True


class ConfirmRelease(Request[None], frozen=True):
    operation = "aggregates.confirm"
    writes = True
    week: date
