import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.values import (
    Posting,
    count,
    list_in,
    number,
    objects,
    parameter,
    segment_after,
    text,
)

_BOARD_HOST = re.compile(r"(job-)?boards\.(eu\.)?greenhouse\.io")
# Greenhouse has no such fields, so employers add their own.
_WORKPLACE = re.compile(
    r"(location|workplace|work ?(place|location)|remote) (type|status)|workplace|work model?", re.IGNORECASE
)
_EMPLOYMENT = re.compile(r"(employment|job|time|worker|contract) type|employment status", re.IGNORECASE)
_PERIODS = {"hour": "hour", "daily": "day", "week": "week", "month": "month", "annual": "year", "year": "year"}


class Greenhouse(Connector):
    platform = "greenhouse"
    label = "Greenhouse"
    domains = ("greenhouse.io",)
    per_second = 10

    def token_in(self, url: SplitResult) -> str | None:
        if url.hostname == "boards-api.greenhouse.io":
            token = segment_after("/v1/boards/", url)
        elif not _BOARD_HOST.fullmatch(url.hostname or ""):
            return None
        elif (token := segment_after("/", url)) == "embed":
            token = parameter("for", url)
        return token and token.lower()

    def board_url(self, token: str) -> str:
        return f"https://job-boards.greenhouse.io/{quote(token)}"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        api = f"https://boards-api.greenhouse.io/v1/boards/{quote(token)}"
        reply = listing.json(f"{api}/jobs?content=true&pay_transparency=true")
        yield Page(list_in(reply, "jobs"), count(reply, "meta", "total"))

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        offices = [text(office, "location") or text(office, "name") for office in objects(posting, "offices")]
        stated = text(posting, "location", "name")
        location, *others = [stated] if stated or not offices else offices
        return {
            "title": posting.get("title"),
            "company": posting.get("company_name"),
            "description": html.unescape(text(posting, "content")),
            "url": posting.get("absolute_url"),
            "location": location,
            "secondary_locations": others,
            "published_at": posting.get("first_published"),
            "expires_at": posting.get("application_deadline"),
            "department": next((text(department, "name") for department in objects(posting, "departments")), None),
            "employment_type": _custom_field(posting, _EMPLOYMENT),
            "workplace": _custom_field(posting, _WORKPLACE),
            "requisition_id": posting.get("requisition_id"),
            **_pay(objects(posting, "pay_input_ranges")),
        }


def _custom_field(posting: Posting, name: re.Pattern[str]) -> str:
    values = [field.get("value") for field in objects(posting, "metadata") if name.fullmatch(text(field, "name"))]
    choices = [choice for value in values for choice in (value if isinstance(value, list) else [value])]
    return ", ".join(filter(None, map(text, choices)))


def _pay(ranges: list[Posting]) -> dict[str, Any]:
    """The span of the ranges that share the first one's currency and period: each is for one zone or level."""
    stated = [pay for pay in ranges if number(pay, "min_cents") or number(pay, "max_cents")]
    if not stated:
        return {}
    currency, period = _unit(stated[0])
    alike = [pay for pay in stated if _unit(pay) == (currency, period)]
    lows, highs = ([cents / 100 for pay in alike if (cents := number(pay, end))] for end in ("min_cents", "max_cents"))
    return {
        "salary_min": min(lows, default=None),
        "salary_max": max(highs, default=None),
        "salary_currency": currency,
        "salary_period": period,
    }


def _unit(pay: Posting) -> tuple[str, str | None]:
    title = text(pay, "title").lower()
    return text(pay, "currency_type"), next((period for word, period in _PERIODS.items() if word in title), None)
