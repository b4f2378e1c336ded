"""Settings that are addresses or secrets, checked as they are read."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from config.errors import SetupError

MIN_SECRET = 32
_SITE = r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?/?"
_FORMS = {
    "DATABASE_URL": (r"postgres(ql)?://.*", "postgresql://USER:PASSWORD@HOST:5432/postgres"),
    "REDIS_URL": (r"(rediss?|unix)://.+", "redis://HOST:6379/0"),
    "JOBCACHE_BASE_URL": (_SITE, "https://jobs.example.org"),
    "JOBCACHE_FETCH_VIA": (r"https?://\S+", "http://HOST:PORT"),
    "JOBCACHE_EMAIL_URL": (
        r"smtp(s|\+tls)?://([^\s/?#\[\]]*@)?([\w.-]+|\[::1\])(:(\d{1,4}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d))?/?",
        "smtp+tls://USER:PASSWORD@HOST:587, with any / ? # [ ] or space in the password percent-encoded",
    ),
    "JOBCACHE_EMAIL_FROM": (r"[\w.+-]+@[\w.-]+|[\w .'-]+<[\w.+-]+@[\w.-]+>", "Jobs <alerts@example.org>"),
}


def malformed(name: str) -> SetupError:
    """The value is left out, since it may hold a password."""
    return SetupError(f"{name} is not a usable address. Write it as {_FORMS[name][1]}")


def address(name: str) -> str:
    """The setting's value, or "" where it is not set."""
    value = os.environ.get(name, "").strip()
    if value and not re.fullmatch(_FORMS[name][0], value):
        raise malformed(name)
    return value


def secret(name: str) -> str:
    """The setting's value, or "" where it is not set."""
    value = os.environ.get(name, "").strip()
    if value and (len(value) < MIN_SECRET or len(set(value)) < 8):
        raise SetupError(f"{name} is weak. Give it {MIN_SECRET} or more random characters: openssl rand -hex 32")
    return value


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    cure = "Name only your proxies, as 127.0.0.1,10.0.0.0/24"
    try:
        given = os.environ.get("JOBCACHE_TRUSTED_PROXIES", "").replace(",", " ").split()
        networks = [ip_network(each, strict=False) for each in given]
    except ValueError:
        raise SetupError(f"JOBCACHE_TRUSTED_PROXIES is no list of IP addresses and networks. {cure}") from None
    if any(network.prefixlen < 7 for network in networks):  # the widest private network is fc00::/7
        raise SetupError(f"JOBCACHE_TRUSTED_PROXIES would let visitors claim any address. {cure}")
    return networks


def check_addresses() -> None:
    for name in _FORMS:
        address(name)
    secret("JOBCACHE_SECRET")
    secret("JOBCACHE_METRICS_TOKEN")
    trusted_proxies()
