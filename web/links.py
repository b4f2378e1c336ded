"""Where a product keeps the shared pages, and the entries of the top navigation."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Links:
    """Paths, since reversing a URL for each of a page's hundreds of links costs more than its search."""

    search: str
    roles: str  # a role's id is appended
    suggest: str
    csv: str | None = None
    feed: str | None = None


@dataclass(frozen=True, order=True)
class NavEntry:
    position: int
    label: str
    path: str


navigation: list[NavEntry] = []


def join_navigation(label: str, path: str, *, position: int) -> None:
    """Call from an app's `ready`."""
    navigation[:] = sorted({*navigation, NavEntry(position, label, path)})
