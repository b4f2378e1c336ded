"""What every message is made of, and the ids that name content."""

import hashlib
from typing import ClassVar

import msgspec

_canonical = msgspec.json.Encoder(order="deterministic")


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A closed type: a field that it does not declare is refused."""


class Request[AnswerT](Message, frozen=True):
    """A call across the seam. `operation` is what a caller must have declared to make it."""

    operation: ClassVar[str]
    writes: ClassVar[bool] = False


class Refusal(Exception):
    """A zone's answer that it will not, or cannot, do what was asked. The text is fit to show."""


class NotFound(Refusal):
    pass


class Invalid(Refusal):
    pass


class Unavailable(Refusal):
    """The other zone cannot answer now; trying again can help."""


def canonical(value: object) -> bytes:
    """Equal values give equal bytes: fields in declared order, keys and sets sorted."""
    return _canonical.encode(value)


def content_id(prefix: str, *parts: object) -> str:
    return id_of_bytes(prefix, canonical(parts))


def id_of_bytes(prefix: str, content: bytes) -> str:
    return f"{prefix}_{hashlib.sha256(content).hexdigest()[:32]}"
