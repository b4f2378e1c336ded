import math
import os
import re
import time
import zlib
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from json import loads
from typing import Any, Self

import httpx

from seam.fetch import errors, network

USER_AGENT = "JobCache/1 (self-hosted job search engine)"
MAX_SECONDS = 90
MAX_BYTES = 128 << 20
MAX_REDIRECTS = 5
MAX_EXCUSE_BYTES = 4096

_HOST = re.compile(rb"[\w:][\w.:-]*")


@dataclass(frozen=True)
class Reply:
    url: httpx.URL  # after redirects, and never the mirror's
    status: int  # a success, or 304 in answer to If-None-Match
    headers: httpx.Headers
    content: bytes

    def json(self) -> Any:
        try:
            return loads(self.content, strict=False)
        except (ValueError, RecursionError) as error:
            raise errors.BadReply(f"{self.url.host} did not answer with whole, valid JSON.") from error


class Client:
    """Use it as a context manager. It keeps connections and cookies until it is closed."""

    def __init__(self, *, seconds: float = MAX_SECONDS, max_bytes: int = MAX_BYTES) -> None:
        self._seconds = seconds
        self._max_bytes = max_bytes
        self._mirror = os.environ.get("JOBCACHE_FETCH_VIA", "").rstrip("/")
        self._http = httpx.Client(
            transport=network.Transport(public_only=not self._mirror),  # the operator chose the mirror
            headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"},
            trust_env=False,  # a proxy would hide the address that is really reached
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._http.close()

    def get(self, url: str, *, headers: Mapping[str, str] | None = None, any_host: bool = False) -> Reply:
        return self.request("GET", url, headers=headers, any_host=any_host)

    def get_json(self, url: str) -> Any:
        return self.get(url, headers={"Accept": "application/json"}).json()

    def request(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        json: object = None,
        any_host: bool = False,
    ) -> Reply:
        """Redirects are followed within the host, or to any public one with `any_host`."""
        network.deadline.set(time.monotonic() + self._seconds)
        target = checked_url(url)
        host = target.host
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._send(method, target, headers, json)
            if reply.status not in (301, 302, 303, 307, 308) or "location" not in reply.headers:
                return _successful(reply)
            target = checked_url(self._unmirrored(reply.headers["location"]), base=target)
            if target.host != host and not any_host:
                raise errors.Moved(f"{host} redirects to another site, {target.host}.", target.host)
            if reply.status < 307 and method != "GET":
                raise errors.Moved(f"{host} redirects the {method} in a way that would drop its body.")
        raise errors.Moved(f"{host} redirects more than {MAX_REDIRECTS} times.")

    def _send(self, method: str, url: httpx.URL, headers: Mapping[str, str] | None, json: object) -> Reply:
        address = f"{self._mirror}/{url.netloc.decode()}{url.raw_path.decode()}" if self._mirror else url
        who = f"The mirror of {url.host}" if self._mirror else url.host
        try:
            request = self._http.build_request(method, address, headers=headers, json=json)
            with closing(self._http.send(request, stream=True)) as response:
                content = _body(response, url.host, self._max_bytes) if response.is_success else _excuse(response)
                return Reply(url, response.status_code, response.headers, content)
        except httpx.TimeoutException as error:
            raise errors.TooSlow(f"{who} did not answer in time (the limit is {self._seconds:g} s).") from error
        except (httpx.RemoteProtocolError, zlib.error) as error:
            raise errors.BadReply(f"{who} sent a reply that is cut off or damaged.") from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise errors.Unreachable(f"{who} could not be reached: {error}.") from error

    def _unmirrored(self, location: str) -> str:
        if self._mirror and location.startswith(f"{self._mirror}/"):
            return f"https:/{location.removeprefix(self._mirror)}"
        return location


def _body(response: httpx.Response, host: str, max_bytes: int) -> bytes:
    # httpx would inflate each chunk in full before its size could be checked.
    zipped = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip")
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    body = bytearray()
    for chunk in response.iter_raw():
        body += inflater.decompress(chunk, max_bytes + 1 - len(body)) if zipped else chunk
        if max(len(body), response.num_bytes_downloaded) > max_bytes:
            raise errors.TooLarge(f"{host} sent more than the limit of {max_bytes:,} bytes.")
    if zipped and not inflater.eof:
        raise zlib.error
    return bytes(body)


def _excuse(response: httpx.Response) -> bytes:
    """The body of a 403 can tell a closed posting from a block. The status stands without it."""
    if response.status_code == httpx.codes.FORBIDDEN:
        with suppress(errors.TooLarge, httpx.HTTPError, zlib.error):
            return _body(response, "", MAX_EXCUSE_BYTES)
    return b""


def checked_url(address: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(address) if base else httpx.URL(address)
        plain = url.scheme in ("http", "https") and _HOST.fullmatch(url.raw_host) and not url.userinfo
    except (httpx.InvalidURL, ValueError) as error:
        raise errors.BadUrl(f"{address[:200]!r} is not a web address.") from error
    if not plain or not 0 < (url.port or 1) < 1 << 16:
        raise errors.BadUrl("Only http and https addresses, with no user name or password, are fetched.")
    with suppress(ValueError):  # a name is checked once it is resolved, at connection
        network.require_public(url.host, [url.host])
    return url


def _successful(reply: Reply) -> Reply:
    if httpx.codes.is_success(reply.status) or reply.status == httpx.codes.NOT_MODIFIED:
        return reply
    answer = f"{reply.url.host} answered {reply.status} {httpx.codes.get_reason_phrase(reply.status)}".strip() + "."
    if reply.status in (404, 410):
        raise errors.Missing(answer)
    if reply.status == 429 or reply.status >= 500:
        raise errors.Busy(answer, _seconds(reply.headers.get("retry-after", "")), reply.status)
    raise errors.Refused(answer, reply.status, reply.content)


def _seconds(retry_after: str) -> int | None:
    """The header holds a number of seconds, or a date."""
    if retry_after.isdecimal():
        return int(retry_after[:9])
    try:
        return max(0, math.ceil(parsedate_to_datetime(retry_after).timestamp() - time.time()))
    except ValueError, OverflowError:
        return None
