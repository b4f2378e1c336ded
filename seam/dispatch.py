"""The one door between zones. Calls stay in process, but only bytes cross, and each names its caller."""

import hmac
from collections.abc import Callable, Collection
from contextvars import ContextVar
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, get_args

import msgspec
from django.db import InterfaceError, OperationalError

from seam.messages.base import AnswerT, Invalid, Request, Unavailable

Handlers = dict[type[Request[Any]], Callable[[Any], Any]]  # what a feature's handlers.py declares

# The zone whose code is running, which the database router holds to its own database.
current_zone: ContextVar[str | None] = ContextVar("current_zone", default=None)


class NotAllowed(Exception):
    """A wrong credential, or an operation that the caller has not declared. Always a fault in our wiring."""


@dataclass(frozen=True)
class _Route:
    zone: str
    handler: Callable[[Any], Any]
    requests: msgspec.msgpack.Decoder[Any]
    answers: msgspec.msgpack.Decoder[Any]


_routes: dict[tuple[str, str], _Route] = {}
_grants: dict[str, tuple[str, tuple[str, ...]]] = {}
_issued: dict[str, str] = {}


def register(zone: str, request_type: type[Request[Any]], handler: Callable[[Any], Any]) -> None:
    (answer_type,) = get_args(request_type.__orig_bases__[0])  # type: ignore[attr-defined]
    _routes[zone, request_type.operation] = _Route(
        zone, handler, msgspec.msgpack.Decoder(request_type), msgspec.msgpack.Decoder(answer_type)
    )


def zones_serving(request_type: type[Request[Any]]) -> list[str]:
    return [zone for zone, operation in _routes if operation == request_type.operation]


def admit(caller: str, credential: str, operations: Collection[str]) -> None:
    """Give a named caller its credential and the only operations that it may use, such as "search.*"."""
    _grants[caller] = credential, tuple(operations)
    _issued[caller] = credential


def deliver(caller: str, credential: str, zone: str, operation: str, body: bytes) -> bytes:
    expected, operations = _grants.get(caller, ("", ()))
    if not hmac.compare_digest(credential, expected) or not any(fnmatchcase(operation, p) for p in operations):
        raise NotAllowed(f"{caller} may not call {operation}")
    route = _routes[zone, operation]
    try:
        request = route.requests.decode(body)
    except msgspec.DecodeError as error:
        raise Invalid(str(error)) from None
    entered = current_zone.set(zone)
    try:
        return msgspec.msgpack.encode(route.handler(request))
    except (OperationalError, InterfaceError) as error:
        raise Unavailable("The job database cannot be reached just now.") from error
    finally:
        current_zone.reset(entered)


@dataclass(frozen=True)
class Caller:
    """A named client of another zone: `Caller("jobcache_app")(Search(q="nurse"))`."""

    name: str
    zone: str = "core"

    def __call__(self, request: Request[AnswerT]) -> AnswerT:
        body = msgspec.msgpack.encode(request)
        reply = deliver(self.name, _issued.get(self.name, ""), self.zone, request.operation, body)
        answer: AnswerT = _routes[self.zone, request.operation].answers.decode(reply)
        return answer
