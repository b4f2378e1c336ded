"""Connections that reach only public addresses and end by a deadline."""

import socket
import ssl
import time
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpcore
import httpx

from seam.fetch.errors import NotPublic

CONNECT_SECONDS = 15

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")  # older Pythons call most of it global

# When the current request must be over, by `time.monotonic()`.
deadline: ContextVar[float] = ContextVar("deadline")


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
    # An IPv6 address that wraps an IPv4 one leads wherever that does.
    wrapped = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
    return is_public(wrapped) if wrapped else address.is_global and address in _GLOBAL_UNICAST


def require_public(host: str, addresses: Iterable[str]) -> None:
    if not all(is_public(ip_address(address)) for address in addresses):
        raise NotPublic(f"{host} is not on the public internet.")


class Transport(httpx.HTTPTransport):
    def __init__(self, *, public_only: bool) -> None:
        # httpx has no option for a network backend, and the pool is all the state that its transport has.
        self._pool = httpcore.ConnectionPool(
            ssl_context=_ssl_context(), keepalive_expiry=5, network_backend=_Backend(public_only)
        )


class _Backend(httpcore.SyncBackend):
    def __init__(self, public_only: bool) -> None:
        self._public_only = public_only

    def connect_tcp(self, host: str, port: int, *_args: Any, **_options: Any) -> httpcore.NetworkStream:
        addresses = _resolve(host, port)
        if self._public_only:
            require_public(host, addresses)
        # Connect to the addresses that were checked: a second lookup could give others.
        failure: Exception = httpcore.ConnectError("its name has no address")
        for address in addresses:
            try:
                return _TimedStream(super().connect_tcp(address, port, min(CONNECT_SECONDS, _seconds_left())))
            except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                failure = error
        raise failure


class _TimedStream(httpcore.NetworkStream):
    """A timeout for each read would let a server that drips bytes hold a worker for ever."""

    def __init__(self, stream: httpcore.NetworkStream) -> None:
        self._stream = stream

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _seconds_left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _seconds_left())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        return _TimedStream(self._stream.start_tls(ssl_context, server_hostname, _seconds_left()))

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)


def _resolve(host: str, port: int) -> list[str]:
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError) as error:
        raise httpcore.ConnectError("its name could not be looked up") from error


def _seconds_left() -> float:
    left = deadline.get() - time.monotonic()
    if left <= 0:
        raise httpcore.ReadTimeout
    return left


@cache
def _ssl_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()
