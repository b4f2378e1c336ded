"""Platforms' own ways of saying that a board does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager

from seam.fetch import Missing, Moved


@contextmanager
def unknown_if_sent_to(*homes: str) -> Iterator[None]:
    """A redirect to the vendor's home page. One to anywhere else stays an ordinary failure."""
    try:
        yield
    except Moved as error:
        if error.host.removeprefix("www.") in homes:
            raise Missing(str(error)) from error
        raise
