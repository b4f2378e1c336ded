"""What every connector shares. A board is listed first; an ad is then made only of the entries worth it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple
from urllib.parse import SplitResult

import msgspec

from seam.fetch import BadReply, Client, FetchError, Missing, Reply
from zones.core.capture.connectors.values import Posting, label
from zones.core.reading.types import RawAd

MAX_POSTINGS = 200_000
MAX_PAGES = 20_000
JSON = {"Accept": "application/json"}

_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_FIELD_TYPES = {field.name: field.type for field in msgspec.structs.fields(RawAd)}


class Unreadable(BadReply):
    """The posting is listed, but no ad can be made of it."""


class RateLimit(NamedTuple):
    vendor: str  # requests with the same vendor share one allowance
    per_second: float
    at_once: int


class Page(NamedTuple):
    postings: list[Any]
    total: int = 0  # how many the whole board holds, if it says
    employer: str = ""


class Entry(NamedTuple):
    """A posting as its board lists it."""

    id: str  # the ad's source_id
    mark: int  # 64 bits, signed; it changes when the listed row does
    row: Posting


class _Unchanged(Exception):
    pass


@dataclass
class Listing:
    """One walk over a board. Iterating gives pages of entries, each id once; the verdict stands after the last.

    It raises `FetchError` if nothing could be listed (`Missing` if there is no such board). A later failure is a gap.
    """

    connector: Connector
    client: Client
    token: str
    since_validator: str = ""  # the `validator` of the last listing whose ads were all stored
    known: Collection[str] | None = None  # ids already stored: this makes it a delta, which may stop early
    since: datetime | None = None  # for a delta: when the board was last listed

    ids: set[str] = field(default_factory=set, init=False)
    total: int = field(default=0, init=False)  # as the board states it; 0 if it does not
    employer: str = field(default="", init=False)  # where the list itself names one
    gap: str = field(default="", init=False)  # why a live posting may be missing from `ids`
    stopped_early: bool = field(default=False, init=False)  # a delta reached what is known; that is no fault
    unchanged: bool = field(default=False, init=False)  # 304: no entry follows, and the last listing still holds
    validator: str = field(default="", init=False)  # an ETag or date to hand to the next listing
    skipped: int = field(default=0, init=False)  # rows that the board counts but that are not postings
    _replies: int = field(default=0, init=False)
    _pages: int = field(default=0, init=False)  # that brought postings
    _ended: bool = field(default=False, init=False)

    @property
    def is_complete(self) -> bool:
        """Whether a posting that is not in `ids` is off the board. Never true of an `unchanged` listing."""
        return self._ended and not (self.gap or self.stopped_early or self.unchanged)

    @property
    def may_have_skipped(self) -> bool:
        """A removal during the walk moves a posting onto a page already read. Only a total would give that away."""
        return self._pages > 1 and not self.total

    def __iter__(self) -> Iterator[list[Entry]]:
        try:
            yield from self._walk()
        except _Unchanged:
            self.unchanged, self.validator = True, self.since_validator
            return
        except FetchError as error:
            if not self.ids:
                raise
            self.gap = str(error)
        received = len(self.ids) + self.skipped
        if received < self.total and not (self.gap or self.stopped_early):
            self.gap = f"The board counts {self.total:,} postings but sent {received:,}."
        self._ended = True
        if self._replies != 1 or not self.is_complete:  # one page's validator says nothing of the others
            self.validator = ""

    def get(self, url: str, headers: Mapping[str, str] | None = None) -> Reply:
        """For a connector's list requests: the first is conditional."""
        name, _, value = ("" if self._replies else self.since_validator).partition(": ")
        reply = self.client.get(url, headers={**(headers or {}), **({name: value} if value else {})})
        if reply.status == 304:
            raise _Unchanged if value else BadReply(f"{reply.url.host} answered 304 unasked.")
        self._replies += 1
        for sent, asked in (("last-modified", "If-Modified-Since"), ("etag", "If-None-Match")):
            if (stamp := reply.headers.get(sent, "")) and stamp.isascii() and len(stamp) < 200:
                self.validator = f"{asked}: {stamp}"
        return reply

    def json(self, url: str) -> Any:
        return self.get(url, JSON).json()

    def _walk(self) -> Iterator[list[Entry]]:
        quiet = 0
        for number, page in enumerate(self.connector.pages(self, self.token)):
            if number >= MAX_PAGES or len(self.ids) > MAX_POSTINGS:
                raise BadReply(f"The board is over the limit of {MAX_POSTINGS:,} postings or {MAX_PAGES:,} pages.")
            self.total, self.employer = max(self.total, page.total), self.employer or page.employer
            if entries := list(filter(None, map(self._entry, page.postings))):
                self._pages += 1
                yield entries
            if self.known is not None and self.connector.quiet_pages and entries:
                quiet = quiet + 1 if all(entry.id in self.known for entry in entries) else 0
                if quiet == self.connector.quiet_pages and not 0 < self.total <= len(self.ids):
                    self.stopped_early = True
                    return

    def _entry(self, row: Any) -> Entry | None:
        if isinstance(row, dict) and not self.connector.is_listed(row):
            self.skipped += 1
        elif not (posting_id := self.connector.posting_id(row)):
            self.gap = "The board sent a posting with no id."
        elif posting_id not in self.ids:
            self.ids.add(posting_id)
            return Entry(posting_id, _mark(row, self.connector.volatile), row)
        return None


