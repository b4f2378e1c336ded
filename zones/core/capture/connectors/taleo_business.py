"""Taleo Business Edition. A token is HOST/POD|ORG|CWS."""

import re
from collections.abc import Iterator
from urllib.parse import SplitResult, quote

from selectolax.lexbor import LexborNode

from seam.fetch import BadReply, Client, Moved, Reply
from zones.core.capture.connectors import job_posting
from zones.core.capture.connectors.base import Listing, Page, closed
from zones.core.capture.connectors.documents import attribute, page_of, words
from zones.core.capture.connectors.values import Posting, parameter, within

_HOST = re.compile(r"[a-z0-9]+\.tbe\.taleo\.net")
_POD = re.compile(r"/(\w+)/ats/careers/")
_EMPTY_LIST = re.compile(r"taleocws|no (\w{1,20} ){0,2}(jobs|positions|results)", re.IGNORECASE)


def token_in(url: SplitResult) -> str | None:
    pod, org = _POD.match(url.path), parameter("org", url)
    if _HOST.fullmatch(url.hostname or "") and pod and org:
        return f"{url.hostname}/{pod[1]}|{org}|{parameter('cws', url) or 1}"
    return None


def address(token: str, page: str = "searchResults") -> str:
    place, org, site = token.split("|")
    return f"https://{place}/ats/careers/v2/{page}?org={quote(org)}&cws={quote(site)}"


def pages(listing: Listing, token: str) -> Iterator[Page]:
    url = address(token)
    while url:
        reply = _get(listing.client, url)
        page = page_of(reply)
        rows = [_row(link) for link in page.css("a.viewJobLink")]
        following = attribute(page.css_first("a.jscroll-next"), "href")
        is_news = any(row["id"] not in listing.ids for row in rows)
        if not is_news and (rows or not _EMPTY_LIST.search(page.html or "")):
            raise BadReply(f"{reply.url.host} did not answer with the next jobs of its list.")
        yield Page(rows)
        url = within(str(reply.url), following) if following and rows else ""


def detail(client: Client, token: str, row: Posting) -> Posting:
    url = f"{address(token, 'viewRequisition')}&rid={quote(row['id'])}"
    return {"url": url} | job_posting.on(_get(client, url))


def _get(client: Client, url: str) -> Reply:
    """Tenants move between pods by redirect."""
    reply = client.get(url, any_host=True)
    if "INACTIVEcareers" in reply.url.path:
        raise closed("The careers site")
    if not _HOST.fullmatch(reply.url.host):
        raise Moved(f"Taleo redirects to another site, {reply.url.host}.")
    return reply


def _row(link: LexborNode) -> Posting:
    found = re.search(r"[?&]rid=(\w+)", attribute(link, "href"))
    heading = link.parent if link.parent and link.parent.tag == "h4" else None
    return {"id": found[1] if found else "", "title": words(link), "about": words(heading.parent if heading else None)}
