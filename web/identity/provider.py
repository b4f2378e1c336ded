"""The OpenID provider: its endpoints by discovery, its token endpoint, and its tokens."""

import time
from contextlib import suppress
from functools import cache
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import msgspec
from django.conf import settings

from seam.messages.base import Refusal, Unavailable
from web.identity.remote import ask, failure
from web.identity.tokens import REFETCH_PAUSE, BadToken, Claims, KeySet
from web.identity.types import Identity, IdentitySettings

WHO = "The sign-in provider"
ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
KEEP_ENDPOINTS = 3600
MAX_SUBJECT = 255  # by the OpenID Connect specification

Url = Annotated[str, msgspec.Meta(pattern=r"^https?://[!-~]+\Z")]


class Ended(Refusal):
    """The provider no longer honours this code or this session. Only a new sign-in helps."""


class Endpoints(msgspec.Struct):
    issuer: str
    authorization_endpoint: Url
    token_endpoint: Url
    jwks_uri: Url
    end_session_endpoint: Url | None = None
    token_endpoint_auth_methods_supported: tuple[str, ...] = ("client_secret_basic",)


class Tokens(msgspec.Struct):
    access_token: Annotated[str, msgspec.Meta(pattern=r"^[!-~]+\Z")]
    id_token: str | None = None
    refresh_token: str | None = None
    expires_in: float | None = None


def with_query(url: str, **query: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"


class Provider:
    def __init__(self, setup: IdentitySettings) -> None:
        self.setup = setup
        self._keys = KeySet(WHO, lambda: self.endpoints().jwks_uri, ALGORITHMS)
        self._endpoints: Endpoints | None = None
        self._due, self._problem = 0.0, ""

    def endpoints(self) -> Endpoints:
        """While the provider is down the last ones stay in use, and it is not asked on every request."""
        if time.monotonic() >= self._due:
            try:
                self._endpoints, self._due = self._discover(), time.monotonic() + KEEP_ENDPOINTS
            except Unavailable as problem:
                self._problem, self._due = str(problem), time.monotonic() + REFETCH_PAUSE
        if self._endpoints is None:
            raise Unavailable(self._problem)
        return self._endpoints

    def _discover(self) -> Endpoints:
        issuer = self.setup.issuer.rstrip("/")
        status, body = ask(WHO, "GET", f"{issuer}/.well-known/openid-configuration")
        try:
            found = msgspec.convert(body, Endpoints)
        except msgspec.ValidationError:
            raise failure(f"{WHO} has no discovery document (status {status}). Check JOBCACHE_OIDC_ISSUER.") from None
        if found.issuer.rstrip("/") != issuer:
            raise failure(f"{WHO} calls itself {found.issuer[:200]!r}. Set JOBCACHE_OIDC_ISSUER to that.")
        return found

    def redeem(self, *, code: str, verifier: str, redirect_uri: str) -> Tokens:
        return self._grant("authorization_code", code=code, code_verifier=verifier, redirect_uri=redirect_uri)

    def refresh(self, refresh_token: str) -> Tokens:
        return self._grant("refresh_token", refresh_token=refresh_token)

    def _grant(self, grant_type: str, **form: str) -> Tokens:
        endpoints, client, secret = self.endpoints(), self.setup.client_id, self.setup.client_secret
        auth = None
        if secret and "client_secret_basic" in endpoints.token_endpoint_auth_methods_supported:
            auth = (quote(client, safe=""), quote(secret, safe=""))
        else:
            form |= {"client_id": client} | ({"client_secret": secret} if secret else {})
        status, body = ask(WHO, "POST", endpoints.token_endpoint, data=form | {"grant_type": grant_type}, auth=auth)
        if body.get("error") in ("invalid_client", "unauthorized_client"):
            raise failure(f"{WHO} refuses this site. Check JOBCACHE_OIDC_CLIENT_ID and JOBCACHE_OIDC_CLIENT_SECRET.")
        if status in (400, 401, 403):
            raise Ended("This sign-in has ended or was already used. Sign in again.")
        try:
            return msgspec.convert(body, Tokens, strict=False)
        except msgspec.ValidationError:
            raise failure(f"{WHO} gave no tokens (status {status}).") from None

    def verify(self, token: str, *, audience: str | None) -> Claims:
        claims = self._keys.verify(token, issuer=self.endpoints().issuer, audience=audience)
        subject = claims.get("sub")
        if not isinstance(subject, str) or not 0 < len(subject) <= MAX_SUBJECT or not subject.isprintable():
            raise BadToken("names no subject")
        return claims

    def verify_access(self, token: str) -> Claims:
        claims = self.verify(token, audience=self.setup.audience)
        # Keycloak marks its other tokens by `typ`, and any provider's logout token has `events`.
        if str(claims.get("typ", "bearer")).lower() != "bearer" or "events" in claims:
            raise BadToken("is not an access token")
        return claims

    def identity(self, claims: Claims) -> Identity:
        return Identity(self.setup.issuer.rstrip("/"), claims["sub"])

    def is_owner(self, claims: Claims, tokens: Tokens) -> bool:
        """Keycloak puts roles only in the access token. That came from the token endpoint, so any audience will do."""
        sources = [claims]
        with suppress(BadToken):
            sources.append(self.verify(tokens.access_token, audience=None))
        roles = (_roles(each, self.setup.roles_claim) for each in sources if each["sub"] == claims["sub"])
        return any(self.setup.owner_role in each for each in roles)

    def sign_out_url(self, *, back: str) -> str | None:
        url = self.endpoints().end_session_endpoint
        return url and with_query(url, client_id=self.setup.client_id, post_logout_redirect_uri=back)


def _roles(claims: Any, path: str) -> list[Any]:
    """A claim's own name may hold dots, as a URL or a client id does."""
    if not isinstance(claims, dict):
        return []
    if (found := claims.get(path)) is not None:
        return list(found) if isinstance(found, list | dict) else [found]
    inner = (_roles(claims[name], path[len(name) + 1 :]) for name in claims if path.startswith(f"{name}."))
    return [role for roles in inner for role in roles]


_provider = cache(Provider)


def provider() -> Provider:
    return _provider(settings.IDENTITY)
