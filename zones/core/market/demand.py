"""What a market asks for."""

from datetime import date
from itertools import combinations
from typing import Any

import numpy as np

from seam.messages.market import (
    Demand,
    DemandRow,
    Grouping,
    PostingPeriod,
    Postings,
    SkillPair,
    SkillPairs,
    Summary,
)
from zones.core.market.population import MIN_EMPLOYERS, MIN_ROLES, Population, share, too_few
from zones.core.search.index.schema import UNSTATED
from zones.core.search.index.store import Array

PAIRED_SKILLS = 50
MIN_TOGETHER = 5
_EPOCH = date(1970, 1, 1).toordinal()
# The longest span of days that each period is used for, and its NumPy unit.
_PERIODS: tuple[tuple[float, Any, str], ...] = (
    (45, "day", "D"), (366, "week", "W"), (6 * 366, "month", "M"), (np.inf, "year", "Y"),
)  # fmt: skip


def summary(roles: Population) -> Summary:
    workplaces, code = roles.first("workplace"), roles.index.choices["workplace"].code

    def share_of(mask: Array) -> float | None:
        return share(int(np.count_nonzero(mask)), len(roles))

    return Summary(
        sample=roles.sample(),
        note=_note(roles),
        ads=int(roles.number("ad_count").sum()),
        remote_share=share_of(workplaces == code("remote")),
        hybrid_share=share_of(workplaces == code("hybrid")),
        workplace_stated_share=share_of(workplaces),
        pay_stated_share=share_of(roles.number("pay_max") != UNSTATED),
        reposted_share=share_of(roles.number("reposts")),
        imported=len(roles) - int(np.count_nonzero(roles.number("board"))),
    )


def demand(roles: Population, by: Grouping, limit: int) -> Demand:
    rows = tuple(
        DemandRow(label.value, label.text, len(group), share(len(group), len(roles)), group.employers())
        for label, group in roles.groups(by, limit)
    )
    unstated = len(roles) - int(np.count_nonzero(roles.first(by)))
    return Demand(sample=roles.sample(), note=_note(roles), by=by, unstated=unstated, rows=rows)


def skill_pairs(roles: Population, limit: int) -> SkillPairs:
    sample, groups = roles.sample(), roles.groups("skill", PAIRED_SKILLS, roughly=True)
    bits = [_bits(group) for _, group in groups]
    scored = []
    for a, b in combinations(range(len(groups)), 2):
        both, one, other = int(np.bitwise_count(bits[a] & bits[b]).sum()), len(groups[a][1]), len(groups[b][1])
        if both >= MIN_TOGETHER and (lift := both * len(roles) / (one * other)) > 1:
            scored.append((both / (one + other - both), both, lift, a, b))
    rows = []
    for overlap, both, lift, a, b in sorted(scored, key=lambda pair: (-pair[0], -pair[1])):
        (first, _), (second, smaller) = groups[a], groups[b]
        has_first = bits[a].view(np.uint8).take(smaller.rows >> 3) >> (smaller.rows & 7) & 1
        employers = smaller.where(has_first).employers()
        if employers >= min(MIN_EMPLOYERS, sample.employers):  # else it is one employer's standard paragraph
            names = first.value, first.text, second.value, second.text
            rows.append(SkillPair(*names, both, employers, round(overlap, 4), round(lift, 2)))
        if len(rows) == limit:
            break
    note = None if rows else too_few("roles, from several employers, that ask for the same two skills", MIN_TOGETHER)
    return SkillPairs(sample=sample, note=note, rows=tuple(rows))


def postings(roles: Population) -> Postings:
    imported = roles.where(roles.first("dataset") != 0)
    dated = imported.where(imported.number("dated"))
    undated = len(imported) - len(dated)
    if not len(dated):
        note = "Not enough data: no imported role here states when it was posted."
        return Postings(sample=dated.sample(), note=note, period="day", undated=undated, rows=())
    days = dated.number("posted") - _EPOCH
    period, unit = next((name, unit) for longest, name, unit in _PERIODS if np.ptp(days) <= longest)
    shift = 3 * (unit == "W")  # NumPy's weeks start on Thursdays
    buckets = (days + shift).astype("M8[D]").astype(f"M8[{unit}]")
    step = np.timedelta64(1, unit)
    starts = np.arange(buckets.min(), buckets.max() + step, step)
    offsets = (buckets - buckets.min()).astype(np.int16)
    parts = np.split(dated.rows[np.argsort(offsets, kind="stable")], np.cumsum(np.bincount(offsets))[:-1])
    rows = tuple(
        PostingPeriod(start, len(part), dated.of(part).employers())
        for start, part in zip((starts.astype("M8[D]") - np.timedelta64(shift, "D")).tolist(), parts, strict=True)
    )
    return Postings(sample=dated.sample(), period=period, undated=undated, rows=rows)


def _bits(roles: Population) -> Array:
    mask = np.zeros(-(-roles.index.size // 64) * 64, bool)
    mask[roles.rows] = True
    return np.packbits(mask, bitorder="little").view(np.uint64)


def _note(roles: Population) -> str | None:
    return f"Not enough data for shares: they need at least {MIN_ROLES} roles." if len(roles) < MIN_ROLES else None
