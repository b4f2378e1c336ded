"""Charts as SVG, drawn by pygal. On a page they take their look from `charts.css`; a download carries it along."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from django.utils.safestring import SafeString

from web.labels import one_line

WIDTH = 420  # narrow, so that the text is still legible at a phone's width
FONT = 12
LINE = 16
LONGEST_LINE = 25  # of a label


@dataclass(frozen=True)
class Chart:
    """Bars and ranges lie sideways, a label a row. A range's series are its five percentiles, in order."""

    kind: Literal["bars", "ranges", "columns", "lines"]
    labels: Sequence[str]
    series: dict[str, Sequence[float]]
    number: Callable[[float], str] = field(default=lambda value: f"{value:,.0f}")
    top: float = 0  # the scale reaches at least this far
    bottom: float = 0
    room: int = 0  # for labels, in letters, if they need less

    @property
    def highest(self) -> float:
        return max(self.top, *(value for values in self.series.values() for value in values))

    @property
    def lowest(self) -> float:
        return min(self.bottom, *(value for values in self.series.values() for value in values))

    def with_mark(self, label: str, value: float) -> Chart:
        """Ranges, under a first row that marks one value."""
        half = max(self.highest, value) / 80
        mark = (value - half, value - half, value - half, value + half, value + half)
        series = {name: [end, *values] for (name, values), end in zip(self.series.items(), mark, strict=True)}
        return replace(self, labels=[label, *self.labels], series={**series})

    def scaled_like(self, others: Sequence[Chart]) -> Chart:
        """With one scale and the same room for labels, so that equal bars are equally long."""
        every = (self, *others)
        room = max(len(line) for chart in every for label in chart.labels for line in _lines(label))
        return replace(self, top=max(c.highest for c in every), bottom=min(c.lowest for c in every), room=room)


def inline(chart: Chart, title: str) -> SafeString:
    return SafeString(_render(chart, title, None))


def standalone(chart: Chart, title: str, caption: str) -> str:
    return _render(chart, title, caption)


def _render(chart: Chart, title: str, caption: str | None) -> str:
    import pygal  # its import takes longer than a page

    # pygal makes room for a monospaced font, which is wider than ours.
    sizes = dict.fromkeys(("label", "major_label", "value", "legend"), FONT - 1)
    options = {
        "style": pygal.style.Style(**{f"{name}_font_size": size for name, size in sizes.items()}),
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
    graph.add_xml_filter(lambda root: _finished(root, one_line(title), styled=caption is not None))
    if caption is not None:
        graph.add_xml_filter(lambda root: _captioned(root, one_line(title), one_line(caption)))
    return str(graph.render(is_unicode=True))


def _lines(label: str) -> list[str]:
    return textwrap.wrap(one_line(label), LONGEST_LINE, max_lines=2, placeholder="…") or [""]


def _sideways(pygal: Any, chart: Chart, options: dict[str, Any]) -> Any:
    labels = [_lines(label) for label in reversed(chart.labels)]  # pygal draws from the bottom up
    series = [values[::-1] for values in chart.series.values()]
    height = (16 + 7 * max(map(len, labels))) * len(labels) + 16
    widest = [max(lines, key=len).ljust(chart.room) for lines in labels]  # these only make room
    options |= {"x_labels": widest, "truncate_label": -1}
    if chart.kind == "ranges":
        graph = pygal.HorizontalStackedBar(**options, height=height + 24, margin_right=20, range=(0, chart.highest))
        for below, above in zip([[0] * len(labels), *series], series, strict=False):
            graph.add("", [high - low for low, high in zip(below, above, strict=True)])
    else:
        low, high = chart.lowest, max(chart.highest, 0)
        room = (high - low or 1) * (0.4 if low < 0 else 0.22)  # for the printed values
        graph = pygal.HorizontalBar(**options, height=height, print_values=True, print_values_position="top")
        graph.show_x_labels, graph.rounded_bars, graph.range = False, 2, (low - room * (low < 0), high + room)
        graph.add("", [{"value": value, "node": {"data-sign": "-" if value < 0 else "+"}} for value in series[0]])
    graph.add_xml_filter(lambda root: _labelled(root, labels, series[0]))
    return graph


def _labelled(root: Any, labels: list[list[str]], values: Sequence[float]) -> Any:
    """pygal has no labels of two lines, and centres a value on the end of its bar."""
    for text, lines in zip(root.findall(".//g[@class='axis y']/g/text"), labels, strict=True):
        text.text = None
        for line, shift in zip(lines, ("-6", "13") if lines[1:] else ("0",), strict=True):
            span = text.makeelement("tspan", {"x": text.get("x"), "dy": shift})
            span.text = line
            text.append(span)
    for text, value in zip(root.findall(".//text[@class='value']"), values, strict=False):
        text.set("text-anchor", "end" if value < 0 else "start")
    return root


def _upright(pygal: Any, chart: Chart, options: dict[str, Any]) -> Any:
    every = -(-len(chart.labels) // 5)
    if chart.labels[every:] and chart.labels[0] == "0":  # a numbered axis has round steps
        every = next(step for step in (1, 2, 5, 10, 20, 30, 50, 100, every) if step >= every)
    labels = [one_line(label) if place % every == 0 else "" for place, label in enumerate(chart.labels)]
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
    for parent in reversed(list(root.iter())):  # children first, since a label is blank once its tooltip is gone
        for child in list(parent):
            is_tooltip = "tooltip-overlay" in (child.get("class") or "") or (
                child.tag == "title" and parent is not root
            )
            is_blank_label = child.get("class") == "guides" and not "".join(child.itertext()).strip()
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


def _captioned(root: Any, title: str, caption: str) -> Any:
    """Outside the plot, where pygal's own titles would squeeze it."""
    above, below, height = textwrap.wrap(title, 58), textwrap.wrap(caption, 64), float(root.get("viewBox").split()[3])
    top, total = -LINE * len(above) - 12, height + LINE * (len(above) + len(below)) + 28
    root.set("viewBox", f"-6 {top} {WIDTH + 12} {total}")
    root.find("g/rect").attrib.update({"x": "-6", "y": str(top), "width": str(WIDTH + 12), "height": str(total)})
    for name, start, lines in (("heading", top + 4, above), ("caption", height + 4, below)):
        for number, line in enumerate(lines, 1):
            text = root.makeelement("text", {"class": name, "x": "6", "y": str(start + LINE * number)})
            text.text = line
            root.append(text)
    return root


@cache
def _own_style() -> str:
    """With each colour's fallback written out, since drawing programs know no CSS variables."""
    css = (Path(__file__).parent / "static/web/charts.css").read_text(encoding="utf-8")
    return re.sub(r"var\(--[\w-]+, (#\w+)\)", r"\1", css)
