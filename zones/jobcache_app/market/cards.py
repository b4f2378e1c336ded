"""One figure as a page shows it."""

import dataclasses
import math
from functools import cached_property

from django.urls import reverse

from seam.messages.market import Demand, Figure, Summary
from web import charts
from web.labels import counted
from web.search.params import address
from zones.jobcache_app.market.figures import KINDS
from zones.jobcache_app.market.selection import Pairs
from zones.jobcache_app.market.showing import Shown, percent, show


@dataclasses.dataclass
class Card:
    name: str
    figure: Figure
    pairs: Pairs  # the parameters that give it
    about: str = ""  # which of two selections
    top: float = 0
    is_open: bool = False

    @property
    def title(self) -> str:
        return KINDS[self.name].title

    @cached_property
    def shown(self) -> Shown:
        return show(self.figure)

    @property
    def chart(self) -> str:
        chart = self.shown.chart
        return charts.inline(dataclasses.replace(chart, top=max(chart.top, self.top)), self.title) if chart else ""

    @property
    def downloads(self) -> Pairs:
        path = f"/api/v1/market/{self.name}"
        suffixes = {"SVG": ".svg"} if self.name != "summary" and self.shown.chart else {}
        return [
            (label, address(path + end, self.pairs)) for label, end in (suffixes | {"CSV": ".csv", "JSON": ""}).items()
        ]

    @property
    def table(self) -> list[tuple[str, str, list[str]]]:
        """Each row's name, where it leads, and its numbers."""
        links = self._links() if isinstance(self.figure, Demand) else [""] * len(self.shown.rows)
        return [(name, link, cells) for (name, *cells), link in zip(self.shown.rows, links, strict=True)]

    @property
    def cloud(self) -> list[tuple[str, str, int]]:
        if not isinstance(self.figure, Demand) or self.figure.by != "skill" or not self.is_open:
            return []
        rows = self.figure.rows
        low, high = (math.log(rows[end].count) if rows else 0 for end in (-1, 0))
        sizes = [1 + round(4 * (math.log(row.count) - low) / (high - low or 1)) for row in rows]
        return sorted(zip([row.name for row in rows], self._links(), sizes, strict=True), key=lambda w: w[0].casefold())

    @property
    def stats(self) -> list[tuple[str, str, str]]:
        whole = self.figure
        assert isinstance(whole, Summary)
        return [
            ("Roles", f"{whole.sample.size:,}", f"in {counted(whole.ads, 'ad')}"),
            ("Employers", f"{whole.sample.employers:,}", ""),
            ("Remote", percent(whole.remote_share), _unless_none(whole.workplace_stated_share, "state a workplace")),
            ("State pay", percent(whole.pay_stated_share), ""),
            ("Reposted", percent(whole.reposted_share), ""),
        ]

    def _links(self) -> list[str]:
        demand = self.figure
        assert isinstance(demand, Demand)
        if demand.by == "company":
            return [reverse("company", args=[row.id]) for row in demand.rows]
        if demand.by == "title":
            return [""] * len(demand.rows)
        kept = [pair for pair in self.pairs if pair[0] != "limit" and (pair[0] != demand.by or demand.by == "skill")]
        path = {"skill": "/market/skills", "dataset": "/market/datasets"}.get(demand.by, "/market")
        return [address(path, dict.fromkeys([*kept, (demand.by, row.id)])) for row in demand.rows]


def _unless_none(share: float | None, words: str) -> str:
    return "" if share is None else f"{percent(share)} {words}"
