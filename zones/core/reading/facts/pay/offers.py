"""Which of a text's figures are pay, and which of those is the ad's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from seam.messages.vocabulary import Pay, Period, Place
from zones.core.reading.facts.pay import words
from zones.core.reading.facts.pay.currencies import (
    currency_for,
    evident_period,
    is_like_a_wage,
    is_plausible,
    local_currencies,
    scaled,
)
from zones.core.reading.facts.pay.figures import Figure, figures
from zones.core.reading.facts.scan import Text

_LIST_REACH = 250  # characters between the ranges of one list
_LEAST_UNLABELLED_HOURLY = 7  # less is a premium for nights or weekends
_MONEY_SHAPED = re.compile(r"[0-9](?:[., '][0-9]{3}|[.,][0-9]{2}|[0-9]{2}00)\b")
_LEADS_IN = re.compile(r"(?::|\b(?:is|of|from|between|von|de|van|range|salary|pay|rate)|[-–])\s?$")
_BRACKETS = re.compile(r"\([^()]*\)")
_DOLLAR = re.compile(
    r"\b(?:(?P<usd>US[DA]?\b|U\.S\b|United States)|(?P<cad>CAD\b|Canad)|(?P<aud>AUD\b|Australia)"
    r"|(?P<nzd>NZD\b|New Zealand)|(?P<sgd>SGD\b)|(?P<mxn>MXN\b))"
)
_SCALE_POINT = re.compile(
    r"\b(?:min(?:imum)?|mid(?:point)?|max(?:imum)?|to (?:salary|pay|rate))\b(?![- ](?:level|senior))"
)
_PER = re.compile(r"/|per |an hour|hourly")


class Offer(Struct, frozen=True):
    pay: Pay
    figure: Figure
    base: bool  # not on-target or total earnings
    strength: int
    lead: str  # the words since the last figure


def offers(text: Text, places: Sequence[Place], *, is_pay_field: bool = False) -> Iterator[Offer]:
    local = local_currencies(places)
    floor = 0
    last: Offer | None = None
    for figure in figures(text, local):
        if not (is_pay_field or figure.sign or _could_be_bare_pay(text.lower, figure)):
            continue
        listed = last if last and figure.start - last.figure.end < _LIST_REACH else None
        if offer := _judge(text, figure, floor, places, listed, is_pay_field):
            last = offer
            yield offer
        floor = figure.end


def _could_be_bare_pay(text: str, figure: Figure) -> bool:
    if figure.low in (401_000, 403e9) or figure.high < 7:
        return False
    if figure.rounded or _MONEY_SHAPED.search(text, figure.start, figure.end):
        return True
    return figure.period == "hour" and bool(_PER.search(text, figure.start, figure.end))


def _judge(
    text: Text, figure: Figure, floor: int, places: Sequence[Place], listed: Offer | None, is_pay_field: bool
) -> Offer | None:
    if figure.rounded and figure.sign and figure.low >= 1e6 and not figure.period and figure.sign in "$€£":
        return None  # the commonest figure of all: what the employer raised
    start, end = text.sentence(figure.start)
    lead, tail = text.lower[max(start, floor) : figure.start], text.lower[figure.end : max(end, figure.end)]
    if not figure.period and words.OTHER_UNIT.re.match(tail):
        return None
    if (words.ADDED if floor > start else words.BESIDE_PAY).search(lead[-40:]):
        return None
    label = _own_label(text, figure, lead, tail)
    if label == "other":
        return None
    context = _context(text, figure.start, start) if not label or not figure.period else ""
    inherited = None if label else "pay" if is_pay_field else _inherited_label(context, listed)
    pay = _as_pay(text, figure, lead, context, places)
    wage_like = is_like_a_wage(pay)
    if not label and wage_like and words.OFFERED.search(lead[-30:]):
        label = "pay"
    strength = _strength(figure, label, inherited, lead, tail, wage_like)
    believable = pay.period is not None and is_plausible(pay.min, pay.max, pay.currency, pay.period)
    if is_pay_field or (strength >= 4 and believable) or (strength >= 5 and _is_named(figure, label, inherited, lead)):
        return Offer(pay, figure, (label or inherited) != "total", strength, lead)
    return None


def _as_pay(text: Text, figure: Figure, lead: str, context: str, places: Sequence[Place]) -> Pay:
    sign = figure.sign
    if sign == "$" and lead:
        named = {
            found.lastgroup for found in _DOLLAR.finditer(text.document.text, figure.start - len(lead), figure.start)
        }
        sign = named.pop() if len(named) == 1 else sign
    period = (
        figure.period or _period_before(lead, figure, sign, places) or _period_before(context, figure, sign, places)
    )
    currency = currency_for(sign, places, figure.high, period)
    if figure.period and not is_plausible(figure.low, figure.high, currency, figure.period):
        period = _period_before(lead, figure, sign, places) or period  # "an hourly rate of $26 (annualized to …)"
    return scaled(
        figure.low, figure.high, currency, period or evident_period(figure.low, figure.high, currency, places)
    )


def _is_named(figure: Figure, label: str | None, inherited: str | None, lead: str) -> bool:
    """A figure that fits no period is pay only when the ad says so in as many words."""
    if not figure.sign or figure.high >= 1e6:
        return False
    if label == "pay":
        return len(lead) < 60 and bool(_LEADS_IN.search(lead))
    return inherited == "pay" and not lead and figure.low < figure.high


def _own_label(text: Text, figure: Figure, lead: str, tail: str) -> str | None:
    """What the figure's own sentence calls it: "pay", "total" or "other"."""
    after = words.group_of(words.LABEL_AFTER.re.match(tail))
    before = _label_before(lead[-200:], figure)
    if after == "other" and text.document.text[figure.end : figure.end + 3].lstrip("+ ")[:1].isupper():
        # "Base pay: $25/hour Quarterly bonus": a new line whose break was lost.
        is_firm = figure.low < figure.high or figure.period == "hour" or words.TIED.search(lead[-24:])
        after = None if before in ("pay", "total") and is_firm else after
    tied = figure.low < figure.high and figure.high >= 10_000 and lead.endswith(" is ")
    if after == "other" and before == "pay" and (tied or "+" in text.lower[figure.end - 1 : figure.end + 2]):
        after = None  # "salary of $90,000+ equity"
    if after == "pay" and before == "total" and "base" not in tail[:20]:
        return "total"
    if not after and before != "total" and words.GROSS.search(text.lower, figure.start, figure.end):
        return "pay"
    return after or before or ("pay" if words.ON_TOP.match(tail) else None)


