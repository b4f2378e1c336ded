"""Which ads a complete sweep may close. Imports no models."""

from collections.abc import Mapping, Set
from typing import NamedTuple

SIGHTINGS = 3  # sweeps in a row that must agree on a mass drop, an emptied board or a missing board
ALWAYS_ORDINARY = 2  # ads
ORDINARY_SHARE = 1 / 3


class Verdict(NamedTuple):
    closing: set[str]
    doubted: dict[str, int]  # these stay open, each with its sightings so far


def judge(*, open_ads: Set[str], listed: Set[str], dead_links: Set[str], doubted: Mapping[str, int]) -> Verdict:
    """`dead_links` are listed, though their own pages are gone. An ad once doubted needs every sighting."""
    missing = open_ads - listed
    is_mass = not listed or len(missing) > max(ALWAYS_ORDINARY, ORDINARY_SHARE * len(open_ads))
    suspect = (missing if is_mass else missing & doubted.keys()) | (dead_links & open_ads)
    still = {key: seen for key in suspect if (seen := doubted.get(key, 0) + 1) < SIGHTINGS}
    return Verdict(set(missing | suspect) - still.keys(), still)
