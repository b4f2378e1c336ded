import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from seam.fetch import Client
from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.values import (
    Posting,
    dig,
    label,
    list_in,
    merged,
    object_in,
    objects,
    pay,
    places,
    sections,
    segment_after,
    several,
    text,
)

_API = "/platform/api/ats/v1/board/"


class Rippling(Connector):
    platform = "rippling"
    label = "Rippling"
    domains = ("rippling.com",)
    whole_board = False
    id_key = "uuid"

    def token_in(self, url: SplitResult) -> str | None:
        if url.hostname == "api.rippling.com":
            return segment_after(_API, url)
        before = re.match(r"(/[a-z]{2}-[A-Z0-9]{2,3})?(/embed)?/", url.path)
        return segment_after(before[0], url) if before and url.hostname == "ats.rippling.com" else None

    def board_url(self, token: str) -> str:
        return f"https://ats.rippling.com/{quote(token)}/jobs"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        rows = list_in(listing.json(_jobs(token)))
        yield Page(merged(rows, self.id_key, lambda row: text(row, "workLocation", "label")))

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        return row | object_in(client.get_json(f"{_jobs(token)}/{quote(label(row, 'uuid'), safe='')}"), having="name")

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        money = next(iter(objects(posting, "payRangeDetails")), None)
        return {
            "title": posting.get("name"),
            "company": posting.get("companyName"),
            "description": sections(*(("", text(posting, "description", part)) for part in ("company", "role"))),
            "url": posting.get("url"),
            **places(map(text, several(posting, "workLocations") or posting["copies"])),
            "published_at": posting.get("createdOn"),
            "department": text(posting, "department", "name") or text(posting, "department", "label"),
            "employment_type": dig(posting, "employmentType", "id"),  # the words; `label` holds the code
            **pay(*(dig(money, key) for key in ("rangeStart", "rangeEnd", "currency", "frequency"))),
        }


def _jobs(token: str) -> str:
    return f"https://api.rippling.com{_API}{quote(token)}/jobs"
