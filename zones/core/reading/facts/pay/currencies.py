"""Which currency a sign means, and what pay is believable in it."""

from collections.abc import Sequence
from functools import cache, lru_cache

from seam.messages.vocabulary import Pay, Period, Place
from seam.money import CURRENCIES, PERIODS_A_YEAR, to_usd, yearly_usd

# Signs that several currencies share. The place picks one; otherwise it is the first, or unknown after a "?".
_SHARED = {
    "$|dollars|dollar|dólares": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP JMD TTD NAD FJD BBD",
    "kr|kr.|kronor|kroner": "? SEK NOK DKK ISK",
    "¥|￥": "JPY CNY",
    "元": "CNY TWD HKD",
    "rs|rs.|₨|rupees": "INR PKR LKR NPR MUR",
    "pesos": "? MXN ARS CLP COP UYU DOP PHP",
    "£|pounds sterling": "GBP",
    "dh|dhs|dirhams": "AED MAD",
    "lei": "RON MDL",
}
_OWN = {
    "USD": "us$|us $|u$s|usd$|usd $|$us|$ us|$usd|$ usd|us dollars|u.s. dollars|united states dollars",
    "CAD": "c$|ca$|can$|cad$|cad $|cdn$|cdn|$cad|$ cad|$ ca|canadian dollars|canadian", "AUD": "a$|au$|aud$|aud $",
    "NZD": "nz$", "SGD": "s$|sg$", "HKD": "hk$", "TWD": "nt$|ntd", "MXN": "mx$|mex$|mxp", "BRL": "r$|reais",
    "EUR": "€|euro|euros|eura|евро", "CHF": "fr.|sfr|sfr.|franken", "PLN": "zł|zl|złotych", "CZK": "kč",
    "HUF": "forint", "INR": "₹", "JPY": "円|yen", "CNY": "rmb|yuan", "KRW": "₩|원", "ILS": '₪|nis|ש"ח|ש״ח|שח',
    "RUB": "₽|руб|руб.|рублей",
    "UAH": "₴|грн", "TRY": "₺|tl", "PHP": "₱", "THB": "฿|baht|บาท", "VND": "₫|vnđ|đồng", "IDR": "rp|rp.", "MYR": "rm",
    "NGN": "₦", "KES": "ksh|kshs", "KZT": "₸|тенге", "BGN": "лв|лв.", "BDT": "৳|tk", "PEN": "s/|s/.|soles",
    "GHS": "gh₵", "GEL": "₾", "AED": "درهم", "SAR": "ريال", "EGP": "e£|جنيه",
}  # fmt: skip
SIGNS: dict[str, tuple[str, ...]] = {
    **{code.lower(): (code,) for code in CURRENCIES},
    **{sign: (code,) for code, signs in _OWN.items() for sign in signs.split("|")},
    **{sign: tuple(codes.split()) for signs, codes in _SHARED.items() for sign in signs.split("|")},
    "r": ("ZAR",),
    "ft": ("HUF",),
}
# These are also words or abbreviations, and mean money only in their own country.
LOCAL_ONLY = frozenset([
    "r", "ft", "rm", "tl", "tk", "dh", "php", "all", "try", "pen", "cop", "mad", "bob", "gel", "amd", "bam", "dop",
    "mop", "nad", "sar", "ron", "rub", "lak", "cve", "nio",
])  # fmt: skip

# Roughly what a full-time job pays in a year, in thousands of US dollars. It only has to be right within a factor of 2.
_USUAL_PAY = {
    "USD": 60, "CHF": 90, "CAD": 45, "AUD": 55, "NZD": 42, "GBP": 45, "EUR": 42, "DKK": 65, "NOK": 58, "SEK": 45,
    "ISK": 65, "SGD": 48, "HKD": 38, "ILS": 48, "AED": 42, "QAR": 42, "KWD": 35, "SAR": 30, "JPY": 30, "KRW": 32,
    "TWD": 22, "PLN": 24, "CZK": 24, "HUF": 18, "RON": 16, "CNY": 18, "RUB": 14, "BGN": 14, "ZAR": 16, "CLP": 14,
    "MYR": 12, "TRY": 11, "MXN": 10, "BRL": 9, "ARS": 10, "THB": 10, "COP": 8,
}  # fmt: skip
_USUAL_ELSEWHERE = 6
_HIGH_PAY = 28
_NEVER_MONTHLY = frozenset(["US", "CA", "GB", "IE", "AU", "NZ"])
_MOST_A_YEAR = 2_500_000
_WIDEST_RANGE = 25


