"""Following an employer's own site to its board."""

import html
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from seam.fetch import Client, FetchError, Missing, Refused
from zones.core.capture.connectors import known_board, split, vendor_of
from zones.core.capture.connectors.crawling import Robots
from zones.core.capture.connectors.documents import attribute, page_of, words
from zones.core.capture.connectors.site import JOB_WORD
from zones.core.capture.connectors.values import absolute

MAX_PAGES = 6
MAX_BOARDS = 8

# Boards are linked, framed, and named in scripts.
_URL = re.compile(r"""//[\w.-]{4,200}+(?:[/?][^\s"'<>\\)]{0,500})?""")
_AGGREGATOR = re.compile(r"(^|\.)(linkedin|indeed|glassdoor|facebook|instagram|twitter|x|youtube|xing)\.")


@dataclass
class Trail:
    boards: list[str] = field(default_factory=list)  # on known platforms
    sites: list[str] = field(default_factory=list)  # careers pages anywhere else
    trouble: str = ""


def follow(client: Client, address: str) -> Trail:
    """Read the page, and then the careers pages that it leads to, until one names a board."""
    trail, robots = Trail(), Robots(client)
    waiting = list(dict.fromkeys([address, absolute(address, "/careers"), absolute(address, "/jobs")]))
    read: set[str] = set()
    try:
        while waiting and len(read) < MAX_PAGES and not trail.boards:
            read.add(url := waiting.pop(0))
            waiting = [link for link in dict.fromkeys([*_read(robots, url, trail), *waiting]) if link not in read]
    except FetchError as error:
        trail.trouble = str(error)
    trail.boards = list(dict.fromkeys(trail.boards))[:MAX_BOARDS]
    return trail


def _read(robots: Robots, url: str, trail: Trail) -> list[str]:
    """Note what the page names, and return its links to careers pages."""
    if vendor := vendor_of(split(url).hostname or ""):
        if vendor.platform == "workday":  # a tenant lists its sites as sitemaps
            trail.boards += _boards_in(" ".join(robots.sitemaps(url)))
        elif vendor.platform == "workable" and "/j/" in url:  # a short link redirects to the account's
            with suppress(Missing, Refused):
                trail.boards += _boards_in(str(robots.get(url).url))
        return []
    try:
        reply = robots.get(url)
    except Missing, Refused:
        return []
    page, url = page_of(reply), str(reply.url)
    trail.boards += _boards_in(url) or _boards_in(html.unescape(page.html or "").replace("\\/", "/"))
    if JOB_WORD.search(url):
        trail.sites.append(url)
    links = [(absolute(url, attribute(anchor, "href")), words(anchor)) for anchor in page.css("a[href]")]
    careers = [link for link, label in links if link and _leads_to_jobs(link, label)]
    return sorted(dict.fromkeys(careers), key=len)[:2]


def _boards_in(source: str) -> list[str]:
    boards = filter(None, (known_board(f"https:{address}") for address in dict.fromkeys(_URL.findall(source))))
    return [connector.board_url(token) for connector, token in boards]


def _leads_to_jobs(link: str, label: str) -> bool:
    url = urlsplit(link)
    named = f"{(url.hostname or '').partition('.')[0]} {url.path} {'-'.join(label[:40].split())}"
    return bool(JOB_WORD.search(named)) and not _AGGREGATOR.search(url.hostname or "")
