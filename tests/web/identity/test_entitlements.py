import json
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.corpus import ad, publish
from tests.support.identity import OFFER, Browser, bearer, later
from web.identity.store import offer_in
from zones.careervector.accounts.models import Account
from zones.careervector.alerts import webhooks
from zones.careervector.alerts.following import follow
from zones.careervector.alerts.models import Alert, Hit
from zones.careervector.alerts.sending import warn_of_pauses
from zones.careervector.workspaces.models import Workspace


def post(path, token, body=None):
    headers = bearer(token) | {"Accept": "application/json, text/event-stream"}
    return Client().post(path, json.dumps(body or {}), "application/json", headers=headers)


def call_tool(server, token, name):
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": {}}}
    return post(f"/mcp/{server}", token, message).json()["result"]


def test_someone_without_a_plan_sees_the_offer_and_is_let_in_on_buying(provider, store):
    browser = provider.sign_in()
    entry = browser.get("/?q=nurse", follow=True)
    assert "Everything &lt;b&gt;unlocked&lt;/b&gt;" in entry.text
    assert OFFER["price"] in entry.text and f'href="{OFFER["url"]}"' in entry.text
    store.plans["robin"] = "jobcache:search"
    back = browser.get(entry.redirect_chain[-1][0], follow=True)
    assert (back.status_code, back.redirect_chain) == (200, [("/?q=nurse", 302)])


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,x", "//shop.example", " https://a.example", 7])
def test_an_offer_links_only_to_the_web(url):
    assert offer_in(OFFER).url == OFFER["url"]
    assert offer_in(OFFER | {"url": url}).url == ""


def test_pages_api_and_mcp_enforce_a_plan_alike(provider, store, configure):
    configure(JOBCACHE_STORE_FEATURES="basic=search; pro=*")
    store.plans |= {"robin": "openid jobcache.basic notpro", "sam": ["jobcache:pro"]}
    for subject, status in (("robin", 403), ("sam", 200)):
        browser, token = provider.sign_in(subject), provider.token(sub=subject)
        browser.post("/w/new")
        assert [browser.get(page).status_code for page in ("/", "/w/tracker", "/market")] == [200, status, status]
        api = [Client().get(f"/api/v1/{route}", headers=bearer(token)) for route in ("roles", "workspace/tracker/jobs")]
        assert [answer.status_code for answer in api] == [200, status]
        assert not call_tool("jobcache", token, "search_roles")["isError"]
        for server, tool in (("careervector", "list_jobs"), ("jobcache", "market_figures")):
            assert ("Your plan" in call_tool(server, token, tool)["content"][0]["text"]) == (status == 403)


def test_a_saved_view_is_no_way_around_the_market(store):
    for scope, is_saved in (("search", False), ("search market", True)):
        saved = post("/api/v1/sessions", store.token(scope=scope), {"address": "/market"})
        assert (saved.status_code == 201, "Your plan" in saved.text) == (is_saved, not is_saved)


def test_alerts_are_created_only_with_the_feature_even_by_import(provider, store):
    store.plans |= {"robin": "search", "sam": "search alerts"}
    robin, sam, alert = provider.token(), provider.token(sub="sam"), {"search": {"q": "nurse"}}
    for token, status in ((robin, 403), (sam, 201)):
        post("/api/v1/workspaces", token)
        assert post("/api/v1/workspace/alerts", token, alert).status_code == status
    exported = Client().get("/api/v1/workspace/export", headers=bearer(sam)).json()
    assert "Alerts" in post("/api/v1/workspaces/import", robin, exported).json()["detail"]
    assert post("/api/v1/workspaces/import", sam, exported).status_code == 201


def test_a_locked_program_gets_the_offer(provider, store):
    refused = Client().get("/api/v1/roles", headers=bearer(provider.token()))
    assert (refused.status_code, refused.json()["offer"], refused.json()["feature"]) == (403, OFFER, "search")


def test_an_app_token_opens_no_workspace(provider, store):
    store.plans["robin"] = "all"
    link = post("/api/v1/workspaces", provider.token()).json()["token"]
    app_token = store.token(scope="all")
    asked = [bearer(app_token), bearer(link), bearer(link) | {"Access-Token": app_token}]
    assert [Client().get("/api/v1/workspace", headers=each).status_code for each in asked] == [401, 401, 200]


@pytest.mark.parametrize("store_is_down", [False, True])
@pytest.mark.parametrize("way", ["browser", "access token", "link"])
def test_export_and_erasure_are_never_locked(provider, store, way, store_is_down):
    store.plans["robin"] = "all"
    link = post("/api/v1/workspaces", provider.token()).json()["token"]
    store.plans, store.down = {}, store_is_down
    if way == "browser":
        browser = provider.sign_in()
        entry = browser.get("/w/profile", follow=True)
        assert (entry.status_code, "/w/settings/export" in entry.text) == (503 if store_is_down else 200, True)
        assert browser.get("/w/settings/export").json()["format"] == "careervector-workspace"
        assert "Delete workspace" in browser.get("/w/settings").text
        assert browser.post("/w/settings/delete", {"sure": "1"}, follow=True).status_code == 200
    else:
        headers = bearer(link if way == "link" else provider.token(jti="another"))
        assert Client().get("/api/v1/workspace/profile", headers=headers).status_code in (401, 403, 503)
        assert Client().get("/api/v1/workspace/export", headers=headers).status_code == 200
        assert Client().delete("/api/v1/workspace", headers=headers).status_code == 204
    assert (Workspace.objects.count(), Account.objects.count()) == (0, 0)


