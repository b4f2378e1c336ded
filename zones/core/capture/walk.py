"""Listing one board, and storing what is new or changed on it."""

import time
from collections.abc import Callable, Collection, Iterator
from datetime import datetime

from msgspec.structs import replace

from seam.fetch import Client, FetchError, Missing
from seam.text import printable
from zones.core.capture import marks
from zones.core.capture.connectors import CONNECTORS
from zones.core.capture.connectors.base import Entry, Unreadable
from zones.core.capture.employers import employer_name
from zones.core.capture.intake import BATCH, posting_key, store_ads
from zones.core.capture.models import Board, Run
from zones.core.reading.batches import Reader
from zones.core.reading.places import count_neighbours
from zones.core.reading.types import RawAd
from zones.core.roles.companies import company_named

COMMIT_SECONDS = 3  # the most fetching that a killed worker loses
FAILED_DETAILS = 10  # in a row end a run
FEWEST_REFRESHED = 50
REFRESHED_SHARE = 1 / 5  # of a larger board in one sweep, so that a long sleep brings no flood of requests


class Stopped(Exception):
    """The run must end here, for the reason given. What it has stored stays."""


class _KnownIds(Collection[str]):
    """Ads are stored under a hash of their posting's id, so the ids can be tested but not listed."""

    def __init__(self, platform: str, keys: Collection[str]) -> None:
        self._platform, self._keys = platform, keys

    def __contains__(self, posting_id: object) -> bool:
        return posting_key(self._platform, str(posting_id)) in self._keys

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[str]:
        raise TypeError("Known ids can only be tested and counted.")


class Walk:
    def __init__(self, run: Run, client: Client, reader: Reader, *, now: datetime) -> None:
        self.run, self.board, self.now = run, run.board, now
        self._client, self._reader = client, reader
        self._connector = CONNECTORS[self.board.platform]
        before = list(self.board.ads.filter(closed_at=None).values_list("key", "mark", "last_seen"))
        self.marks = {key: mark for key, mark, _ in before}  # of the ads open before
        self.least_seen = min((seen for _, _, seen in before), default=now)
        self.listed: set[str] = set()
        self.dead_links: set[str] = set()
        self.unreadable = 0
        self._failed_in_a_row = 0
        self._failure: FetchError | None = None
        self._wanted: list[Entry] = []  # new or changed
        self._aged: list[Entry] = []  # unchanged in the list, which does not show an edit to the text
        self._waiting: list[tuple[Entry, RawAd]] = []
        self._locations: list[str] = []
        self._counted = 0
        self._stored_at = time.monotonic()
        is_delta = run.lane == Run.Lane.DELTA
        overdue = [] if is_delta or self._connector.whole_board else marks.overdue(self.marks, now)
        self._overdue = set(overdue[: max(FEWEST_REFRESHED, int(REFRESHED_SHARE * len(self.marks)))])
        self.listing = self._connector.listing(
            client,
            self.board.token,
            validator=self.board.validator if is_delta or (self.board.settled and not overdue) else "",
            known=_KnownIds(self.board.platform, self.marks) if is_delta else None,
            since=self.board.listed_at if is_delta else None,
        )

    @property
    def would_close(self) -> bool:
        return self.listing.is_complete and bool(self.dead_links or self.marks.keys() - self.listed)

    def go(self, check: Callable[[], None]) -> None:
        """The whole list comes before any detail: the longer paging takes, the more the pages shift under it."""
        try:
            self._list()
            if self.run.lane == Run.Lane.SWEEP and self.listing.may_have_skipped and self.would_close:
                self.listing = self._connector.listing(self._client, self.board.token)
                self._list()
            self._fetch_all(self._wanted, check, is_news=True)
            if self._failed_in_a_row == FAILED_DETAILS:
                raise Stopped(f"Its postings could not be fetched: {self._failure}")
            self._fetch_all(self._aged, check, is_news=False)
        finally:
            self._store()
        if self.listing.unchanged:
            self.run.total = self.run.done = len(self.marks)

    def _list(self) -> None:
        for page in self.listing:
            for entry in page:
                if (key := posting_key(self.board.platform, entry.id)) in self.listed:
                    continue
                self.listed.add(key)
                if not marks.is_of_row(self.marks.get(key), self._hash(entry)):
                    self._wanted.append(entry)
                elif key in self._overdue:
                    self._aged.append(entry)
            self.run.total, self.run.done = len(self.listed), len(self.listed) - len(self._wanted) - len(self._aged)

    def _hash(self, entry: Entry) -> int:
        """An ad may bear its board's company, so a change of company changes it too."""
        return entry.mark ^ (self.board.company_id or 0) * marks.DAYS

    def _fetch_all(self, entries: list[Entry], check: Callable[[], None], *, is_news: bool) -> None:
        for entry in entries:
            if self._failed_in_a_row == FAILED_DETAILS:
                return
            check()
            self._fetch(entry, is_news=is_news)
            if len(self._waiting) >= BATCH or time.monotonic() - self._stored_at > COMMIT_SECONDS:
                self._store()

    def _fetch(self, entry: Entry, *, is_news: bool) -> None:
        try:
            self._waiting.append((entry, self._connector.ad(self._client, self.board.token, entry)))
            self._failed_in_a_row = 0
        except Missing:
            # Else a vendor that moves its job pages would close every ad that it lists.
            if is_news or self._connector.lists_closed:
                self.dead_links.add(posting_key(self.board.platform, entry.id))
        except Unreadable:
            self.unreadable += 1
        except FetchError as error:
            self.unreadable += 1
            self._failed_in_a_row, self._failure = self._failed_in_a_row + 1, error
        self.run.done += 1

    def _store(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        board, ads = self.board, [ad for _, ad in waiting]
        self._learn_about_board(ads)
        if board.company:
            ads = [ad if ad.company else replace(ad, company=board.company.name) for ad in ads]
        fetched = {
            posting_key(board.platform, entry.id): marks.mark_of(self._hash(entry), self.now) for entry, _ in waiting
        }
        tally = store_ads(board, ads, now=self.now, marks=fetched, reader=self._reader)
        self.run.new += tally.new
        self.run.changed += tally.changed
        self._stored_at = time.monotonic()

    def _learn_about_board(self, ads: list[RawAd]) -> None:
        board = self.board
        if not board.company:
            name = self.listing.employer or employer_name(self._connector.short_name(board.token), ads)
            board.company = company_named(printable(name))
            Board.objects.filter(pk=board.pk, company=None).update(company=board.company)
            if board.company and board.company.opted_out:
                raise Stopped("Its employer has opted out.")
        self._locations += [printable(ad.location) for ad in ads if ad.location]
        # Counting again at each doubling keeps the cost linear.
        if len(self._locations) > max(len(self.marks) / 2, 2 * self._counted) or not board.neighbours:
            board.neighbours, self._counted = count_neighbours(self._locations), len(self._locations)
        board.validator = ""  # the stored ads are about to leave the listing that it names
        board.save(update_fields=["neighbours", "validator"])
