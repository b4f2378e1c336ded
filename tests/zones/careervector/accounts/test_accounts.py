import copy
import logging
import re
from datetime import timedelta

import pytest
from django.forms.models import model_to_dict
from django.test import Client
from django.utils import timezone

from tests.support.identity import Browser, bearer, later
from web.identity import flow
from web.limits import Limit
from zones.careervector.accounts import operations
from zones.careervector.accounts.models import Account, SignIn
from zones.careervector.workspaces.models import Workspace

START = "/w/account/sign-in"


def with_workspace(browser, word):
    browser.post("/w/new")
    browser.post("/w/mutes", {"kind": "word", "value": word})
    return browser


def shows(browser, word):
    return word in browser.get("/w/mutes").text


def twin_of(browser):
    twin = Browser()
    twin.cookies = copy.deepcopy(browser.cookies)
    return twin


def test_a_workspace_follows_its_account_to_any_device_and_to_the_api(provider):
    phone = provider.sign_in()
    laptop = with_workspace(provider.sign_in(), "zqnight")
    assert shows(phone, "zqnight") and not shows(provider.sign_in("sam"), "zqnight")
    assert laptop.holds() == {"account": "/w/"}
    assert "Keep this link" not in laptop.get("/w/").text and "/w/#" not in laptop.get("/w/settings").text
    mine, other = (
        Client().get("/api/v1/workspace/mutes", headers=bearer(provider.token(sub=s))) for s in ("robin", "sam")
    )
    assert ("zqnight" in mine.text, other.status_code) == (True, 404)


