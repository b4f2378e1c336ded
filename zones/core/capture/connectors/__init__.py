"""One connector for each hiring system. None of them imports models."""

import re
from urllib.parse import urlsplit

from zones.core.capture.connectors.ashby import Ashby
from zones.core.capture.connectors.base import Connector, RateLimit
from zones.core.capture.connectors.greenhouse import Greenhouse
from zones.core.capture.connectors.lever import Lever

CONNECTORS: dict[str, Connector] = {connector.platform: connector for connector in (Greenhouse(), Lever(), Ashby())}

_NAMES_ONLY_A_POSTING = re.compile(r"[?&](?:gh|ashby)_jid=")


class UnknownBoard(ValueError):
    """The address names no board that a connector can read."""


def locate(address: str) -> tuple[Connector, str]:
    """The connector and token of the board behind an address, as people paste it."""
    address = address.strip()
    try:
        url = urlsplit(address if re.match(r"https?://", address, re.IGNORECASE) else f"https://{address}")
    except ValueError:
        url = urlsplit("")
    for connector in CONNECTORS.values():
        if token := connector.token_in(url):
            return connector, token
    cause = "names a posting but not its board" if _NAMES_ONLY_A_POSTING.search(address) else "is not a known board"
    examples = ", ".join(connector.board_url("NAME") for connector in CONNECTORS.values())
    raise UnknownBoard(f"{address[:200]!r} {cause}. Give an address like one of these: {examples}")


def rate_limit_for(host: str) -> RateLimit:
    """The allowance that a request to this host counts against: its vendor's, or else the host's own."""
    owners = (one for one in CONNECTORS.values() if any(f".{host}".endswith(f".{name}") for name in one.domains))
    return owner.rate_limit() if (owner := next(owners, None)) else RateLimit(host, 2, 2)
