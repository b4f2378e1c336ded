"""The project's one date parser."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from seam.months import MONTHS
from seam.spelling import plain

Order = Literal["day_first", "month_first"]

_MAX_CHARACTERS = 120
_YEARS = range(1990, 2100)  # outside them a date is a placeholder, such as 1970-01-01 or 9999-12-31
_LATEST_OFFSET = timedelta(hours=14)
_SPREADSHEET_EPOCH = date(1899, 12, 30)

_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e\+?\d{1,2})?")
_WRAPPED_EPOCH = re.compile(r"/date\((\d+)(?:[+-]\d{4})?\)/")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[+-]\d\d:?\d\d)?|\b\d\d? ?[ap]m\b")
_WORDS = re.compile(r"[^\W\d_]+")

_DAYS_AGO = {
    2: r"day before yesterday|vorgestern|avant-hier|anteayer|anteontem|eergisteren",
    1: r"yesterday|gestern|hier|ayer|ontem|ieri|gisteren|i ?gar|wczoraj",
    0: r"today|just (?:now|posted)|heute|gerade|aujourdhui|hoy|hoje|oggi|vandaag|i ?dag|dzisiaj|dzis",
    -1: r"tomorrow|morgen|demain|manana|amanha|domani",
}
_UNIT_DAYS = {
    1 / 86400: r"s|secs?|se[ck]ond\w*|sekund\w*|segundos?",
    1 / 1440: r"m|mins?|minu\w+",
    1 / 24: r"h|hrs?|hours?|stunden?|std|heures?|horas?|or[ae]|uur|timm\w+|timer?|godz\w*",
    1: r"d|days?|tag(?:en?)?|jours?|dias?|giorn[oi]|dag(?:en|ar|er?)?|dni|dzien",
    7: r"w|wks?|weeks?|wochen?|semaines?|semanas?|settiman[ae]|weken|veck\w+|u[gk]er?|tydzien|tygodni\w*",
    30: r"mos?|months?|monat(?:en?)?|mois|mes(?:es|e|i)?|maand(?:en)?|man[ae]d(?:er)?|miesi\w+",
    365: r"y|yrs?|years?|jahr(?:en?)?|ans?|anos?|ann[oi]|jaar",
}
_ONE = r"an?|one|last|ein(?:e[mr])?|une?|un[ao]|uma?|een|en"
_SPAN = re.compile(
    rf"(?<![\w.])(?:(\d{{1,4}}) ?\+? ?|(?:{_ONE}) )(?:{'|'.join(f'({unit})' for unit in _UNIT_DAYS.values())})\b"
)
_PAST = re.compile(r"\b(?:ago|last|posted|vor|il y a|depuis|hace|ha|atras|fa|geleden|sedan|siden|temu)\b")
_FUTURE = re.compile(r"\b(?:in|dans|en|em|tra|fra|om|left|remaining)\b")


def latest_today(now: datetime) -> date:
    """East of Greenwich it may already be tomorrow."""
    return (_utc(now) + _LATEST_OFFSET).date()


def parse_coming_date(text: str | None, now: datetime, order: Order | None = None) -> date | None:
    """A deadline with no year lies mostly ahead, so it is looked for back from ten months on."""
    with suppress(ValueError, OverflowError):
        if named := _from_month_name(_normal(text), _utc(now) + timedelta(days=300)):
            return named if named.year in _YEARS else None
    return parse_date(text, now, order)


def parse_date(text: str | None, now: datetime, order: Order | None = None) -> date | None:
    """The day that a text states, or None. A form such as 01/02/2026 is read only when its `order` is known.

    A timestamp keeps the day that it was written with, whatever its offset and whatever this machine's time zone.
    """
    text = _normal(text)
    with suppress(ValueError, OverflowError):
        found = _from_number(text) or _from_digits(text, order) or _from_words(text, _utc(now))
        return found if found and found.year in _YEARS else None
    return None


def is_ambiguous(text: str) -> bool:
    """Whether a date such as 01/02/2026 names two different days, depending on the order of day and month."""
    return _is_ambiguous(_year_last(_normal(text)))


def _is_ambiguous(found: re.Match[str] | None) -> bool:
    if found is None or found[2] == ".":  # only day-first countries write dots
        return False
    first, second = int(found[1]), int(found[3])
    return first != second and 0 < first <= 12 and 0 < second <= 12


def date_order(text: str) -> Order | None:
    """The order that a date such as 25/02/2026 proves, for reading the ambiguous ones from the same source."""
    found = _year_last(_normal(text))
    if found is None or (int(found[1]) > 12) == (int(found[3]) > 12):
        return None
    return "day_first" if int(found[1]) > 12 else "month_first"


def _normal(text: str | None) -> str:
    return " ".join(plain(text).casefold().split()) if text and len(text) <= _MAX_CHARACTERS else ""


def _utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _from_number(text: str) -> date | None:
    wrapped = _WRAPPED_EPOCH.fullmatch(text)
    if compact := re.match(r"((?:19|20)\d{6})(?:$|\.0$|t\d|\d{6}$)", text):
        return date.fromisoformat(compact[1])
    if not (wrapped or _NUMBER.fullmatch(text)):
        return None
    number = float(wrapped[1] if wrapped else text)
    if number < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(days=int(number))
    # Seconds, or thousandths, millionths or billionths of them.
    seconds = next((number / scale for scale in (1, 1e3, 1e6, 1e9) if number / scale < 1e10), 0)
    return datetime.fromtimestamp(seconds, UTC).date()


def _year_last(text: str) -> re.Match[str] | None:
    return None if _YEAR_FIRST.search(text) else _YEAR_LAST.search(text)


def _from_digits(text: str, order: Order | None) -> date | None:
    if found := _YEAR_FIRST.search(text):
        return date(*map(int, found.groups()))
    found = _YEAR_LAST.search(text)
    if found is None or (order is None and _is_ambiguous(found)):
        return None
    first, second = int(found[1]), int(found[3])
    month_first = second > 12 or (order == "month_first" and first <= 12 and found[2] != ".")
    return date(_full_year(found[4]), *((first, second) if month_first else (second, first)))


def _full_year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else int(digits) + (2000 if int(digits) < 69 else 1900)


def _from_words(text: str, now: datetime) -> date | None:
    return (_from_month_name(text, now) or _from_relative(text, now)) if text else None


def _from_month_name(text: str, now: datetime) -> date | None:
    if _SPAN.search(text) and _PAST.search(text) and not re.search(r"\d{4}", text):  # "ago" is also August
        return None
    numbers = re.findall(r"\d+", _CLOCK.sub(" ", text))
    if not 0 < len(numbers) <= 2:
        return None
    # The last, since a weekday comes first, and "mar" is also Tuesday.
    month = next((MONTHS[word] for word in reversed(_WORDS.findall(text)) if word in MONTHS), None)
    if month is None:
        return None
    if len(numbers) == 2:
        day, year = sorted(numbers, key=lambda number: len(number) == 4)
        return date(_full_year(year), month, int(day))
    today = latest_today(now)  # with no year, it is the last such day
    return date(today.year - ((month, int(numbers[0])) > (today.month, today.day)), month, int(numbers[0]))


def _from_relative(text: str, now: datetime) -> date | None:
    span = _SPAN.search(text)
    if span is None or re.search(_DAYS_AGO[2], text):
        days = (days for days, words in _DAYS_AGO.items() if re.search(rf"\b(?:{words})\b", text))
        return next(((now - timedelta(days=count)).date() for count in days), None)
    unit = next(days for days, word in zip(_UNIT_DAYS, span.groups()[1:], strict=True) if word)
    length = timedelta(days=int(span[1] or 1) * unit)
    if _PAST.search(text) or span[0] == text.rstrip("+"):
        return (now - length).date()
    return (now + length).date() if _FUTURE.search(text) else None
