"""Each kind of figure in words, as a chart and as a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import singledispatch
from typing import NamedTuple

from seam import money
from seam.messages.market import (
    Demand,
    DemandRow,
    Figure,
    Hiring,
    PayFigures,
    PayRow,
    Postings,
    SkillPairs,
    TimeOpen,
    TrendRow,
    Trends,
)
from web.charts import Chart
from web.labels import VALUES, counted, day_label
from zones.jobcache_app.market.wording import (
    NOT_ENOUGH,
    amount,
    amounts,
    changes,
    percent,
    sample_label,
    short,
    signed,
    thousands,
)

CHARTED = 15
MARKS = {"rising": "▲ ", "falling": "▼ "}
GROUPINGS = {
    "skill": "Skill", "occupation": "Field", "title": "Title", "country": "Country", "region": "Region",
    "city": "City", "company": "Company", "seniority": "Level", "workplace": "Workplace", "employment": "Job type",
    "dataset": "Dataset",
}  # fmt: skip


class Row(NamedTuple):
    """A cell's second line is set small. A row that is short of cells stretches its last."""

    name: str
    cells: Sequence[str]
    id: str = ""  # of the group that it is about


@dataclass(frozen=True)
class Shown:
    caption: str  # begins with the sample
    heads: Sequence[str]
    rows: Sequence[Row]
    chart: Chart | None = None
    headline: str = ""
    detail: str = ""  # of the headline
    key: str = ""  # how to read the chart
    warnings: Sequence[str] = ()


def in_order[RowT: (DemandRow, PayRow)](rows: Sequence[RowT], by: str | None) -> Sequence[RowT]:
    """Levels go up the ladder. Other groups come largest first."""
    return sorted(rows, key=lambda row: list(VALUES["seniority"]).index(row.id)) if by == "seniority" else rows


@singledispatch
def show(figure: Figure) -> Shown:
    raise NotImplementedError


@show.register
def _demand(demand: Demand) -> Shown:
    rows, noun = in_order(demand.rows, demand.by), GROUPINGS[demand.by]
    as_counts, columns = demand.by in ("company", "title", "dataset"), 2 if demand.by == "company" else 3
    is_partial = demand.unstated and demand.by != "dataset"
    values = [(row.name, row.count if as_counts else row.share) for row in rows[:CHARTED]]
    return Shown(
        caption=f"{sample_label(demand.sample)}."
        + (f" No {noun.lower()} is known for {demand.unstated:,}." if is_partial else ""),
        heads=(noun, *("Roles", "Share", "Employers")[:columns]),
        rows=[Row(r.name, (f"{r.count:,}", percent(r.share), f"{r.employers:,}")[:columns], r.id) for r in rows],
        chart=_bars(values, thousands if as_counts else percent),
        key="Roles" if as_counts else "Share of roles",
    )


@show.register
def _pairs(pairs: SkillPairs) -> Shown:
    named = [(f"{row.name} + {row.other_name}", row) for row in pairs.rows]
    return Shown(
        caption=f"{sample_label(pairs.sample)}.",
        heads=("Skills", "Overlap", "Roles", "Times chance", "Employers"),
        rows=[Row(n, (percent(r.overlap), f"{r.count:,}", f"{r.lift:.1f}", f"{r.employers:,}")) for n, r in named],
        chart=_bars([(name, row.overlap) for name, row in named[:CHARTED]], percent),
        key="Of the roles that ask for either skill, the share that ask for both",
    )


