import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult

from seam.fetch import BadReply, Missing, Refused
from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.documents import records, xml_of
from zones.core.capture.connectors.values import (
    Posting,
    dig,
    joined,
    label,
    list_in,
    objects,
    pay,
    places,
    sections,
    several,
    subdomain_of,
    text,
)

_WORKPLACES = {"remote": "Remote", "hybrid": "Hybrid", "on_site": "On-site"}


class Recruitee(Connector):
    platform = "recruitee"
    label = "Recruitee"
    domains = ("recruitee.com",)

    def token_in(self, url: SplitResult) -> str | None:
        return subdomain_of("recruitee.com", url)

    def board_url(self, token: str) -> str:
        return f"https://{token}.recruitee.com"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        try:
            feed = listing.get(f"{self.board_url(token)}/api/feeds/offers.xml")
            offers = records(xml_of(feed.content, "offers", "jobs"), "offer", "job")
        except (BadReply, Missing, Refused) as failure:
            try:
                offers = list_in(listing.json(f"{self.board_url(token)}/api/offers/"), "offers")
            except Missing, Refused:  # the JSON may want the employer's own token, which says nothing of the board
                raise failure from None
        yield Page(offers)

    def posting_id(self, row: Any) -> str:
        return label(row, "id") or label(row, "reference")

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        sites = several(posting, "locations", "location") or objects(posting, "locations")
        main = _place(posting) if text(posting, "city") else ""
        pieces = ("highlight", "description", "requirements", "description_requirements")
        money = posting.get("salary")
        return {
            "title": posting.get("title"),
            "company": text(posting, "company_name") or text(posting, "company"),
            "description": sections(*(("", text(posting, piece)) for piece in pieces)),
            "url": text(posting, "careers_url") or text(posting, "url"),
            "apply_url": text(posting, "careers_apply_url") or text(posting, "apply_url"),
            **places(_main_first(sites, posting) or [main or text(posting, "location") or _place(posting)]),
            "country": posting.get("country_code"),
            "published_at": _iso(text(posting, "published_at") or text(posting, "created_at")),
            "expires_at": _iso(text(posting, "close_at")),
            "department": posting.get("department"),
            "employment_type": text(posting, "employment_type_code").replace("_", " "),
            "workplace": " / ".join(name for key, name in _WORKPLACES.items() if posting.get(key) in (True, "true")),
            "seniority": text(posting, "experience_code").replace("_", " "),
            **pay(*(dig(money, key) for key in ("min", "max", "currency", "period"))),
        }


def _main_first(sites: list[Any], posting: Posting) -> list[str]:
    ordered = sorted(sites, key=lambda site: text(site, "city") != text(posting, "city"))
    return list(filter(None, map(_place, ordered)))


def _place(site: Any) -> str:
    """A country's name comes in the board's language, so its code is surer."""
    town, state = text(site, "city"), text(site, "state") or text(site, "state_name")
    state = "" if town and state.startswith(f"{town} (") else state
    return text(site) or joined(town, state, text(site, "country_code") or text(site, "country"))


def _iso(stamp: str) -> str:
    return re.sub(r"^(\S+) (\S+) UTC$", r"\1T\2Z", stamp)
