"""Where a product keeps the shared pages, and the entries of the top navigation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings

from web.search.params import address


@dataclass(frozen=True)
class Links:
    """Paths, since reversing a URL for each of a page's hundreds of links costs more than its search."""

    search: str
    roles: str  # a role's id is appended
    suggest: str
    csv: str | None = None
    feed: str | None = None
    remembers: bool = False  # the bare search path shows the latest search, so the empty one needs a query string
    ask: str = "/ask"

    def to_search(self, pairs: Iterable[tuple[str, str]]) -> str:
        return address(self.search, list(pairs) or [("q", "")] * self.remembers)


def is_local() -> bool:
    """Whether only this machine can open the site, so that its visitor is also its operator."""
    return urlsplit(settings.BASE_URL).hostname in ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True, order=True)
class NavEntry:
    position: int
    label: str
    path: str
    pages: str  # a pattern for the start of each path that belongs to it

    def holds(self, path: str) -> bool:
        return bool(re.match(self.pages, path))


navigation: list[NavEntry] = []


def join_navigation(label: str, path: str, *, position: int, pages: str = "") -> None:
    """Call from an app's `ready`. With no `pages`, the entry holds the paths under its own."""
    navigation[:] = sorted({*navigation, NavEntry(position, label, path, pages or re.escape(path))})
