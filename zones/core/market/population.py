"""The roles that a figure is about, and their split into groups."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from msgspec.structs import replace

from seam.messages.market import Grouping, MarketRequest, RoleLine, Sample
from seam.messages.search import Search
from zones.core.search.index.schema import Label
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.scope import scope_of

MIN_ROLES = 10  # for a share or a percentile
MIN_EMPLOYERS = 3  # for a claim about a market
_GLANCE = 100_000
_SMALL_PART = 1 / 20  # of the index; the values of so few roles are quickest read role by role


def too_few(what: str, least: int = MIN_ROLES) -> str:
    return f"Not enough data: this needs at least {least} {what}."


def share(count: int, total: int) -> float | None:
    return round(int(count) / total, 4) if total >= MIN_ROLES else None


@dataclass(frozen=True)
class Population:
    index: Snapshot
    rows: Array
    today: date

    def __len__(self) -> int:
        return len(self.rows)

    def of(self, rows: Array) -> Population:
        return Population(self.index, rows, self.today)

    def where(self, kept: Array) -> Population:
        return self.of(self.rows.compress(kept))

    def number(self, name: str) -> Array:
        return self.index.numbers[name].take(self.rows)

    def first(self, name: str) -> Array:
        return self.index.choices[name].first.take(self.rows)

    def by_employer(self) -> Array:
        """Roles for each company code. Code 0 holds those that name none."""
        return np.bincount(self.first("company"), minlength=self.index.choices["company"].size)

    def employers(self) -> int:
        seen = np.zeros(self.index.choices["company"].size, bool)
        seen[self.first("company")] = True
        return int(np.count_nonzero(seen[1:]))

    def sample(self) -> Sample:
        return Sample(len(self), self.employers(), self.index.manifest.version, self.today)

    def lines(self) -> tuple[RoleLine, ...]:
        cards = map(self.index.card, self.rows.tolist())
        return tuple(RoleLine(card.id, card.title, card.company, card.posted, card.reposts) for card in cards)

    def highest(self, values: Array, limit: int) -> Population:
        return self.of(self.rows[np.lexsort((self.number("id"), -values))[:limit]])

    def groups(self, by: Grouping, limit: int, *, roughly: bool = False) -> list[tuple[Label, Population]]:
        """The largest groups. Each is whole, even if they are `roughly` chosen, from a part of a large population."""
        column = self.index.choices[by]
        counts = column.counts(self.rows[:: 1 + len(self) // _GLANCE] if roughly else self.rows)
        counts[0] = 0
        least = max(np.sort(counts)[-limit:][0], 1)
        codes = np.flatnonzero(counts >= least).tolist()
        codes = sorted(codes, key=lambda code: (-counts[code], column.labels[code].value))[:limit]
        labels = [column.labels[code] for code in codes]
        if len(self) <= _SMALL_PART * self.index.size:
            places, values = column.pairs(self.rows)
            parts = self._split(self.rows.take(places), values, codes, column.size)
        elif by == "skill":
            parts = self.asking_for([label.value for label in labels])
        else:
            rows, values = _further(self.index, by)
            ours = self._mask().take(rows) if len(rows) else np.empty(0, bool)
            rows, values = np.append(self.rows, rows.compress(ours)), np.append(self.first(by), values.compress(ours))
            parts = self._split(rows, values, codes, column.size)
        return list(zip(labels, parts, strict=True))

    def asking_for(self, skills: list[str]) -> list[Population]:
        ours, posted = self._mask(), (self.index.rows_with("skill", skill) for skill in skills)
        return [self.of(rows.compress(ours.take(rows))) for rows in posted]

    def _mask(self) -> Array:
        mask = np.zeros(self.index.size, bool)
        mask[self.rows] = True
        return mask

    def _split(self, rows: Array, values: Array, codes: list[int], size: int) -> list[Population]:
        """The rows that stand beside each of these codes."""
        rank_of = np.full(size, len(codes), np.uint8)
        rank_of[codes] = np.arange(len(codes))
        ranks = rank_of.take(values)
        wanted = ranks < len(codes)
        ranks = ranks.compress(wanted)
        order = np.argsort(ranks, kind="stable")
        ends = ranks.take(order).searchsorted(np.arange(1, len(codes) + 1, dtype=np.uint8))
        return [self.of(part) for part in np.split(rows.compress(wanted).take(order), ends)[:-1]]


def _further(index: Snapshot, by: Grouping) -> tuple[Array, Array]:
    """Every value of a row beyond its first, as rows and codes. They are few, and found once for each snapshot."""
    known = index.derived(_further_values)
    if by not in known:
        column = index.choices[by]
        rows, codes = column.pairs(np.arange(index.size))
        is_further = codes != column.first.take(rows)
        known[by] = rows.compress(is_further), codes.compress(is_further).astype(column.first.dtype)
    return known[by]


def _further_values(_: Snapshot) -> dict[Grouping, tuple[Array, Array]]:
    return {}


def found(request: MarketRequest[Any], **changes: Any) -> Population:
    scope = scope_of(Search(q=request.q, exact=request.exact, filters=replace(request.filters, **changes)))
    return Population(scope.index, scope.rows, scope.today)


def ever_found(request: MarketRequest[Any]) -> Population:
    """For figures over time. Keeping only open or only recent roles would make every market a rising one."""
    return found(request, status="all", max_age_days=None)
