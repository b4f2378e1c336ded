"""Walking a search by offset, and round its cap by facet."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from seam.fetch import BadReply
from zones.core.capture.connectors.base import Listing, Page

Facets = dict[str, dict[str, int]]  # how many postings have each value of each facet
Filters = dict[str, str]

MAX_FILTERS = 3
FACETS_TRIED = 2


class Answer(NamedTuple):
    rows: list[Any]
    total: int
    facets: Facets = {}


@dataclass
class Search:
    listing: Listing
    ask: Callable[[Filters, int], Answer]  # given the offset
    page_size: int
    cap: int | None = None  # no row past it can be had, on some boards or all
    count_facets: Callable[[Filters], Facets] | None = None  # where an answer does not bring them
    one_value_each: tuple[str, ...] = ()  # facets whose counts add up to the true size

    def pages(self) -> Iterator[Page]:
        yield from self._slice({}, 0)

    def _slice(self, filters: Filters, expected: int) -> Generator[Page, None, set[str]]:
        first = self.ask(filters, 0)
        if self.cap and filters and expected < self.cap <= first.total:
            raise BadReply(f"The board shows only {self.cap:,} postings at a time, and ignores filters.")
        ids, rows = yield from self._walk(filters, first)
        # A total that equals the cap is the cap speaking. Some boards have none, and page to their end.
        if self.cap and (first.total == self.cap or first.total > rows >= self.cap):
            ids |= yield from self._split(filters, first, ids, expected)
        return ids

    def _walk(self, filters: Filters, first: Answer) -> Generator[Page, None, tuple[set[str], int]]:
        ids: set[str] = set()
        rows, offset = first.rows, 0
        total = 0 if filters else first.total  # later pages may say 0
        yield Page([], total)
        while rows:
            found = set(map(self.listing.connector.posting_id, rows))
            if found <= ids and found != {""}:  # past its end, a search may start again
                if offset < (self.cap or 0) and offset > first.total:
                    self.listing.gap = "The board repeats a page, and holds more postings than it counts."
                break
            ids |= found
            yield Page(rows, total)
            offset += len(rows)
            # After a full page there may be more, whatever the total says.
            if len(rows) < self.page_size and 0 < first.total <= offset:
                break
            rows = self.ask(filters, offset).rows
        return ids - {""}, offset

    def _split(self, filters: Filters, first: Answer, seen: set[str], expected: int) -> Generator[Page, None, set[str]]:
        facets = self.count_facets(filters) if self.count_facets else first.facets
        sums = {name: sum(counts.values()) for name, counts in facets.items() if name not in filters}
        size = expected or self._size(first.total, sums)
        if not filters:
            yield Page([], size)
        if len(seen) >= size > (self.cap or 0):
            return seen
        usable = [name for name in sums if sums[name] >= first.total and len(filters) < MAX_FILTERS]
        # Best is a facet that covers every posting, in slices under the cap, with the least overlap.
        usable.sort(key=lambda name: (sums[name] < size, max(facets[name].values()) >= (self.cap or 0), sums[name]))
        ids: set[str] = set()
        for name in usable[:FACETS_TRIED]:
            if not filters:
                self.listing.skipped = 0  # the slices will count them again
            for value, postings in facets[name].items():
                ids |= yield from self._slice(filters | {name: value}, postings)
            # A posting in no slice shows that the counts leave some out, unless the size is known otherwise.
            if len(ids | seen) + self.listing.skipped >= size and (seen <= ids or size > sums[name]):
                return ids
        self.listing.gap = (
            f"The board shows only {self.cap:,} postings at a time, and its filters do not cover the rest."
        )
        return ids

    def _size(self, total: int, sums: dict[str, int]) -> int:
        if total != self.cap:
            return total
        exact = [sums[name] for name in self.one_value_each if sums.get(name, 0) >= total]
        return max(exact) if exact else min((size for size in sums.values() if size >= total), default=total)
