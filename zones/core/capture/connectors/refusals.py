"""Platforms' own ways of saying that a board does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager

from seam.fetch import FetchError, Missing, Moved


def answered(error: FetchError, *statuses: int) -> bool:
    return any(f" answered {status}" in str(error) for status in statuses)


@contextmanager
def unknown_if_sent_to(*homes: str) -> Iterator[None]:
    """A redirect to the vendor's home page. One to anywhere else stays an ordinary failure."""
    try:
        yield
    except Moved as error:
        if str(error).endswith(tuple(f" {www}{home}." for home in homes for www in ("", "www."))):
            raise Missing(str(error)) from error
        raise
