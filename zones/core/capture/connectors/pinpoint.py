from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult

from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.values import Posting, dig, joined, list_in, pay, sections, subdomain_of, text

_TEXT = {
    "description": "",
    "key_responsibilities": "Key responsibilities",
    "skills_knowledge_expertise": "Skills, knowledge and expertise",
    "benefits": "Benefits",
}


class Pinpoint(Connector):
    platform = "pinpoint"
    label = "Pinpoint"
    domains = ("pinpointhq.com",)

    def token_in(self, url: SplitResult) -> str | None:
        return subdomain_of("pinpointhq.com", url)

    def board_url(self, token: str) -> str:
        return f"https://{token}.pinpointhq.com"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        yield Page(list_in(listing.json(f"{self.board_url(token)}/postings.json"), "data"))

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        parts = ((text(posting, f"{key}_header") or heading, text(posting, key)) for key, heading in _TEXT.items())
        town, province, name = (text(posting, "location", key) for key in ("city", "province", "name"))
        money = (posting.get(f"compensation_{key}") for key in ("minimum", "maximum", "currency", "frequency"))
        is_town = town.lower() not in ("", "all", "remote", "various", "n/a")
        return {
            "title": posting.get("title"),
            "description": sections(*parts),
            "url": posting.get("url"),
            # A remote job's town is only the employer's address.
            "location": joined(town, province) if is_town and "remote" not in name.lower() else name or province,
            "expires_at": posting.get("deadline_at"),
            "department": dig(posting, "job", "department", "name"),
            "employment_type": text(posting, "employment_type_text") or text(posting, "employment_type"),
            "workplace": posting.get("workplace_type"),
            "requisition_id": dig(posting, "job", "requisition_id"),
            **({} if posting.get("compensation_visible") is False else pay(*money)),
        }
