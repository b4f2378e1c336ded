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
_SMALL_PART = 1 / 20  # of the index; the skills of so few roles are quicker to read than the roles of each skill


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

    def of(self, rows: Array) -> "Population":
        return Population(self.index, rows, self.today)

    def where(self, kept: Array) -> "Population":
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

    def highest(self, values: Array, limit: int) -> "Population":
        return self.of(self.rows[np.lexsort((self.number("id"), -values))[:limit]])

    def groups(self, by: Grouping, limit: int, *, roughly: bool = False) -> list[tuple[Label, "Population"]]:
        """The largest groups. Each is whole, even if they are `roughly` chosen, from a part of a large population."""
        column = self.index.choices[by]
        glanced = self.rows[:: 1 + len(self) // _GLANCE] if roughly else self.rows
        counts = column.counts(glanced)
        has_one_each = len(glanced) == len(self) == counts.sum()
        counts[0] = 0
        least = max(np.sort(counts)[-limit:][0], 1)
        codes = np.flatnonzero(counts >= least).tolist()
        codes = sorted(codes, key=lambda code: (-counts[code], column.labels[code].value))[:limit]
        labels = [column.labels[code] for code in codes]
        if by == "skill" and len(self) > _SMALL_PART * self.index.size:
            parts = self.asking_for([label.value for label in labels])
        elif has_one_each and by != "skill":
            parts = self._split(self.rows, self.first(by), codes, column.size)
        else:
            places, values = column.pairs(self.rows)
            parts = self._split(self.rows.take(places), values, codes, column.size)
        return list(zip(labels, parts, strict=True))

    def asking_for(self, skills: list[str]) -> list["Population"]:
        ours = np.zeros(self.index.size, bool)
        ours[self.rows] = True
        posted = (self.index.rows_with("skill", skill) for skill in skills)
        return [self.of(rows.compress(ours.take(rows))) for rows in posted]

    def _split(self, rows: Array, values: Array, codes: list[int], size: int) -> list["Population"]:
        """The rows that stand beside each of these codes."""
        rank_of = np.full(size, len(codes), np.uint8)
        rank_of[codes] = np.arange(len(codes))
        ranks = rank_of.take(values)
        wanted = ranks < len(codes)
        ranks = ranks.compress(wanted)
        rows = rows.compress(wanted).take(np.argsort(ranks, kind="stable"))
        return [self.of(part) for part in np.split(rows, np.cumsum(np.bincount(ranks, minlength=len(codes))))[:-1]]


def found(request: MarketRequest[Any], **changes: Any) -> Population:
    scope = scope_of(Search(q=request.q, exact=request.exact, filters=replace(request.filters, **changes)))
    return Population(scope.index, scope.rows, scope.today)


def ever_found(request: MarketRequest[Any]) -> Population:
    """For figures over time. Keeping only open or only recent roles would make every market a rising one."""
    return found(request, status="all", max_age_days=None)
