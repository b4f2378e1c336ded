"""The HTTP status of each refusal, for pages and the API alike."""

import math

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent

from seam.messages.base import Invalid, NotFound, Refusal, Unavailable


class TooMany(Refusal):
    def __init__(self, problem: str, *, seconds: int) -> None:
        wait = "a minute" if seconds <= 60 else f"{math.ceil(seconds / 60):,} minutes"
        super().__init__(f"{problem} Try again in {wait}.")
        self.seconds = seconds


def as_refusal(exception: Exception) -> Exception:
    """Django's limits on a request, in words that name them. Any other exception stays as it is."""
    match exception:
        case RequestDataTooBig():
            limit = f"{(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 2**20:g} MB, not counting uploaded files"
        case TooManyFieldsSent():
            limit = f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} parameters"
        case TooManyFilesSent():
            limit = f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files"
        case _:
            return exception
    return Invalid(f"The request is too large: the limit is {limit}.")


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, NotFound):
        return 404
    if isinstance(refusal, TooMany):
        return 429
    return 503 if isinstance(refusal, Unavailable) else 400


def headers_of(refusal: Refusal) -> dict[str, str]:
    return {"Retry-After": str(refusal.seconds)} if isinstance(refusal, TooMany) else {}
