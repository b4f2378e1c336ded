"""Every route, found by walking the URL table, against the gate."""

import hashlib
import hmac
import re
import time

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed448
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver, path, resolve
from django.utils.http import urlsafe_base64_encode

from tests.support.identity import bearer, rsa_key
from web.identity import rules, tokens
from web.identity.gate import Gate
from web.identity.types import EVERYTHING
from zones.careervector.mcp.server import TOOLS as CAREERVECTOR_TOOLS
from zones.jobcache_app.mcp.tools import TOOLS as JOBCACHE_TOOLS

PASSED = 299
FILLERS = {"int": "1", "uuid": "00000000-0000-0000-0000-000000000000"}
urlpatterns = [path("forgotten", lambda request: HttpResponse())]


def walk(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from walk(entry.url_patterns, route)
        else:
            view = getattr(entry.callback, "view_class", None)
            methods = [name.upper() for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name)]
            yield from ((method, route) for method in methods or ["GET"])


def routes(*without):
    found = [(method, route, rules.route_need(method, route)) for method, route in walk(get_resolver().url_patterns)]
    return [each for each in found if each[2] not in without]


def address(route):
    filled = "/" + re.sub(r"<(?:(\w+):)?\w+>", lambda match: FILLERS.get(match[1], "x"), route)
    assert resolve(filled)
    return filled


class NoViews:
    """Stands behind the gate, so that thousands of requests cost little and delete nothing."""

    def __init__(self, get_response):
        self.get_response = get_response

    def __call__(self, request):
        return self.get_response(request)

    def process_view(self, *arguments):
        return HttpResponse(status=PASSED)


@pytest.fixture
def statuses(settings):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "tests.web.identity.test_gate.NoViews"]

    def ask(chosen, headers):
        client = Client()
        return {
            (method, route): client.generic(method, address(route), headers=headers).status_code
            for method, route, _ in chosen
        }

    return ask


def bad_tokens(issuer):
    good = issuer.claims(scope="all")
    public = issuer.key.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    signed = jwt.encode(good, jwt.Key.load("x" * 32, "HS256"), "HS256", {"kid": issuer.kid}).rpartition(".")[0]
    return {
        "expired": issuer.token(scope="all", exp=int(time.time()) - 1),
        "for another audience": issuer.token(scope="all", aud="another-app"),
        "from another issuer": issuer.token(scope="all", iss="https://elsewhere.example"),
        "unsigned": jwt.encode(good, None, "none", {"kid": issuer.kid}),
        "wrongly signed": issuer.token(scope="all", key=issuer.new_key("stranger")),
        "HS256 with the public key": (
            f"{signed}.{urlsafe_base64_encode(hmac.digest(public, signed.encode(), hashlib.sha256))}"
        ),
    }


def test_every_route_and_tool_is_gated_or_deliberately_open():
    assert [(method, route) for method, route, need in routes() if need is None] == []
    assert [name for name in CAREERVECTOR_TOOLS.tools | JOBCACHE_TOOLS.tools if rules.tool_need(name) is None] == []
    assert {need for _, _, need in routes()} == {rules.OPEN, rules.OWN, rules.ENTRY, *EVERYTHING}


@pytest.mark.parametrize("whose", ["provider", "store"])
def test_bad_tokens_are_refused_on_every_gated_route_where_a_good_one_passes(provider, request, statuses, whose):
    issuer, gated = request.getfixturevalue(whose), routes(rules.OPEN)
    assert len(gated) > 150
    assert set(statuses(gated, bearer(issuer.token(scope="all"))).values()) == {PASSED}
    for fault, token in bad_tokens(issuer).items():
        assert set(statuses(gated, bearer(token)).values()) == {401}, fault


def test_a_required_sign_in_turns_strangers_away_from_all_but_the_open_routes(provider, configure, statuses):
    gated = routes(rules.OPEN, rules.OWN)
    assert set(statuses(gated, {}).values()) == {PASSED}
    configure(JOBCACHE_REQUIRE_SIGN_IN="1")
    for (_, route), status in statuses(gated, {}).items():
        assert status == (401 if route.startswith(("api/", "mcp/")) else 302), route
    left = [each for each in routes() if each not in gated and not each[1].startswith("admin/")]
    assert set(statuses(left, {}).values()) == {PASSED}


def test_what_needs_no_plan_still_needs_a_way_in(store):
    for method, route, need in routes():
        if need == rules.OWN:
            assert Client().generic(method, address(route)).status_code in (302, 401), route


