"""The HTTP status of each refusal, for pages and the API alike."""

import math

from seam.messages.base import NotFound, Refusal, Unavailable


class TooMany(Refusal):
    def __init__(self, problem: str, *, seconds: int) -> None:
        wait = "a minute" if seconds <= 60 else f"{math.ceil(seconds / 60):,} minutes"
        super().__init__(f"{problem} Try again in {wait}.")
        self.seconds = seconds


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, NotFound):
        return 404
    if isinstance(refusal, TooMany):
        return 429
    return 503 if isinstance(refusal, Unavailable) else 400


def headers_of(refusal: Refusal) -> dict[str, str]:
    return {"Retry-After": str(refusal.seconds)} if isinstance(refusal, TooMany) else {}
