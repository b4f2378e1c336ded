"""How a file writes its dates and amounts. One value may not tell, but its whole column usually does."""

import re
import unicodedata
from typing import Literal

from seam.tables.rows import to_text

DateOrder = Literal["day_first", "month_first"]
DecimalMark = Literal["point", "comma"]

_UNIT = r"(?:[A-Z]{0,3}[$£¥\u20a0-\u20c0]|[A-Z]{3})?"
_AMOUNT = re.compile(rf"{_UNIT}(?P<figure>[\d.,]+)(?P<power>[eE][+-]?\d\d?)?(?P<thousands>[kK])?{_UNIT}")
_SPACING = re.compile(r"[\s'\u2019]")
# The figure's forms under each decimal mark. India groups by two.
_FORMS: dict[DecimalMark, re.Pattern[str]] = {
    "point": re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?"),
    "comma": re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?"),
}
_GROUPERS = {"point": ",", "comma": "."}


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
        self._orders_seen: set[DateOrder] = set()
        self._marks_seen: set[DecimalMark] = set()

    @property
    def is_mixed(self) -> bool:
        """Whether the file contradicts itself, so that it settles nothing."""
        return len(self._orders_seen) > 1 or len(self._marks_seen) > 1

    @property
    def date_order(self) -> DateOrder | None:
        return self._dates or _only(self._orders_seen)

    def see_date_order(self, proven: DateOrder | None) -> None:
        if proven:
            self._orders_seen.add(proven)

    def see_amount(self, value: object) -> None:
        if isinstance(value, str) and len(readings := _amount_readings(value)) == 1:
            self._marks_seen.update(readings)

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


def _only[T](seen: set[T]) -> T | None:
    return next(iter(seen)) if len(seen) == 1 else None


def _amount_readings(text: str) -> dict[DecimalMark, float]:
    match = len(text) < 40 and _AMOUNT.fullmatch(_SPACING.sub("", unicodedata.normalize("NFKC", text)))
    if not match:
        return {}
    scale = 1000 if match["thousands"] else 1
    return {
        mark: float(match["figure"].replace(_GROUPERS[mark], "").replace(",", ".") + (match["power"] or "")) * scale
        for mark, form in _FORMS.items()
        if form.fullmatch(match["figure"]) and not (match["power"] and _GROUPERS[mark] in match["figure"])
    }
