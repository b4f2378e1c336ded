"""What an instance needs once it is not alone on loopback. `up` stops on a fault, and `check --deploy` lists them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from config.environment import address, secret, trusted_proxies
from config.errors import SetupError
from config.stores import Stores
from zones.core.console.loopback import is_loopback

MIN_PASSWORD = 12
_LOCAL_NAMES = (".local", ".lan", ".internal", ".home.arpa", ".localhost", ".svc")


class Fault(NamedTuple):
    id: str
    problem: str
    cure: str


def is_private(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_global
    return "." not in host or host.endswith(_LOCAL_NAMES)


def require_safe(stores: Stores, *, listen: str, in_parts: bool) -> None:
    if found := list(faults(stores, listen=listen, in_parts=in_parts)):
        raise SetupError("\n".join(f"{fault.problem} {fault.cure}" for fault in found))


def faults(stores: Stores, *, listen: str = "localhost", in_parts: bool = False) -> Iterator[Fault]:
    site = urlsplit(address("JOBCACHE_BASE_URL"))
    host = site.hostname or "localhost"
    if not site.hostname and (in_parts or not is_loopback(listen)):
        yield Fault("E001", "JOBCACHE_BASE_URL is not set.", "Set it to the address that users will open.")
    if site.scheme == "http" and not is_private(host):
        cure = f"Put a TLS proxy in front, and write it as https://{host}"
        yield Fault("E002", "JOBCACHE_BASE_URL is public but plain http, which shows résumés to the network.", cure)
    if site.scheme == "https" and not trusted_proxies():
        problem = "JOBCACHE_TRUSTED_PROXIES is not set, so every visitor would share the proxy's rate limits."
        yield Fault("E003", problem, "Set it to the proxy's address: 127.0.0.1 if it runs on this machine.")
    if in_parts:
        yield from _unshared(stores)
    if (in_parts or not is_loopback(listen) or not is_loopback(host)) and _has_weak_password(stores):
        problem = f"The password in DATABASE_URL has under {MIN_PASSWORD} characters, and each zone's comes from it."
        yield Fault("E006", problem, "Give that account one from `openssl rand -hex 32`.")


def _unshared(stores: Stores) -> Iterator[Fault]:
    for name, value in (("DATABASE_URL", stores.external_database), ("REDIS_URL", stores.external_redis)):
        if not value:
            yield Fault("E004", f"{name} is not set.", "With --only, set it to the server that every part shares.")
    if not secret("JOBCACHE_SECRET"):
        kept = stores.home.path / "secret"
        source = f"the text of {kept}" if os.path.exists(kept) else "one from `openssl rand -hex 32`"  # noqa: PTH110
        yield Fault("E005", "JOBCACHE_SECRET is not set.", f"With --only, give every part the same: {source}.")


def _has_weak_password(stores: Stores) -> bool:
    host = stores.admin.get("host", "/")
    remote = not host.startswith("/") and not is_loopback(host)
    return remote and 0 < len(stores.admin.get("password", "")) < MIN_PASSWORD
