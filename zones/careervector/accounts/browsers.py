"""A signed-in browser: its sealed cookie, and renewing what that cookie grants."""

import time
from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from seam.messages.base import Unavailable
from web.identity import cookies
from web.identity.provider import Ended, Tokens, provider
from web.identity.setup import setup
from web.identity.store import store_of
from web.identity.tokens import BadToken
from web.identity.types import EVERYTHING, Identity, Offer, Visitor
from zones.careervector.accounts import operations, queries
from zones.careervector.accounts.models import SignIn
from zones.careervector.alerts.plans import follow_plan

LONGEST_GRANT = 15 * 60  # seconds until the provider and the store are asked again, at the latest
RETRY_AFTER = 30
OVERLAP = timedelta(seconds=30)  # for requests that left the browser before a renewal's cookie reached it
WITHOUT_REFRESH = timedelta(hours=12)


class Held(Struct, array_like=True):
    """The access token is kept only where no refresh token can get a new one."""

    token: str
    renewals: int = 0
    features: frozenset[str] = frozenset()
    until: int = 0
    refresh: str = ""
    access: str = ""
    access_until: int = 0


COOKIE = cookies.Sealed("account", "/w/", Held, cookies.SIGNED_IN_FOR)


@dataclass
class Browser:
    sign_in: SignIn
    held: Held
    renewed: bool = False
    overtaken: bool = False  # another request of this browser is renewing, and will set the cookie
    offer: Offer | None = None
    problem: str = ""

    @property
    def identity(self) -> Identity:
        return Identity(self.sign_in.account.issuer, self.sign_in.account.subject)

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.held.features, self.held.until, self.identity, self.offer)

    def renew(self) -> None:
        """Raises `Ended`, having signed out, once the provider no longer knows the session."""
        now, held, row = timezone.now(), self.held, self.sign_in
        just_behind = held.renewals == row.renewals - 1 and now - row.renewed_at < OVERLAP
        if just_behind or not operations.claim_renewal(row, now=now):
            held.until, self.overtaken = max(held.until, int(time.time()) + 5), True
            return
        row.renewals = held.renewals = row.renewals + 1
        self.renewed = True
        try:
            self.take(provider().refresh(held.refresh) if held.refresh else None)
        except Unavailable as problem:
            self._wait_out(problem)
        except Ended:
            operations.sign_out(row)
            raise

    def take(self, tokens: Tokens | None) -> None:
        """Works out the grant, from new tokens or else from the one that is held."""
        held, now, store = self.held, int(time.time()), setup().store
        if tokens:
            self._keep(tokens, now)
        if store is None:
            until = max(held.access_until, now + RETRY_AFTER) if held.refresh else now + LONGEST_GRANT
            held.features, held.until = EVERYTHING, min(until, now + LONGEST_GRANT)
        elif tokens or (held.access and held.access_until > now):
            try:
                visitor = store_of(store).exchange(tokens.access_token if tokens else held.access)
            except (Unavailable, BadToken) as problem:
                self._wait_out(problem)
                return
            held.features, held.until = visitor.features, min(visitor.until, now + LONGEST_GRANT)
            self.offer = visitor.offer
            if workspace := self.sign_in.account.workspace:
                follow_plan(workspace, has_alerts="alerts" in visitor.features, now=timezone.now())
        elif held.until <= now:
            raise Ended("This sign-in has ended.")

    def _keep(self, tokens: Tokens, now: int) -> None:
        held = self.held
        held.access_until = now + int(min(tokens.expires_in or LONGEST_GRANT, cookies.SIGNED_IN_FOR))
        refresh, access = tokens.refresh_token or held.refresh, tokens.access_token
        fullest = replace(held, features=EVERYTHING, until=now, refresh="", access="")
        held.refresh = refresh if COOKIE.fits(replace(fullest, refresh=refresh)) else ""
        wanted = setup().store and not held.refresh
        held.access = access if wanted and COOKIE.fits(replace(fullest, access=access)) else ""

    def _wait_out(self, problem: Exception) -> None:
        """An outage signs nobody out, so export and erasure go on. What the store granted ends on time."""
        self.problem, held, now = str(problem), self.held, int(time.time())
        if held.until <= now:
            held.features = frozenset() if setup().store else EVERYTHING
            held.until = now + RETRY_AFTER

    def remember(self, response: HttpResponseBase) -> None:
        if self.renewed:
            COOKIE.write(response, self.held)
        if setup().required:
            cookies.give_pass(response, self.visitor)


def begin(identity: Identity, tokens: Tokens) -> Browser:
    now = timezone.now()
    renewable = tokens.refresh_token and COOKIE.fits(Held("", refresh=tokens.refresh_token + " " * 150))
    lasting = timedelta(seconds=cookies.SIGNED_IN_FOR) if renewable else WITHOUT_REFRESH
    token = operations.sign_in(identity, lasting=lasting, now=now)
    sign_in = queries.sign_in_of(token, now=now)
    assert sign_in
    browser = Browser(sign_in, Held(token), renewed=True)
    browser.take(tokens)
    return browser


def recognise(request: HttpRequest) -> Browser | None:
    """The browser's sign-in, renewed if its grant has run out."""
    held = COOKIE.read(request)
    sign_in = held and queries.sign_in_of(held.token, now=timezone.now())
    if not held or not sign_in or sign_in.account.issuer != setup().issuer.rstrip("/"):
        return None
    browser = Browser(sign_in, held)
    try:
        if held.until <= time.time():
            browser.renew()
    except Ended:
        return None
    return browser


def forget(response: HttpResponseBase) -> None:
    COOKIE.forget(response)
    cookies.forget_pass(response)