def _label_before(lead: str, figure: Figure) -> str | None:
    labels, last_end = _labelled(lead)
    if not labels:
        return None
    if labels[-1] != "other":
        return "total" if "total" in labels and "base" not in lead.rpartition("ote")[2] else labels[-1]
    # "The salary (without bonus) is", "The salary range, before equity and benefits, is"
    outside = _labels(_BRACKETS.sub("", lead))
    if outside and outside[-1] != "other":
        return outside[-1]
    if figure.low == figure.high:
        return "other"
    if outside and outside[0] != "other" and len(lead) > 50 and words.TIED.search(lead[-24:]):
        return outside[0]
    return None if figure.period and len(lead) - last_end > 60 else "other"


def _labels(words_before: str) -> tuple[str | None, ...]:
    return _labelled(words_before)[0]


@lru_cache(maxsize=4096)  # ads introduce their pay in the same words
def _labelled(words_before: str) -> tuple[tuple[str | None, ...], int]:
    """What each label calls a figure, and where the last one ends."""
    found = list(words.LABEL.re.finditer(words_before))
    return tuple(map(words.group_of, found)), found[-1].end() if found else 0


@lru_cache(maxsize=4096)
def _periods(words_before: str) -> tuple[Period, ...]:
    return tuple(filter(None, map(words.period_of, words.PERIOD_BEFORE.re.finditer(words_before))))


def _context(text: Text, at: int, sentence: int) -> str:
    """The heading, the line above and the start of this line: what introduces a figure that stands alone."""
    above = next(text.above(at, 1), None)
    start = max(above.start if above else 0, sentence - 300)
    return text.heading(at) + "\n" + text.lower[start:sentence]


