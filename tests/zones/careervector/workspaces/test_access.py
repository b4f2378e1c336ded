import pytest
import redis
from django.test import Client
from rest_framework.test import APIClient

from web import limits
from zones.careervector.workspaces.models import Workspace


def ask(token, **options):
    return APIClient().get("/api/v1/workspace", headers={"Authorization": f"Bearer {token}"}, **options)


def test_one_request_creates_a_workspace_that_its_token_opens_and_deletes(databases, client):
    created = client.post("/api/v1/workspaces")
    token = created.json()["token"]
    assert (created.status_code, created["Cache-Control"], dict(created.cookies)) == (201, "no-store", {})
    assert ask(token).status_code == 200
    assert client.delete("/api/v1/workspace", headers={"Authorization": f"Bearer {token}"}).status_code == 204
    assert (ask(token).status_code, Workspace.objects.count()) == (401, 0)


def test_a_wrong_and_a_revoked_token_look_alike(api):
    link = api.post("/api/v1/workspace/links", {"label": "Phone"}).json()
    assert ask(link["token"]).status_code == 200
    assert api.delete(f"/api/v1/workspace/links/{link['id']}").status_code == 204
    revoked, wrong = ask(link["token"]), ask("0" * 48)
    assert (revoked.status_code, revoked.content, revoked.headers) == (401, wrong.content, wrong.headers)


def test_a_newcomer_arrives_at_the_search_that_they_came_for(databases, client):
    welcome = client.get("/w/search?q=nurse&country=GB", follow=True)
    assert 'name="next" value="/w/search?q=nurse&amp;country=GB"' in welcome.text
    assert client.post("/w/new", {"next": "/w/search?q=nurse&country=GB"}).url == "/w/search?q=nurse&country=GB"
    assert client.post("/w/new", {"next": "https://elsewhere.example/w/"}).url == "/w/"


def test_a_link_can_be_scanned_where_a_phone_can_reach_the_site(pages, settings):
    assert "QR code" not in pages.get("/w/settings").text
    settings.BASE_URL = "https://jobs.example.org"
    assert "QR code" in pages.get("/w/settings").text


def test_a_link_is_exchanged_for_a_cookie_that_only_workspace_pages_get(mine, client):
    assert client.get("/w/profile").url == "/w/"
    cookie = client.post("/w/open", {"link": f" https://jobs.example.org/w/#{mine.token}\n"}).cookies["workspace"]
    assert (cookie["path"], cookie["httponly"], cookie["samesite"]) == ("/w/", True, "Lax")
    assert client.get("/w/profile")["Cache-Control"] == "no-store"
    assert client.get("/api/v1/workspace").status_code == 401


def test_the_link_is_shown_until_it_is_saved(mine, pages):
    assert mine.token in pages.get("/w/").text
    assert "Save your link first" in pages.post("/w/settings/leave", follow=True).text
    assert mine.token not in pages.post("/w/settings/link-saved", follow=True).text
    assert "Create my workspace" in pages.post("/w/settings/leave", follow=True).text


def test_the_browser_gives_up_its_workspace_only_when_asked_twice(mine, pages, open_workspace):
    other = open_workspace().token
    pages.post("/w/new")
    assert mine.token in pages.post("/w/open", {"link": other}).text
    assert pages.cookies["workspace"].value == mine.token
    pages.post("/w/open", {"link": other, "switch": ""})
    assert pages.cookies["workspace"].value == other


def test_revoking_the_link_in_use_replaces_it(mine, pages):
    pages.post(f"/w/settings/links/{mine.workspace.links.get().pk}/revoke")
    new = pages.cookies["workspace"].value
    assert (ask(mine.token).status_code, ask(new).status_code) == (401, 200)
    assert new in pages.get("/w/").text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "same-origin"}, 302),
        ({"Origin": "http://testserver"}, 302),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "http://testserver:81"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_our_own_pages_can_write(pages, headers, status):
    assert pages.post("/w/mutes", {"kind": "word", "value": "night"}, headers=headers).status_code == status


@pytest.mark.parametrize("target", ["https://example.org/w/", "//example.org/w/", "/admin/"])
def test_a_form_leads_back_only_into_the_workspace(pages, target):
    assert pages.post("/w/mutes", {"kind": "word", "value": "night", "next": target}).url == "/w/mutes"


def test_a_notice_is_shown_once_and_stays_text(pages):
    shown = pages.post("/w/mutes", {"kind": "word", "value": "<b>night"}, follow=True).text
    assert "Muted “&lt;b&gt;night”" in shown
    assert "Muted “" not in pages.get("/w/mutes").text


def test_guessing_is_limited_without_locking_anyone_out(mine, databases):
    answers = [ask(f"{number:048x}", REMOTE_ADDR="203.0.113.7") for number in range(101)]
    assert [answer.status_code for answer in answers] == [401] * 100 + [429]
    assert 0 < int(answers[-1]["Retry-After"]) <= 60
    assert ask(mine.token, REMOTE_ADDR="203.0.113.7").status_code == 200
    assert ask("0" * 48, REMOTE_ADDR="203.0.113.8").status_code == 401
    with redis.Redis.from_url(databases.redis_url) as server:
        assert b"guess" in (keys := b" ".join(server.keys()))
    assert b"203.0.113" not in keys


def test_creating_is_limited_far_above_a_family(databases, client, rf):
    for _ in range(199):
        limits.CREATING.spend(rf.get("/"))
    assert client.post("/api/v1/workspaces").status_code == 201
    assert client.post("/api/v1/workspaces").status_code == 429
    assert "Try again in a minute" in Client().post("/w/new").text


def test_nobody_is_locked_out_while_redis_is_down(databases, client, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    assert ask(client.post("/api/v1/workspaces").json()["token"]).status_code == 200
    assert ask("0" * 48).status_code == 401
