"""Which group of ads keeps which role id."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from zones.core.roles.sql import array, run


class Succession(NamedTuple):
    kept: dict[str, list[int]]  # a role's id, and its ads from here on
    merged: dict[str, list[int]]  # a role that ends, and the group that took most of its ads
    unnamed: list[list[int]]


def succeed(groups: list[list[int]], role_of: Mapping[int, str], ages: Mapping[str, int]) -> Succession:
    """A role follows most of its ads, or on a tie its first. Of the roles that meet in a group, the oldest stays."""
    heirs: dict[str, tuple[int, int, int]] = {}
    for number, ads in enumerate(groups):
        shares = Counter(role_of[ad] for ad in ads if ad in role_of)
        firsts = {role_of[ad]: ad for ad in reversed(ads) if ad in role_of}
        for role, share in shares.items():
            heirs[role] = min(heirs.get(role, (0, 0, 0)), (-share, firsts[role], number))
    keepers: dict[int, str] = {}
    merged = {}
    for role in sorted(heirs, key=lambda role: (ages[role], heirs[role])):
        number = heirs[role][2]
        if keepers.setdefault(number, role) != role:
            merged[role] = groups[number]
    return Succession(
        kept={role: groups[number] for number, role in keepers.items()},
        merged=merged,
        unnamed=[ads for number, ads in enumerate(groups) if number not in keepers],
    )


def new_ids(seeds: list[str]) -> list[str]:
    """An id for each seed that no live role has.

    A seed names a group's first ad. So a split undoes a merge, id included, and a file that is removed and imported
    again gives its roles the ids they had.
    """
    ids: dict[int, str] = {}
    tries: Counter[str] = Counter()
    waiting = list(enumerate(seeds))
    for attempt in count():
        if not waiting:
            break
        wanted = {}
        for number, seed in waiting:
            # After a few clashes the steps grow, so that a seed with many roles costs few queries.
            tries[seed] += 1 if attempt < 3 else 2**attempt
            wanted[xxh3_64_hexdigest(f"{seed} {tries[seed]}".encode())] = number
        rows = run("SELECT id FROM core_role WHERE id = ANY(%s) AND merged_into_id IS NULL", array(wanted))
        taken = {role_id for (role_id,) in rows}
        ids |= {number: role_id for role_id, number in wanted.items() if role_id not in taken}
        waiting = [(number, seed) for number, seed in waiting if number not in ids]
    return [ids[number] for number in range(len(seeds))]
