"""The HTTP status of each refusal, for pages and the API alike."""

from seam.messages.base import NotFound, Refusal, Unavailable


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, NotFound):
        return 404
    return 503 if isinstance(refusal, Unavailable) else 400
