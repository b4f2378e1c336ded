"""A site's robots.txt and sitemaps."""

import gzip
import io
import re
import time
import zlib
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from protego import Protego

from seam.fetch import BadReply, Client, Missing, Refused, Reply, TooLarge
from zones.core.capture.connectors.documents import records, xml_of
from zones.core.capture.connectors.values import absolute, text

AGENT = "JobCache"
MAX_SITEMAPS = 100
MAX_SITEMAP_BYTES = 50 << 20  # the sitemap protocol's own limit
MAX_ROBOTS_BYTES = 512 << 10
MAX_DELAY = 60


class Robots:
    """The rules of each host, fetched when first needed. A server error forbids everything, as RFC 9309 says."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._rules: dict[str, Protego] = {}

    def allows(self, url: str) -> bool:
        return bool(self._of(url).can_fetch(url, AGENT))

    def delay(self, url: str) -> float:
        return min(self._of(url).crawl_delay(AGENT) or 0, MAX_DELAY)

    def sitemaps(self, url: str) -> list[str]:
        return [link for stated in self._of(url).sitemaps if (link := absolute(url, stated))]

    def get(self, url: str) -> Reply:
        if not self.allows(url):
            raise Refused(
                f"The robots.txt of {urlsplit(url).hostname} does not allow reading {urlsplit(url).path[:200]}."
            )
        time.sleep(self.delay(url))
        return self._client.get(url, any_host=True)

    def _of(self, url: str) -> Protego:
        if (host := urlsplit(url).netloc) not in self._rules:
            try:
                content = self._client.get(f"https://{host}/robots.txt", any_host=True).content
            except Missing, Refused:
                content = b""
            self._rules[host] = Protego.parse(content[:MAX_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))
        return self._rules[host]


class Listed(NamedTuple):
    url: str
    modified: str
    sitemap: str


def in_sitemaps(robots: Robots, urls: list[str], worth_reading: re.Pattern[str]) -> Iterator[Listed]:
    """Every page in these sitemaps. Of an index that is too long to read, only the sitemaps worth reading."""
    waiting, seen = deque(urls), set(urls)
    while waiting:
        if len(seen) > MAX_SITEMAPS:
            raise TooLarge(
                f"The site has more than {MAX_SITEMAPS} sitemaps. Give the address of the one with its jobs."
            )
        sitemap = waiting.popleft()
        root = xml_of(_unzipped(robots.get(sitemap).content), "urlset", "sitemapindex")
        for entry in records(root, "url"):
            if url := absolute(sitemap, text(entry, "loc")):
                yield Listed(url, text(entry, "lastmod"), sitemap)
        inner = [url for entry in records(root, "sitemap") if (url := absolute(sitemap, text(entry, "loc")))]
        if len(inner) > MAX_SITEMAPS // 5:
            inner = [url for url in inner if worth_reading.search(urlsplit(url).path)] or inner
        for url in inner:
            if url not in seen and robots.allows(url):
                seen.add(url)
                waiting.append(url)


def _unzipped(content: bytes) -> bytes:
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_SITEMAP_BYTES + 1)
        except (EOFError, OSError, zlib.error) as error:
            raise BadReply("A sitemap is cut off or damaged.") from error
    if len(content) > MAX_SITEMAP_BYTES:
        raise TooLarge(f"A sitemap is over the limit of {MAX_SITEMAP_BYTES:,} bytes.")
    return content
