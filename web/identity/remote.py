"""Calls to the provider and the store. The operator names both, so either may be at a private address."""

import logging
import ssl
import time
from functools import cache
from typing import Any

import httpx
import msgspec
from django.conf import settings

from seam.messages.base import Unavailable

MAX_BYTES = 2**20
SECONDS = 5

log = logging.getLogger(__name__)


def failure(problem: str) -> Unavailable:
    """For the operator to cure, so it is logged too. `problem` must quote nothing about the person."""
    log.warning(problem)
    return Unavailable(problem)


@cache
def _trust() -> ssl.SSLContext:
    return ssl.create_default_context()  # the system's, so that SSL_CERT_FILE can add a private authority


def ask(who: str, method: str, url: str, **options: Any) -> tuple[int, dict[str, Any]]:
    """The status and the JSON object, which is empty for any other body. Redirects are not followed."""
    if settings.FETCH_VIA and url.startswith("https://"):
        url = f"{settings.FETCH_VIA}/{url.removeprefix('https://')}"
    body, deadline = bytearray(), time.monotonic() + 2 * SECONDS
    try:
        with httpx.stream(method, url, timeout=SECONDS, verify=_trust(), trust_env=False, **options) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > MAX_BYTES or time.monotonic() > deadline:
                    raise failure(f"{who} sent too much, or too slowly.")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise failure(f"{who} cannot be reached ({type(error).__name__}).") from None
    if reply.status_code >= 500 or reply.status_code == 429:
        raise failure(f"{who} failed to answer (status {reply.status_code}).")
    try:
        return reply.status_code, msgspec.json.decode(body, type=dict[str, Any])
    except msgspec.DecodeError, UnicodeDecodeError, RecursionError:
        return reply.status_code, {}
