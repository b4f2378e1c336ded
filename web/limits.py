"""Rate limits by client, counted in Redis. With Redis down nothing is limited, so that nobody is locked out."""

import ipaddress
import math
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


def client_address(request: HttpRequest) -> str:
    """The one place that decides who is asking."""
    return str(request.META.get("REMOTE_ADDR", ""))


def client_key(request: HttpRequest) -> str:
    """A keyed hash, so that Redis holds no address. One IPv6 customer has a whole /64."""
    address = client_address(request)
    if ":" in address and "." not in address:
        address = str(ipaddress.ip_network(f"{address.partition('%')[0]}/64", strict=False))
    return salted_hmac("web.limits", address, algorithm="sha256").hexdigest()[:32]


@cache
def _limiter(url: str) -> "RateLimiter":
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
GUESSING = Limit("guess", "100/minute; 2000/day", "Too many links that open nothing were tried from your network.")
