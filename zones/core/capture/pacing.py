"""One rate limit for each vendor. Processes share it through Redis; without Redis, each keeps to it by itself."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

import redis
from django.conf import settings

from seam.fetch import Busy, Client, FetchError, Reply
from zones.core.capture.connectors import rate_limit_for
from zones.core.capture.connectors.base import RateLimit

RETRIES = 2
FIRST_BACKOFF = 0.5  # seconds; it doubles
LONGEST_WAIT = 60  # seconds that a request waits out; a longer Retry-After puts the board off
LONGEST_HOLD = 3600
LONG_REFUSALS = 3  # in a row show that the whole vendor refuses us, and not one of its customers
_SEAT_SECONDS = 10  # short, so that a killed process holds up nobody for long
_NO_SEAT = 0.02
_REDIS_REST = 5  # seconds that Redis is left alone after it failed

# KEYS: when the next request may go, and the requests under way. Returns the seconds to wait, or 0 having taken a turn.
_TAKE_TURN = """
local clock = redis.call('time')
local now = clock[1] + clock[2] / 1e6
local interval, seats, lease = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local due = tonumber(redis.call('get', KEYS[1]) or 0)
local wait = math.max(due - now, redis.call('pttl', KEYS[3]) / 1000)
if wait > 0 then return tostring(wait) end
redis.call('zremrangebyscore', KEYS[2], 0, now)
if redis.call('zcard', KEYS[2]) >= seats then return ARGV[5] end
redis.call('set', KEYS[1], tostring(math.max(due, now - interval / 2) + interval), 'ex', 600)
redis.call('zadd', KEYS[2], now + lease, ARGV[4])
redis.call('expire', KEYS[2], lease)
return '0'
"""


class Held(Busy):
    """Nothing was sent, because the vendor has asked us to stay away."""


class _Allowance:
    """A vendor's, within this process."""

    def __init__(self, limit: RateLimit) -> None:
        self.limit = limit
        self.keys = [f"pace:{limit.vendor}:{part}" for part in ("due", "seats", "hold")]
        self.lock = Lock()
        self.due = 0.0  # by the wall clock, which goes on while a laptop sleeps
        self.under_way = 0
        self.long_refusals = 0
        self.alone_until = 0.0

    @contextmanager
    def turn(self, on_wait: Callable[[], None]) -> Iterator[None]:
        seat = secrets.token_hex(8)
        while wait := self._take(seat):
            if wait > LONGEST_WAIT:
                raise Held(f"{self.limit.vendor} has asked for no requests for now.", int(wait) + 1)
            time.sleep(min(wait, 0.5))
            on_wait()
        try:
            yield
        finally:
            with self.lock:
                self.under_way -= 1
            self._shared("zrem", self.keys[1], seat)

    def hold(self, seconds: float) -> None:
        with self.lock:
            if time.time() + seconds > self.due:
                self.due = time.time() + seconds
                self._shared("set", self.keys[2], 1, "px", int(seconds * 1000) + 1)

    def _take(self, seat: str) -> float:
        interval, seats = 1 / self.limit.per_second, self.limit.at_once
        with self.lock:
            now = time.time()
            if now < self.due or self.under_way >= seats:
                return self.due - now if now < self.due else _NO_SEAT
            answer = self._shared("eval", _TAKE_TURN, 3, *self.keys, interval, seats, _SEAT_SECONDS, seat, _NO_SEAT)
            if wait := float(answer or 0):
                return wait
            self.due = max(self.due, now - interval / 2) + interval  # a thread that wakes late costs no turn
            self.under_way += 1
            return 0

    def _shared(self, *command: object) -> Any:
        if time.monotonic() >= self.alone_until:
            try:
                return _redis(settings.REDIS_URL).execute_command(*command)
            except redis.RedisError:
                self.alone_until = time.monotonic() + _REDIS_REST
        return None


_allowances: dict[RateLimit, _Allowance] = {}


@cache
def _redis(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1, retry=None)


class PacedClient(Client):
    """Waits for its vendor's turn, and tries again after a 429 or a server error.

    Requests count against `limit`, or else against their host's vendor. `on_wait` may raise to give up.
    """

    def __init__(
        self, limit: RateLimit | None = None, *, on_wait: Callable[[], None] = lambda: None, **limits: Any
    ) -> None:
        super().__init__(**limits)
        self._limit = limit
        self._on_wait = on_wait
        self.last_error: FetchError | None = None  # if the latest request failed

    def request(self, method: str, url: str, **options: Any) -> Reply:
        self.last_error = None
        try:
            return self._paced(method, url, **options)
        except FetchError as error:
            self.last_error = error
            raise

    def _paced(self, method: str, url: str, **options: Any) -> Reply:
        limit = self._limit or rate_limit_for(_host(url))
        allowance = _allowances.setdefault(limit, _Allowance(limit))
        attempt = 0
        while True:
            self._on_wait()
            with allowance.turn(self._on_wait):
                try:
                    reply = super().request(method, url, **options)
                except Busy as busy:
                    pause = _back_off(allowance, busy, attempt)
                else:
                    allowance.long_refusals = 0
                    return reply
            time.sleep(pause)
            attempt += 1


def _back_off(allowance: _Allowance, busy: Busy, attempt: int) -> float:
    """How long this request alone should rest. Raises `busy` if it is not to be tried again."""
    wait = busy.retry_after or FIRST_BACKOFF * 2**attempt
    if wait > LONGEST_WAIT:
        allowance.long_refusals += 1
        if allowance.long_refusals >= LONG_REFUSALS:
            allowance.hold(min(wait, LONGEST_HOLD))
        raise busy
    if slow_down := busy.status == 429 or bool(busy.retry_after):
        allowance.hold(wait)
    if attempt == RETRIES:
        raise busy
    return 0 if slow_down else wait


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:  # the client refuses it, with the reason
        return ""
