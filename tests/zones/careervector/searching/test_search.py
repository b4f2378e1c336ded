from datetime import timedelta

import pytest
from django.db import connections
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from seam.edge.models import Snapshot
from seam.messages.base import Unavailable
from tests.support.corpus import ad, publish
from zones.careervector.core import core
from zones.careervector.searching import operations
from zones.careervector.workspaces.models import EDGE
from zones.core.capture.intake import close_ads
from zones.core.capture.models import Ad

SEARCHES, MUTES, PROFILE = (f"/api/v1/workspace/{name}" for name in ("searches", "mutes", "profile"))
PAY = {"salary_currency": "EUR", "salary_period": "year"}


@pytest.fixture(autouse=True)
def roles(databases):
    publish(
        ad("Data Engineer", "Python and SQL.", company="Larkspur", location="Berlin", url="https://example.org/1"),
        ad("Data Analyst", "SQL, on the night shift.", location="Potsdam, Germany", salary_min=30000, **PAY),
        ad("Pastry Chef", "We cannot sponsor visas for this role.", location="Lyon, France"),
    )


def titles(api, **search):
    return sorted(role["title"] for role in api.post(SEARCHES, search).json()["roles"])


def take_core_down(monkeypatch):
    def down(request):
        raise Unavailable("The job database cannot be reached just now.")

    monkeypatch.setattr(operations, "core", down)


def test_a_search_answers_as_the_public_one_with_a_match_on_each_role(api, client):
    public, own = client.get("/api/v1/roles?q=data").json(), api.post(SEARCHES, {"q": "data"}).json()
    assert own.keys() - public.keys() == {"stored_copy", "searched_at", "age_seconds", "degraded"}
    assert [role | {"match": None} for role in own["roles"]] == public["roles"]
    assert {(role["match"]["percent"], "SQL" in role["match"]["lack"]) for role in own["roles"]} == {(0, True)}


@pytest.mark.parametrize("body", [b"[]", b"{", b'{"limt": 5}', b'{"q": {"a": 1}}', b'{"q": "\xff"}', b"[" * 9999])
def test_a_bad_search_is_refused_with_its_cause(api, body):
    answer = api.post(SEARCHES, body, content_type="application/json")
    assert (answer.status_code, bool(answer.json()["detail"])) == (400, True)


def test_two_devices_see_one_list_until_it_is_refreshed_or_old(mine, api, pages):
    pages.get("/w/search?q=data")
    publish(ad("Data Steward"), dataset="later")
    phone = Client()
    phone.cookies["workspace"] = mine.token
    shown = phone.get("/w/search").text
    assert ("Data Analyst" in shown, "Data Steward" in shown, "Refresh" in shown) == (True, False, True)
    assert api.get(f"{SEARCHES}/current").json()["total"] == 2
    EDGE.rows(Snapshot).update(confirmed_at=timezone.now() - timedelta(days=1))
    assert "Data Steward" in phone.get("/w/search").text
    assert api.get(f"{SEARCHES}/current").json()["total"] == 3


def test_a_program_s_short_list_is_continued_as_a_whole_page(api, pages):
    api.post(SEARCHES, {"q": "data", "limit": 1, "offset": 1})
    assert len(pages.get("/w/search").context["cards"]) == 2


def test_removing_the_last_filter_does_not_bring_the_last_search_back(pages):
    ((_, link),) = pages.get("/w/search?country=FR").context["chips"]
    assert "Data Analyst" in pages.get(link).text


