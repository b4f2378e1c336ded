from datetime import datetime, timedelta
from typing import Any, Literal

import msgspec

from seam.edge.erasure import Progress
from seam.messages.base import Message

ABANDONED_AFTER = timedelta(days=365)
WARNED_FOR = timedelta(days=30)


class Learning(Message, frozen=True):
    on: bool


class SharedFact(msgspec.Struct):
    """`fact` is exactly what the job database is given."""

    id: str
    kind: str
    role_id: str | None
    undone: bool
    at: datetime
    state: Literal["waiting", "sent", "accepted", "rejected"]
    fact: dict[str, Any]


class Pseudonym(msgspec.Struct):
    key: str
    epoch: int
    since: datetime


class Privacy(msgspec.Struct):
    """What has left this workspace under a key, newest first. `erasure` is about learning having been turned off."""

    learning: bool
    keys: list[Pseudonym]
    replacing_key: bool
    erasure: Progress | None
    kept_until: datetime
    total: int
    facts: list[SharedFact]
