import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session

from tests.support.identity import Browser
from zones.careervector.accounts.models import Account

START = "/admin/owner/sign-in"


def test_the_owner_role_opens_the_console_and_leaves_no_name(provider):
    assert START in Browser().get("/admin/", follow=True).text
    provider.access_claims = {"aud": "account", "realm_access": {"roles": ["offline_access", "jobcache-owner"]}}
    browser = provider.sign_in("zqsubject", start=START)
    assert browser.get("/admin/").status_code == 200
    assert browser.holds().get("account") is None and not Account.objects.exists()
    assert [user.username for user in User.objects.all()] == ["operator"]
    assert "zqsubject" not in str([session.get_decoded() for session in Session.objects.all()])


@pytest.mark.parametrize(
    ("claim", "claims", "is_owner"),
    [
        ("", {}, False),
        ("", {"realm_access": {"roles": ["jobcache-owner-2"]}}, False),
        ("", {"realm_access": {"roles": "not-jobcache-owner"}}, False),
        ("", {"groups": ["jobcache-owner"]}, False),
        ("groups", {"groups": ["jobcache-owner"]}, True),
        ("https://example.org/roles", {"https://example.org/roles": ["jobcache-owner"]}, True),
        ("resource_access.jobs.app.roles", {"resource_access": {"jobs.app": {"roles": ["jobcache-owner"]}}}, True),
    ],
)
def test_only_the_role_in_the_chosen_claim_counts(provider, configure, claim, claims, is_owner):
    configure(JOBCACHE_OIDC_ROLES_CLAIM=claim)
    provider.id_claims = claims
    browser = provider.sign_in(start=START)
    expected = (302, 200) if is_owner else (403, 302)
    assert (browser.landed.status_code, browser.get("/admin/").status_code) == expected