def test_with_core_down_only_a_compatible_list_is_served_with_its_age(api, pages, monkeypatch):
    live = api.post(SEARCHES, {"q": "data"}).json()
    EDGE.rows(Snapshot).update(confirmed_at=timezone.now() - timedelta(hours=3))
    take_core_down(monkeypatch)
    stored = api.post(SEARCHES, {"q": "data"}).json()
    assert (stored["result_id"], stored["roles"]) == (live["result_id"], live["roles"])
    assert (stored["stored_copy"], stored["degraded"], stored["age_seconds"] // 3600) == (True, True, 3)
    assert "stored list from 3\xa0hours ago" in pages.get("/w/search?q=data").text
    assert api.post(SEARCHES, {"q": "chef"}).status_code == pages.get("/w/search?q=chef").status_code == 503
    api.post(MUTES, {"kind": "word", "value": "night"})
    assert api.post(SEARCHES, {"q": "data"}).status_code == 503


@pytest.mark.parametrize(
    "spoil",
    [
        lambda request: replace(answer := core(request), results=replace(answer.results, total=99)),
        lambda request: core(replace(request, q="chef")),
    ],
)
def test_an_answer_that_fails_its_hashes_is_neither_shown_nor_stored(api, monkeypatch, spoil):
    monkeypatch.setattr(operations, "core", spoil)
    assert (api.post(SEARCHES, {"q": "data"}).status_code, EDGE.rows(Snapshot).count()) == (503, 0)


def test_a_slow_search_does_not_replace_one_that_started_later(api, monkeypatch):
    def overtaken(request):
        monkeypatch.undo()
        api.post(SEARCHES, {"q": "chef"})
        return core(request)

    monkeypatch.setattr(operations, "core", overtaken)
    assert titles(api, q="data") == ["Data Analyst", "Data Engineer"]
    assert [role["title"] for role in api.get(f"{SEARCHES}/current").json()["roles"]] == ["Pastry Chef"]


def test_a_search_costs_a_fixed_few_statements(api):
    api.post(SEARCHES, {})
    with CaptureQueriesContext(connections[EDGE.alias]) as statements:
        api.post(SEARCHES, {"q": "data"})
    assert len(statements) <= 13


@pytest.mark.parametrize("kind", ["role", "company", "word"])
def test_a_mute_holds_everywhere_is_explained_and_can_be_undone(api, pages, kind):
    (role,) = api.post(SEARCHES, {"q": "engineer"}).json()["roles"]
    api.post(SEARCHES, {})
    mute = api.post(MUTES, {"kind": kind, "value": {"role": role["id"], "company": "Larkspur", "word": "PYTHON"}[kind]})
    assert api.get(f"{SEARCHES}/current").json()["total"] == 2
    for path in ("/w/search", "/w/search?q=data", "/w/search.csv?q=data"):
        assert ("Data Analyst" in (text := pages.get(path).text), role["id"] in text) == (True, False)
    (reason,) = api.get("/api/v1/workspace/why-not", {"url": "https://example.org/1"}).json()["reasons"]
    assert (reason["kind"], reason["mute_id"]) == ("mute", mute.json()["id"])
    assert api.delete(f"{MUTES}/{reason['mute_id']}").status_code == 204
    assert "Data Engineer" in titles(api)


def test_a_muted_role_stays_muted_when_it_closes_and_is_posted_again(api):
    api.post(MUTES, {"kind": "role", "value": api.post(SEARCHES, {"q": "engineer"}).json()["roles"][0]["id"]})
    close_ads(Ad.objects.filter(title="Data Engineer"), "removed", now=timezone.now())
    publish()
    reasons = api.get("/api/v1/workspace/why-not", {"url": "https://example.org/1"}).json()["reasons"]
    assert [reason["kind"] for reason in reasons] == ["closed", "mute"]
    again = ad("Data Engineer", "Python and SQL.", company="Larkspur", location="Berlin", url="https://example.org/9")
    publish(again, dataset="later")
    assert titles(api, q="data") == ["Data Analyst"]


def test_the_profile_becomes_a_search(api, pages):
    api.patch(PROFILE, {"titles": ["Data Engineer"], "places": ["berlin"]})
    address = pages.get("/w/search/profile")["Location"]
    assert all(part in address for part in ("q=Data+Engineer", "Berlin"))


def test_a_role_has_its_match_over_the_api_too(api):
    (role,) = api.post(SEARCHES, {"q": "engineer"}).json()["roles"]
    api.post("/api/v1/workspace/resumes", {"text": "Robin Vale\n\nSkills\nPython, and some gardening besides"})
    whole = api.get(f"/api/v1/workspace/roles/{role['id']}").json()
    assert (whole["title"], whole["match"]["have"], whole["match"]["lack"]) == ("Data Engineer", ["Python"], ["SQL"])
    assert api.get("/api/v1/workspace/roles/0000000000000000").status_code == 404


@pytest.mark.parametrize("route", ["privacy", "learn", "tracker/jobs"])
def test_a_misspelt_parameter_is_refused(api, route):
    assert "pgae is not a parameter" in api.get(f"/api/v1/workspace/{route}?pgae=2").json()["detail"]


def test_the_profile_offers_the_currency_of_its_place_until_a_pay_is_set(api, pages):
    api.patch(PROFILE, {"places": ["Leeds"]})
    assert '"GBP" selected' in pages.get("/w/profile").text
    api.patch(PROFILE, {"min_pay": 40000, "pay_currency": "EUR"})
    assert '"EUR" selected' in pages.get("/w/profile").text


def test_why_not_names_the_filter_and_the_words(api, pages):
    api.post(SEARCHES, {"q": "chef", "country": "FR"})
    shown = pages.get("/w/search/why-not", {"url": "https://example.org/1"}).text
    assert ("“Location” filter" in shown, "the words “chef”" in shown) == (True, True)
    assert pages.get("/w/search/why-not", {"url": "https://example.org/none"}).status_code == 404


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ({"titles": ["Pastry chef", 'data "engineer']}, ["Data Engineer", "Pastry Chef"]),
        ({"places": ["berlin"], "km": 50}, ["Data Analyst", "Data Engineer"]),
        ({"places": ["berlin"], "km": 5}, ["Data Engineer"]),
        ({"places": ["Berlin", "France"]}, ["Data Analyst", "Data Engineer", "Pastry Chef"]),
        ({"min_pay": 50000, "pay_currency": "EUR"}, ["Data Engineer", "Pastry Chef"]),
        ({"needs_sponsorship": True}, ["Data Analyst", "Data Engineer"]),
        ({"workplace": ["remote"]}, []),
    ],
)
def test_the_profile_drops_only_roles_known_to_break_it(api, pages, profile, expected):
    assert api.patch(PROFILE, profile).status_code == 200
    assert titles(api, profile=True) == expected
    assert sorted(card.role.title for card in pages.get("/w/search/profile", follow=True).context["cards"]) == expected


def test_a_bad_profile_is_refused_and_nothing_typed_is_lost(api, pages):
    api.patch(PROFILE, {"titles": ["Baker"]})
    for bad in ({"places": ["Xyzzyplugh"]}, {"km": 0}, {"title": "x"}, {"pay_currency": "XXX"}, {"titles": ["a\0"]}):
        assert api.patch(PROFILE, bad).status_code == 400
    refused = pages.post("/w/profile", {"titles": "Cook", "places": "Xyzzyplugh", "pay_currency": "USD"})
    assert (refused.status_code, "Cook" in refused.text, "do not know a place" in refused.text) == (400, True, True)
    assert api.patch(PROFILE, {"km": 10}).json()["titles"] == ["Baker"]
