"""One figure as a page shows it."""

import dataclasses
import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.urls import reverse

from seam.messages.market import Demand, Figure, PayFigures, Summary, Trends
from web import charts
from web.labels import counted
from web.search.params import address
from zones.jobcache_app.market.comparing import pay_gap
from zones.jobcache_app.market.figures import KINDS
from zones.jobcache_app.market.method import method
from zones.jobcache_app.market.selection import Pairs
from zones.jobcache_app.market.showing import Shown, show
from zones.jobcache_app.market.wording import percent


@dataclasses.dataclass
class Card:
    name: str
    figure: Figure
    pairs: Pairs  # the parameters that give it
    about: str = ""  # its selection, in words
    is_open: bool = False
    beside: Sequence[charts.Chart] = ()  # whose scale it shares
    own_pay: float | None = None  # of the ad that it is set against
    kept_at: str = ""  # where the downloads of a frozen figure are, less their suffix

    @property
    def title(self) -> str:
        return KINDS[self.name].title

    @cached_property
    def shown(self) -> Shown:
        return show(self.figure)

    @property
    def method(self) -> list[str]:
        return method(self.figure)

    @property
    def chart(self) -> str:
        if not (chart := self.shown.chart):
            return ""
        if self.own_pay:
            chart = chart.with_mark("This ad", self.own_pay)
        return charts.inline(chart.scaled_like(self.beside) if self.beside else chart, self.title)

    @property
    def has_chart(self) -> bool:
        return not isinstance(self.figure, Summary) and self.shown.chart is not None

    @property
    def api_address(self) -> str:
        return self._at("")

    @property
    def downloads(self) -> Pairs:
        suffixes = ("svg", "csv") if self.has_chart else ("csv",)
        if self.kept_at:
            return [(suffix.upper(), f"{self.kept_at}.{suffix}") for suffix in suffixes]
        return [*((suffix.upper(), self._at(f".{suffix}")) for suffix in suffixes), ("JSON", self.api_address)]

    @property
    def sample_url(self) -> str:
        """The search that lists the roles that state pay."""
        if not isinstance(self.figure, PayFigures) or self.kept_at:
            return ""
        stating = [] if "min_pay" in dict(self._selection) else [("min_pay", "0")]
        return address("/", [*(pair for pair in self._selection if pair != ("keep_unstated", "pay")), *stating])

    @property
    def table(self) -> dict[str, Any]:
        return table(self.shown, [self._link(row.id) for row in self.shown.rows])

    @property
    def cloud(self) -> list[tuple[str, str, int]]:
        if not isinstance(self.figure, Demand) or self.figure.by != "skill" or not self.is_open:
            return []
        rows = self.figure.rows
        low, high = (math.log(rows[end].count) if rows else 0 for end in (-1, 0))
        words = [(r.name, self._link(r.id), 1 + round(4 * (math.log(r.count) - low) / (high - low or 1))) for r in rows]
        return sorted(words, key=lambda word: word[0].casefold())

    @property
    def stats(self) -> list[tuple[str, str, str]]:
        whole = self.figure
        assert isinstance(whole, Summary)
        stated = whole.workplace_stated_share
        return [
            (
                "Open roles" if "status" not in dict(self.pairs) else "Roles",
                f"{whole.sample.size:,}",
                f"in {counted(whole.ads, 'ad')}",
            ),
            *[("Employers", f"{whole.sample.employers:,}", "")] * (whole.sample.employers != 1),
            ("Remote", percent(whole.remote_share), "" if stated is None else f"{percent(stated)} state a workplace"),
            ("Pay stated", percent(whole.pay_stated_share), ""),
            # A file shows no reposts, since it was not watched.
            *[("Reposted", percent(whole.reposted_share), "")] * (whole.imported < whole.sample.size),
        ]

    @property
    def _selection(self) -> Pairs:
        return [pair for pair in self.pairs if pair[0] not in KINDS[self.name].options]

    def _at(self, suffix: str) -> str:
        return address(f"/api/v1/market/{self.name}{suffix}", self.pairs)

    def _link(self, id: str) -> str:
        """A row leads to the same question about its own group, and a trend's to that group's weeks."""
        by = getattr(self.figure, "by", None)
        if not id or by in (None, "title"):
            return ""
        if by == "company":
            return reverse("company", args=[id])
        kept = [pair for pair in self._selection if pair[0] != by or by == "skill"]
        if isinstance(self.figure, PayFigures):
            path = "/market/pay"
        elif isinstance(self.figure, Trends):
            path = "/market/time-open"
        else:
            path = {"skill": "/market/skills", "dataset": "/market/datasets"}.get(by, "/market")
        return address(path, dict.fromkeys([*kept, (by, id)]))


def table(shown: Shown, links: Sequence[str]) -> dict[str, Any]:
    """For market/table.html."""
    rows = [
        (row.name, link, [cell.partition("\n")[::2] for cell in row.cells], len(shown.heads) - len(row.cells))
        for row, link in zip(shown.rows, links, strict=True)
    ]
    return {"heads": [head.partition("\n")[::2] for head in shown.heads], "rows": rows}


def laid_out(cards: list[Card]) -> dict[str, Any]:
    """For market/figures.html. Two cards of one name are of two selections, and share a scale."""
    names = {card.name for card in cards}
    compares, gap = len(names) < len(cards), None
    for card in cards:
        card.is_open = len(names) == 1 or card.name in ("companies", "datasets")
    for first, second in zip(cards[::2], cards[1::2], strict=True) if compares else ():
        if first.has_chart and second.has_chart:
            first.beside = second.beside = [card.shown.chart for card in (first, second) if card.shown.chart]
        if isinstance(first.figure, PayFigures) and isinstance(second.figure, PayFigures):
            gap = pay_gap(first.figure, second.figure, (first.about, second.about))
    return {"cards": cards, "compares": compares, "gap": gap, "gap_table": gap and table(gap, [""] * len(gap.rows))}
