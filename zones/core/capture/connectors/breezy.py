from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from seam.fetch import Client
from zones.core.capture.connectors import job_posting
from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.refusals import unknown_if_sent_to
from zones.core.capture.connectors.values import (
    Posting,
    dig,
    label,
    list_in,
    objects,
    places,
    subdomain_of,
    text,
    within,
)


class Breezy(Connector):
    platform = "breezy"
    label = "Breezy"
    domains = ("breezy.hr",)
    whole_board = False

    def token_in(self, url: SplitResult) -> str | None:
        return subdomain_of("breezy.hr", url)

    def board_url(self, token: str) -> str:
        return f"https://{token}.breezy.hr"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        with unknown_if_sent_to("breezy.hr"):
            reply = listing.json(f"{self.board_url(token)}/json")
        yield Page(list_in(reply))

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        url = within(self.board_url(token), text(row, "url") or f"/p/{quote(label(row, 'id'), safe='')}")
        return {"url": url} | row | {"page": job_posting.on(client.get(url))}

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        main = posting.get("location")
        remote = "Hybrid" if "hybrid" in text(main, "remote_details", "value") else "Remote"
        listed = {
            "title": posting.get("name"),
            "company": dig(posting, "company", "name"),
            "url": posting.get("url"),
            **places(text(place, "name") for place in (main, *objects(posting, "locations"))),
            "country": dig(main, "country", "id"),
            "published_at": posting.get("published_date"),
            "department": posting.get("department"),
            "employment_type": dig(posting, "type", "name"),
            "workplace": dig(main, "is_remote") is True and remote,
            "salary_text": posting.get("salary"),
        }
        return job_posting.fields(posting["page"]) | {name: value for name, value in listed.items() if value}
