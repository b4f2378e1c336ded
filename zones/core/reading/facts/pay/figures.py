"""Amounts and ranges of money, in the number formats of the world."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from seam.messages.vocabulary import Period
from zones.core.reading.cues import Cues, Pattern
from zones.core.reading.facts.pay.currencies import LOCAL_ONLY, SIGNS
from zones.core.reading.facts.pay.words import PERIOD_AFTER, period_of
from zones.core.reading.facts.scan import Text

Size = tuple[float, float]  # a number and its multiplier
Bounds = tuple[float, float]

_MAX_FIGURES = 2_000
_SIGN_REACH = 7
_MULTIPLIERS = {
    **dict.fromkeys(["k", "к", "thousand", "mil", "tys", "tys.", "тыс", "тыс.", "tsd", "tsd.", "千", "rb"], 1e3),
    **dict.fromkeys(["万", "萬", "만"], 1e4),
    **dict.fromkeys(["l", "lpa", "lakh", "lakhs", "lac", "lacs"], 1e5),
    **dict.fromkeys(["m", "mm", "mn", "million", "millions", "millones", "millionen", "mio", "mio.", "mln"], 1e6),
    **dict.fromkeys(["juta", "jt", "triệu", "млн", "miljoen", "milhões"], 1e6),
    **dict.fromkeys(["cr", "crore", "crores"], 1e7),
    **dict.fromkeys(["b", "bn", "billion", "trillion", "mrd", "milliards", "miljard", "億"], 1e9),
}


def _any_of(words: list[str]) -> str:
    """The longest of these words. They are grouped by their first letter, which the engine then tests once."""
    groups = groupby(sorted(words, key=lambda word: (word[0], -len(word))), key=lambda word: word[0])
    return "|".join(
        f"{re.escape(first)}(?:{'|'.join(re.escape(word[1:]) for word in group)})" for first, group in groups
    )


_SIGN = _any_of(list(SIGNS))
_CUES = Cues("0|1|2|3|4|5|6|7|8|9")
# A number, and what shows at a glance that it is no money.
_DIGITS = re.compile(
    r"[0-9.,]++(?P<other>(?=%|(?:[-–][0-9]{1,2})?\+? (?:years|days|weeks|months|hours)|(?<=401) ?\(?k|(?<=b2)[bc]))?"
)
_NUMBER = (
    r"[0-9]{1,3}(?:[ '][0-9]{3}(?![0-9])){1,3}(?:[.,][0-9]{1,2}(?![0-9]))?|[0-9]{2,3}, [0-9]00(?![0-9])"
    r"|[0-9]{1,12}(?:[.,][0-9]{1,4}(?![0-9])){0,4}"
)
_AMOUNT = Pattern(
    rf"(?P<number>{_NUMBER})(?![0-9])(?:[.,:] ?[-=–]{{1,2}}(?! ?[0-9€$])|/-|-(?=/))?"
    rf"(?: ?(?P<times>{_any_of(list(_MULTIPLIERS))})(?![a-zа-яà-ž]))?"
    r"(?:(?<=万)(?P<rest>[0-9],?[0-9]{3}))?"
    r"(?:\+(?! ?[a-z$€£0-9]{4}))?"
    rf"(?:(?: ?\(| de | )?(?P<sign>k€|t€|keur|k\$|{_SIGN})(?![a-zа-яà-ž0-9])(?!(?<=[$€£]) [0-9])\)?)?"
)
_SIGN_BEFORE = Pattern(rf"(?:(?<![a-zà-ž])|(?=[$€£]))({_SIGN})[$€£~]? ?$")
_TO = Pattern(
    r"(?: ote| base| \[[^\]\n]{1,100}\]| \([^)\n0-9]{1,60}\))?"
    r"[a-z]{0,2}?\.?[ )\n]{0,2}(?:\(?min(?:imum)?\.?\)? ?)?(?P<link>[-–—−‑‒―~〜～]{1,2}|(?:and |- )?up to|to|through"
    r"|and(?: -)?|bis(?: zu)?|und|à|au?|et|y|e"
    r"|hasta|até|tot|en|t/m|/|(?<= )(?=[$€£])|do|till?|og|och|až|до|至|到|から|עד"
    r"|[^0-9$€£]{0,30}?\b(?:max(?:imum)?|upper)\b[^0-9$€£]{0,20}?)"
    r"[ \n]?(?:(?:a |een |un )?max(?:imum|imaal|imal)?\.? (?:of |van |de )?)?"
    rf"(?:(?P<sign>{_SIGN})[$€£]? ?)?(?=[0-9])"
)
_CODE_AFTER = Pattern(r"[a-z]{0,6}[ ,]{0,2}\(?(?:in )?(usd|cad|aud|nzd|sgd|mxn|hkd)\b")
_THOUSANDS_OF = ("k€", "t€", "keur", "k$")
_THOUSANDTHS = re.compile(r"[0-9]{2}\.[0-9]{2}[1-9]")
_WEAK_LINKS = frozenset(["and", "und", "et", "y", "e", "en", "og", "och"])
_BETWEEN = re.compile(r"(?:between|zwischen|entre|tussen|tra|fra|mell[oa][mn]|from|range|min\w*)\b")


class Figure(Struct, frozen=True):
    start: int
    end: int
    low: float
    high: float
    sign: str | None
    period: Period | None
    rounded: bool  # written with "k" or the like


@lru_cache(maxsize=4096)
def parse_number(digits: str, *, multiplied: bool = False) -> float:
    """A last separator before three digits groups thousands; before any other count it starts the fraction."""
    if digits.isdigit():
        return float(digits)
    *groups, last = re.split(r"[.,]", digits.replace(" ", "").replace("'", ""))
    mixed = "." in digits and "," in digits
    if groups and (len(last) != 3 or mixed or groups == ["0"] or (multiplied and len(groups) == 1 and "." in digits)):
        return float("".join(groups) + "." + last)
    return float("".join(groups) + last)


def figures(text: Text, local: list[str]) -> Iterator[Figure]:
    """Every number or range that could be money. `local` holds the currencies of the ad's places."""
    end = after = count = 0
    for _, at, _ in text.hits.get(_CUES, ()):
        if at < after or not (digits := _DIGITS.match(text.lower, at)):
            continue
        if (count := count + 1) > _MAX_FIGURES:
            return
        after = digits.end()
        if at >= end and digits["other"] is None and (figure := _figure(text.lower, at, end, local)):
            end = figure.end
            yield figure


