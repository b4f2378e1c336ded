import itertools
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult

from selectolax.lexbor import LexborHTMLParser, LexborNode

from seam.fetch import BadReply, Client
from zones.core.capture.connectors import job_posting
from zones.core.capture.connectors.base import Connector, Listing, Page
from zones.core.capture.connectors.documents import attribute, page_of, words
from zones.core.capture.connectors.values import Posting, places, subdomain_of, within

_JOB = re.compile(r"/jobs/(\d+)/")
_PAGE_COUNT = re.compile(r"Page\s{1,40}(\d{1,6})\s{1,40}of\s{1,40}(\d{1,6})")
_PLACE = re.compile(r"(job |campus )?locations?", re.IGNORECASE)
_REQUISITION = re.compile(r"(job |requisition |req )?(id|number)", re.IGNORECASE)


class Icims(Connector):
    platform = "icims"
    label = "iCIMS"
    domains = ("icims.com",)
    whole_board = False

    def token_in(self, url: SplitResult) -> str | None:
        return subdomain_of("icims.com", url) and url.hostname

    def board_url(self, token: str) -> str:
        return f"https://{token}/jobs/search"

    def short_name(self, token: str) -> str:
        return re.sub(r"^\w*(careers?|jobs)-", "", token.partition(".")[0])

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        url, pages = f"{self.board_url(token)}?ss=1&pr=0&in_iframe=1", 0
        for number in itertools.count(1):
            page = page_of(listing.client.get(url))
            cards = [_card(card) for card in page.css("li.iCIMS_JobCardItem")]
            if not cards and (number > 1 or page.css_first("a.iCIMS_Anchor h3") or not _is_portal(page)):
                raise BadReply(f"{token} did not answer with a list of jobs.")
            if cards and all(card["id"] in listing.ids for card in cards):
                raise BadReply(f"{token} sent the same page twice.")
            yield Page(cards, employer=words(page.css_first("title")).partition("Job Listings at ")[2])
            if counted := _PAGE_COUNT.search(words(page.body)):
                pages = max(pages, int(counted[2]))
            if not (following := attribute(page.css_first('link[rel="next"]'), "href")):
                if number < pages:
                    raise BadReply(f"{token} counts {pages} pages but ends at page {number}.")
                return
            url = within(url, following)

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        return job_posting.on(client.get(f"https://{token}/jobs/{row['id']}/job/job?in_iframe=1")) | {"card": row}

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        card, stated = posting["card"], job_posting.fields(posting)
        return stated | {
            "url": stated["url"] or f"https://{token}/jobs/{card['id']}/job",
            **({} if stated["location"] else places(map(str.strip, card["place"].split("|")))),
            "expires_at": None,  # validThrough is only the posting date plus a year or two
            "department": posting.get("occupationalCategory"),
            "requisition_id": card["requisition"],
        }


def _is_portal(page: LexborHTMLParser) -> bool:
    """A firewall's page has no cards either."""
    return "iCIMS_" in (page.html or "") or "Job Listings" in words(page.css_first("title"))


def _card(card: LexborNode) -> Posting:
    """Without its date, which is worded as an age."""
    pairs = [
        *zip(card.css("dt"), card.css("dd"), strict=False),
        *(
            (name, name.parent.css_first("span.field-label + span"))
            for name in card.css("div > span.field-label")
            if name.parent
        ),
    ]
    values = {words(name).rpartition(":")[2].strip(): words(value) for name, value in pairs}
    ids = (_JOB.search(attribute(link, "href")) for link in card.css("a.iCIMS_Anchor"))
    return {
        "id": next((found[1] for found in ids if found), ""),
        "title": words(card.css_first("h3")),
        "summary": words(card.css_first(".description")),
        "place": next((value for name, value in values.items() if _PLACE.fullmatch(name)), ""),
        "requisition": next((value for name, value in values.items() if _REQUISITION.fullmatch(name)), ""),
    }
