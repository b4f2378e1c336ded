"""How a file writes its dates and amounts. One value may not tell, but its whole column usually does."""

import math
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from seam.tables.rows import to_text

DateOrder = Literal["day-first", "month-first"]
DecimalMark = Literal["point", "comma"]

_YEAR_LAST = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[ ,T].*)?")
_DIGITS = re.compile(r"\d{1,19}(?:[.,]\d{1,20})?(?:[eE]\+?\d\d?)?")
_SERIAL_ZERO = date(1899, 12, 30)

_UNIT = r"(?:[A-Z]{0,3}[$£¥\u20a0-\u20c0]|[A-Z]{3})?"
_AMOUNT = re.compile(rf"{_UNIT}(?P<figure>[\d.,]+)(?P<power>[eE][+-]?\d\d?)?(?P<thousands>[kK])?{_UNIT}")
_SPACING = re.compile(r"[\s'\u2019]")
# The figure's forms under each decimal mark. India groups by two.
_FORMS: dict[DecimalMark, re.Pattern[str]] = {
    "point": re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?"),
    "comma": re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?"),
}
_TO_PYTHON = {"point": str.maketrans("", "", ","), "comma": str.maketrans(",", ".", ".")}


class Ambiguous(ValueError):
    """A value has two readings, and nothing in the file chooses between them."""

    def __init__(self, value: object, readings: str, setting: Literal["dates", "decimal"]) -> None:
        super().__init__(f"{to_text(value)!r} could be {readings}")
        self.setting = setting


class Notation:
    """Show it every value with `see_…`, then read them. What the user states outranks what the file suggests."""

    def __init__(self, *, dates: DateOrder | None = None, decimal: DecimalMark | None = None) -> None:
        self._dates = dates
        self._decimal = decimal
        self._orders_seen: set[str] = set()
        self._marks_seen: set[str] = set()

    @property
    def is_mixed(self) -> bool:
        """Whether the file contradicts itself, so that it settles nothing."""
        return len(self._orders_seen) > 1 or len(self._marks_seen) > 1

    def see_date(self, value: object) -> None:
        if len(readings := _date_readings(value)) == 1:
            self._orders_seen.update(readings)

    def see_amount(self, value: object) -> None:
        if isinstance(value, str) and len(readings := _amount_readings(value)) == 1:
            self._marks_seen.update(readings)

    def day(self, value: object) -> date | None:
        """A date cell, serial number, Unix time or 31/01/2026. Other forms need no column, and give `None`."""
        if isinstance(value, date):
            return value.date() if isinstance(value, datetime) else value
        text = to_text(value)
        if _DIGITS.fullmatch(text):
            return _counted_date(float(text.replace(",", ".")))
        readings = _date_readings(text)
        if len(set(readings.values())) < 2:
            return next(iter(readings.values()), None)
        # Those who write dates with points put the day first.
        if order := self._dates or _only(self._orders_seen) or ("." in text[:3] and "day-first"):
            return readings[order]
        raise Ambiguous(value, " or ".join(f"{day.day} {day:%B %Y}" for day in readings.values()), "dates")

    def amount(self, value: object, *, large: bool | None = None) -> float | None:
        """A sum of money, or `None` if it is not one. `large` says whether it must be in the hundreds or more."""
        if isinstance(value, int | float) and not isinstance(value, bool):
            return float(value) if 0 <= value < 1e15 else None
        readings = _amount_readings(str(value))
        if len(set(readings.values())) < 2:
            return next(iter(readings.values()), None)
        if mark := self._decimal or (not large and _only(self._marks_seen)):
            return readings[mark]
        whole = max(readings.values())
        if large or (large is None and whole % 100 == 0):  # 90,000 is not ninety to three decimals
            return whole
        raise Ambiguous(value, " or ".join(f"{amount:g}" for amount in readings.values()), "decimal")


def _only(seen: set[str]) -> str | None:
    return next(iter(seen)) if len(seen) == 1 else None


def _date_readings(value: object) -> dict[str, date]:
    readings: dict[str, date] = {}
    if isinstance(value, str) and (match := _YEAR_LAST.fullmatch(value.strip())):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        for order, day, month in (("day-first", first, second), ("month-first", second, first)):
            with suppress(ValueError):
                readings[order] = date(year + 2000 if year < 100 else year, month, day)
    return readings


def _counted_date(count: float) -> date | None:
    if 20_000 <= count < 80_000:
        return _SERIAL_ZERO + timedelta(days=math.floor(count))
    for per_second in (1, 10**3, 10**6, 10**9):
        if 3e8 <= count / per_second < 5e9:
            return datetime.fromtimestamp(count / per_second, UTC).date()
    return None


def _amount_readings(text: str) -> dict[str, float]:
    match = len(text) < 40 and _AMOUNT.fullmatch(_SPACING.sub("", unicodedata.normalize("NFKC", text)))
    if not match:
        return {}
    scale = 1000 if match["thousands"] else 1
    return {
        mark: float(match["figure"].translate(_TO_PYTHON[mark]) + (match["power"] or "")) * scale
        for mark, form in _FORMS.items()
        if form.fullmatch(match["figure"])
    }
