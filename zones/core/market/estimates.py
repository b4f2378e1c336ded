"""The estimates: a change between periods, a median's interval, and a survival curve. Pure."""

import math
from typing import NamedTuple

import numpy as np

from zones.core.search.index.store import Array

Z = 1.96
FALSE_DISCOVERIES = 0.05
_LARGE = 0.05  # an employer's share of a period
HORIZON = 365
MIN_AT_RISK = 10
LATEST_START = 3  # the age in days by which a curve must have enough roles


class Change(NamedTuple):
    change: float | None  # None from nothing
    low: float
    high: float
    z: float


class Counts(NamedTuple):
    """Openings in two periods. Employers post in bursts, so they are the unit of chance, and not their roles."""

    before: int
    after: int
    gaps: Array  # for each employer, how much of the log ratio would go without it (the jackknife)

    @classmethod
    def of(cls, before: Array, after: Array) -> Counts:
        """From each employer's counts. The first is of roles that name none, which are taken as independent."""
        b, a = int(before.sum()), int(after.sum())
        before, after = before[1:], after[1:]
        gaps = after * np.float32(1 / max(a, 1)) - before * np.float32(1 / max(b, 1))  # near enough for a small one
        for large in np.flatnonzero((before > _LARGE * b) | (after > _LARGE * a)):
            rest_b, rest_a = b - int(before[large]), a - int(after[large])
            gaps[large] = _log_ratio(b, a) - _log_ratio(rest_b, rest_a) if rest_b or rest_a else 0
        return cls(b, a, gaps)

    @property
    def log_ratio(self) -> float:
        return _log_ratio(self.before, self.after)

    @property
    def least_variance(self) -> float:
        """That of independent roles."""
        return 1 / max(self.after, 0.5) + 1 / max(self.before, 0.5)


def _log_ratio(before: int, after: int) -> float:
    return math.log(max(after, 0.5) / max(before, 0.5))


def change_of(counts: Counts, *, within: Counts | None = None) -> Change:
    """The change in number, or in the share of a whole."""
    log_ratio, gaps, least = counts.log_ratio, counts.gaps, counts.least_variance
    if within:
        log_ratio, gaps, least = log_ratio - within.log_ratio, gaps - within.gaps, least - within.least_variance
    error = math.sqrt(max(float(np.square(gaps).sum()), least, 1e-12))
    low, high = (math.expm1(log_ratio + side * Z * error) for side in (-1, 1))
    change = None if not counts.before else math.expm1(log_ratio) if counts.after else -1
    return Change(change, low if counts.after else -1, high, log_ratio / error)


def least_clear(scores: list[float]) -> float:
    """The least |z| that counts among so many tests, by Benjamini and Hochberg's rule. Infinite if none does."""
    ranked = enumerate(sorted(map(abs, scores), reverse=True), 1)
    passing = (z for rank, z in ranked if math.erfc(z / math.sqrt(2)) <= FALSE_DISCOVERIES * rank / len(scores))
    return min(passing, default=math.inf)


def median_reach(values: Array, median: float, employers: Array) -> float:
    """The median's 95% interval lies between the quantiles this far either side of a half (Woodruff's method).

    An employer pays all its roles alike, so the error is a jackknife over employers. Code 0 is for roles that name
    none, which are taken as independent.
    """
    from scipy.special import stdtrit  # its import takes longer than a page

    sides = np.sign(values - median) / 2
    sides -= sides.mean()
    sizes, sums = np.bincount(employers)[1:], np.bincount(employers, sides)[1:]
    unnamed = sides.compress(employers == 0)
    variance = np.square(sums / np.maximum(len(values) - sizes, 1)).sum() + np.square(unnamed / len(values)).sum()
    error = math.sqrt(max(variance, 0.25 / len(values)))
    return min(float(stdtrit(np.count_nonzero(sizes) + len(unnamed) - 1, 0.975)) * error, 0.5)


class Curve(NamedTuple):
    """By age in days, from 0, for as long as enough roles were watched."""

    still_open: Array
    error: Array
    at_risk: Array

    def median(self, errors: float = 0) -> int | None:
        below = np.flatnonzero(self.still_open + errors * self.error <= 0.5)
        return int(below[0]) if len(below) else None


def survival(entry: Array, exit: Array, closed: Array) -> Curve:
    """Kaplan-Meier with delayed entry: a role found at 40 days old says nothing about the first 40."""

    def by_age(ages: Array) -> Array:
        return np.bincount(np.minimum(ages, HORIZON + 1), minlength=HORIZON + 2)[: HORIZON + 1]

    at_risk = np.append(0, np.cumsum(by_age(entry) - by_age(exit))[:-1])
    enough = at_risk >= MIN_AT_RISK
    start = int(enough.argmax())
    length = start + int(np.append(enough[start:], False).argmin()) if 0 < start <= LATEST_START else 0
    at_risk, closings = at_risk[:length], (by_age(exit.compress(closed)) * enough)[:length]
    still_open = np.cumprod(1 - closings / np.maximum(at_risk, 1))
    greenwood = np.cumsum(closings / np.maximum(at_risk * (at_risk - closings), 1))
    return Curve(still_open, still_open * np.sqrt(greenwood), at_risk)
