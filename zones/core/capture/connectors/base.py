import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple
from urllib.parse import SplitResult, unquote

import msgspec

from seam.fetch import BadReply, Client, FetchError
from zones.core.reading.types import RawAd

Posting = dict[str, Any]

_TOKEN = re.compile(r"\w[\w .&'+()!,@-]{0,199}")


class Page(NamedTuple):
    postings: list[Any]
    total: int | None = None  # how many the whole board holds, if it says


@dataclass
class Listing:
    """What one read of a board gave."""

    ads: dict[str, RawAd] = field(default_factory=dict)  # by the posting's id
    unreadable: set[str] = field(default_factory=set)  # ids of postings that are live but malformed
    gap: str = ""  # why a live posting may be in neither

    @property
    def is_complete(self) -> bool:
        return not self.gap


class Connector(ABC):
    """A subclass says where postings are and what their fields mean; `read` does the rest."""

    platform: ClassVar[str]
    label: ClassVar[str]

    @abstractmethod
    def token_in(self, url: SplitResult) -> str | None:
        """What names the board on this platform, if the address is one of ours."""

    @abstractmethod
    def board_url(self, token: str) -> str:
        """The board's public page."""

    @abstractmethod
    def pages(self, client: Client, token: str) -> Iterator[Page]:
        """The board's postings, a reply at a time."""

    @abstractmethod
    def parse(self, posting: Posting) -> dict[str, Any]:
        """The fields of a `RawAd`. Only the title is needed: a field of the wrong type is left out."""

    def posting_id(self, posting: Posting) -> object:
        return posting.get("id")

    def is_listed(self, posting: Posting) -> bool:
        return True

    def read(self, client: Client, token: str) -> Listing:
        """Raises `FetchError` if nothing could be read. A later failure leaves a listing with a gap."""
        listing, total = Listing(), 0
        try:
            for page in self.pages(client, token):
                total = max(total, page.total or 0)
                for posting in page.postings:
                    self._add(posting, listing)
        except FetchError as error:
            if not listing.ads:
                raise
            listing.gap = str(error)
        if (received := len(listing.ads) + len(listing.unreadable)) < total and not listing.gap:
            listing.gap = f"The board counts {total:,} postings but sent {received:,}."
        return listing

    def _add(self, posting: Any, listing: Listing) -> None:
        source_id = self.posting_id(posting) if isinstance(posting, dict) else None
        if not isinstance(source_id, str | int) or source_id == "":
            listing.gap = "The board sent a posting with no id."
        elif self.is_listed(posting):
            if ad := self._ad(posting, str(source_id)):
                listing.ads[str(source_id)] = ad
            else:
                listing.unreadable.add(str(source_id))

    def _ad(self, posting: Posting, source_id: str) -> RawAd | None:
        try:
            stated = self.parse(posting)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            return None
        fields = {name: value for name, raw in stated.items() if (value := _typed(name, raw))}
        return RawAd(**fields, source=self.platform, source_id=source_id) if "title" in fields else None


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text(value: Any, *keys: str) -> str:
    found = dig(value, *keys)
    return found.strip() if isinstance(found, str) else ""


def objects(value: Any, *keys: str) -> list[Posting]:
    found = dig(value, *keys)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def number(value: Any, *keys: str) -> float | None:
    found = dig(value, *keys)
    return found if isinstance(found, int | float) and 0 < found < 1e15 else None


def list_in(reply: Any, *keys: str) -> list[Any]:
    """A reply with no list is a failure, never an empty board."""
    found = dig(reply, *keys)
    if not isinstance(found, list):
        raise BadReply("The reply holds no list of postings.")
    return found


def segment_after(prefix: str, url: SplitResult) -> str | None:
    """The part of the path that follows `prefix`, if it can be a token."""
    return as_token(unquote(url.path.removeprefix(prefix).partition("/")[0])) if url.path.startswith(prefix) else None


def as_token(name: str) -> str | None:
    return name.strip() if _TOKEN.fullmatch(name) else None


_FIELD_TYPES = {field.name: field.type for field in msgspec.structs.fields(RawAd)}


def _typed(name: str, value: Any) -> Any:
    try:
        return msgspec.convert(value.strip() if isinstance(value, str) else value, _FIELD_TYPES[name])
    except msgspec.ValidationError:
        return None
