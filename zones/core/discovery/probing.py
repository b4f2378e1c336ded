"""Looking for one employer's board. It touches no database, so several can run side by side."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from seam.fetch import BadReply, Client, FetchError, Missing, Moved, Refused
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate, split, vendor_of
from zones.core.capture.connectors.base import Connector
from zones.core.capture.connectors.sample import read
from zones.core.discovery import careers
from zones.core.discovery.names import is_same_employer, label_of, slugs
from zones.core.discovery.targets import Target

Probe = tuple[str, str]  # a platform and a token

# Cheapest first: the most used and most generous vendors, then those that block soonest.
# Workday, Oracle and Taleo are absent because their addresses cannot be derived from a name.
_TOKENS = (
    ("greenhouse", "{}"), ("lever", "{}"), ("ashby", "{}"), ("smartrecruiters", "{}"), ("recruitee", "{}"),
    ("teamtailor", "{}.teamtailor.com"), ("pinpoint", "{}"), ("bamboohr", "{}"), ("breezy", "{}"), ("rippling", "{}"),
    ("lever", "eu/{}"), ("teamtailor", "{}.na.teamtailor.com"), ("icims", "careers-{}.icims.com"),
    ("personio", "{}"), ("workable", "{}"),
)  # fmt: skip
_SITE_PAGES = 5  # tried for JobPosting data


class Hit(NamedTuple):
    """A board that has postings."""

    url: str
    stated_name: str
    example: str  # a job's title


@dataclass
class Hunt:
    target: Target
    known_misses: Container[Probe]
    found: list[Hit] = field(default_factory=list)
    other_name: list[Hit] = field(default_factory=list)
    outside: list[Hit] = field(default_factory=list)
    misses: set[Probe] = field(default_factory=set)
    trouble: str = ""  # why "not found" would not be the truth

    def run(self, client: Client) -> None:
        trail = careers.follow(client, self.target.address) if self.target.address else careers.Trail()
        self.trouble = trail.trouble
        for url in trail.boards:
            self._try(client, *locate(url), linked=True)
        for platform, token in probes(self.target):
            if not self.found and (platform, token) not in self.known_misses:
                self._try(client, CONNECTORS[platform], token)
        for connector, token in dict.fromkeys(_sites([self.target.address, *trail.sites])):
            if not self.found:
                self._try(client, connector, token)

    def _try(self, client: Client, connector: Connector, token: str, *, linked: bool = False) -> None:
        is_site = connector.platform == "site"
        try:
            hit = _look(client, connector, token, _SITE_PAGES if is_site else 1)
        except Missing:
            hit = None
        except FetchError as error:
            if not (is_site and isinstance(error, BadReply | Moved | Refused)):  # most sites list no jobs
                self.trouble = self.trouble or str(error)
            return
        if not hit:
            self.misses.add((connector.platform, token))
        elif hit not in (verdict := self._verdict(hit, linked=linked or is_site)):
            verdict.append(hit)

    def _verdict(self, hit: Hit, *, linked: bool) -> list[Hit]:
        name, address, _ = self.target
        if not vendor_of(split(hit.url).hostname or "") and not _is_within(address, hit.url):
            return self.outside
        if not (hit.stated_name and (name or label_of(address))):
            return self.found
        return self.found if is_same_employer(hit.stated_name, name, address, linked=linked) else self.other_name


def probes(target: Target) -> list[Probe]:
    guesses = slugs(target.name, target.address)
    return [(platform, token.format(slug)) for platform, token in _TOKENS for slug in guesses]


def _look(client: Client, connector: Connector, token: str, details: int) -> Hit | None:
    """An empty board proves nothing: some platforms answer so for any token, and old boards linger."""
    sample = read(connector, client, token, details=details, first_page=True)
    if not (sample.ads if connector.platform == "site" else sample.listing.ids):
        return None
    if not sample.ads and not sample.listing.employer:  # its name could not be checked
        raise BadReply(next(iter(sample.unreadable.values()), "A posting closed while it was being read."))
    names = Counter(ad.company for ad in sample.ads.values() if ad.company)
    stated = names.most_common(1)[0][0] if names else sample.listing.employer
    return Hit(connector.board_url(token), stated, next((ad.title for ad in sample.ads.values()), ""))


def _sites(addresses: list[str]) -> Iterator[tuple[Connector, str]]:
    for address in addresses:
        try:
            yield locate(address)
        except UnknownBoard:
            continue


def _is_within(address: str, url: str) -> bool:
    return f".{split(url).hostname}".endswith(f".{(split(address).hostname or '').removeprefix('www.')}")