@cache
def _currency_of(country: str) -> str | None:
    from babel.numbers import get_territory_currencies

    return next((code for code in reversed(get_territory_currencies(country)) if code in CURRENCIES), None)


def local_currencies(places: Sequence[Place]) -> list[str]:
    return [code for place in places if (code := _currency_of(place.country))]


def currency_for(sign: str | None, places: Sequence[Place], top: float, period: Period | None) -> str | None:
    """What a sign, or none, stands for in an ad for these places."""
    meanings = SIGNS.get(sign or "")
    if meanings and len(meanings) == 1:
        return meanings[0]
    local = local_currencies(places)
    if meanings is None:
        return None if sign or not local else "USD" if "USD" in local else local[0]
    fallback = None if meanings[0] == "?" else meanings[0]
    if fallback in local:
        return fallback
    code = next((code for code in local if code in meanings), fallback)
    # Where "$" is the peso's sign, employers also quote US dollars with it.
    too_little = (yearly_usd(top, code, period or "month") or 0) < _usual(code) * 0.3
    return fallback if too_little and fallback == "USD" and _usual(code) < _HIGH_PAY * 1000 else code


def _usual(currency: str | None) -> int:
    return 1000 * _USUAL_PAY.get(currency or "USD", _USUAL_ELSEWHERE)


def evident_period(low: float, high: float, currency: str | None, places: Sequence[Place]) -> Period | None:
    """The one period that an amount can be for, if there is only one."""
    usual = _usual(currency)
    bottom, top = ((to_usd(amount, currency or "USD") or 0) / usual for amount in (low, high))
    rich = usual >= _HIGH_PAY * 1000
    monthly = places[0].country not in _NEVER_MONTHLY if places else currency not in ("USD", "CAD", "GBP", "AUD", None)
    # As shares of the usual yearly pay: the least for the top of a range, and the most for its bottom.
    bands: dict[Period, tuple[float, float]] = {
        "year": (0.3 if rich or currency == "INR" else 0.9, 1000),
        "hour": (0.2, 3.4),
    }
    if monthly:
        bands["month"] = (0.2, 3.6 if rich else 9)
    fitting = [
        period
        for period, (least, most) in bands.items()
        if top * PERIODS_A_YEAR[period] >= least and bottom * PERIODS_A_YEAR[period] <= most
    ]
    return fitting[0] if len(fitting) == 1 else None


def is_plausible(low: float, high: float, currency: str | None, period: Period) -> bool:
    bottom, top = yearly_usd(low, currency or "USD", period) or 0, yearly_usd(high, currency or "USD", period) or 0
    # A figure for a year is low for part-time work, but a very low one is a month's pay or a slip.
    least = _usual(currency) * (0.15 if period == "year" else 0.06)
    return least <= top <= _MOST_A_YEAR and top <= bottom * _WIDEST_RANGE


def is_like_a_wage(pay: Pay) -> bool:
    """Whether an amount is in the range of ordinary full-time pay, which perks and fees seldom are."""
    return 0.25 <= (pay.yearly_max or 0) / _usual(pay.currency) <= 6


@lru_cache(maxsize=4096, typed=True)
def scaled(low: float, high: float, currency: str | None, period: Period | None) -> Pay:
    if period is None or currency is None or not is_plausible(low, high, currency, period):
        return Pay(low, high, currency, period)
    bottom, top = (round(yearly_usd(amount, currency, period) or 0) for amount in (low, high))
    return Pay(low, high, currency, period, bottom, top)
