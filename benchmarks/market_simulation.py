"""A market whose truth is known, as a crawler that keeps adding boards would see it."""

import math
from typing import NamedTuple

import numpy as np

from zones.core.market.coverage import Coverage, Lives, periods
from zones.core.market.estimates import Change, Counts, change_of, survival
from zones.core.search.index.schema import UNSTATED
from zones.core.search.index.store import Array

TODAY = 740_000
HISTORY = 400  # days of market before today, so that every board has an old backlog
PERIOD = 28
MEDIAN_OPEN = 30


class Seen(NamedTuple):
    lives: Lives
    coverage: Coverage
    planted: Array  # a mask: the fifth of the roles whose openings may have been raised


def simulate(seed: int, *, boards: int = 3_000, daily: int = 4_000, rise: float = 0) -> Seen:
    """A third of the boards are there from the start, and the rest come ever faster. One in ten is lost again.

    Each board is swept daily. Three in ten state no posting dates. Time open is log-normal.
    """
    random = np.random.default_rng(seed)
    start = TODAY - np.where(random.random(boards) < 1 / 3, 120, random.exponential(20, boards).astype(int))
    end = np.where(random.random(boards) < 0.1, random.integers(start, TODAY + 1), TODAY)
    born = random.uniform(TODAY - HISTORY, TODAY + 1, daily * HISTORY)
    planted = random.random(len(born)) < 0.2
    extra = born[planted & (born >= TODAY - 1 - PERIOD) & (random.random(len(born)) < rise)]
    born, planted = np.append(born, extra), np.append(planted, np.ones(len(extra), bool))
    board = random.integers(boards, size=len(born))
    gone = born + random.lognormal(math.log(MEDIAN_OPEN), 0.7, len(born))
    hour = random.random(boards)[board]  # of its board's daily sweep
    watched, ended = np.maximum(np.ceil(born - hour), start[board]), np.ceil(gone - hour)
    seen = (watched < ended) & (watched <= end[board])
    dated, lost = board % 10 >= 3, (ended > end[board]) & (end[board] < TODAY)
    ended = np.where(lost, end[board], np.where(ended > TODAY, UNSTATED, ended))
    days = (day[seen].astype(np.int32) for day in (board + 1, np.where(dated, born, watched), watched, ended))
    lives = Lives._make([*days, lost[seen], dated[seen]])
    return Seen(lives, Coverage(np.arange(1, boards + 1), start, end), planted[seen])


def trend(seen: Seen, among: Array | bool = True) -> Change:
    both = periods(seen.lives, seen.coverage, seen.coverage.last_day(TODAY), PERIOD)
    size = len(seen.coverage.board) + 1
    return change_of(Counts.of(*(np.bincount(seen.lives.board[period & among], minlength=size) for period in both)))


def naive_trend(seen: Seen) -> float:
    """Of roles first seen."""
    before, after = np.histogram(seen.lives.watched, TODAY - 1 - PERIOD * np.array([2, 1, 0]) - 0.5)[0]
    return float(after / before - 1)


def median_open(seen: Seen) -> int | None:
    return survival(*seen.coverage.spells(seen.lives)[1:]).median()


def naive_median_open(seen: Seen) -> float:
    """From first sight to closing, of the roles that have closed."""
    return float(np.median((seen.lives.ended - seen.lives.watched)[seen.lives.ended != UNSTATED]))
