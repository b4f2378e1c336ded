from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.values import (
    Posting,
    list_in,
    number,
    objects,
    segment_after,
    text,
)

_PREFIXES = {"jobs.ashbyhq.com": "/", "api.ashbyhq.com": "/posting-api/job-board/"}
_PERIODS = {"1 YEAR": "year", "1 MONTH": "month", "1 WEEK": "week", "1 DAY": "day", "1 HOUR": "hour"}


class Ashby(Connector):
    platform = "ashby"
    label = "Ashby"
    domains = ("ashbyhq.com",)

    def token_in(self, url: SplitResult) -> str | None:
        return segment_after(_PREFIXES[url.hostname], url) if url.hostname in _PREFIXES else None

    def board_url(self, token: str) -> str:
        return f"https://jobs.ashbyhq.com/{quote(token)}"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        api = f"https://api.ashbyhq.com/posting-api/job-board/{quote(token)}"
        yield Page(list_in(listing.json(f"{api}?includeCompensation=true"), "jobs"))

    def is_listed(self, posting: Posting) -> bool:
        return posting.get("isListed") is not False

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        return {
            "title": posting.get("title"),
            "description": text(posting, "descriptionHtml") or text(posting, "descriptionPlain"),
            "url": posting.get("jobUrl"),
            "apply_url": posting.get("applyUrl"),
            "location": _place(posting),
            "secondary_locations": list(filter(None, map(_place, objects(posting, "secondaryLocations")))),
            "country": text(posting, "address", "postalAddress", "addressCountry"),
            "published_at": posting.get("publishedAt"),
            "department": text(posting, "department") or text(posting, "team"),
            "employment_type": posting.get("employmentType"),
            # isRemote is true of hybrid jobs too.
            "workplace": text(posting, "workplaceType") or ("Remote" if posting.get("isRemote") is True else None),
            **_pay(posting.get("compensation")),
        }


def _place(place: Posting) -> str:
    """The employer's label for it, or else its address."""
    parts = (text(place, "address", "postalAddress", f"address{part}") for part in ("Locality", "Region", "Country"))
    return text(place, "location") or ", ".join(filter(None, parts))


def _pay(compensation: Any) -> dict[str, Any]:
    salaries = (part for part in objects(compensation, "summaryComponents") if part.get("compensationType") == "Salary")
    salary = next((part for part in salaries if number(part, "minValue") or number(part, "maxValue")), None)
    if salary is None:
        return {"salary_text": text(compensation, "scrapeableCompensationSalarySummary")}
    interval = text(salary, "interval")
    return {
        "salary_text": text(compensation, "compensationTierSummary"),
        "salary_min": number(salary, "minValue"),
        "salary_max": number(salary, "maxValue"),
        "salary_currency": salary.get("currencyCode"),
        "salary_period": _PERIODS.get(interval, interval.replace("NONE", "")),
    }