@show.register
def _pay(pay: PayFigures) -> Shown:
    whole, currency = pay.overall, pay.currency
    every = (whole, *in_order(pay.rows, pay.by))
    drawn = [row for row in every if row.median is not None][: CHARTED + 1]
    # That one company has all of its own roles is no warning.
    own = every if pay.sample.employers == 1 else pay.rows if pay.by == "company" else ()
    skewed = [row for row in every if row.dominant_employer and not (row in own and row.dominant_share == 1)]
    labels = [row.name + " *" * (row in skewed) for row in drawn]
    series = {name: [getattr(row, name) for row in drawn] for name in ("p10", "p25", "median", "p75", "p90")}
    chart = Chart("ranges", labels, {**series}, lambda value: amount(0, currency).replace("0", short(value)))
    interval = amounts(whole.median_low, whole.median_high, currency)
    detail = f"The middle half pay {amounts(whole.p25, whole.p75, currency)}."
    estimate = [f"The exchange rate of {currency} is an estimate."] if currency in money.ESTIMATED else []
    return Shown(
        caption=_pay_caption(pay),
        heads=(
            GROUPINGS.get(pay.by or "", "Group"),
            "Median\n95% interval",
            "Roles\nemployers",
            "10th",
            "25th",
            "75th",
            "90th",
        ),
        rows=[_pay_row(row, row is whole) for row in every if row.count],
        chart=chart if drawn else None,
        headline=f"Median {amount(whole.median, currency)} a year" if drawn else "",
        detail=(f"95% interval {interval}. {detail}" if interval else detail) if drawn else "",
        key=f"{currency} a year. Light: 10th to 90th percentile. Solid: 25th to 75th, split at the median",
        warnings=[*(f"* {row.name}: {_dominance(row, currency)}" for row in skewed), *estimate],
    )


def _pay_caption(pay: PayFigures) -> str:
    mixed = f" in {pay.countries:,} countries" if pay.countries > 1 else ""
    sentences = [f"{sample_label(pay.sample)}{mixed}. Left out: {pay.unstated:,} that state no pay"]
    sentences += [f", and {pay.left_out:,} open in several countries, whose pay may be for another"] * bool(
        pay.left_out
    )
    sentences += [f". {pay.ungrouped:,} count only under “All”"] * bool(pay.ungrouped)
    return "".join(sentences) + "."


def _pay_row(row: PayRow, is_whole: bool) -> Row:
    sample, id = f"{row.count:,}\n{row.employers:,}", "" if is_whole else row.id
    if row.median is None:
        return Row(row.name, ("\N{EN DASH}", sample, NOT_ENOUGH), id)
    interval = f"{short(row.median_low)} to {short(row.median_high)}" if row.median_low and row.median_high else ""
    spread = (short(value or 0) for value in (row.p10, row.p25, row.p75, row.p90))
    return Row(row.name, (f"{thousands(row.median)}\n{interval}", sample, *spread), id)


def _dominance(row: PayRow, currency: str) -> str:
    rest = row.median_without_dominant
    without = f"the median is {amount(rest, currency)}" if rest else "there is not enough data"
    return f"{row.dominant_employer} has {percent(row.dominant_share)} of these roles. Without it, {without}."


@show.register
def _trends(trends: Trends) -> Shown:
    clear = [row for row in trends.rows if row.share_verdict in MARKS and row.share_change is not None]
    clear = sorted(clear[:CHARTED], key=lambda row: -(row.share_change or 0))
    whole, naive, noun = trends.overall, trends.naive_change, GROUPINGS[trends.by] if trends.by else "Group"
    key = "Change in the share of new roles, where it is beyond chance"
    differs = naive is not None and whole.change is not None and abs(naive - whole.change) > 0.1
    counts = f"The {trends.days} days to {day_label(trends.end)} had {whole.after:,}, and the {trends.days} before had"
    is_judged = whole.low is not None
    return Shown(
        caption=f"{sample_label(trends.sample)}, on {counted(trends.boards, 'job board')} observed throughout."
        + (f" A raw count of the roles found, which is no trend, would say {signed(naive)}." if differs else ""),
        heads=(noun, "Change in share\n95% interval", "In number\n95% interval", "Before", "After", "Employers"),
        rows=[_trend_row(row, row is whole) for row in (whole, *trends.rows) if row.before or row.after],
        chart=_bars([(row.name, row.share_change) for row in clear], signed),
        headline=f"New roles {signed(whole.change)}: {whole.verdict}" if is_judged else "",
        detail=f"95% interval {changes(whole.low, whole.high)}. {counts} {whole.before:,}." * is_judged,
        key=(key if clear else f"No {noun.lower()}'s share has changed beyond chance") if trends.rows else "",
    )


