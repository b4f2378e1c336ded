"""Who is running. Each `jobcache up` says so in Redis every few seconds, and is forgotten soon after it stops."""

from contextlib import suppress
from pathlib import Path

import msgspec
import redis

SECONDS_BETWEEN_REPORTS = 3
_FORGOTTEN_AFTER = 20  # seconds
_KEY = "host:"


class Host(msgspec.Struct):
    name: str
    folder: str
    programs: dict[str, bool]  # whether each runs
    index_version: int | None
    secret_mark: str  # equal where the secrets are

    @property
    def key(self) -> str:
        return f"{_KEY}{self.name}:{self.folder}"


class _Manifest(msgspec.Struct):
    version: int


def index_version(folder: Path) -> int | None:
    """Read without the index's own code, which would cost the supervisor NumPy."""
    try:
        return msgspec.msgpack.decode((folder / "manifest").read_bytes(), type=_Manifest).version
    except OSError, msgspec.DecodeError:
        return None


def _connect(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1)


def report(url: str, host: Host) -> None:
    with suppress(redis.RedisError), _connect(url) as server:
        server.set(host.key, msgspec.json.encode(host), ex=_FORGOTTEN_AFTER)
        server.sadd("hosts", host.key)


def withdraw(url: str, host: Host) -> None:
    with suppress(redis.RedisError), _connect(url) as server:
        server.delete(host.key)


def running(url: str) -> list[Host] | None:
    """None with Redis out of reach."""
    try:
        with _connect(url) as server:
            reports = {key: server.get(key) for key in sorted(server.smembers("hosts"))}
            if gone := [key for key, text in reports.items() if text is None]:
                server.srem("hosts", *gone)
    except redis.RedisError:
        return None
    return [msgspec.json.decode(text, type=Host) for text in reports.values() if isinstance(text, bytes)]
