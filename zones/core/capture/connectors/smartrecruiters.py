from collections.abc import Iterator
from datetime import UTC, timedelta
from typing import Any
from urllib.parse import SplitResult, quote

from seam.fetch import Client
from zones.core.capture.connectors.base import Connector, Listing, Page, closed
from zones.core.capture.connectors.paging import Answer, Search
from zones.core.capture.connectors.values import (
    Posting,
    count,
    dig,
    joined,
    label,
    list_in,
    object_in,
    pay,
    sections,
    segment_after,
    text,
)

_API = "https://api.smartrecruiters.com/v1/companies"
_PAGE = 100
_LARGE = 1000  # below it, a whole listing is as cheap as a delta
_SECTIONS = ("companyDescription", "jobDescription", "qualifications", "additionalInformation")


class SmartRecruiters(Connector):
    platform = "smartrecruiters"
    label = "SmartRecruiters"
    domains = ("smartrecruiters.com",)
    per_second = 10
    at_once = 8
    whole_board = False

    def token_in(self, url: SplitResult) -> str | None:
        if url.hostname == "api.smartrecruiters.com":
            return segment_after("/v1/companies/", url)
        if url.hostname not in ("careers.smartrecruiters.com", "jobs.smartrecruiters.com"):
            return None
        first = segment_after("/", url)
        return segment_after(f"/{first}/company/", url) if first in ("oneclick-ui", "external-referrals") else first

    def board_url(self, token: str) -> str:
        return f"https://careers.smartrecruiters.com/{quote(token)}"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        only_new = ""
        if listing.since and len(listing.known or ()) > _LARGE:
            only_new = f"&releasedAfter={listing.since.astimezone(UTC) - timedelta(days=1):%Y-%m-%dT%H:%M:%S.000Z}"
            listing.stopped_early = True

        def ask(_filters: object, offset: int) -> Answer:
            reply = listing.json(f"{_API}/{quote(token)}/postings?limit={_PAGE}&offset={offset}{only_new}")
            return Answer(list_in(reply, "content"), count(reply, "totalFound"))

        return Search(listing, ask, _PAGE).pages()

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        posting = client.get_json(f"{_API}/{quote(token)}/postings/{quote(label(row, 'id'), safe='')}")
        if dig(posting, "active") is False:
            raise closed()
        return row | object_in(posting, having="name")

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        place, money = posting.get("location"), posting.get("compensation")
        parts = (dig(posting, "jobAd", "sections", name) for name in _SECTIONS)
        country = text(place, "country").upper()
        stated = joined(*map(str.strip, text(place, "fullLocation").split(",")))
        return {
            "title": posting.get("name"),
            "company": dig(posting, "company", "name"),
            "description": sections(*((text(part, "title"), text(part, "text")) for part in parts)),
            "url": text(posting, "postingUrl") or f"https://jobs.smartrecruiters.com/{quote(token)}/{posting['id']}",
            "apply_url": posting.get("applyUrl"),
            "location": stated or joined(text(place, "city"), text(place, "region"), country),
            "country": country,
            "published_at": posting.get("releasedDate"),
            "department": dig(posting, "department", "label"),
            "employment_type": dig(posting, "typeOfEmployment", "label"),
            "workplace": next((kind.title() for kind in ("hybrid", "remote") if dig(place, kind) is True), None),
            "seniority": text(posting, "experienceLevel", "label").replace("Not Applicable", ""),
            "requisition_id": posting.get("refNumber"),
            **pay(*(dig(money, key) for key in ("min", "max", "currency", "period"))),
        }
