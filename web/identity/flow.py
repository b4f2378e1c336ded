"""Authorization Code with PKCE. What an attempt must remember travels in a sealed cookie, so any host can finish it."""

import hashlib
import secrets
from dataclasses import dataclass

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import constant_time_compare
from django.utils.http import urlsafe_base64_encode

from seam.messages.base import Invalid
from web.identity.cookies import Sealed
from web.identity.provider import Tokens, provider, with_query
from web.identity.setup import setup
from web.identity.tokens import BadToken, Claims
from web.identity.views import local_path
from web.limits import Limit
from web.private import Door

ATTEMPT_SECONDS = 30 * 60  # enough to register, and to confirm an address
MAX_NEXT = 2_000
SIGNING_IN = Limit("sign-in", "120/minute; 5000/day", "There were too many attempts to sign in from your network.")


class Attempt(msgspec.Struct):
    state: str
    nonce: str
    verifier: str
    next: str


@dataclass(frozen=True)
class Flow:
    callback: str

    @property
    def cookie(self) -> Sealed[Attempt]:
        return Sealed("attempt", self.callback, Attempt, ATTEMPT_SECONDS)

    def start(self, request: HttpRequest, *, default: str) -> HttpResponse:
        SIGNING_IN.spend(request)
        wanted = local_path(request.GET.get("next"), default)
        state, nonce, verifier = (secrets.token_urlsafe(32) for _ in range(3))
        url = with_query(
            provider().endpoints().authorization_endpoint,
            response_type="code",
            client_id=setup().client_id,
            redirect_uri=Door.absolute(request, self.callback),
            scope=setup().scopes,
            state=state,
            nonce=nonce,
            code_challenge=urlsafe_base64_encode(hashlib.sha256(verifier.encode()).digest()),
            code_challenge_method="S256",
        )
        response = HttpResponseRedirect(url)
        kept = wanted if len(wanted.encode()) <= MAX_NEXT else default
        self.cookie.write(response, Attempt(state, nonce, verifier, kept))
        return response

    def finish(self, request: HttpRequest) -> tuple[Claims, Tokens, str]:
        """The verified ID token's claims, the tokens, and the path that the person wanted. Raises a `Refusal`."""
        SIGNING_IN.spend(request)
        attempt, client = self.cookie.read(request), setup().client_id
        if attempt is None or not constant_time_compare(attempt.state, request.GET.get("state", "")):
            raise Invalid("This sign-in took too long, or began in another tab or browser. Try again.")
        if not (code := request.GET.get("code")):
            raise Invalid("The sign-in was cancelled, or the provider refused it.")
        redirect_uri = Door.absolute(request, self.callback)
        tokens = provider().redeem(code=code, verifier=attempt.verifier, redirect_uri=redirect_uri)
        claims = provider().verify(tokens.id_token or "", audience=client)
        if claims.get("nonce") != attempt.nonce or claims.get("azp", client) != client:
            raise BadToken("belongs to another sign-in")
        return claims, tokens, attempt.next
