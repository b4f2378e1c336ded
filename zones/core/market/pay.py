"""Percentiles of advertised pay."""

import numpy as np

from seam import money
from seam.messages.base import Invalid
from seam.messages.market import Grouping, PayFigures, PayRow
from zones.core.market.population import MIN_ROLES, Population, too_few
from zones.core.search.index.schema import UNSTATED
from zones.core.search.index.store import Array

PERCENTILES = (10, 25, 50, 75, 90)
DOMINANT = 0.25


def pay(roles: Population, currency: str, by: Grouping | None = None, limit: int = 12) -> PayFigures:
    paid = stating_pay(roles)
    overall = _row("all", "All", paid, currency)
    groups = paid.groups(by, limit) if by else []
    return PayFigures(
        sample=paid.sample(),
        note=too_few("roles that state pay") if overall.median is None else None,
        currency=currency,
        unstated=len(roles) - len(paid),
        overall=overall,
        by=by,
        rows=tuple(_row(label.value, label.text, group, currency) for label, group in groups),
    )


def stating_pay(roles: Population) -> Population:
    return roles.where(roles.number("pay_max") != UNSTATED)


def yearly(paid: Population, currency: str) -> Array:
    """The middle of each role's range."""
    rate = money.from_usd(1, currency)
    if rate is None:
        raise Invalid(f"There is no exchange rate for the currency {currency}.")
    low, high = paid.number("pay_min"), paid.number("pay_max").astype(float)
    return (np.where(low == UNSTATED, high, low) + high) / 2 * rate


def _row(value: str, name: str, paid: Population, currency: str) -> PayRow:
    amounts, by_employer = yearly(paid, currency), paid.by_employer()
    by_employer[0] = 0
    employers = int(np.count_nonzero(by_employer))
    if len(paid) < MIN_ROLES:
        return PayRow(id=value, name=name, count=len(paid), employers=employers)
    # Sorting is vectorised, and quicker than the ten selections that the percentiles would otherwise take.
    p10, p25, median, p75, p90 = np.percentile(np.sort(amounts), PERCENTILES).round(2).tolist()
    largest = int(by_employer.argmax())
    weight = int(by_employer[largest]) / len(paid)
    dominates = weight > DOMINANT
    others = amounts[paid.first("company") != largest] if dominates else amounts[:0]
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
        dominant_employer=paid.index.choices["company"].labels[largest].text if dominates else None,
        dominant_share=round(weight, 4) if dominates else None,
        median_without_dominant=round(float(np.median(others)), 2) if len(others) >= MIN_ROLES else None,
    )