def test_a_workspace_is_attached_only_when_asked(provider):
    browser = provider.sign_in(browser=with_workspace(Browser(), "zqnight"))
    assert browser.landed.url == "/w/account" and not shows(provider.sign_in(), "zqnight")
    assert browser.post("/w/account/attach", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    browser.post("/w/account/attach")
    assert shows(browser, "zqnight") and shows(provider.sign_in(), "zqnight")


def test_attaching_a_second_workspace_loses_neither(provider):
    with_workspace(provider.sign_in(), "zqformer")
    browser = provider.sign_in(browser=with_workspace(Browser(), "zqnight"))
    former = re.search(r"/w/#(\w+)", browser.post("/w/account/attach").text)[1]
    assert shows(provider.sign_in(), "zqnight")
    assert "zqformer" in Client().get("/api/v1/workspace/mutes", headers=bearer(former)).text


def test_a_link_can_put_out_an_account_and_no_account_takes_anothers_workspace(provider):
    owner = with_workspace(Browser(), "zqnight")
    borrower, third = provider.sign_in("sam", twin_of(owner)), provider.sign_in("kim", twin_of(owner))
    borrower.post("/w/account/attach")
    assert "attached to another account" in third.post("/w/account/attach", follow=True).text
    assert shows(borrower, "zqnight") and "An account is attached" in owner.get("/w/settings").text
    owner.post("/w/account/detach")
    assert shows(owner, "zqnight") and not shows(borrower, "zqnight")


def test_the_last_link_can_be_revoked_only_while_an_account_opens_the_workspace(provider, settings):
    browser = provider.sign_in(browser=with_workspace(Browser(), "zqnight"))
    link = bearer(browser.cookies["workspace"].value)
    revoke = f"/api/v1/workspace/links/{Workspace.objects.get().links.get().pk}"
    assert Client().delete(revoke, headers=link).status_code == 400
    browser.post("/w/account/attach")
    identity, settings.IDENTITY = settings.IDENTITY, None
    assert Client().delete(revoke, headers=link).status_code == 400
    settings.IDENTITY = identity
    assert [Client().delete(revoke, headers=link).status_code for _ in range(2)] == [204, 401]
    assert shows(browser, "zqnight")
    browser.post("/w/account/detach")
    assert shows(browser, "zqnight") and "workspace" in browser.holds()


def test_detaching_leaves_a_link_to_keep(provider):
    browser = with_workspace(provider.sign_in(), "zqnight")
    browser.post("/w/account/detach")
    assert "Keep this link" in browser.get("/w/").text
    assert shows(browser, "zqnight") and not shows(provider.sign_in(), "zqnight")


def test_signing_out_ends_the_session_on_the_server_too(provider):
    browser = with_workspace(provider.sign_in(), "zqnight")
    copied, phone, tablet = twin_of(browser), provider.sign_in(), provider.sign_in()
    assert browser.post("/w/account/sign-out").url.startswith(f"{provider.url}/end_session_endpoint?client_id=")
    assert [shows(each, "zqnight") for each in (browser, copied, phone)] == [False, False, True]
    phone.post("/w/account/sign-out", {"everywhere": ""})
    assert not shows(tablet, "zqnight") and shows(provider.sign_in(), "zqnight")


def test_a_session_ends_when_the_provider_ends_it_but_not_in_an_outage(provider):
    browser = with_workspace(provider.sign_in(), "zqnight")
    provider.down = True
    with later(301):
        assert shows(browser, "zqnight")
    provider.down = False
    provider.sessions.clear()
    with later(602):
        assert not shows(browser, "zqnight")


def test_two_requests_at_once_spend_the_refresh_token_once(provider):
    browser = with_workspace(provider.sign_in(), "zqnight")
    second_tab = twin_of(browser)
    with later(301):
        assert shows(browser, "zqnight")
        late = second_tab.get("/w/mutes")
    assert ("zqnight" in late.text, "account" in late.cookies, provider.asked("token_endpoint")) == (True, False, 2)


def test_only_issuer_and_subject_are_kept_and_nothing_is_logged(provider, caplog):
    caplog.set_level(logging.DEBUG)
    browser = provider.sign_in("zqsubject")
    (account,) = Account.objects.all()
    assert model_to_dict(account, exclude=["id"]) == {"issuer": provider.url, "subject": "zqsubject", "workspace": None}
    assert "zqsubject" not in caplog.text + str(browser.cookies)
    browser.post("/w/account/sign-out")
    assert not Account.objects.exists()


def test_jobcache_sees_a_pass_that_is_the_same_for_everyone(provider, configure, monkeypatch):
    configure(JOBCACHE_REQUIRE_SIGN_IN="1")
    monkeypatch.setattr("time.time", lambda now=timezone.now().timestamp(): now)  # noqa: B008
    robin, sam = with_workspace(provider.sign_in(), "zqnight"), provider.sign_in("sam")
    assert robin.holds() == {"account": "/w/", "pass": "/"}
    assert robin.cookies["pass"].value == sam.cookies["pass"].value
    assert (robin.get("/").status_code, dict(robin.get("/").cookies)) == (200, {})
    del robin.cookies["account"]
    assert robin.get("/w/mutes").url.startswith("/w/account")


@pytest.mark.parametrize(
    "claims", [{"nonce": "another"}, {"nonce": None}, {"aud": "another-app"}, {"azp": "another-app"}, {"exp": 1}]
)
def test_an_id_token_of_another_sign_in_is_refused(provider, claims):
    provider.id_claims = claims
    assert (provider.sign_in().landed.status_code, SignIn.objects.count()) == (400, 0)


def test_a_callback_works_once_and_only_in_the_browser_that_began(provider):
    browser, other = Browser(), Browser()
    callback = provider.authorize(browser.get(START).url, "robin")
    other.get(START)
    replayer = twin_of(browser)
    assert [each.get(callback).status_code for each in (Browser(), other, browser, replayer)] == [400, 400, 302, 400]


@pytest.mark.parametrize(
    ("wanted", "landed"),
    [
        ("/market%3Fq%3Da", "/market?q=a"),
        ("//example.org", "/w/"),
        ("https://example.org", "/w/"),
        ("/%5Cexample.org", "/w/"),
    ],
)
def test_signing_in_leads_back_only_into_this_site(provider, wanted, landed):
    assert provider.sign_in(start=f"{START}?next={wanted}").landed.url == landed


@pytest.mark.parametrize(("seconds", "status"), [(-200, 302), (1_900, 400)])
def test_an_attempt_runs_out_but_survives_a_host_whose_clock_is_behind(provider, seconds, status):
    browser = Browser()
    callback = provider.authorize(browser.get(START).url, "robin")
    with later(seconds):
        assert browser.get(callback).status_code == status


def test_attempts_are_limited(provider, monkeypatch):
    monkeypatch.setattr(flow, "SIGNING_IN", Limit("sign-in", "2/hour", "Too many."))
    assert provider.sign_in().landed.status_code == 302
    for path in (START, "/w/account/callback", "/admin/owner/sign-in"):
        assert (refused := Browser().get(path)).status_code == 429 and refused["Retry-After"]


def test_a_provider_that_is_down_or_misnamed_is_said_to_be(provider, configure):
    provider.down = True
    assert ([Browser().get(START).status_code for _ in range(3)], provider.calls.total()) == ([503] * 3, 1)
    provider.down = False
    configure(JOBCACHE_OIDC_ISSUER=f"{provider.url}/other")
    assert "Set JOBCACHE_OIDC_ISSUER to that" in Browser().get(START).text


def test_use_by_account_keeps_a_workspace_and_old_sign_ins_go(provider):
    browser, _ = with_workspace(provider.sign_in(), "zqnight"), provider.sign_in("sam")
    long_ago = timezone.now() - timedelta(days=300)
    Workspace.objects.update(last_active_at=long_ago)
    assert shows(browser, "zqnight") and Workspace.objects.get().last_active_at > long_ago
    operations.expire(now=timezone.now() + timedelta(days=31))
    assert (SignIn.objects.count(), Account.objects.get().subject) == (0, "robin")
