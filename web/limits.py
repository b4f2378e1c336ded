"""Rate limits by client, counted in Redis. With Redis down nothing is limited, so that nobody is locked out."""

import ipaddress
import math
import re
import time
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from web.refusals import TooMany

if TYPE_CHECKING:
    from limits.strategies import RateLimiter

_WITH_PORT = re.compile(r"([\d.]+):\d+|\[([^\]]+)\](?::\d+)?")


def client_address(request: HttpRequest) -> str:
    """The one place that decides who is asking.

    Each proxy appends its own caller to X-Forwarded-For, so only the end that our proxies wrote can be believed.
    """
    address = _parse(request.META.get("REMOTE_ADDR", ""))
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    while hops and is_trusted_proxy(str(address)) and (caller := _parse(hops.pop())):
        address = caller
    return str(address or "")


def is_trusted_proxy(text: str) -> bool:
    address = _parse(text)
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)


def _parse(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Some proxies add the port, and a dual-stack socket writes IPv4 as IPv6."""
    with_port = _WITH_PORT.fullmatch(text.strip())
    try:
        address = ipaddress.ip_address(with_port[1] or with_port[2] if with_port else text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def client_key(request: HttpRequest) -> str:
    """A keyed hash, so that Redis holds no address. One IPv6 customer has a whole /64."""
    address = client_address(request)
    if ":" in address:
        address = str(ipaddress.ip_network(f"{address.partition('%')[0]}/64", strict=False))
    return salted_hmac("web.limits", address, algorithm="sha256").hexdigest()[:32]


@cache
def _limiter(url: str) -> RateLimiter:
    from limits.storage import RedisStorage
    from limits.strategies import FixedWindowRateLimiter

    uri = f"redis+{url}" if url.startswith("unix:") else url
    return FixedWindowRateLimiter(RedisStorage(uri, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1))


@dataclass(frozen=True)
class Limit:
    name: str
    rates: str  # such as "10/minute; 100/day"
    problem: str

    def spend(self, request: HttpRequest) -> None:
        """Count one use, and raise `TooMany` past the limit."""
        from limits import parse_many
        from limits.errors import StorageError

        limiter, who = _limiter(settings.REDIS_URL), (self.name, client_key(request))
        try:
            for rate in parse_many(self.rates):
                if not limiter.hit(rate, *who):
                    wait = limiter.get_window_stats(rate, *who).reset_time - time.time()
                    raise TooMany(self.problem, seconds=max(1, math.ceil(wait)))
        except StorageError:
            return


# Far above an office or a school behind one address.
CREATING = Limit("create", "200/minute; 5000/day", "Too many have been created from your network.")
SIGNING_IN = Limit("operator", "20/minute; 200/hour", "Too many sign-in links were tried from your network.")
GUESSING = Limit("guess", "100/minute; 2000/day", "Too many links that open nothing were tried from your network.")