@lru_cache(maxsize=4096)
def _sign_before(lead: str, reach: int) -> tuple[str | None, int]:
    """The sign within the last `reach` characters ahead of a number, and how far ahead it starts."""
    found = _SIGN_BEFORE.re.search(lead, len(lead) - reach)
    return (found[1], len(lead) - found.start()) if found else (None, 0)


def _known(sign: str | None, local: list[str]) -> str | None:
    if sign in _THOUSANDS_OF:
        return sign[1:]
    return None if sign in LOCAL_ONLY and SIGNS[sign][0] not in local else sign


def _size(amount: re.Match[str]) -> Size:
    """25.5 and 10,000 for "25万5000"."""
    times = 1e3 if amount["sign"] in _THOUSANDS_OF else _MULTIPLIERS.get(amount["times"], 1)
    count = parse_number(amount["number"], multiplied=times > 1)
    return count + parse_number(amount["rest"]) / 1e4 if amount["rest"] else count, times


def _figure(text: str, at: int, floor: int, local: list[str]) -> Figure | None:
    before, length = _sign_before(text[max(0, at - _SIGN_REACH - 1) : at], min(at - floor, _SIGN_REACH))
    before = _known(before, local)
    if not before and "a" <= text[at - 1 : at] <= "z":
        return None
    first = last = _AMOUNT.re.match(text, at)
    if first is None or last is None:
        return None
    signs = [before, _known(first["sign"], local)]
    size = _size(first)
    bounds = None
    period = PERIOD_AFTER.re.match(text, first.end())
    link = _TO.re.match(text, first.end()) or (period and _TO.re.match(text, period.end()))
    if link and (not _is_weak(link["link"]) or _BETWEEN.search(text, max(0, at - 50), at)):
        second = _AMOUNT.re.match(text, link.end())
        if second and not text.startswith("%", second.end()) and (bounds := _range(size, second, link, signs)):
            last, size = second, _size(second)
            signs += [_known(link["sign"], local), _known(second["sign"], local)]
            period = PERIOD_AFTER.re.match(text, second.end()) or period
    end = max(last.end(), period.end() if period else 0)
    if code := _CODE_AFTER.re.match(text, end):
        signs.append(code[1])
    if last["times"] in ("lpa", "lakh", "lakhs", "lac", "lacs") and not any(signs):
        signs.append("rs")
    low, high = bounds or _bounds(size, size) or (0, 0)
    sign = min(filter(None, signs), key=lambda sign: len(SIGNS[sign])) if any(signs) else None
    if sign == "$" and local[:1] == ["USD"] and _THOUSANDTHS.fullmatch(last["number"]) and high == int(high) > 1000:
        low, high = low / 1000 if low > 1000 else low, high / 1000  # public employers' hourly rates: "$28.591"
    stated = "year" if last["times"] == "lpa" else period_of(period)
    return Figure(at - length if before else at, end, low, high, sign, stated, size[1] > 1) if high else None


def _is_weak(link: str) -> bool:
    """Links that join a range only after a word such as "between" or "minimum"."""
    return link in _WEAK_LINKS or "max" in link or "upper" in link


def _range(first: Size, second: re.Match[str], link: re.Match[str], signs: list[str | None]) -> Bounds | None:
    if (bounds := _bounds(first, _size(second))) is None:
        return None
    if link["link"] in ("", "/"):  # "$31 $41", but not "£80,000 / €95,000"
        return bounds if link["sign"] and link["sign"] == signs[0] and bounds[1] < 1.8 * bounds[0] else None
    both_signed = any(signs) and (link["sign"] or second["sign"])
    return bounds if both_signed or bounds[1] < 25 * bounds[0] else None  # not "Band 8 - $90,000"


@lru_cache(maxsize=4096)
def _bounds(first: Size, second: Size) -> Bounds | None:
    """The ends of a range, or None if the two cannot be one. In "$90-155k" and "90-110,000" both are thousands."""
    (low, low_times), (high, high_times) = first, second
    if low >= 10_000 and low_times == 1e3:  # "$150,000k"
        low_times = 1
    if high >= 10_000 and high_times == 1e3 and low * low_times < 1e6:
        high_times = 1
    if low_times == 1 and low <= high and high_times > 1:
        low_times = high_times
    elif high_times == 1 and low <= high < 1000:
        high_times = low_times
    elif low_times == high_times == 1 and high >= 10_000 and 10 <= low < 1000 and 0.3 <= low * 1000 / high <= 1:
        low_times = 1e3
    low, high = round(low * low_times, 2), round(high * high_times, 2)
    return (min(low, high), max(low, high)) if low * 0.7 <= high else None