def _inherited_label(context: str, listed: Offer | None) -> str | None:
    if listed:
        return "pay" if listed.base else "total"
    heading, _, recent = context.partition("\n")
    if len(recent) < 60 and (labels := _labels(recent)):
        return labels[0]
    return next((label for part in (heading, recent) for label in _labels(part) if label != "other"), None)


def _period_before(lead: str, figure: Figure, sign: str | None, places: Sequence[Place]) -> Period | None:
    """The period named ahead of a figure, if it fits: "paid weekly" and "annual leave" stand there too."""
    for period in reversed(_periods(lead[-160:])):
        currency = currency_for(sign, places, figure.high, period)
        evident = evident_period(figure.low, figure.high, currency, places)
        if is_plausible(figure.low, figure.high, currency, period) and (evident in (None, period) or len(lead) < 25):
            return period
    return None


def _strength(figure: Figure, label: str | None, inherited: str | None, lead: str, tail: str, wage_like: bool) -> int:
    """How sure it is that a figure is pay. Four is enough."""
    is_range = figure.low < figure.high
    alone = len(lead) < 45 and (len(tail) < 12 or not tail.lstrip()[:1].isalpha() or is_range)
    if not figure.sign:
        near = _LEADS_IN.search(lead[-12:]) or len(lead) < 15 or figure.period
        return 4 + is_range if near and (label or (inherited in ("pay", "total") and alone and is_range)) else 0
    hourly = figure.period == "hour" and figure.high >= _LEAST_UNLABELLED_HOURLY
    strength = (
        1 + is_range + alone + bool(figure.period) + (2 if hourly else bool(figure.period) and (is_range or wage_like))
    )
    if label:
        return strength + 3
    if inherited == "other":
        return strength - 2
    set_apart = (
        is_range and alone and (not lead.strip(", ") or lead.endswith(": ")) and (len(tail) < 40 or figure.high % 1)
    )
    return strength + (2 if inherited and (alone or is_range) else 0) + bool(set_apart)


def joined(found: Iterable[Offer], text: Text) -> list[Offer]:
    """Offers, with the parts of one scale made a range: "Min: $70,000, Mid: $85,000, Max: $100,000"."""
    result: list[Offer] = []
    for offer in found:
        if result and _is_same_scale(result[-1], offer, text):
            first = result.pop()
            low, high = min(first.pay.min, offer.pay.min), max(first.pay.max, offer.pay.max)
            pay = scaled(low, high, first.pay.currency, first.pay.period)
            offer = replace(first, pay=pay, figure=replace(first.figure, end=offer.figure.end))
        result.append(offer)
    return result


def _is_same_scale(first: Offer, second: Offer, text: Text) -> bool:
    one, other = first.pay, second.pay
    if (one.currency, one.period, first.base) != (other.currency, other.period, second.base):
        return False
    if (one.min < one.max and other.min < other.max) or second.figure.start - first.figure.end > 60:
        return False
    return bool(_SCALE_POINT.search(text.lower, first.figure.end, second.figure.start))


def best(found: list[Offer], text: Text, places: Sequence[Place]) -> Offer | None:
    """Base pay before total earnings, then the range for the ad's own place, then the surest and the first."""
    if len(found) < 2:
        return found[0] if found else None
    local = local_currencies(places)
    names = [name.lower() for place in places[:1] for name in (place.city, place.region) if name]

    def rank(offer: Offer) -> tuple[bool, ...]:
        around = offer.lead + text.lower[offer.figure.end : offer.figure.end + 40].partition("\n")[0].partition("$")[0]
        return (
            offer.pay.yearly_max is not None,
            offer.base,
            offer.pay.currency in local[:1],
            local[:1] not in ([], ["USD"]) and offer.figure.sign != "$",  # a bare "$" beside "CA$" is not Canada's
            offer.pay.min < offer.pay.max,
            *(name in around for name in names),
            offer.strength >= 5,
        )

    return max(found, key=rank)
