"""From a row of a file to a raw ad. Imports no models."""

import html
import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import Any, get_args

from seam import dates
from seam.tables import Ambiguous, Columns, DateOrder, Notation, is_blank, to_text
from seam.text import printable
from zones.core.reading.types import RawAd

_NAMES = {
    "title": "job_title, position, position_title, position_name, job_name, role, role_title, vacancy, job, "
    "stellentitel, titel, titre, intitulé, poste, título, puesto, functie",
    "company": "company_name, employer, employer_name, hiring_organization, organization, organisation, "
    "unternehmen, firma, arbeitgeber, entreprise, empresa, bedrijf",
    "description": "job_description, description_html, description_text, description_plain, full_description, "
    "content, body, text, details, job_summary, summary, stellenbeschreibung, beschreibung, descripción, descrição",
    "responsibilities": "job_responsibilities, duties",
    "requirements": "job_requirements, qualifications",
    "skills": "skills_desc, job_skills, key_skills, required_skills",
    "benefits": "job_benefits",
    "source": "site, platform, ats, job_board",
    "source_id": "job_id, posting_id, job_posting_id, external_id, uniq_id, id",
    "url": "job_url, job_posting_url, job_link, posting_url, absolute_url, hosted_url, link",
    "apply_url": "job_url_direct, application_url, apply_link, application_link",
    "location": "job_location, location_name, locations, place, standort, ort, lieu, ubicación",
    "secondary_locations": "other_locations, additional_locations",
    "city": "job_city, town",
    "region": "state, job_state, province",
    "country": "country_code, job_country",
    "published_at": "date_posted, posted_at, posted_date, posted_on, posting_date, post_date, posted, published, "
    "published_date, date_published, publication_date, first_published, original_listed_time, listed_time, "
    "created_at, date, datum",
    "closed_at": "closed_time",
    "expires_at": "expiry, expires, expiry_date, expiration_date, valid_through, closing_date, application_deadline, "
    "deadline",
    "department": "team",
    "employment_type": "job_type, formatted_work_type, work_type, contract_type, commitment",
    "workplace": "workplace_type, work_from_home_type, work_mode, work_arrangement, location_type, remote_type",
    "remote": "is_remote, remote_allowed",
    "seniority": "seniority_level, job_level, formatted_experience_level, experience_level, level",
    "requisition_id": "req_id, requisition, requisition_number",
    "salary_text": "salary, salary_range, pay, pay_range, compensation, gehalt, salaire, salario",
    "salary_min": "min_salary, min_amount, minimum_salary, salary_from, pay_min, min_pay",
    "salary_max": "max_salary, max_amount, maximum_salary, salary_to, pay_max, max_pay",
    "salary_single": "med_salary, median_salary",
    "salary_currency": "currency, pay_currency, currency_code",
    "salary_period": "pay_period, interval, salary_interval, pay_interval, pay_frequency, salary_frequency, period",
}
COLUMNS = Columns({field: names.split(", ") for field, names in _NAMES.items()}, required="title")

_DATES = ("published_at", "closed_at", "expires_at")
_AMOUNTS = ("salary_min", "salary_max", "salary_single")
_EARLIEST_UNIX_TIME = 1e9
_SECTIONS = ("responsibilities", "requirements", "skills", "benefits")
_AS_STATED = ("url", "apply_url", "country", "department", "employment_type")
_YES = frozenset({"true", "t", "yes", "y", "1", "1.0", "x", "wahr", "vrai", "ja", "oui"})

_ISO_DATE = re.compile(r"20\d\d-\d\d-\d\d")
_NUMBER = re.compile(r"[\d.eE+]+")
_ROUNDED = re.compile(r"1[.,]\d\d?[eE]\+?\d\d?")  # 1.71E+12 is Unix time to the nearest four months
_INLINE_MARKUP = re.compile(r"</?(?:b|i|u|em|strong|span|mark|p|br|div|h\d)(?: [^<>]*)?/?>", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,10};")
_WHOLE_NUMBER = re.compile(r"(\d+)\.0")
_QUOTED = re.compile(r"""(["'])(.{1,300}?)\1(?=\s*[,\]])""")
_TAG = re.compile(r"</(?:p|div|li|ul|h\d|span|strong|b)>|<br\b", re.IGNORECASE)
_WORKPLACE = re.compile(r"remote|hybrid|on.?site", re.IGNORECASE)


