"""Each kind of figure in words, as a chart and as a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import singledispatch

from seam.messages.market import (
    Demand,
    Figure,
    Hiring,
    PayFigures,
    PayRow,
    Postings,
    Sample,
    SkillPairs,
    TimeOpen,
    TrendRow,
    Trends,
)
from web.charts import Chart
from web.labels import counted, day_label, money_label

CHARTED = 15
NOT_ENOUGH = "not enough data"
MARKS = {"rising": " ▲", "falling": " ▼"}
GROUPINGS = {
    "skill": "Skill", "occupation": "Field", "title": "Title", "country": "Country", "region": "Region",
    "city": "City", "company": "Company", "seniority": "Level", "workplace": "Workplace", "employment": "Job type",
    "dataset": "Dataset",
}  # fmt: skip


@dataclass(frozen=True)
class Shown:
    caption: str  # begins with the sample
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    chart: Chart | None = None
    headline: str = ""
    key: str = ""  # how to read the chart
    warnings: Sequence[str] = ()


def sample_label(sample: Sample) -> str:
    return f"{counted(sample.size, sample.unit.removesuffix('s'))} from {counted(sample.employers, 'employer')}"


def percent(share: float | None) -> str:
    return NOT_ENOUGH if share is None else f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def thousands(number: float) -> str:
    return f"{number:,.0f}"


def signed(change: float | None) -> str:
    return "\N{EN DASH}" if change is None else f"{round(change * 100):+,}%".replace("-", "\N{MINUS SIGN}")


def amount(value: float | None, currency: str) -> str:
    return "\N{EN DASH}" if value is None else money_label(round(value), round(value), currency)


def dominance(row: PayRow, currency: str) -> str:
    rest = row.median_without_dominant
    without = f"the median is {amount(rest, currency)}" if rest else "there is not enough data"
    return f"{row.dominant_employer} has {percent(row.dominant_share)} of these roles. Without it, {without}."


@singledispatch
def show(figure: Figure) -> Shown:
    raise NotImplementedError


@show.register
def _demand(demand: Demand) -> Shown:
    top, noun = demand.rows[:CHARTED], GROUPINGS[demand.by]
    as_counts = demand.by in ("company", "title", "dataset")
    unstated = f" No {noun.lower()} is known for {demand.unstated:,}." * bool(
        demand.unstated and demand.by != "dataset"
    )
    return Shown(
        caption=f"{sample_label(demand.sample)}.{unstated}",
        heads=(noun, "Roles", "Share", "Employers"),
        rows=[(row.name, f"{row.count:,}", percent(row.share), f"{row.employers:,}") for row in demand.rows],
        chart=_bars([(r.name, r.count if as_counts else r.share) for r in top], thousands if as_counts else percent),
        key="Roles" if as_counts else "Share of roles",
    )


@show.register
def _pairs(pairs: SkillPairs) -> Shown:
    named = [(f"{row.name} + {row.other_name}", row) for row in pairs.rows]
    return Shown(
        caption=f"{sample_label(pairs.sample)}.",
        heads=("Skills", "Roles", "Overlap", "Against chance", "Employers"),
        rows=[(n, f"{r.count:,}", percent(r.overlap), f"{r.lift:.1f} times", f"{r.employers:,}") for n, r in named],
        chart=_bars([(name, row.overlap) for name, row in named[:CHARTED]], percent),
        key="Of the roles that ask for either skill, the share that ask for both",
    )


@show.register
def _pay(pay: PayFigures) -> Shown:
    every, currency = (pay.overall, *pay.rows), pay.currency
    drawn = [row for row in every if row.median is not None][: CHARTED + 1]
    names = ("p10", "p25", "median", "p75", "p90")

    def short(value: float) -> str:
        size, letter = (1e6, "M") if value >= 1e6 else (1e3, "k") if value else (1, "")
        return amount(0, currency).replace("0", f"{value / size:g}{letter}")

    def cells(row: PayRow) -> tuple[str, ...]:
        figures = [amount(getattr(row, name), currency) for name in names] if row.median else [NOT_ENOUGH]
        return row.name, f"{row.count:,}", f"{row.employers:,}", *figures

    # That one company has all of its own roles is no warning.
    own = every if pay.sample.employers == 1 else pay.rows if pay.by == "company" else ()
    skewed = [row for row in every if row.dominant_employer and not (row in own and row.dominant_share == 1)]
    labels = [row.name + " *" * (row in skewed) for row in drawn]
    middle = " to ".join(amount(value, currency) for value in (pay.overall.p25, pay.overall.p75))
    return Shown(
        caption=f"{sample_label(pay.sample)} state pay, and {pay.unstated:,} do not.",
        heads=(GROUPINGS[pay.by] if pay.by else "", "Roles", "Employers", "10th", "25th", "Median", "75th", "90th"),
        rows=[cells(row) for row in every if row.count],
        chart=Chart("ranges", labels, {n: [getattr(r, n) for r in drawn] for n in names}, short) if drawn else None,
        headline=f"Median {amount(pay.overall.median, currency)} a year; the middle half pay {middle}" if drawn else "",
        key=f"{currency} a year. Light: 10th to 90th percentile. Solid: 25th to 75th, split at the median",
        warnings=[f"* {row.name}: {dominance(row, currency)}" for row in skewed],
    )


@show.register
def _trends(trends: Trends) -> Shown:
    clear = [row for row in trends.rows if row.share_verdict in MARKS and row.share_change is not None]
    clear = sorted(clear[:CHARTED], key=lambda row: -(row.share_change or 0))
    overall, naive, noun = trends.overall, trends.naive_change, GROUPINGS[trends.by] if trends.by else ""
    key = "Change in the share of new roles" if clear else f"No {noun.lower()}'s share has clearly changed"
    headline = f"New roles: {signed(overall.change)} ({_interval(overall)}), {overall.verdict}"
    differs = naive is not None and overall.change is not None and abs(naive - overall.change) > 0.1

    def cells(row: TrendRow) -> tuple[str, ...]:
        change = NOT_ENOUGH if row.verdict == NOT_ENOUGH else signed(row.change) + MARKS.get(row.verdict, "")
        share = "" if row is overall else signed(row.share_change) + MARKS.get(row.share_verdict, "")
        return row.name, f"{row.before:,}", f"{row.after:,}", change, _interval(row), share, f"{row.employers:,}"

    return Shown(
        caption=f"{sample_label(trends.sample)}, on {counted(trends.boards, 'board')} observed throughout. The "
        f"{trends.days} days to {day_label(trends.end)} against the {trends.days} before."
        + (f" Counting every role that we first saw would say {signed(naive)}, which is no trend." if differs else ""),
        heads=(noun, "Before", "After", "Change", "95% interval", "Share", "Employers"),
        rows=[cells(row) for row in (overall, *trends.rows) if row.before or row.after],
        chart=_bars([(row.name, row.share_change) for row in clear], signed),
        headline="" if overall.low is None else headline,
        key=f"{key}. Only changes beyond chance are charted, and marked ▲ or ▼ in the table" if trends.rows else "",
    )


@show.register
def _hiring(hiring: Hiring) -> Shown:
    weeks = hiring.rows
    series: dict[str, Sequence[float]] = {"Opened": [w.opened for w in weeks], "Closed": [w.closed for w in weeks]}
    return Shown(
        caption=f"{sample_label(hiring.sample)}, on {counted(hiring.boards, 'board')} observed throughout.",
        heads=("Week from", "Opened", "Closed"),
        rows=[(day_label(week.start), f"{week.opened:,}", f"{week.closed:,}") for week in weeks],
        chart=Chart("lines", [_period_label(week.start, "week") for week in weeks], series) if weeks else None,
        key=f"Roles a week, from {day_label(weeks[0].start)}" if weeks else "",
    )


@show.register
def _time_open(time: TimeOpen) -> Shown:
    points = [point for point in time.rows if point.day <= max(3 * (time.median_days or 365), 30)]
    chart = Chart("lines", [str(p.day) for p in points], {"Still open": [p.still_open for p in points]}, percent, 1)
    interval = f" (95% interval {time.median_low} to {time.median_high})" if time.median_high else ""
    return Shown(
        caption=f"{sample_label(time.sample)}, of which {time.closed:,} were seen to close.",
        heads=("Days since posting", "Still open", "Roles watched"),
        rows=[(str(p.day), percent(p.still_open), f"{p.at_risk:,}") for p in time.rows[7::7]],
        chart=chart if points else None,
        headline=f"Half close within {counted(time.median_days, 'day')}{interval}" if time.median_days else "",
        key="Share still open, by days since posting" if points else "",
    )


@show.register
def _postings(postings: Postings) -> Shown:
    rows, undated = postings.rows, f" No date is known for {postings.undated:,} more." if postings.undated else ""
    labels = [_period_label(row.start, postings.period) for row in rows]
    return Shown(
        caption=f"{sample_label(postings.sample)}.{undated} A sample, not a trend: it shows how the ads were chosen.",
        heads=(f"{postings.period.capitalize()} from", "Roles", "Employers"),
        rows=[(day_label(row.start), f"{row.count:,}", f"{row.employers:,}") for row in rows],
        chart=Chart("columns", labels, {"Roles": [row.count for row in rows]}) if rows else None,
        key=f"Imported roles by the {postings.period} of posting, from {day_label(rows[0].start)}" if rows else "",
    )


def _bars(values: list[tuple[str, float | None]], number: Callable[[float], str]) -> Chart | None:
    known = [(name, value) for name, value in values if value is not None]
    return Chart("bars", [name for name, _ in known], {"": [value for _, value in known]}, number) if known else None


def _interval(row: TrendRow) -> str:
    return "" if row.low is None else f"{signed(row.low)} to {signed(row.high)}"


def _period_label(start: date, period: str) -> str:
    return {"year": f"{start:%Y}", "month": f"{start:%b %Y}"}.get(period, f"{start.day} {start:%b}")
