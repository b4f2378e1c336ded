"""Charts as SVG, drawn by pygal. On a page they take their look from `charts.css`; a download carries it along."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from django.utils.safestring import SafeString

WIDTH = 420  # narrow, so that the text is still legible at a phone's width
FONT = 12
LONGEST_LABEL = 24
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Chart:
    """Bars and ranges lie sideways, a label a row. A range's series are its five percentiles, in order."""

    kind: Literal["bars", "ranges", "columns", "lines"]
    labels: Sequence[str]
    series: dict[str, Sequence[float]]
    number: Callable[[float], str] = field(default=lambda value: f"{value:,.0f}")
    top: float = 0  # the scale reaches at least this far

    @property
    def highest(self) -> float:
        return max(self.top, *(value for values in self.series.values() for value in values))


def inline(chart: Chart, title: str) -> SafeString:
    return SafeString(_render(chart, title, None))


def standalone(chart: Chart, title: str, caption: str) -> str:
    return _render(chart, title, caption)


def _render(chart: Chart, title: str, caption: str | None) -> str:
    import pygal  # its import takes longer than a page

    sizes = ("label", "major_label", "value", "legend", "title")
    options = {
        "style": pygal.style.Style(**{f"{name}_font_size": FONT for name in sizes}),
        "width": WIDTH,
        "margin": 6,
        "js": [],
        "css": [],
        "classes": ["chart", chart.kind],
        "no_prefix": True,
        "disable_xml_declaration": True,
        "value_formatter": chart.number,
        "show_legend": chart.kind == "lines" and len(chart.series) > 1,
        "legend_at_bottom": True,
        "truncate_legend": -1,
        "min_scale": 2,
        "max_scale": 5,
    }
    graph = (_sideways if chart.kind in ("bars", "ranges") else _upright)(pygal, chart, options)
    if caption is not None:
        graph.title, graph.x_title = _text(title), _text(caption)
        graph.height = graph.config.height + 60 + (FONT + 10) * ((len(title) + len(caption)) // 52)
    graph.add_xml_filter(lambda root: _finished(root, _text(title), styled=caption is not None))
    return str(graph.render(is_unicode=True))


def _sideways(pygal: Any, chart: Chart, options: dict[str, Any]) -> Any:
    labels = [
        _text(label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…") for label in chart.labels
    ]
    options |= {"height": 22 * len(labels) + 16, "x_labels": labels[::-1], "truncate_label": -1}
    series = [values[::-1] for values in chart.series.values()]
    if chart.kind == "ranges":
        graph = pygal.HorizontalStackedBar(**options | {"height": options["height"] + 24}, margin_right=20)
        graph.range = 0, chart.highest
        for below, above in zip([[0] * len(labels), *series], series, strict=False):
            graph.add("", [high - low for low, high in zip(below, above, strict=True)])
        return graph
    low, high = min(0, *series[0]), max(chart.highest, 0)
    room = (high - low or 1) * 0.22  # for the printed values
    graph = pygal.HorizontalBar(**options, print_values=True, print_values_position="top", show_y_labels=False)
    graph.show_x_labels, graph.show_y_labels, graph.rounded_bars = False, True, 2
    graph.range = low - room * (low < 0), high + room
    graph.add("", [{"value": value, "node": {"data-sign": "-" if value < 0 else "+"}} for value in series[0]])
    return graph


def _upright(pygal: Any, chart: Chart, options: dict[str, Any]) -> Any:
    every = -(-len(chart.labels) // 5)
    if chart.labels[every:] and chart.labels[0] == "0":  # a numbered axis has round steps
        every = next(step for step in (1, 2, 5, 10, 20, 30, 50, 100, every) if step >= every)
    labels = [label if place % every == 0 else "" for place, label in enumerate(chart.labels)]
    graph = (pygal.Line if chart.kind == "lines" else pygal.Bar)(
        **options, height=230, x_labels=labels, truncate_label=-1, show_dots=False, margin_right=26
    )
    graph.range = 0, max(chart.highest, 1)
    if 1 < chart.highest < 8 or (chart.highest <= 1 and not chart.top):  # counts have no halves
        graph.y_labels = list(range(int(max(chart.highest, 1)) + 1))
    for name, values in chart.series.items():
        graph.add(name, list(values))
    return graph


def _finished(root: Any, title: str, *, styled: bool) -> Any:
    """Our content security policy allows no inline script or style."""
    for parent in list(root.iter()):
        for child in list(parent):
            is_tooltip = "tooltip-overlay" in (child.get("class") or "") or (
                child.tag == "title" and parent is not root
            )
            is_blank_label = child.get("class") == "guides" and not child.findtext("text")
            if child.tag in ("script", "desc") or (child.tag == "style" and not styled) or is_tooltip or is_blank_label:
                parent.remove(child)
            elif child.tag == "style":
                child.text = _own_style()
            elif isinstance(child.tag, str):
                child.attrib.pop("style", None)
                child.attrib.pop("id", None)
    root.attrib.pop("id", None)
    root.set("role", "img")
    root.find("title").text = title
    return root


@cache
def _own_style() -> str:
    """With each colour's fallback written out, since drawing programs know no CSS variables."""
    css = (Path(__file__).parent / "static/web/charts.css").read_text(encoding="utf-8")
    return re.sub(r"var\(--[\w-]+, (#\w+)\)", r"\1", css)


def _text(text: str) -> str:
    return _NOT_XML.sub(" ", text)
