"""The one door between zones. Calls stay in process, but only bytes cross, and each names its caller."""

import hmac
from collections.abc import Callable, Collection
from contextvars import ContextVar
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, get_args

import msgspec
from django.db import InterfaceError, OperationalError

from seam.messages.base import Invalid, Request, Unavailable

Handlers = dict[type[Request[Any]], Callable[[Any], Any]]  # what a feature's handlers.py declares

# The zone whose code is running, which the database router holds to its own database.
current_zone: ContextVar[str | None] = ContextVar("current_zone", default=None)
# Whether that code answers a request that only reads, and so is held to the role that can only SELECT.
only_reading: ContextVar[bool] = ContextVar("only_reading", default=False)


class NotAllowed(Exception):
    """A wrong credential, or an operation that the caller has not declared. Always a fault in our wiring."""


@dataclass(frozen=True)
class _Route:
    zone: str
    handler: Callable[[Any], Any]
    writes: bool
    requests: msgspec.msgpack.Decoder[Any]
    answers: msgspec.msgpack.Decoder[Any]


_routes: dict[tuple[str, str], _Route] = {}
_grants: dict[str, tuple[str, tuple[str, ...]]] = {}
_issued: dict[tuple[str | None, str], str] = {}  # by the zone that holds it, and the caller


def register(zone: str, request_type: type[Request[Any]], handler: Callable[[Any], Any]) -> None:
    (answer_type,) = get_args(request_type.__orig_bases__[0])  # type: ignore[attr-defined]
    _routes[zone, request_type.operation] = _Route(
        zone, handler, request_type.writes, msgspec.msgpack.Decoder(request_type), msgspec.msgpack.Decoder(answer_type)
    )


def zones_serving(request_type: type[Request[Any]]) -> list[str]:
    return [zone for zone, operation in _routes if operation == request_type.operation]


def admit(caller: str, credential: str, operations: Collection[str], *, holders: Collection[str] = ()) -> None:
    """Name a caller and the only operations that it may use, such as "search.*".

    Its credential goes to the code of these zones, and to config, which is in none.
    """
    _grants[caller] = credential, tuple(operations)
    _issued.update({(zone, caller): credential for zone in (*holders, None)})


def deliver(caller: str, credential: str, zone: str, operation: str, body: bytes) -> bytes:
    expected, operations = _grants.get(caller, ("", ()))
    if not hmac.compare_digest(credential, expected) or not any(fnmatchcase(operation, p) for p in operations):
        raise NotAllowed(f"{caller} may not call {operation}")
    route = _routes[zone, operation]
    try:
        request = route.requests.decode(body)
    except msgspec.DecodeError as error:
        raise Invalid(str(error)) from None
    entered, held = current_zone.set(zone), only_reading.set(not route.writes)
    try:
        return msgspec.msgpack.encode(route.handler(request))
    except (OperationalError, InterfaceError) as error:
        raise Unavailable("The job database cannot be reached just now.") from error
    finally:
        current_zone.reset(entered)
        only_reading.reset(held)


@dataclass(frozen=True)
class Caller:
    """A named client of another zone: `Caller("jobcache_app")(Search(q="nurse"))`."""

    name: str
    zone: str = "core"

    def __call__[AnswerT](self, request: Request[AnswerT]) -> AnswerT:
        body, credential = msgspec.msgpack.encode(request), _issued.get((current_zone.get(), self.name), "")
        reply = deliver(self.name, credential, self.zone, request.operation, body)
        answer: AnswerT = _routes[self.zone, request.operation].answers.decode(reply)
        return answer
