"""Telling the database guard whose code runs: a view, task or command belongs to the zone of its module."""

from collections.abc import Iterator
from contextlib import contextmanager

from seam.dispatch import current_zone


def zone_of(module: str) -> str | None:
    package, _, rest = module.partition(".")
    if package == "web":
        return "web"  # shared by the edges, so it has no database
    return rest.partition(".")[0] if package == "zones" else None


@contextmanager
def in_zone(zone: str | None) -> Iterator[None]:
    entered = current_zone.set(zone)
    try:
        yield
    finally:
        current_zone.reset(entered)
