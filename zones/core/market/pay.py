"""Percentiles of advertised pay."""

import math

import numpy as np

from seam import money
from seam.messages.base import Invalid
from seam.messages.market import Grouping, PayFigures, PayRow
from seam.messages.search import Filters
from zones.core.market.estimates import median_reach
from zones.core.market.population import MIN_EMPLOYERS, MIN_ROLES, Population, too_few
from zones.core.search.index.schema import UNSTATED
from zones.core.search.index.store import Array

PERCENTILES = (10, 25, 50, 75, 90)
DOMINANT = 0.25
_PLACES = ("country", "region", "city")


def pay(roles: Population, currency: str, by: Grouping | None = None, limit: int = 12, *, local: bool) -> PayFigures:
    """A `local` figure is about a place."""
    stating = stating_pay(roles)
    paid = in_one_country(stating) if local else stating
    overall = _row("all", "All", paid, currency)
    grouped = in_one_country(paid) if by in _PLACES and not local else paid
    groups = grouped.groups(by, limit) if by else []
    return PayFigures(
        sample=paid.sample(),
        note=too_few("roles that state pay") if overall.median is None else None,
        currency=currency,
        rates_date=money.RATES_DATE,
        estimated_rates_date=money.OTHER_RATES_DATE,
        countries=int(np.count_nonzero(np.bincount(paid.first("country"))[1:])),
        unstated=len(roles) - len(stating),
        left_out=len(stating) - len(paid),
        ungrouped=len(paid) - int(np.count_nonzero(grouped.first(by))) if by else 0,
        overall=overall,
        by=by,
        rows=tuple(_row(label.value, label.text, group, currency) for label, group in groups),
    )


def is_local(filters: Filters) -> bool:
    return filters.near is not None or any(facet in filters.include for facet in _PLACES)


def stating_pay(roles: Population) -> Population:
    return roles.where(roles.number("pay_max") != UNSTATED)


def in_one_country(roles: Population) -> Population:
    """An ad for London or New York that states dollars says nothing of pay in London."""
    places, _ = roles.index.choices["country"].pairs(roles.rows)
    return roles.where(np.bincount(places, minlength=len(roles)) < 2)


def yearly(paid: Population, currency: str) -> Array:
    """The middle of each role's range."""
    rate = money.from_usd(1, currency)
    if rate is None:
        raise Invalid(f"There is no exchange rate for the currency {currency}.")
    low, high = paid.number("pay_min"), paid.number("pay_max")
    # The index holds whole dollars. Rounding to what a dollar is worth gives back the amount that an ad stated.
    digits = -math.ceil(math.log10(rate))
    middles: Array = ((np.where(low == UNSTATED, high, low) * rate).round(digits) + (high * rate).round(digits)) / 2
    return middles


def _percentiles(ordered: Array, ranks: tuple[float, ...]) -> list[float]:
    """As `numpy.percentile` gives them, which would search values that are already in order."""
    places = np.array(ranks) / 100 * (len(ordered) - 1)
    below, above = ordered.take(np.floor(places).astype(int)), ordered.take(np.ceil(places).astype(int))
    return list((below + (above - below) * (places % 1)).round(2).tolist())


def _row(value: str, name: str, paid: Population, currency: str) -> PayRow:
    amounts, by_employer = yearly(paid, currency), paid.by_employer()
    by_employer[0] = 0
    employers = int(np.count_nonzero(by_employer))
    if len(paid) < MIN_ROLES:
        return PayRow(id=value, name=name, count=len(paid), employers=employers)
    ordered, companies, low, high = np.sort(amounts), paid.first("company"), None, None
    p10, p25, median, p75, p90 = _percentiles(ordered, PERCENTILES)
    if employers >= MIN_EMPLOYERS:
        reach = 100 * median_reach(amounts, ordered[len(ordered) // 2], companies)
        low, high = _percentiles(ordered, (50 - reach, 50 + reach))
    largest = int(by_employer.argmax())
    weight = int(by_employer[largest]) / len(paid)
    dominates = weight > DOMINANT
    others = amounts[companies != largest] if dominates else amounts[:0]
    return PayRow(
        id=value,
        name=name,
        count=len(paid),
        employers=employers,
        p10=p10,
        p25=p25,
        median=median,
        p75=p75,
        p90=p90,
        median_low=low,
        median_high=high,
        dominant_employer=paid.index.choices["company"].labels[largest].text if dominates else None,
        dominant_share=round(weight, 4) if dominates else None,
        median_without_dominant=round(float(np.median(others)), 2) if len(others) >= MIN_ROLES else None,
    )