def _trend_row(row: TrendRow, is_whole: bool) -> Row:
    def cell(verdict: str, change: float | None, low: float | None, high: float | None) -> str:
        interval = NOT_ENOUGH if verdict == NOT_ENOUGH else changes(low, high)
        return f"{MARKS.get(verdict, '')}{signed(change)}\n{interval}"

    share = "" if is_whole else cell(row.share_verdict, row.share_change, row.share_low, row.share_high)
    counts = (f"{count:,}" for count in (row.before, row.after, row.employers))
    return Row(row.name, (share, cell(row.verdict, row.change, row.low, row.high), *counts), "" if is_whole else row.id)


@show.register
def _hiring(hiring: Hiring) -> Shown:
    weeks = hiring.rows
    series: dict[str, Sequence[float]] = {"Opened": [w.opened for w in weeks], "Closed": [w.closed for w in weeks]}
    return Shown(
        caption=f"{sample_label(hiring.sample)}, on {counted(hiring.boards, 'job board')} observed throughout.",
        heads=("Week from", "Opened", "Closed"),
        rows=[Row(day_label(week.start), (f"{week.opened:,}", f"{week.closed:,}")) for week in weeks],
        chart=Chart("lines", [_period_label(week.start, "week") for week in weeks], series) if weeks else None,
        key=f"Roles a week, from {day_label(weeks[0].start)}" if weeks else "",
    )


@show.register
def _time_open(time: TimeOpen) -> Shown:
    points = [point for point in time.rows if point.day <= max(3 * (time.median_days or 365), 30)]
    chart = Chart("lines", [str(p.day) for p in points], {"Still open": [p.still_open for p in points]}, percent, 1)
    reach = f"to {time.median_high} days" if time.median_high else "days or more"
    return Shown(
        caption=f"{sample_label(time.sample)}, of which {time.closed:,} were seen to close.",
        heads=("Days since posting", "Still open", "Roles watched"),
        rows=[Row(str(p.day), (percent(p.still_open), f"{p.at_risk:,}")) for p in time.rows[7::7]],
        chart=chart if points else None,
        headline=f"Half close within {counted(time.median_days, 'day')}" if time.median_days else "",
        detail=f"95% interval {time.median_low} {reach}." if time.median_days else "",
        key="Share still open, by days since posting" if points else "",
    )


@show.register
def _postings(postings: Postings) -> Shown:
    rows, undated = postings.rows, f" No date is known for {postings.undated:,} more." if postings.undated else ""
    labels = [_period_label(row.start, postings.period) for row in rows]
    return Shown(
        caption=f"{sample_label(postings.sample)}.{undated} A sample, not a trend: it shows how the ads were chosen.",
        heads=(f"{postings.period.capitalize()} from", "Roles", "Employers"),
        rows=[Row(day_label(row.start), (f"{row.count:,}", f"{row.employers:,}")) for row in rows],
        chart=Chart("columns", labels, {"Roles": [row.count for row in rows]}) if rows else None,
        key=f"Imported roles by the {postings.period} of posting, from {day_label(rows[0].start)}" if rows else "",
    )


def _bars(values: list[tuple[str, float | None]], number: Callable[[float], str]) -> Chart | None:
    known = [(name, value) for name, value in values if value is not None]
    return Chart("bars", [name for name, _ in known], {"": [value for _, value in known]}, number) if known else None


def _period_label(start: date, period: str) -> str:
    return {"year": f"{start:%Y}", "month": f"{start:%b %Y}"}.get(period, f"{start.day} {start:%b}")
