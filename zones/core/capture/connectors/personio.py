from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from seam.fetch import Missing, Refused
from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.documents import records, xml_of
from zones.core.capture.connectors.refusals import unknown_if_sent_to
from zones.core.capture.connectors.values import (
    Posting,
    dig,
    joined,
    label,
    pay,
    places,
    sections,
    several,
    subdomain_of,
    text,
)

_OTHER_LANGUAGES = ("", "?language=de", "?language=fr", "?language=es", "?language=nl", "?language=it", "?language=pt")


class Personio(Connector):
    platform = "personio"
    label = "Personio"
    domains = ("personio.com", "personio.de")
    per_second = 2

    def token_in(self, url: SplitResult) -> str | None:
        return subdomain_of("jobs.personio.com", url) or subdomain_of("jobs.personio.de", url)

    def board_url(self, token: str) -> str:
        return f"https://{token}.jobs.personio.com"

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        site = self.board_url(token)
        try:
            positions = _feed(listing, f"{site}/xml?language=en")
        except Missing:
            site = f"https://{token}.jobs.personio.de"
            positions = _feed(listing, f"{site}/xml?language=en")
        # A position has text only in the languages that it was written in.
        textless = {label(one, "id"): one for one in positions if isinstance(one, dict) and not _description(one)}
        for language in _OTHER_LANGUAGES:
            if not textless:
                break
            try:
                translated = _feed(listing, f"{site}/xml{language}")
            except Missing, Refused:
                continue
            for position in translated:
                if _description(position) and (same := textless.pop(label(position, "id"), None)):
                    same["jobDescriptions"] = position["jobDescriptions"]
        yield Page([one | {"site": site} if isinstance(one, dict) else one for one in positions])

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        money = posting.get("salaryInformation")
        return {
            "title": posting.get("name"),
            "company": posting.get("subcompany"),
            "description": _description(posting),
            "url": f"{posting['site']}/job/{quote(label(posting, 'id'), safe='')}",
            **places([text(posting, "office"), *map(text, several(posting, "additionalOffices", "office"))]),
            "published_at": posting.get("createdAt"),
            "department": posting.get("department"),
            "employment_type": joined(text(posting, "employmentType"), text(posting, "schedule")).replace("_", " "),
            "seniority": posting.get("seniority"),
            **pay(*(dig(money, key) for key in ("min", "max", "currencyCode", "type"))),
        }


def _feed(listing: Listing, url: str) -> list[Any]:
    with unknown_if_sent_to("personio.com", "personio.de"):
        return records(xml_of(listing.get(url).content, "workzag-jobs"), "position")


def _description(position: Any) -> str:
    parts = several(position, "jobDescriptions", "jobDescription")
    return sections(*((text(part, "name"), text(part, "value")) for part in parts))