class Connector(ABC):
    """A subclass says where postings are and what their fields mean."""

    platform: ClassVar[str]
    label: ClassVar[str]
    domains: ClassVar[tuple[str, ...]]  # the vendor's
    per_second: ClassVar[float] = 5
    at_once: ClassVar[int] = 4
    whole_board: ClassVar[bool] = True  # the list has the text, so `ad` makes no request
    quiet_pages: ClassVar[int] = 0  # if the newest come first: after this many pages of known ids, a delta stops
    lists_closed: ClassVar[bool] = False  # its list may keep a posting long after the posting's own page is gone
    id_key: ClassVar[str] = "id"
    volatile: ClassVar[tuple[str, ...]] = ()  # keys of a row that change while the posting does not

    @abstractmethod
    def token_in(self, url: SplitResult) -> str | None:
        """What names the board on this platform, if the address is one of ours."""

    @abstractmethod
    def board_url(self, token: str) -> str:
        """The board's public page."""

    @abstractmethod
    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        """The board's postings, a reply at a time."""

    @abstractmethod
    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        """The fields of a `RawAd`. Only the title is needed: a field of the wrong type is left out."""

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        """The posting in full. Raises `Missing` if it has closed."""
        return row

    def posting_id(self, row: Any) -> str:
        return label(row, self.id_key)

    def is_listed(self, row: Posting) -> bool:
        return True

    def owns(self, host: str) -> bool:
        return f".{host}".endswith(tuple(f".{domain}" for domain in self.domains))

    def short_name(self, token: str) -> str:
        """The part of a token that is likeliest to spell the employer."""
        return token.rpartition("/")[2]

    def rate_limit(self, token: str = "") -> RateLimit:
        return RateLimit(self.platform, self.per_second, self.at_once)

    def listing(
        self,
        client: Client,
        token: str,
        *,
        validator: str = "",
        known: Collection[str] | None = None,
        since: datetime | None = None,
    ) -> Listing:
        return Listing(self, client, token, validator, known, since)

    def ad(self, client: Client, token: str, entry: Entry) -> RawAd:
        """Raises `Missing` if the posting's own page says that it has closed.

        After any other `FetchError`, `Unreadable` included, the posting still counts as listed.
        """
        try:
            stated = self.parse(self.detail(client, token, entry.row), token)
        except _MALFORMED as error:
            raise Unreadable(f"Posting {entry.id[:80]} is malformed.") from error
        fields = {name: value for name, raw in stated.items() if raw and (value := _typed(name, raw))}
        if "title" not in fields:
            raise Unreadable(f"Posting {entry.id[:80]} has no title.")
        return RawAd(**fields, source=self.platform, source_id=entry.id)


def closed(what: str = "The posting") -> Missing:
    return Missing(f"{what} is no longer there.")


def _mark(row: Posting, volatile: tuple[str, ...]) -> int:
    steady = {key: value for key, value in row.items() if key not in volatile} if volatile else row
    try:
        encoded = msgspec.msgpack.encode(steady)
    except OverflowError, UnicodeError:  # JSON allows huge numbers and half a surrogate pair
        encoded = ascii(steady).encode()
    return int.from_bytes(blake2b(encoded, digest_size=8).digest(), signed=True)


def _typed(name: str, value: Any) -> Any:
    try:
        return msgspec.convert(value.strip() if isinstance(value, str) else value, _FIELD_TYPES[name])
    except msgspec.ValidationError:
        return None
