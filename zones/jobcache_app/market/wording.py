"""Numbers as the market pages write them."""

from seam.messages.market import Sample
from web.labels import counted, money_label

NOT_ENOUGH = "not enough data"
NONE = "\N{EN DASH}"


def sample_label(sample: Sample) -> str:
    return f"{counted(sample.size, sample.unit.removesuffix('s'))} from {counted(sample.employers, 'employer')}"


def percent(share: float | None) -> str:
    return NOT_ENOUGH if share is None else f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def thousands(number: float) -> str:
    return f"{number:,.0f}"


def signed(change: float | None) -> str:
    return NONE if change is None else f"{round(change * 100):+,}%".replace("-", "\N{MINUS SIGN}")


def changes(low: float | None, high: float | None) -> str:
    return "" if low is None else f"{signed(low)} to {signed(high)}"


def amount(value: float | None, currency: str) -> str:
    return NONE if value is None else money_label(round(value), round(value), currency)


def amounts(low: float | None, high: float | None, currency: str) -> str:
    return "" if low is None else f"{amount(low, currency)} to {amount(high, currency)}"


def short(value: float) -> str:
    """Such as 134k or 1.25M."""
    value = float(f"{value:.3g}")
    size, letter = (1e9, "B") if value >= 1e9 else (1e6, "M") if value >= 1e6 else (1e3, "k") if value else (1, "")
    return f"{value / size:g}{letter}"
