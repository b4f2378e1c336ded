"""Which roles were watched well enough to count over time. Pure arithmetic on days, which are ordinals."""

from typing import NamedTuple

import numpy as np

from zones.core.search.index.schema import UNSTATED
from zones.core.search.index.store import Array

NOTICED_WITHIN = 7  # days; a role that shows up later than this after its stated date opened when it showed up
_DAY_BITS = 22


class Lives(NamedTuple):
    """The index's columns of these names, for some roles."""

    board: Array
    posted: Array
    watched: Array
    ended: Array
    lost: Array
    dated: Array

    @property
    def opened(self) -> Array:
        """The stated date is preferred, since a pause in sweeps moves first sightings from one period to the next."""
        return np.where(self.watched - self.posted <= NOTICED_WITHIN, self.posted, self.watched)


class Spells(NamedTuple):
    """Ages in days. Each role was watched after `entry` and through `exit`, when it `closed` or left our sight."""

    kept: Array  # a mask of the roles that have one
    entry: Array
    exit: Array
    closed: Array


class Coverage(NamedTuple):
    """Stretches in which complete sweeps of a board kept coming, sorted by board and then by time."""

    board: Array
    start: Array
    end: Array

    def last_day(self, today: int) -> int:
        """The latest day after which every board that is still swept daily has had a sweep."""
        return min(today, int(self.end.max()) if len(self.end) else today) - 2

    def among(self, boards: Array) -> Coverage:
        wanted = self._by_board(boards, False)
        wanted[boards] = True
        kept = wanted.take(self.board)
        return Coverage(self.board[kept], self.start[kept], self.end[kept])

    def through(self, first: int, last: int) -> Array:
        """The boards observed from before `first` until after `last`, so that their backlog lies outside."""
        boards: Array = self.board[(self.start < first) & (self.end > last)]
        return boards

    def usual_span(self, last: int) -> int:
        """For how many days up to `last` at least half of the boards observed then have been observed."""
        spans = np.sort(last - self.start[(self.start < last) & (self.end > last)])
        return int(spans[len(spans) // 2]) if len(spans) else 0

    def on_panel(self, boards: Array, first: int, last: int) -> Array:
        panel = self._by_board(boards, False)
        panel[self.through(first, last)] = True
        return panel.take(boards)

    def spells(self, lives: Lives) -> Spells:
        start, end = self._stretches(lives.board, lives.watched)
        until = end - 1  # the last sweep's day is not over
        born = np.where(lives.dated, lives.posted, lives.watched)
        since = np.maximum(lives.watched, start)
        has_ended = (lives.ended != UNSTATED) & (lives.ended <= until)
        left = np.where(has_ended, lives.ended, until)
        # A role that was already there, and states no date, has no known age.
        kept = (left > since) & (lives.dated | (lives.watched > start))
        entry, exit, closed = (part.compress(kept) for part in (since - born, left - born, has_ended & ~lives.lost))
        return Spells(kept, entry, exit, closed)

    def _stretches(self, boards: Array, days: Array) -> tuple[Array, Array]:
        """For each role, its board's first stretch that ends after that day, or else the last; zeros if it has none."""
        board, start, end = (np.pad(column, (0, 1)).astype(np.int32) for column in self)
        latest = self._by_board(boards, len(self.board))
        is_latest = np.flatnonzero(board[:-1] != board[1:])
        latest[board[is_latest]] = is_latest
        found = latest.take(boards)
        end_before = np.where(board == np.roll(board, 1), np.roll(end, 1), 0)
        earlier = np.flatnonzero((days < end_before.take(found)) & (boards != 0))
        found[earlier] = _keys(self.board, self.end).searchsorted(_keys(boards[earlier], days[earlier]), "right")
        return start.take(found), end.take(found)

    def _by_board(self, boards: Array, fill: bool | int) -> Array:
        return np.full(1 + max(boards.max(initial=0), self.board.max(initial=0)), fill)


def _keys(boards: Array, days: Array) -> Array:
    keys: Array = boards.astype(np.int64) << _DAY_BITS | days
    return keys


def periods(lives: Lives, coverage: Coverage, last: int, days: int) -> tuple[Array, Array]:
    """Masks of the roles that opened in the earlier and the later period, on boards observed through both."""
    first, opened = last - 2 * days + 1, lives.opened
    counted = coverage.on_panel(lives.board, first, last) & (opened >= first) & (opened <= last)
    later = opened > last - days
    return counted & ~later, counted & later
