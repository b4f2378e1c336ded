"""Any careers site whose pages have schema.org JobPosting data."""

import re
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

from seam.fetch import BadReply, Client, FetchError, Missing, Refused
from zones.core.capture.connectors import job_posting
from zones.core.capture.connectors.base import Connector, Listing, Page, RateLimit
from zones.core.capture.connectors.crawling import Listed, Robots, in_sitemaps
from zones.core.capture.connectors.documents import attribute, page_of
from zones.core.capture.connectors.values import Posting, absolute, joined, object_in, text

JOB_WORD = re.compile(
    r"(?<![a-z])(jobs?|careers?|positions?|openings?|opportunit(y|ies)|roles?|offers?|offres?|postings?|recruit\w{0,5}"
    r"|vacanc(y|ies)|vacatures?|stellen?\w{0,9}|karriere|emplois?|carrieres?|empleos?|vagas?|lavoro|praca|jobb"
    r"|job(detail|post|offer|listing)\w{0,4}|join-us|work-with-us)(?![a-z])",
    re.IGNORECASE,
)
_NOT_A_POSTING = re.compile(
    r"/(blogs?|news|articles?|stories|tags?|categor(y|ies)|search(-jobs)?)/|\.(pdf|jpe?g|png|svg|css|js)$",
    re.IGNORECASE,
)
_HOST = re.compile(r"([\w-]{1,63}\.){1,8}[^\W\d_][\w-]{1,62}")
_TENANT = re.compile(r"/(companies|pages)/[\w.-]+")  # where one host serves many employers
_SITEMAP = re.compile(r"[\w./-]{1,200}\.xml(\.gz)?")
_MAX_INDEXES = 5
_MAX_UNSORTED = 200  # pages that are all tried, when no address looks like a job's


class Site(Connector):
    """A token is a host, with the employer's folder or a sitemap's path if there is one."""

    platform = "site"
    label = "Careers site (schema.org)"
    domains = ()
    per_second = 2
    at_once = 1
    whole_board = False
    lists_closed = True
    volatile = ("delay",)

    def token_in(self, url: SplitResult) -> str | None:
        if not _HOST.fullmatch(host := url.hostname or ""):
            return None
        folder = _SITEMAP.fullmatch(url.path) or _TENANT.match(url.path)
        return host + (folder[0] if folder and not JOB_WORD.fullmatch(folder[0].rpartition("/")[2]) else "")

    def board_url(self, token: str) -> str:
        return f"https://{token}"

    def short_name(self, token: str) -> str:
        host, _, folder = token.partition("/")
        if folder and not _SITEMAP.fullmatch(folder):
            return folder.rpartition("/")[2]
        return next((name for name in host.split(".") if name != "www" and not JOB_WORD.fullmatch(name)), host)

    def rate_limit(self, token: str = "") -> RateLimit:
        return RateLimit(token.partition("/")[0], self.per_second, self.at_once)

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        robots, home = Robots(listing.client), self.board_url(token)
        folder = home.rsplit("/", token.count("/"))[0] if _SITEMAP.fullmatch(token) and "/" in token else home
        stated = [home] if folder != home else robots.sitemaps(home)
        listed: list[Listed] = []
        try:
            listed.extend(in_sitemaps(robots, stated or [urljoin(home, "/sitemap.xml")], JOB_WORD))
        except FetchError as error:
            if listed:
                listing.gap = str(error)
            elif stated or not isinstance(error, BadReply | Missing):
                raise BadReply(str(error)) if isinstance(error, Missing) else error from None
            else:
                yield from _without_sitemap(listing, robots, home)
                return
        yield Page(_postings_among([page for page in listed if _is_under(folder, page.url)], robots))

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        if "posting" in row:
            return object_in(row, "posting", having="@type")
        time.sleep(row["delay"])
        return job_posting.on(client.get(row["id"])) | {"url": row["id"]}

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        return job_posting.fields(posting)


def _postings_among(pages: list[Listed], robots: Robots) -> list[Posting]:
    if not (wanted := list(filter(_is_job, pages))):
        # A small site may have all its postings on one page, or under addresses that say nothing.
        indexes = [page.url for page in pages if _is_index(page.url) and robots.allows(page.url)][:_MAX_INDEXES]
        if written := [row for url in indexes for row in _written_on(page_of(robots.get(url)), url)]:
            return written
        if len(pages) <= _MAX_UNSORTED:
            wanted = [page for page in pages if urlsplit(page.url).path.strip("/") and not _is_index(page.url)]
    allowed = [page for page in wanted if robots.allows(page.url)]
    if wanted and not allowed:
        raise Refused(f"The robots.txt of {urlsplit(wanted[0].url).hostname} does not allow reading its jobs.")
    return [{"id": page.url, "modified": page.modified, "delay": robots.delay(page.url)} for page in allowed]


def _is_under(folder: str, url: str) -> bool:
    ours, theirs = urlsplit(folder), urlsplit(url)
    same_site = f".{theirs.hostname}".endswith(f".{(ours.hostname or '').removeprefix('www.')}")
    return same_site and f"{theirs.path}/".startswith(f"{ours.path}/")


def _is_index(url: str) -> bool:
    parts = urlsplit(url)
    return not parts.query and bool(JOB_WORD.fullmatch(parts.path.rstrip("/").rpartition("/")[2].removesuffix(".html")))


def _is_job(page: Listed) -> bool:
    url = urlsplit(page.url)
    if _is_index(page.url) or _NOT_A_POSTING.search(url.path) or not (url.path.strip("/") or url.query):
        return False
    return bool(JOB_WORD.search(f"{url.path} {urlsplit(page.sitemap).path}") or re.search(r"/\d{5}", url.path))


def _written_on(page: LexborHTMLParser, url: str) -> list[Posting]:
    rows = []
    for posting in job_posting.all_in(page):
        stated = job_posting.fields(posting)
        own = absolute(url, text(posting, "url"))
        name = stated["requisition_id"] or joined(stated["title"], stated["location"])
        rows.append({"id": own if own and own != url else f"{url}#{name}", "posting": posting | {"url": own or url}})
    return rows


def _without_sitemap(listing: Listing, robots: Robots, home: str) -> Iterator[Page]:
    """The postings that the careers pages hold or link to."""
    listing.gap = "The site has no sitemap, so its list of jobs may not be whole."
    indexes, absent = (f"{home}/careers", f"{home}/jobs", f"{home}/"), 0
    for index in indexes:
        try:
            page = page_of(robots.get(index))
        except (Missing, Refused) as error:
            absent += isinstance(error, Missing)
            continue
        links = [link for anchor in page.css("a[href]") if (link := absolute(index, attribute(anchor, "href")))]
        jobs = [url for url in links if _is_under(home, url) and _is_job(Listed(url, "", "")) and robots.allows(url)]
        yield Page([*_written_on(page, index), *({"id": url, "delay": robots.delay(url)} for url in jobs)])
    if absent == len(indexes):
        raise Missing(f"{home} has no sitemap, no careers page and no home page.")
    if not listing.ids:
        raise BadReply(f"{urlsplit(home).hostname} has no sitemap, and no careers page that leads to a job.")