def test_a_grant_is_checked_offline_until_it_runs_out(provider, store):
    store.plans["robin"] = "all"
    browser, token = provider.sign_in(), provider.token()
    assert Client().get("/api/v1/roles", headers=bearer(token)).status_code == 200
    store.down = provider.down = True
    assert [browser.get(page).status_code for page in ("/", "/w/", "/api/v1/roles")] == [200] * 3
    assert Client().get("/api/v1/roles", headers=bearer(token)).status_code == 200
    assert store.asked("delivery") == 2
    with later(301):
        assert browser.get("/", follow=True).status_code == 503
        store.down = provider.down = False
        assert browser.get("/", follow=True).redirect_chain[-1] == ("/", 302)


def test_a_grant_is_renewed_silently_and_follows_the_plan(provider, store):
    store.plans["robin"] = "all"
    browser = provider.sign_in()
    browser.post("/w/new")
    with later(301):
        renewed = browser.get("/?q=nurse", follow=True)
        assert (renewed.status_code, renewed.redirect_chain[-1]) == (200, ("/?q=nurse", 302))
    store.plans["robin"] = "search"
    with later(602):
        assert [browser.get(page).status_code for page in ("/w/tracker", "/w/search", "/")] == [403, 200, 200]
    assert store.asked("delivery") == 3


def test_a_write_survives_a_renewal(provider, store):
    store.plans["robin"] = "all"
    browser = provider.sign_in()
    with later(301):
        saved = browser.post("/views/save", {"address": "/?q=nurse"}, follow=True)
    assert [status for _, status in saved.redirect_chain[:2]] == [307, 307]
    assert "observer" in browser.holds()


def test_without_a_refresh_token_renewal_ends_with_the_access_token(provider, store):
    provider.gives_refresh, store.plans["robin"] = False, "all"
    browser = provider.sign_in()
    assert browser.get("/w/account").status_code == 200 and store.asked("delivery") == 2
    with later(301):
        assert "<h1>Sign in</h1>" in browser.get("/", follow=True).text
    assert browser.holds() == {}


@pytest.mark.parametrize("changes", [{"aud": "another-app"}, {"exp": 1}, {"iss": "https://elsewhere.example"}])
def test_a_bad_token_from_the_store_itself_lets_nobody_in(provider, store, changes):
    store.plans["robin"], store.token_changes = "all", changes
    entry = provider.sign_in().get("/", follow=True)
    assert (entry.status_code, "gave a token that cannot be used" in entry.text) == (503, True)


def test_a_pass_cannot_be_edited(provider, store):
    store.plans["robin"] = "search"
    genuine, forger = provider.sign_in().cookies["pass"].value, Browser()
    for value, page, status in ((genuine, "/", 200), (genuine.replace("search", "market"), "/market", 302)):
        forger.cookies["pass"] = value
        assert forger.get(page).status_code == status


def test_alerts_pause_when_the_plan_ends_but_not_in_an_outage(provider, store):
    def finds(title):
        before = Hit.objects.count()
        browser.get("/w/account")
        publish(ad(title))
        follow(now=timezone.now())
        return Hit.objects.count() - before

    store.plans["robin"] = "all"
    post("/api/v1/workspaces", provider.token())
    post("/api/v1/workspace/alerts", provider.token(), {"search": {"q": "nurse"}})
    browser = provider.sign_in()
    store.down = True
    assert finds("Ward Nurse") == 1
    store.down, store.plans["robin"] = False, "search"
    assert finds("School Nurse") == 0
    assert "Your plan does not include alerts" in browser.get("/w/alerts/settings").text
    store.plans["robin"] = "all"
    assert finds("Dental Nurse") == 1


def test_alerts_of_someone_who_never_returns_pause_after_a_warning(provider, store, monkeypatch):
    def finds(title, days):
        before = Hit.objects.count()
        publish(ad(title))
        follow(now=timezone.now() + timedelta(days=days))
        return Hit.objects.count() - before

    store.plans["robin"] = "all"
    sent = []
    monkeypatch.setattr(webhooks, "post", lambda kind, address, digest: sent.append(digest.subject))
    post("/api/v1/workspaces", provider.token())
    post("/api/v1/workspace/alerts", provider.token(), {"search": {"q": "nurse"}, "pace": "never"})
    post("/api/v1/workspace/alerts/channels", provider.token(), {"kind": "json", "address": "https://hooks.example/in"})
    for day in range(20, 40):
        warn_of_pauses(now=timezone.now() + timedelta(days=day))
    assert ["will pause on" in subject for subject in sent] == [True]
    assert (finds("Ward Nurse", 34), finds("School Nurse", 36)) == (1, 0)

    Alert.objects.update(paid_until=timezone.now())
    Client().get("/api/v1/workspace/export", headers=bearer(provider.token()))
    assert finds("Dental Nurse", 0) == 0
    Client().get("/api/v1/workspace", headers=bearer(provider.token()))
    assert finds("Night Nurse", 0) == 1


def test_feed_and_calendar_addresses_can_be_revoked_without_a_plan(provider, store):
    store.plans["robin"] = "all"
    post("/api/v1/workspaces", provider.token())
    issued = (post(f"/api/v1/workspace/{route}", provider.token()) for route in ("alerts/feed", "tracker/calendar"))
    paths = [urlsplit(*answer.json().values()).path for answer in issued]
    store.plans = {}
    browser = provider.sign_in()
    provider.sign_in("sam").post("/w/account/revoke-feeds")
    assert [Client().get(path).status_code for path in paths] == [200, 200]
    assert "/w/account/revoke-feeds" in browser.get("/w/account").text
    browser.post("/w/account/revoke-feeds")
    assert [Client().get(path).status_code for path in paths] == [404, 404]
