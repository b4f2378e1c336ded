"""How a route is called. A recipe is named by its method and pattern, and may add a variant after a colon."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from benchmarks.everything.calls import Call
from benchmarks.everything.people import Holder
from benchmarks.everything.world import World

_SLOT = re.compile(r"<[^>]+>")
_OF_SEEKER = re.compile(r"/w/|/api/v1/workspace\b|/mcp/careervector")
_OF_OBSERVER = re.compile(r"/views/|/api/v1/session\b")
STRANGER: dict[str, str] = {}


class Ask:
    """What fills a pattern's slots, and what is sent. `by` is who sends it, if not the usual one for that address."""

    def __init__(
        self, *slots: object, by: Holder | dict[str, str] | None = None, status: int | tuple[int, ...] = (), **sent: Any
    ) -> None:
        self.slots, self.by, self.sent = slots, by, sent
        self.statuses = status if isinstance(status, tuple) else (status,)


Make = Callable[[World], Ask]


@dataclass(frozen=True)
class Recipe:
    name: str
    make: Make = lambda _: Ask()
    most: int = 1_000  # times that it may be made in a run, for a rate limit or for what making it costs

    @property
    def route(self) -> str:
        return self.name.partition(": ")[0]

    def call(self, world: World) -> Call:
        """Whatever the call needs, such as a row to delete, is made here and so is not timed."""
        ask, (method, pattern) = self.make(world), self.route.split(" ")
        slots = iter(ask.slots)
        path = _SLOT.sub(lambda _: quote(str(next(slots)), safe=""), pattern)
        by = _usual(world, path, writes=method != "GET") if ask.by is None else ask.by
        return Call(method, path, by.headers if isinstance(by, Holder) else by, ask.sent, ask.statuses)


def _usual(world: World, path: str, *, writes: bool) -> Holder | dict[str, str]:
    if _OF_SEEKER.match(path):
        return world.spare if writes else world.seeker
    if _OF_OBSERVER.match(path):
        return world.spare_observer if writes else world.observer
    return world.operator if path.startswith("/admin/") else STRANGER


def recipes(makers: dict[str, Make], *, most: int = Recipe.most) -> list[Recipe]:
    """A key may name several routes, with " | " between them."""
    return [Recipe(name, make, most) for names, make in makers.items() for name in names.split(" | ")]
