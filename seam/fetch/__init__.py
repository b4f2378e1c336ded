"""The one outbound HTTP client: public addresses only, with limits on time and size."""

from seam.fetch.client import Client, Reply
from seam.fetch.errors import (
    BadReply,
    BadUrl,
    Busy,
    FetchError,
    Missing,
    Moved,
    NotPublic,
    Refused,
    TooLarge,
    TooSlow,
    Unreachable,
)

__all__ = [
    "BadReply",
    "BadUrl",
    "Busy",
    "Client",
    "FetchError",
    "Missing",
    "Moved",
    "NotPublic",
    "Refused",
    "Reply",
    "TooLarge",
    "TooSlow",
    "Unreachable",
]
