"""One connector for each hiring system. None of them imports models."""

import re
from urllib.parse import SplitResult, urlsplit

from zones.core.capture.connectors.ashby import Ashby
from zones.core.capture.connectors.bamboohr import BambooHR
from zones.core.capture.connectors.base import Connector, RateLimit
from zones.core.capture.connectors.breezy import Breezy
from zones.core.capture.connectors.greenhouse import Greenhouse
from zones.core.capture.connectors.icims import Icims
from zones.core.capture.connectors.lever import Lever
from zones.core.capture.connectors.oracle import Oracle
from zones.core.capture.connectors.personio import Personio
from zones.core.capture.connectors.pinpoint import Pinpoint
from zones.core.capture.connectors.recruitee import Recruitee
from zones.core.capture.connectors.rippling import Rippling
from zones.core.capture.connectors.site import Site
from zones.core.capture.connectors.smartrecruiters import SmartRecruiters
from zones.core.capture.connectors.taleo import Taleo
from zones.core.capture.connectors.teamtailor import Teamtailor
from zones.core.capture.connectors.workable import Workable
from zones.core.capture.connectors.workday import Workday

# Site comes last, since it takes any address.
_KINDS = (
    Greenhouse, Lever, Ashby, SmartRecruiters, Recruitee, Workable, Workday, Oracle, Icims, Taleo,
    Personio, Teamtailor, BambooHR, Breezy, Rippling, Pinpoint, Site,
)  # fmt: skip
CONNECTORS: dict[str, Connector] = {kind.platform: kind() for kind in _KINDS}

MAX_ADDRESS = 2000
MAX_TOKEN = 300

_NAMES_ONLY_A_POSTING = re.compile(r"[?&](?:gh|ashby)_jid=|apply\.workable\.com/j/")
_EXAMPLES = "https://job-boards.greenhouse.io/NAME, https://jobs.lever.co/NAME, https://NAME.wd5.myworkdayjobs.com/SITE"


class UnknownBoard(ValueError):
    """The address names no board that a connector can read."""


def locate(address: str) -> tuple[Connector, str]:
    """The connector and token of the board behind an address, as people paste it.

    A host outside the known platforms is taken for a careers site. For an address from the public, use `known_board`.
    """
    url, only_a_posting = split(address), _NAMES_ONLY_A_POSTING.search(address)
    vendor = vendor_of(url.hostname or "")
    for connector in [vendor] if vendor else [] if only_a_posting or not url.hostname else CONNECTORS.values():
        if (token := connector.token_in(url)) and len(token) <= MAX_TOKEN:
            return connector, token
    cause = "names a posting but not its board" if only_a_posting else "is not a known board"
    raise UnknownBoard(f"{address.strip()[:200]!r} {cause}. Give an address like one of these: {_EXAMPLES}")


def known_board(address: str) -> tuple[Connector, str] | None:
    """As `locate`, but only for a board on a known platform's own hosts."""
    try:
        return locate(address) if vendor_of(split(address).hostname or "") else None
    except UnknownBoard:
        return None


def split(address: str) -> SplitResult:
    """The parts of a web address, whose scheme may be left out. They are empty if it is not one."""
    address = address.strip()
    try:
        url = urlsplit(address if re.match(r"https?://", address, re.IGNORECASE) else f"https://{address}")
        is_plain = len(address) <= MAX_ADDRESS and "@" not in url.netloc and url.port in (None, 80, 443)
    except ValueError:
        return urlsplit("")
    return url if is_plain and re.fullmatch(r"[\w.-]+", url.hostname or "") else urlsplit("")


def vendor_of(host: str) -> Connector | None:
    return next((connector for connector in CONNECTORS.values() if connector.owns(host)), None)


def rate_limit_for(host: str) -> RateLimit:
    """The allowance that a request to this host counts against: its vendor's, or else the host's own."""
    return (vendor_of(host) or CONNECTORS[Site.platform]).rate_limit(host)
