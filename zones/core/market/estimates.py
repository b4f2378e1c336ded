"""The two estimates: a change between periods, and a survival curve. Pure."""

import math
from typing import NamedTuple

import numpy as np

from zones.core.search.index.store import Array

Z = 1.96
FALSE_DISCOVERIES = 0.05
HORIZON = 365
MIN_AT_RISK = 10
LATEST_START = 3  # the age in days by which a curve must have enough roles


class Change(NamedTuple):
    change: float | None  # None from nothing
    low: float
    high: float
    z: float


def change_of(before: Array, after: Array) -> Change:
    """From each employer's counts. Employers post in bursts, so they are the unit of chance, and not their roles.

    The first count is of roles that name no employer, which are taken as independent.
    """
    total_before, total_after = int(before.sum()), int(after.sum())
    b, a = max(total_before, 0.5), max(total_after, 0.5)
    gaps = after[1:] / a - before[1:] / b
    clustered = float(np.square(gaps).sum()) + after[0] / a**2 + before[0] / b**2
    error, log_ratio = math.sqrt(max(clustered, 1 / a + 1 / b)), math.log(a / b)
    low, high = (math.expm1(log_ratio + side * Z * error) for side in (-1, 1))
    change = total_after / total_before - 1 if total_before else None
    return Change(change, low if total_after else -1, high, log_ratio / error)


def least_clear(scores: list[float]) -> float:
    """The least |z| that counts among so many tests, by Benjamini and Hochberg's rule. Infinite if none does."""
    ranked = enumerate(sorted(map(abs, scores), reverse=True), 1)
    passing = (z for rank, z in ranked if math.erfc(z / math.sqrt(2)) <= FALSE_DISCOVERIES * rank / len(scores))
    return min(passing, default=math.inf)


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
