"""Verifying a signed token here, against a key set that is fetched and kept."""

import math
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import jwt

from seam.messages.base import Refusal, Unavailable
from web.identity.remote import ask, failure

Claims = dict[str, Any]

MAX_TOKEN = 16_384
KEEP_KEYS = 300  # seconds for which a withdrawn key is still trusted
REFETCH_PAUSE = 10  # so that made-up key ids cannot flood the issuer
CLOCK_SKEW = 60
_REASONS = {
    jwt.InvalidAudienceError: "is addressed to another audience",
    jwt.InvalidIssuerError: "comes from another issuer",
    jwt.ExpiredSignatureError: "has expired",
    jwt.ImmatureSignatureError: "is not valid yet",
    jwt.MissingRequiredClaimError: "lacks an issuer, an audience or an expiry",
}


class BadToken(Refusal):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The token {reason}.")


def unverified(token: str) -> tuple[Claims, Claims]:
    """The header and the claims, good only for choosing the key to verify with."""
    if len(token) <= MAX_TOKEN:
        with suppress(jwt.PyJWTError, ValueError, RecursionError):
            parts = jwt.decode_complete(token, options={"verify_signature": False})
            return parts["header"], parts["payload"]
    raise BadToken("is not a JSON Web Token")


class KeySet:
    """While the issuer is down, the last keys stay in use."""

    def __init__(self, who: str, url: Callable[[], str], algorithms: Collection[str], curve: str | None = None) -> None:
        self._who, self._url, self._algorithms, self._curve = who, url, algorithms, curve
        self._keys: list[Claims] | None = None
        self._due = self._pause_ends = -math.inf
        self._fetching = threading.Lock()

    def verify(self, token: str, *, issuer: str, audience: str | None) -> Claims:
        """Raises `BadToken`, or `Unavailable` if no key set has ever been had."""
        header, _ = unverified(token)
        if not isinstance(algorithm := header.get("alg"), str) or algorithm not in self._algorithms:
            raise BadToken("is unsigned, or signed with an algorithm that is not accepted")
        for key in self._fitting(header.get("kid"), algorithm):
            with suppress(jwt.InvalidSignatureError, jwt.InvalidKeyError):
                return _claims(token, key, issuer, audience)
        raise BadToken("is not signed by any of its issuer's keys")

    def _fitting(self, kid: str | None, algorithm: str) -> list[jwt.PyJWK]:
        self._refresh(kid)
        if self._keys is None:
            raise Unavailable(f"{self._who} has not given its keys, so no token can be checked.")
        fitting = []
        for key in self._keys:
            if kid in (None, key.get("kid")) and key.get("alg", algorithm) in (algorithm, key.get("crv")):
                with suppress(jwt.PyJWTError, ValueError, TypeError, KeyError):  # a key of another type
                    fitting.append(jwt.PyJWK(key, algorithm))
        return fitting

    def _refresh(self, kid: str | None) -> None:
        def known() -> bool:
            return any(kid in (None, key.get("kid")) for key in self._keys or ())

        if known() and time.monotonic() < self._due:
            return
        if not self._fetching.acquire(blocking=not known()):  # whoever has a key need not wait for the fetch
            return
        try:
            if time.monotonic() >= self._due:
                self._fetch()
            elif not known() and time.monotonic() >= self._pause_ends:
                self._fetch()
                self._pause_ends = time.monotonic() + REFETCH_PAUSE
        finally:
            self._fetching.release()

    def _fetch(self) -> None:
        try:
            status, body = ask(self._who, "GET", self._url())
            if status != 200 or not isinstance(keys := body.get("keys"), list):
                raise failure(f"{self._who} gave no key set (status {status}).")
        except Unavailable:
            self._due = self._pause_ends = time.monotonic() + REFETCH_PAUSE
            return
        signing = (key for key in keys if isinstance(key, dict) and key.get("use", "sig") == "sig")
        self._keys = [key for key in signing if self._curve in (None, key.get("crv"))]
        self._due = time.monotonic() + KEEP_KEYS


def _claims(token: str, key: jwt.PyJWK, issuer: str, audience: str | None) -> Claims:
    options: Any = {"require": ["exp", "iss"], "verify_aud": audience is not None}
    try:
        claims = jwt.decode(
            token, key, [key.algorithm_name], options, audience=audience, issuer=issuer, leeway=CLOCK_SKEW
        )
        claims["exp"] = int(claims["exp"])
    except jwt.InvalidSignatureError:
        raise
    except (jwt.InvalidTokenError, TypeError, OverflowError) as error:
        raise BadToken(_REASONS.get(type(error), "is malformed")) from None
    if claims["exp"] <= time.time():  # the skew excuses an early token, never a late one
        raise BadToken("has expired")
    return claims
