"""Pay, from an ad's salary fields or else its text."""

from collections.abc import Sequence

from seam.messages.document import Document
from seam.messages.vocabulary import Pay, Period, Place
from zones.core.reading.document.marks import without_controls
from zones.core.reading.facts.pay import words
from zones.core.reading.facts.pay.currencies import SIGNS, currency_for, evident_period, scaled
from zones.core.reading.facts.pay.offers import Offer, best, joined, offers
from zones.core.reading.facts.scan import MAX_TITLE, Found, Text
from zones.core.reading.types import RawAd

_LARGEST = 1e13


def read_pay(raw: RawAd, text: Text, places: Sequence[Place]) -> Found[Pay] | None:
    """The first believable statement: in the salary fields, the salary text or the description, in that order."""
    statements = [found for found in (_from_fields(raw, places), _from_salary_text(raw, places)) if found]
    in_text = joined(offers(text, places), text)
    if offer := best(in_text, text, places):
        statements.append(_quoted(offer, text))
    first = next((found for found in statements if found.value.yearly_max), next(iter(statements), None))
    fuller = next((offer for offer in in_text if first and _says_more(offer, first.value)), None)
    return _quoted(fuller, text) if fuller else first


def _says_more(offer: Offer, pay: Pay) -> bool:
    """Whether the text has the same pay with what a field lost: its last digits, or which dollar it is."""
    told = offer.pay
    step = 1000 if pay.max >= 10_000 else 1
    ends = ((pay.min, told.min), (pay.max, told.max))
    if told.period != pay.period or not all(a == b or (a % step == 0 and abs(a - b) < step) for a, b in ends):
        return False
    if told.currency != pay.currency:
        return len(SIGNS.get(offer.figure.sign or "", ())) == 1
    return told != pay


def _quoted(offer: Offer, text: Text) -> Found[Pay]:
    start, end = text.sentence(offer.figure.start)
    return text.found(offer.pay, start, max(end, offer.figure.end), offer.figure.start)


def _from_fields(raw: RawAd, places: Sequence[Place]) -> Found[Pay] | None:
    amounts = [amount for amount in (raw.salary_min, raw.salary_max) if amount and 0 < amount < _LARGEST]
    if not amounts:
        return None
    low, high = round(min(amounts), 2), round(max(amounts), 2)
    sign = _stated_sign(raw)
    period = _named_period(raw.salary_period or "")
    currency = _named_currency(sign, places, high, period)
    if not raw.salary_period:
        period = evident_period(low, high, currency, places)
    figures = " – ".join(f"{amount:,.2f}".removesuffix(".00") for amount in sorted({low, high}))
    stated = " ".join(filter(None, [figures, sign.upper(), (raw.salary_period or "")[:20]]))
    return Found(scaled(low, high, currency, period), "salary_min" if raw.salary_min else "salary_max", stated)


def _from_salary_text(raw: RawAd, places: Sequence[Place]) -> Found[Pay] | None:
    if not raw.salary_text:
        return None
    text = Text(Document(" ".join(without_controls(raw.salary_text[:MAX_TITLE]).split())))
    offer = best(list(offers(text, places, is_pay_field=True)), text, places)
    return Found(_with_stated_units(offer, raw, places), "salary_text", text.document.text) if offer else None


def _with_stated_units(offer: Offer, raw: RawAd, places: Sequence[Place]) -> Pay:
    """The currency and period fields settle what the salary text leaves open, such as which dollar it means."""
    pay, figure = offer.pay, offer.figure
    period = figure.period or _named_period(raw.salary_period or "")
    stated = _named_currency(sign, places, pay.max, period) if (sign := _stated_sign(raw)) else None
    fits = stated and (not figure.sign or stated in SIGNS.get(figure.sign, ()))
    currency = stated if fits else pay.currency
    if not period and currency != pay.currency and not offer.lead.strip():  # it was judged in the wrong currency
        return scaled(pay.min, pay.max, currency, evident_period(pay.min, pay.max, currency, places))
    return scaled(pay.min, pay.max, currency, period or pay.period)


def _stated_sign(raw: RawAd) -> str:
    return (raw.salary_currency or "").strip().lower()[:20]


def _named_currency(sign: str, places: Sequence[Place], top: float, period: Period | None) -> str | None:
    if sign not in SIGNS and len(sign) == 3 and sign.isascii() and sign.isalpha():
        return sign.upper()  # a code with no known rate
    return currency_for(sign or None, places, top, period)


def _named_period(field: str) -> Period | None:
    """As sources write it: "HOURLY", "1 YEAR", "per-month-salary"."""
    name = field[:40].lower().replace("_", " ").replace("-", " ").strip().removeprefix("1 ").removeprefix("per ")
    return words.period_of(words.PERIOD_AFTER.re.match("/" + name))
