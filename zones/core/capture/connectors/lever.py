import html
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import SplitResult, quote

from seam.fetch import Missing
from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.values import (
    Posting,
    dig,
    list_in,
    number,
    objects,
    places,
    segment_after,
    several,
    text,
)

_EU = "eu/"  # a site exists in one region only, so the region is part of its token
_HOSTS = {
    "jobs.lever.co": ("", "/"),
    "jobs.eu.lever.co": (_EU, "/"),
    "api.lever.co": ("", "/v0/postings/"),
    "api.eu.lever.co": (_EU, "/v0/postings/"),
}
# An interval's period, and what turns its amount into one for that period.
_INTERVALS = {
    "per-year-salary": ("year", 1),
    "per-month-salary": ("month", 1),
    "semi-month-salary": ("month", 2),
    "bi-week-salary": ("week", 0.5),
    "per-week-salary": ("week", 1),
    "per-day-wage": ("day", 1),
    "per-hour-wage": ("hour", 1),
}


class Lever(Connector):
    platform = "lever"
    label = "Lever"
    domains = ("lever.co",)
    per_second = 10

    def token_in(self, url: SplitResult) -> str | None:
        if url.hostname not in _HOSTS:
            return None
        region, prefix = _HOSTS[url.hostname]
        site = segment_after(prefix, url)
        return site and region + site

    def board_url(self, token: str) -> str:
        return f"https://jobs.{_domain(token)}/{quote(token.removeprefix(_EU))}"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        site = quote(token.removeprefix(_EU))
        try:
            reply = listing.json(f"https://api.{_domain(token)}/v0/postings/{site}?mode=json")
        except Missing:
            if token == token.lower():
                raise
            # The API minds case, though the public page does not.
            yield from self.pages(listing, token.lower())
        else:
            yield Page(list_in(reply))

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        categories = posting.get("categories")
        created = number(posting, "createdAt")
        return {
            "title": posting.get("text"),
            "description": _description(posting),
            "url": posting.get("hostedUrl"),
            "apply_url": posting.get("applyUrl"),
            **places([text(categories, "location"), *map(text, several(categories, "allLocations"))]),
            "country": posting.get("country"),
            "published_at": created and datetime.fromtimestamp(created // 1000, UTC).isoformat(),
            "department": text(categories, "department") or text(categories, "team"),
            "employment_type": dig(categories, "commitment"),
            "workplace": text(posting, "workplaceType").replace("unspecified", ""),
            **_pay(posting.get("salaryRange")),
        }


def _domain(token: str) -> str:
    return "eu.lever.co" if token.startswith(_EU) else "lever.co"


def _description(posting: Posting) -> str:
    """It comes in pieces, and the requirements are usually in the lists."""
    lists = (
        f"<h3>{html.escape(html.unescape(text(part, 'text')))}</h3>{_as_list(text(part, 'content'))}"
        for part in objects(posting, "lists")
    )
    pieces = (
        _piece(posting, "description"),
        *lists,
        _piece(posting, "salaryDescription"),
        _piece(posting, "additional"),
    )
    return "".join(f"<div>{piece}</div>" for piece in pieces if piece)


def _piece(posting: Posting, name: str) -> str:
    return text(posting, name) or html.escape(text(posting, f"{name}Plain")).replace("\n", "<br>")


def _as_list(content: str) -> str:
    return f"<ul>{content}</ul>" if "<li" in content and "<ul" not in content.partition("<li")[0] else content


def _pay(stated: Any) -> dict[str, Any]:
    low, high = number(stated, "min"), number(stated, "max")
    interval = text(stated, "interval")
    if not (low or high) or interval == "one-time":
        return {}
    period, factor = _INTERVALS.get(interval, (None, 1))
    return {
        "salary_min": low and low * factor,
        "salary_max": high and high * factor,
        "salary_currency": dig(stated, "currency"),
        "salary_period": period,
    }
