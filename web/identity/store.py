"""The client of the store, which decides who may use what. docs/entitlements.md states the contract."""

import hashlib
import re
import time
from functools import cache
from typing import Any

from django.core.cache.backends.locmem import LocMemCache

from web.identity.remote import ask, failure
from web.identity.tokens import BadToken, KeySet
from web.identity.types import Offer, StoreSettings, Visitor

WHO = "The store"
LOCKED_FOR = 30  # seconds until the store is asked again, so that a purchase soon takes effect
MAX_OFFER_TEXT = 2_000


class Store:
    def __init__(self, setup: StoreSettings) -> None:
        self.setup = setup
        self._keys = KeySet(WHO, lambda: setup.keys_url, ("EdDSA",), curve="Ed25519")
        self._exchanged = LocMemCache(repr(setup), {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    def verify(self, app_token: str, offer: Offer | None = None) -> Visitor:
        claims = self._keys.verify(app_token, issuer=self.setup.issuer, audience=self.setup.audience)
        return Visitor(self.features(claims.get("scope")), claims["exp"], offer=offer)

    def features(self, scope: object) -> frozenset[str]:
        """A suffix is a whole scope, or its end after a colon, dot or slash."""
        scopes = scope.split() if isinstance(scope, str) else scope if isinstance(scope, list) else []
        return frozenset(
            feature
            for suffix, features in self.setup.tiers
            if any(f":{each}".endswith((f":{suffix}", f".{suffix}", f"/{suffix}")) for each in scopes)
            for feature in features
        )

    def exchange(self, access_token: str) -> Visitor:
        """What the store grants to the holder of a provider's token. Raises `Unavailable` for anything off contract."""
        headers = {"Authorization": f"Bearer {access_token}"}
        status, body = ask(WHO, "POST", self.setup.url, headers=headers, json={"audience": self.setup.audience})
        offer = offer_in(body.get("offer"))
        if status in (200, 402, 403) and body.get("locked") is True:
            return Visitor(frozenset(), int(time.time()) + LOCKED_FOR, offer=offer)
        if status == 401:
            raise BadToken("was refused by the store")
        if status != 200 or not isinstance(token := body.get("token"), str):
            raise failure(f"{WHO} gave neither a token nor a locked reply (status {status}).")
        try:
            return self.verify(token, offer)
        except BadToken as problem:
            raise failure(f"{WHO} gave a token that cannot be used. {problem}") from None

    def exchange_once(self, access_token: str) -> Visitor:
        """For the API, where every request brings the token: the store is asked again only when its answer expires."""
        key = hashlib.sha256(access_token.encode()).hexdigest()
        visitor: Visitor | None = self._exchanged.get(key)
        if visitor is None or visitor.until <= time.time():
            visitor = self.exchange(access_token)
            self._exchanged.set(key, visitor, visitor.until - time.time())
        return visitor


def offer_in(given: Any) -> Offer | None:
    if not isinstance(given, dict):
        return None
    title, text, price, url = (
        value if isinstance(value := given.get(name), str) else "" for name in ("title", "text", "price", "url")
    )
    link = url if re.fullmatch(r"https?://[^\s/]\S{0,2000}", url) else ""
    return Offer(title[:200], text[:MAX_OFFER_TEXT], price[:200], link)


store_of = cache(Store)
