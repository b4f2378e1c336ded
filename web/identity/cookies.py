"""The cookies of sign-in: sealed ones that only this site can read, and the pass."""

import base64
import time
from dataclasses import dataclass

import msgspec
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from web.identity.setup import setup
from web.identity.types import Visitor

PASS = "pass"
SIGNED_IN_FOR = 30 * 24 * 3600
MAX_SEALED = 2_900  # which, sealed, stays under the 4,096 bytes that browsers keep


def _set(response: HttpResponseBase, name: str, value: str, path: str, seconds: int) -> None:
    response.set_cookie(
        name, value, seconds, path=path, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
    )
    response["Cache-Control"] = "no-store"


@dataclass(frozen=True)
class Sealed[ValueT]:
    name: str
    path: str
    holds: type[ValueT]
    seconds: int

    def _cipher(self) -> Fernet:
        key = salted_hmac("web.identity.cookies", self.path + self.name, algorithm="sha256").digest()
        return Fernet(base64.urlsafe_b64encode(key))

    def read(self, request: HttpRequest) -> ValueT | None:
        try:
            sealed, cipher = request.COOKIES[self.name].encode(), self._cipher()
            # Fernet's own limit would also refuse the cookie of a host whose clock runs ahead.
            if time.time() - cipher.extract_timestamp(sealed) > self.seconds:
                return None
            return msgspec.msgpack.decode(cipher.decrypt(sealed), type=self.holds)
        except KeyError, InvalidToken, msgspec.DecodeError:
            return None

    def fits(self, value: ValueT) -> bool:
        return len(msgspec.msgpack.encode(value)) <= MAX_SEALED

    def write(self, response: HttpResponseBase, value: ValueT) -> None:
        sealed = self._cipher().encrypt(msgspec.msgpack.encode(value)).decode()
        _set(response, self.name, sealed, self.path, self.seconds)

    def forget(self, response: HttpResponseBase) -> None:
        response.delete_cookie(self.name, path=self.path, samesite="Lax")


def _signer() -> Signer:
    return Signer(salt=f"web.identity.pass {setup().issuer} {setup().store is None}")


def give_pass(response: HttpResponseBase, visitor: Visitor) -> None:
    """All that JobCache's pages see of a sign-in. It is the same for all whose equal plans end in the same minute."""
    until = visitor.until - visitor.until % 60 if visitor.until > time.time() + 120 else visitor.until
    _set(response, PASS, _signer().sign(".".join([str(until), *sorted(visitor.features)])), "/", SIGNED_IN_FOR)


def read_pass(request: HttpRequest) -> Visitor | None:
    """Also one that has run out, which tells that a renewal is worth trying."""
    try:
        until, *features = _signer().unsign(request.COOKIES[PASS]).split(".")
    except KeyError, BadSignature:
        return None
    return Visitor(frozenset(features), int(until))


def forget_pass(response: HttpResponseBase) -> None:
    response.delete_cookie(PASS, samesite="Lax")