@pytest.mark.parametrize("feature", sorted(EVERYTHING))
def test_a_scope_opens_its_own_feature_and_no_other(store, statuses, feature):
    gated = routes(rules.OPEN)
    found = statuses(
        [each for each in gated if each[1].startswith("api/")], bearer(store.token(scope=f"app:{feature}"))
    )
    needs = {(method, route): need for method, route, need in gated}
    assert found == {key: PASSED if needs[key] in (feature, rules.OWN, rules.ENTRY) else 403 for key in found}


@pytest.mark.urls(__name__)
def test_a_route_that_the_table_leaves_out_needs_every_feature(store):
    answers = [Client().get("/forgotten", headers=bearer(store.token(scope=scope))) for scope in ("search", "all")]
    assert [answer.status_code for answer in answers] == [403, 200]


def test_with_nothing_set_the_gate_is_not_in_the_chain(client, databases):
    assert not any(isinstance(step.__self__, Gate) for step in WSGIHandler()._view_middleware)
    for route in ("/w/account", "/w/account/sign-in", "/admin/owner/sign-in", "/.well-known/oauth-protected-resource"):
        assert client.get(route).status_code == 404
    assert "Sign in" not in client.get("/w/").text


def ask(token):
    return Client().get("/api/v1/roles", headers=bearer(token))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"exp": None}, "lacks"),
        ({"aud": None}, "lacks"),
        ({"exp": "soon"}, "malformed"),
        ({"exp": float("inf")}, "malformed"),
        ({"nbf": 2**40}, "not valid yet"),
        ({"sub": None}, "no subject"),
        ({"sub": "a\0b"}, "no subject"),
        ({"typ": "ID"}, "not an access token"),
    ],
)
def test_a_refusal_names_the_fault(provider, changes, reason):
    assert ask(provider.token(aud=["account", "jobcache"])).status_code == 200
    refused = ask(provider.token(**changes))
    assert (refused.status_code, reason in refused.json()["detail"]) == (401, True)


@pytest.mark.parametrize("token", [".", "a.b.c", "e30.e30.", "W10.W10.", "é.é.é", "eyJhbGciOltdfQ.e30.", "a." * 9_000])
def test_what_is_no_token_at_all_is_refused(store, token):
    assert ask(token).status_code == 401


@pytest.mark.parametrize("whose", ["provider", "store"])
def test_keys_rotate_without_a_restart_and_are_fetched_at_a_limited_rate(provider, request, whose):
    issuer = request.getfixturevalue(whose)
    old = issuer.token(scope="all")
    assert [ask(old).status_code for _ in range(3)] == [200] * 3
    issuer.rotate("second")
    assert (ask(issuer.token(scope="all")).status_code, ask(old).status_code) == (200, 401)
    assert {ask(issuer.token(kid=f"made-up-{number}")).status_code for number in range(20)} == {401}
    assert issuer.asked("jwks_uri") + issuer.asked("keys") == 2


def test_a_withdrawn_key_runs_out_but_an_outage_withdraws_none(store, monkeypatch):
    monkeypatch.setattr(tokens, "KEEP_KEYS", 0)
    monkeypatch.setattr(tokens, "REFETCH_PAUSE", 0)
    old = store.token(scope="all")
    store.down = True
    assert ask(old).status_code == 503
    store.down = False
    assert ask(old).status_code == 200
    store.down = True
    store.rotate("second")
    assert ask(old).status_code == 200
    store.down = False
    assert ask(old).status_code == 401


@pytest.mark.parametrize(
    ("algorithm", "key"), [("RS256", rsa_key("first")), ("EdDSA", ed448.Ed448PrivateKey.generate())]
)
def test_the_store_may_sign_with_ed25519_alone(store, algorithm, key):
    store.algorithm, store.key = algorithm, key
    assert ask(store.token(scope="all")).status_code == 401


def test_a_refused_program_learns_where_to_sign_in(provider, configure, settings):
    configure(JOBCACHE_REQUIRE_SIGN_IN="1")
    told = re.search(r'resource_metadata="(.+)"', Client().post("/mcp/jobcache")["WWW-Authenticate"])[1]
    metadata = Client().get(told).json()
    assert (metadata["resource"], metadata["authorization_servers"]) == (
        f"{settings.BASE_URL}/mcp/jobcache",
        [provider.url],
    )
    assert "private" in ask(provider.token())["Cache-Control"]
