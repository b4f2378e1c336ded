from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from seam.fetch import Client
from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.refusals import unknown_if_sent_to
from zones.core.capture.connectors.values import Posting, count, joined, label, list_in, object_in, subdomain_of, text

_WORKPLACES = {"0": "On-site", "1": "Remote", "2": "Hybrid"}


class BambooHR(Connector):
    platform = "bamboohr"
    label = "BambooHR"
    domains = ("bamboohr.com",)
    whole_board = False

    def token_in(self, url: SplitResult) -> str | None:
        return subdomain_of("bamboohr.com", url)

    def board_url(self, token: str) -> str:
        return f"https://{token}.bamboohr.com/careers"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        with unknown_if_sent_to("bamboohr.com"):
            reply = listing.json(f"{self.board_url(token)}/list")
        yield Page(list_in(reply, "result"), count(reply, "meta", "totalCount"))

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        url = f"{self.board_url(token)}/{quote(label(row, 'id'), safe='')}"
        opening = object_in(client.get_json(f"{url}/detail"), "result", "jobOpening", having="description")
        return {"jobOpeningShareUrl": url} | row | {key: value for key, value in opening.items() if value}

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        office, stated = posting.get("location"), posting.get("atsLocation")
        region = text(stated, "state") or text(stated, "province")
        country = text(office, "addressCountry") or text(stated, "country")
        town = joined(text(office, "city"), text(office, "state")) or joined(text(stated, "city"), region)
        return {
            "title": posting.get("jobOpeningName"),
            "description": posting.get("description"),
            "url": posting.get("jobOpeningShareUrl"),
            "location": joined(town, country),
            "country": country,
            "published_at": posting.get("datePosted"),
            "department": posting.get("departmentLabel"),
            "employment_type": posting.get("employmentStatusLabel"),
            "workplace": _WORKPLACES.get(label(posting, "locationType")),
            "seniority": posting.get("minimumExperience"),
            "salary_text": posting.get("compensation"),
        }
