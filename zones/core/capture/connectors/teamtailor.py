import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult

from seam.fetch import BadReply
from zones.core.capture.connectors import job_posting
from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.values import (
    Posting,
    list_in,
    objects,
    several,
    subdomain_of,
    text,
    within,
)


class Teamtailor(Connector):
    platform = "teamtailor"
    label = "Teamtailor"
    domains = ("teamtailor.com",)

    def token_in(self, url: SplitResult) -> str | None:
        return (subdomain_of("teamtailor.com", url) or subdomain_of("na.teamtailor.com", url)) and url.hostname

    def board_url(self, token: str) -> str:
        return f"https://{token}"

    def short_name(self, token: str) -> str:
        return re.sub(r"-\d{6,}$", "", token.partition(".")[0])

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        url, asked = f"https://{token}/jobs.json", set()
        while url not in asked:
            asked.add(url)
            feed = listing.json(url)
            yield Page(list_in(feed, "items"), employer=text(feed, "title"))
            if not text(feed, "next_url"):
                return
            url = within(url, text(feed, "next_url"))
        raise BadReply(f"The pages of {token} go round in a circle.")

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        marked_up = job_posting.fields(next(iter(objects(several(posting, "_jobposting"))), {}))
        own = {"title": "title", "description": "content_html", "url": "url", "published_at": "date_published"}
        return marked_up | {name: text(posting, key) for name, key in own.items() if text(posting, key)}
