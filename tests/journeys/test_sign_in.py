"""Signing in with a browser, at a real OpenID provider on loopback."""

import httpx
import pytest
from django.core.handlers.wsgi import WSGIHandler
from oidc_provider_mock import User, run_server_in_thread
from playwright.sync_api import expect

from tests.support.identity import Store, configure, later  # noqa: F401

OWNER = User(sub="olive", claims={"realm_access": {"roles": ["jobcache-owner"]}})

pytestmark = pytest.mark.filterwarnings("ignore:::authlib", "ignore:::oidc_provider_mock")


@pytest.fixture
def issuer(configure, monkeypatch):  # noqa: F811
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    with run_server_in_thread(require_nonce=True, user_claims=[OWNER]) as server:
        url = f"http://localhost:{server.server_port}"
        configure(JOBCACHE_OIDC_ISSUER=url, JOBCACHE_OIDC_CLIENT_ID="jobcache", JOBCACHE_OIDC_CLIENT_SECRET="secret")
        yield url


@pytest.fixture
def site(issuer, live_server, monkeypatch):
    """The shared server has loaded its middleware with no provider set, so it is given a new handler."""
    monkeypatch.setattr(live_server.thread.httpd, "application", WSGIHandler())
    return live_server.url.replace("localhost", "127.0.0.1")  # another site than the provider's, as in real life


def offline(page):
    """The provider's pages name a style sheet on the internet."""
    page.context.route(lambda url: url.startswith("https://"), lambda route: route.abort())
    return page


def sign_in(page, subject, button="Sign in"):
    page.get_by_role("link", name=button, exact=True).click()
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name="Authorize", exact=True).click()


def test_a_person_attaches_a_workspace_and_finds_it_on_another_device(site, page, browser):
    offline(page).goto(f"{site}/w/")
    page.get_by_role("button", name="Create my workspace").click()
    page.request.post(f"{site}/w/mutes", form={"kind": "word", "value": "night shift"})
    page.goto(f"{site}/w/account")
    sign_in(page, "robin")
    page.get_by_role("button", name="Attach this workspace").click()
    expect(page.get_by_text("Sign in on any device")).to_be_visible()

    with browser.new_context() as phone:
        other = offline(phone.new_page())
        other.goto(f"{site}/w/")
        sign_in(other, "robin")
        expect(other.get_by_role("heading", name="Your workspace")).to_be_visible()
        other.goto(f"{site}/w/mutes")
        expect(other.get_by_text("night shift")).to_be_visible()
        other.goto(f"{site}/w/settings")
        other.get_by_role("button", name="Sign out").click()
        other.wait_for_url("**/end_session?*")
        other.goto(f"{site}/w/mutes")
        expect(other.get_by_role("button", name="Create my workspace")).to_be_visible()


def test_only_an_owner_reaches_the_console(site, page):
    for subject, heading in (("robin", "Signing in did not work"), ("olive", "Overview")):
        offline(page).goto(f"{site}/admin/")
        sign_in(page, subject, "Sign in as an owner")
        expect(page.get_by_role("heading", name=heading)).to_be_visible()


def test_a_paid_site_shows_the_offer_and_then_the_page_that_was_wanted(site, issuer, page, configure):  # noqa: F811
    with Store() as store:
        store.subject_of = lambda token: httpx.get(
            f"{issuer}/userinfo", headers={"Authorization": f"Bearer {token}"}, trust_env=False
        ).json()["sub"]
        configure(**store.environment())
        offline(page).goto(f"{site}/?q=nurse")
        sign_in(page, "robin")
        expect(page.get_by_text("Everything <b>unlocked</b>")).to_be_visible()
        store.plans["robin"] = "jobcache:search"
        page.get_by_role("link", name="Check again").click()
        expect(page).to_have_url(f"{site}/?q=nurse")
        assert [cookie["name"] for cookie in page.context.cookies(f"{site}/")] == ["pass"]

        exchanges = store.asked("delivery")
        with later(301):
            page.goto(f"{site}/market")
            expect(page.get_by_role("heading", name="Not in your plan")).to_be_visible()
        assert store.asked("delivery") == exchanges + 1
