"""Remembering an answer briefly, where asking Postgres on every request would cost more than the request."""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache


def for_seconds[T](seconds: float) -> Callable[[Callable[..., T]], Callable[..., T]]:
    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        @lru_cache(maxsize=8)
        def during(period: float, *args: Hashable) -> T:
            return function(*args)

        return lambda *args: during(time.monotonic() // seconds, *args)

    return decorate
