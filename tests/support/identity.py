"""A sign-in provider that behaves as Keycloak does, and a store that keeps the contract of docs/entitlements.md."""

import hashlib
import json
import secrets
import threading
import time
from collections import Counter
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from config.identity import identity_settings

OFFER = {"title": "Pro", "text": "Everything <b>unlocked</b>", "price": "€9 a month", "url": "https://shop.example/pro"}


@cache
def rsa_key(name):
    return rsa.generate_private_key(65537, 2048)


class Issuer:
    """Serves `answer(path, body, headers)` on loopback, and counts the calls to each path."""

    def __init__(self):
        self.calls, self.down, issuer = Counter(), False, self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                issuer.calls[self.path] += 1
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                status, body = (503, {}) if issuer.down else issuer.answer(self.path, sent, self.headers)
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            do_POST = do_GET

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        # A name of its own, so that keys kept for an earlier test on the same port are not used.
        self.url = f"http://127.0.0.1:{self.server.server_port}/{secrets.token_hex(4)}"
        self.rotate("first")

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def asked(self, name):
        return sum(count for path, count in self.calls.items() if path.endswith(name))

    def rotate(self, kid):
        self.kid, self.key = kid, self.new_key(kid)

    def key_set(self):
        public = jwt.get_algorithm_by_name(self.algorithm).to_jwk(self.key.public_key(), as_dict=True)
        return {"keys": [{**public, "kid": self.kid}]}

    def claims(self, **changes):
        claims = {"iss": self.url, "aud": "jobcache", "sub": "robin", "exp": int(time.time()) + 300} | changes
        return {name: value for name, value in claims.items() if value is not None}

    def token(self, key=None, kid=None, **changes):
        key = jwt.Key.load(key or self.key, self.algorithm)
        return jwt.encode(self.claims(**changes), key, self.algorithm, {"kid": kid or self.kid})


class Provider(Issuer):
    algorithm, new_key = "RS256", staticmethod(rsa_key)

    def __init__(self):
        super().__init__()
        self.codes, self.sessions, self.gives_refresh = {}, {}, True
        self.id_claims, self.access_claims = {}, {}

    def answer(self, path, sent, headers):
        if path.endswith("/openid-configuration"):
            names = ("authorization_endpoint", "token_endpoint", "jwks_uri", "end_session_endpoint")
            return 200, {"issuer": self.url} | {name: f"{self.url}/{name}" for name in names}
        return (200, self.key_set()) if path.endswith("/jwks_uri") else self.grant(dict(parse_qsl(sent)))

    def grant(self, form):
        """A code and a refresh token are each good once."""
        if asked := self.codes.pop(form.get("code"), None):
            challenge = urlsafe_base64_encode(hashlib.sha256(form["code_verifier"].encode()).digest())
            proof = (asked["code_challenge_method"], asked["code_challenge"], asked["redirect_uri"])
            asked = asked if proof == ("S256", challenge, form["redirect_uri"]) else None
        if not (asked := asked or self.sessions.pop(form.get("refresh_token"), None)):
            return 400, {"error": "invalid_grant"}
        self.sessions[refresh := secrets.token_hex(300)] = asked
        own = {"sub": asked["sub"], "nonce": asked["nonce"], "typ": "ID", "email": "robin@example.org"}
        return 200, {
            "id_token": self.token(**own | self.id_claims),
            "access_token": self.token(sub=asked["sub"], typ="Bearer", **self.access_claims),
            "expires_in": 300,
        } | ({"refresh_token": refresh} if self.gives_refresh else {})

    def authorize(self, url, subject):
        """Where the browser is sent back to, once the person has signed in."""
        asked = dict(parse_qsl(urlsplit(url).query))
        self.codes[code := secrets.token_hex(8)] = asked | {"sub": subject}
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def sign_in(self, subject="robin", browser=None, start="/w/account/sign-in"):
        browser = browser or Browser()
        browser.landed = browser.get(self.authorize(browser.get(start).url, subject))
        return browser


class Store(Issuer):
    """`plans` gives each subject's scopes. Anyone else is locked out."""

    algorithm, new_key = "EdDSA", staticmethod(lambda kid: ed25519.Ed25519PrivateKey.generate())

    def __init__(self):
        super().__init__()
        self.plans, self.offer, self.token_changes = {}, dict(OFFER), {}
        self.subject_of = lambda token: jwt.decode(token, options={"verify_signature": False})["sub"]

    def answer(self, path, sent, headers):
        if path.endswith("/keys"):
            return 200, self.key_set()
        subject = self.subject_of(headers["Authorization"].removeprefix("Bearer "))
        if subject not in self.plans:
            return 402, {"locked": True, "offer": self.offer}
        claims = {"sub": subject, "aud": json.loads(sent)["audience"], "scope": self.plans[subject]}
        return 200, {"token": self.token(**claims | self.token_changes)}

    def environment(self):
        urls = {"URL": f"{self.url}/delivery", "ISSUER": self.url, "KEYS_URL": f"{self.url}/keys"}
        return {f"JOBCACHE_STORE_{name}": url for name, url in urls.items()}


class Browser(Client):
    """Django's client sends every cookie everywhere. This one keeps to their paths, and drops deleted ones."""

    def request(self, **request):
        path = request["PATH_INFO"]
        sent = (f"{c.key}={c.coded_value}" for c in self.cookies.values() if c.value and path.startswith(c["path"]))
        return super().request(**request, HTTP_COOKIE="; ".join(sent))

    def holds(self):
        return {
            cookie.key: cookie["path"] for cookie in self.cookies.values() if cookie.value and cookie.key != "notice"
        }


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@contextmanager
def later(seconds):
    """The clock by which tokens and grants run out."""
    real = time.time
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: real() + seconds)
        yield


@pytest.fixture
def configure(settings, monkeypatch):
    """Sets variables as an operator would. Clients made afterwards see them."""

    def apply(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        settings.IDENTITY = identity_settings()

    return apply


@pytest.fixture
def provider(databases, configure):
    with Provider() as running:
        configure(JOBCACHE_OIDC_ISSUER=running.url, JOBCACHE_OIDC_CLIENT_ID="jobcache")
        yield running


@pytest.fixture
def store(provider, configure):
    with Store() as running:
        configure(**running.environment())
        yield running
