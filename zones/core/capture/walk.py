"""Listing one board, and storing what is new or changed on it."""

import time
from collections.abc import Callable, Collection, Iterator
from datetime import datetime

from msgspec.structs import replace

from seam.fetch import Client, FetchError, Missing
from zones.core.capture.connectors import CONNECTORS
from zones.core.capture.connectors.base import Entry, Unreadable
from zones.core.capture.employers import employer_name
from zones.core.capture.intake import BATCH, posting_key, storable, store_ads
from zones.core.capture.models import Board, Run
from zones.core.reading.batches import Reader
from zones.core.reading.places import count_neighbours
from zones.core.reading.types import RawAd
from zones.core.roles.companies import company_named

COMMIT_SECONDS = 3  # the most fetching that a killed worker loses
FAILED_DETAILS = 10  # in a row end a run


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
        self.marks = dict(self.board.ads.filter(closed_at=None).values_list("key", "mark"))  # of the ads open before
        self.listed: set[str] = set()
        self.dead_links: set[str] = set()
        self.unreadable = 0
        self._failed_in_a_row = 0
        self._waiting: list[tuple[Entry, RawAd]] = []
        self._locations: list[str] = []
        self._counted = 0
        self._stored_at = time.monotonic()
        is_delta = run.lane == Run.Lane.DELTA
        self.listing = self._connector.listing(
            client,
            self.board.token,
            validator=self.board.validator if is_delta or self.board.settled else "",
            known=_KnownIds(self.board.platform, self.marks) if is_delta else None,
            since=self.board.listed_at if is_delta else None,
        )

    def go(self, check: Callable[[], None]) -> None:
        """The whole list comes before any detail: the longer paging takes, the more the pages shift under it."""
        wanted = []
        try:
            for page in self.listing:
                wanted += [entry for entry in page if self._is_wanted(entry)]
                self.run.total, self.run.done = len(self.listed), len(self.listed) - len(wanted)
            for entry in wanted:
                check()
                self._fetch(entry)
                if len(self._waiting) >= BATCH or time.monotonic() - self._stored_at > COMMIT_SECONDS:
                    self._store()
        finally:
            self._store()
        if self.listing.unchanged:
            self.run.total = self.run.done = len(self.marks)

    def _is_wanted(self, entry: Entry) -> bool:
        key = posting_key(self.board.platform, entry.id)
        self.listed.add(key)
        return self.marks.get(key) != self._mark(entry)

    def _mark(self, entry: Entry) -> int:
        """An ad may bear its board's company, so a change of company changes it too."""
        return entry.mark ^ (self.board.company_id or 0)

    def _fetch(self, entry: Entry) -> None:
        try:
            self._waiting.append((entry, self._connector.ad(self._client, self.board.token, entry)))
            self._failed_in_a_row = 0
        except Missing:
            self.dead_links.add(posting_key(self.board.platform, entry.id))
        except Unreadable:
            self.unreadable += 1
        except FetchError as error:
            self.unreadable += 1
            self._failed_in_a_row += 1
            if self._failed_in_a_row == FAILED_DETAILS:
                raise Stopped(f"Its postings could not be fetched: {error}") from error
        self.run.done += 1

    def _store(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        board, ads = self.board, [ad for _, ad in waiting]
        self._learn_about_board(ads)
        if board.company:
            ads = [ad if ad.company else replace(ad, company=board.company.name) for ad in ads]
        marks = {posting_key(board.platform, entry.id): self._mark(entry) for entry, _ in waiting}
        tally = store_ads(board, ads, now=self.now, marks=marks, reader=self._reader)
        self.run.new += tally.new
        self.run.changed += tally.changed
        self._stored_at = time.monotonic()

    def _learn_about_board(self, ads: list[RawAd]) -> None:
        board = self.board
        if not board.company:
            name = self.listing.employer or employer_name(self._connector.short_name(board.token), ads)
            board.company = company_named(storable(name))
            Board.objects.filter(pk=board.pk, company=None).update(company=board.company)
            if board.company and board.company.opted_out:
                raise Stopped("Its employer has opted out.")
        self._locations += [storable(ad.location) for ad in ads if ad.location]
        # Counting again at each doubling keeps the cost linear.
        if len(self._locations) > max(len(self.marks) / 2, 2 * self._counted) or not board.neighbours:
            board.neighbours, self._counted = count_neighbours(self._locations), len(self._locations)
        board.validator = ""  # the stored ads are about to leave the listing that it names
        board.save(update_fields=["neighbours", "validator"])