def to_raw_ad(record: Mapping[str, Any]) -> RawAd:
    """One record on its own, under any of the usual field names. Every field may be missing."""
    return AdRow(COLUMNS.pick_from(record), Notation()).ad()


class AdRow:
    """A row's values by field. A date or amount with two readings is left as it is written."""

    def __init__(self, values: Mapping[str, Any], notation: Notation) -> None:
        self._values = values
        self._notation = notation
        self._doubt: Ambiguous | None = None

    def show_notation(self) -> None:
        for field in _DATES:
            self._notation.see_date_order(dates.date_order(text) if (text := self.line(field)) else None)
        for field in _AMOUNTS:
            self._notation.see_amount(self._values.get(field))

    def doubt(self) -> Ambiguous | None:
        """The first value that the notation, as far as it is known, cannot settle."""
        for field in _DATES:
            self._date(field)
        self._pay()
        return self._doubt

    def ad(self) -> RawAd:
        location, *others = self.locations() or [""]
        stated: dict[str, Any] = {field: self.line(field) for field in _AS_STATED}
        seniority = self.line("seniority")
        return RawAd(
            **stated,
            **self._pay(),
            title=self.name("title"),
            company=self.name("company") or None,
            source=self._source(),
            description=self._description(),
            source_id=self._identifier("source_id"),
            requisition_id=self._identifier("requisition_id"),
            location=location or None,
            secondary_locations=tuple(others),
            published_at=self._date("published_at"),
            expires_at=self._date("closed_at") or self._date("expires_at"),
            workplace=self.line("workplace") or self._remote(),
            seniority=None if seniority and seniority.lower() == "not applicable" else seniority,
        )

    def line(self, field: str) -> str | None:
        return _line(self._values[field]) or None if field in self._values else None

    def name(self, field: str) -> str:
        """A title or a company, without the HTML and Markdown that scrapers leave in it."""
        text = _INLINE_MARKUP.sub("", self.line(field) or "")
        text = _ESCAPE.sub(lambda escape: escape[1] or html.unescape(escape[0]), text)
        return " ".join((text[2:-2] if text.startswith("**") and text.find("**", 2) == len(text) - 2 else text).split())

    def unreadable_date(self) -> str | None:
        """A stated date that means nothing to the date parser."""
        texts = filter(None, map(self._date_text, _DATES))
        return next((text for text in texts if _ROUNDED.fullmatch(text) or not _day(text, "day_first")), None)

    def locations(self) -> list[str]:
        """The main location first. It is empty if only further ones are stated."""
        main = self._values.get("location")
        places = _listed(main) if isinstance(main, list) or str(main).startswith("[") else [_line(main)]
        if not any(places):
            places = [", ".join(filter(None, map(self.line, ("city", "region", "country"))))]
        return list(dict.fromkeys(places + _listed(self._values.get("secondary_locations"))))

    def _source(self) -> str | None:
        if source := self._keyword("source"):
            return source.lower()
        return "linkedin" if "linkedin.com/jobs/" in (self.line("url") or "") else None  # its export has no such column

    def _identifier(self, field: str) -> str | None:
        text = self.line(field)
        return match[1] if text and (match := _WHOLE_NUMBER.fullmatch(text)) else text

    def _description(self) -> str:
        text = _text(self._values.get("description"), "\n\n")
        for field in _SECTIONS:
            section = _text(self._values.get(field), "\n")
            if not section or section in text:
                continue
            if _TAG.search(text):
                body = section if _TAG.search(section) else html.escape(section).replace("\n", "<br>")
                text += f"<h3>{field.title()}</h3><div>{body}</div>"
            else:
                text += f"\n\n{field.title()}:\n\n{section}"
        return text.lstrip()

    def _remote(self) -> str | None:
        # Aggregators write false wherever they found no mention, so it does not mean on-site.
        flag = self.line("remote") or ""
        return "remote" if flag.lower() in _YES else flag if _WORKPLACE.search(flag) else None

    def _date(self, field: str) -> str | None:
        """As it is written, unless that makes sense only with the rest of its column, or only to a machine."""
        text = self._date_text(field)
        if not text or _ISO_DATE.match(text):
            return text
        if _ROUNDED.fullmatch(text):
            return None
        if dates.is_ambiguous(text):
            if not self._notation.date_order:
                readings = " or ".join(str(_day(text, order)) for order in get_args(DateOrder))
                self._doubt = self._doubt or Ambiguous(text, readings, "dates")
        elif not _NUMBER.fullmatch(text):
            return text
        return str(_day(text, self._notation.date_order) or text)

    def _date_text(self, field: str) -> str | None:
        """A spreadsheet saves Unix time as any other number: 1,713,397,508,000 or 1,7134E+12."""
        text = self.line(field)
        if not text or _ISO_DATE.match(text) or _ROUNDED.fullmatch(text):
            return text
        number = self._notation.amount(text, large=True)
        return f"{number:.0f}" if number and number >= _EARLIEST_UNIX_TIME else text

    def _pay(self) -> dict[str, Any]:
        currency, period = (self._keyword(field) for field in ("salary_currency", "salary_period"))
        # Some exports write -1 for a missing amount.
        stated = [field for field in _AMOUNTS if re.match(r"(?!-\d).", self.line(field) or "")]
        fields = [field for field in stated if field != "salary_single"] or stated
        amounts = {field: self._amount(field, period) for field in fields}
        if any(amounts.values()):  # a word such as "open" beside a figure leaves that figure standing
            amounts = {field: amount for field, amount in amounts.items() if re.search(r"\d", self.line(field) or "")}
        # The pay reader can make sense of "about 50k" or "€19", and a range must not lose one end.
        words = " - ".join(self.line(field) or "" for field in amounts)
        if None in amounts.values():
            amounts = {}
        elif not unicodedata.normalize("NFKC", words).strip("0123456789.,'’eE+ -"):
            words = ""
        return {
            "salary_text": self.line("salary_text") or words or None,
            "salary_min": amounts.get("salary_min") or amounts.get("salary_single") or None,
            "salary_max": amounts.get("salary_max") or amounts.get("salary_single") or None,
            "salary_currency": currency and currency.upper(),
            "salary_period": period,
        }

    def _amount(self, field: str, period: str | None) -> float | None:
        large = not period.lower().startswith(("h", "d", "per h", "per d")) if period else None
        try:
            return self._notation.amount(self._values[field], large=large)
        except Ambiguous as doubt:
            self._doubt = self._doubt or doubt
            return None

    def _keyword(self, field: str) -> str | None:
        return unicodedata.normalize("NFKC", self.line(field) or "").rstrip(".") or None


def _day(text: str, order: DateOrder | None) -> date | None:
    return dates.parse_date(text, datetime.now(UTC), order)


def _text(value: Any, joiner: str, depth: int = 3) -> str:
    """A value as text. Of an object, such as {"name": "Acme", "id": 7}, that is the part that names it."""
    if isinstance(value, dict):
        named = [value[key] for key in ("name", "display_name", "label", "location", "text", "value") if value.get(key)]
        value = named[:1] or [value.get(key) for key in ("city", "region", "state", "country")]
    if isinstance(value, list):
        return joiner.join(filter(None, (_text(item, joiner, depth - 1) for item in value))) if depth else ""
    return "" if is_blank(value) else to_text(value)


def _line(value: Any) -> str:
    return " ".join(printable(_text(value, ", ")).split())


def _listed(value: Any) -> list[str]:
    """A list, or one in a cell: as JSON, as Python prints it, or split by semicolons, bars or lines."""
    if isinstance(value, str):
        quoted = [item for _, item in _QUOTED.findall(value)] if value.startswith("[") else []
        value = quoted or re.split(r"[;|\n]", value.strip("[]"))
    return [line for item in (value if isinstance(value, list) else [value]) if (line := _line(item))]
