import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.values import (
    Posting,
    joined,
    list_in,
    merged,
    objects,
    places,
    segment_after,
    subdomain_of,
    text,
)

_NO_ACCOUNT = ("j", "api", "jobs", "resources")


class Workable(Connector):
    platform = "workable"
    label = "Workable"
    domains = ("workable.com",)
    per_second = 2
    at_once = 2
    id_key = "shortcode"

    def token_in(self, url: SplitResult) -> str | None:
        if url.hostname not in ("apply.workable.com", "www.workable.com"):
            account = subdomain_of("workable.com", url)
        elif api := re.match(r"/api/(v\d/)?(widget/)?accounts/", url.path):
            account = segment_after(api[0], url)
        else:
            account = segment_after("/", url) if url.hostname == "apply.workable.com" else None
        return account.lower() if account and account not in _NO_ACCOUNT else None

    def board_url(self, token: str) -> str:
        return f"https://apply.workable.com/{quote(token)}"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        reply = listing.json(f"https://apply.workable.com/api/v1/widget/accounts/{quote(token)}?details=true")
        name = text(reply, "name")
        jobs = merged(list_in(reply, "jobs"), self.id_key, _site)
        yield Page([job | {"company": name} if isinstance(job, dict) else job for job in jobs], employer=name)

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        sites = posting["copies"]
        remote = [site["remote"] for site in sites]
        mixed = any(remote) and not all(remote)
        return {
            "title": posting.get("title"),
            "company": posting.get("company"),
            "description": posting.get("description"),
            "url": posting.get("url"),
            "apply_url": posting.get("application_url"),
            **places(f"{name} (Remote)" if mixed and site["remote"] else name for site in sites for name in site["at"]),
            "country": next((text(place, "countryCode") for place in objects(posting, "locations")), None),
            "published_at": posting.get("published_on"),
            "department": posting.get("department"),
            "employment_type": posting.get("employment_type"),
            "workplace": "Remote" if all(remote) else None,  # false does not prove on-site
            "seniority": posting.get("experience"),
            "requisition_id": posting.get("code"),
        }


def _site(row: Posting) -> Posting:
    """Of a hidden place, the employer shows only the country."""
    named = [
        text(at, "country") if at.get("hidden") else joined(text(at, "city"), text(at, "region"), text(at, "country"))
        for at in objects(row, "locations")
    ]
    flat = joined(text(row, "city"), text(row, "state"), text(row, "country"))
    return {"at": list(filter(None, named or [flat])), "remote": row.get("telecommuting") is True}
