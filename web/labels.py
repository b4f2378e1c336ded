"""Facts in the words that a job seeker would use."""

import re
from collections.abc import Collection
from datetime import date
from functools import cache, lru_cache

from babel import Locale
from babel.numbers import get_currency_symbol
from django.utils.text import Truncator

from seam.messages.roles import RoleCard
from seam.messages.vocabulary import ANYWHERE, OCCUPATIONS, Pay, Place

VALUES: dict[str, dict[str, str]] = {
    "workplace": {"remote": "Remote", "hybrid": "Hybrid", "onsite": "On site"},
    "seniority": {
        "intern": "Intern", "entry": "Entry level", "mid": "Mid level",
        "senior": "Senior", "lead": "Lead", "executive": "Executive",
    },
    "employment": {
        "full_time": "Full time", "part_time": "Part time", "contract": "Contract",
        "temporary": "Temporary", "internship": "Internship", "volunteer": "Volunteer",
    },
    "sponsorship": {"yes": "Sponsors visas", "no": "Does not sponsor visas"},
    "clearance": {"yes": "Needs security clearance", "no": "No clearance needed"},
    "occupation": OCCUPATIONS,
}  # fmt: skip
PERIODS = {"hour": "an hour", "day": "a day", "week": "a week", "month": "a month", "year": "a year"}
# Where people name a town with its state or province, and not with its country.
FEDERAL = {"US", "CA", "AU"}
# Controls, and the marks that reverse the direction of what follows.
_UNPRINTED = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@cache
def countries() -> dict[str, str]:
    return {code: name for code, name in Locale("en").territories.items() if code.isalpha() and code != "ZZ"}


@cache
def _languages() -> dict[str, str]:
    return dict(Locale("en").languages)


def value_label(facet: str, value: str, fallback: str | None = None) -> str:
    names = countries() if facet == "country" else _languages() if facet == "language" else VALUES.get(facet, {})
    return names.get(value) or fallback or value


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def one_line(text: str, longest: int | None = None) -> str:
    """Text from ads and people, made fit for a name, a header or one line of a message."""
    line = " ".join(_UNPRINTED.sub(" ", text).split())
    return line if longest is None else Truncator(line).chars(longest)[:longest]


def job_label(title: str, company: str | None) -> str:
    return f"{title} at {company}" if company else title


@lru_cache(maxsize=20_000)
def place_label(place: Place) -> str:
    country = value_label("country", place.country)
    if place.city:
        return f"{place.city}, {place.region if place.region and place.country in FEDERAL else country}"
    return f"{place.region}, {country}" if place.region else country


def remote_names(role: RoleCard, first: Collection[str] = ()) -> list[str]:
    """Where a remote role may be done from."""
    if ANYWHERE in role.remote_from:
        return ["anywhere"]
    codes = sorted(role.remote_from, key=lambda code: code not in first)
    regions = {place.region_id: place.region for place in role.places}
    return [regions.get(code) or value_label("country", code, code.replace(".", "-")) for code in codes]


def some_of(names: list[str], most: int, separator: str) -> str:
    if len(names) <= most:
        return separator.join(names)
    return f"{separator.join(names[:most])} and {len(names) - most:,} more"


@cache
def _symbol(currency: str) -> str:
    symbol = get_currency_symbol(currency, locale="en")
    return f"{symbol}\N{NO-BREAK SPACE}" if symbol[-1].isalpha() else symbol


def money_label(low: float, high: float, currency: str | None) -> str:
    symbol = _symbol(currency) if currency else ""
    decimals = 0 if low >= 1_000 or (low % 1 == 0 and high % 1 == 0) else 2
    return "\N{EN DASH}".join(dict.fromkeys(f"{symbol}{amount:,.{decimals}f}" for amount in (low, high)))


def pay_label(pay: Pay) -> str:
    period = PERIODS[pay.period] if pay.period else ""
    return f"{money_label(pay.min, pay.max, pay.currency)} {period}".rstrip()


def years_label(years: int) -> str:
    return f"{years}+ {'year' if years == 1 else 'years'}" if years else "No experience needed"


def day_label(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def age_label(day: date, today: date) -> str:
    days = (today - day).days
    if days < 2:
        return "Yesterday" if days == 1 else "Today"
    return f"{days} days ago" if days <= 60 else day_label(day)
