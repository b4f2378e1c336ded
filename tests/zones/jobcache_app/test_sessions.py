import hashlib
import re
import zlib
from contextvars import Context
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from seam import dispatch
from seam.edge import retention, snapshots
from seam.edge.models import Snapshot
from seam.messages.base import Unavailable
from tests.support.corpus import ad, publish
from tests.support.lanes import held, run
from tests.web.market import MARKUP, import_ads
from zones.core.lanes.models import Participant, StoredFact
from zones.jobcache_app.sessions import operations, subjects
from zones.jobcache_app.sessions.models import ABANDONED_AFTER, EDGE, Session
from zones.jobcache_app.sessions.urls import urlpatterns

ADDRESSES = ["/?q=engineer", "/market/skills?q=engineer"]


class Observer:
    def __init__(self, address="/?q=engineer", name=""):
        self.api, self.pages = APIClient(), Client()
        self.api.default_format = "json"
        started = self.api.post("/api/v1/sessions", {"address": address, "name": name}).json()
        self.token, self.view = started["token"], f"/api/v1/session/views/{started['view']['id']}"
        self.api.credentials(HTTP_AUTHORIZATION=f"Bearer {self.token}")
        self.pages.cookies["observer"] = self.token

    def freeze(self, **body):
        self.result_id = self.api.post(f"{self.view}/copies", body).json()["result_id"]
        self.copy = f"/api/v1/session/copies/{self.result_id}"
        return self

    def share(self):
        return self.api.put(f"{self.copy}/grant").json()["shared_at"]


@pytest.fixture(autouse=True)
def ads(databases, tmp_path):
    import_ads(tmp_path)


def rows():
    models = apps.get_app_config("jobcache_app").get_models()
    return {model.__name__ for model in models if model.objects.exists()}


def test_browsing_stores_nothing_and_saving_starts_a_session_on_its_own_path(client):
    for path in ("/?q=engineer", "/market", "/views/", "/api/v1/roles"):
        response = client.get(path)
        assert (response.status_code, dict(response.cookies)) == (200, {})
        assert "api" in path or "Save this view" in response.text
    assert rows() == set()

    cookie = client.post("/views/save", {"address": "/?q=engineer"}).cookies["observer"]
    assert (cookie["path"], cookie["httponly"]) == ("/views/", True)
    client.post("/views/save", {"address": "/?q=engineer&offset=20&have=SQL&sort=match"})
    assert [view.address for view in Session.objects.get().views.all()] == ["/?q=engineer"]
    client.post("/views/save", {"address": "/market?q=chef&have=SQL"})
    assert Session.objects.get().views.latest("id").address == "/market?q=chef"


@pytest.mark.parametrize(
    "address",
    ["", "//example.org/", "/w/", "/market/none", "/?contry=DE", "/market/pay?currency=ZZZ", "/?q=" + "a" * 9_000],
)
def test_a_view_that_is_refused_starts_no_session(client, address):
    assert client.post("/views/save", {"address": address}).status_code == 400
    assert client.post("/api/v1/sessions", {"address": address}, "application/json").status_code == 400
    assert rows() == set()


def test_another_site_cannot_save_a_view(client):
    assert client.post("/views/save", {"address": "/"}, headers={"Origin": "https://example.org"}).status_code == 403
    assert rows() == set()


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_frozen_copy_is_what_was_seen_and_never_changes(address, client, monkeypatch):
    monkeypatch.setattr(snapshots, "KEPT", 1)
    observer = Observer(address)
    seen = observer.api.get(observer.view).json()
    publish(ad("Bridge Engineer", "You know AutoCAD."))
    shared_at = observer.freeze(result_id=seen["result_id"]).share()
    for title in ("Sound Engineer", "Rail Engineer"):
        publish(ad(title, "You know Python."))
        assert observer.api.get(observer.view).json()["result_id"] != seen["result_id"]
    observer.api.delete(observer.view)

    assert observer.api.get(observer.copy).json() == client.get(f"/api/v1{shared_at}").json() == seen
    assert hashlib.sha256(client.get(f"{shared_at}.json").content).hexdigest().startswith(seen["result_id"][4:])
    page = client.get(shared_at).text
    assert "Kubernetes" in page and "AutoCAD" not in page
    assert EDGE.rows(Snapshot).count() == 1


@pytest.mark.parametrize("page", ["company", "benchmark"])
def test_a_company_and_a_benchmark_can_be_saved_frozen_and_cited(page, client):
    role = client.get("/api/v1/roles?q=engineer").json()["roles"][0]
    address, heading = {
        "company": (f"/companies/{role['company_id']}?q=engineer", "Newest roles"),
        "benchmark": (f"/roles/{role['id']}/benchmark", "Competing roles"),
    }[page]
    assert f'name="address" value="{address}"' in client.get(address).text
    observer = Observer(address).freeze()
    seen, cited = observer.api.get(observer.copy).json()[page], observer.share()

    publish(ad(title=f"Second {role['title']}", company=role["company"]))
    assert observer.api.get(observer.copy).json()[page] == seen
    assert observer.api.get(observer.view).json()["result_id"] != observer.result_id
    text = client.get(cited).text
    assert heading in text
    assert "charts.css" in text
    assert "/api/v1/market" not in text


def test_a_grant_opens_one_copy_until_it_is_revoked(client):
    observer = Observer(name="zqprivate").freeze()
    first, other = observer.share(), Observer("/?q=chef").freeze()
    response = client.get(first)
    assert (response.status_code, dict(response.cookies), response["Cache-Control"]) == (200, {}, "no-store")
    assert "zqprivate" not in response.text + client.get(f"/api/v1{first}").text
    assert observer.share() == first
    assert client.get(first.replace(observer.result_id, other.result_id)).status_code == 404
    assert client.get("/api/v1/session", headers={"Authorization": f"Bearer {first[-48:]}"}).status_code == 401

    observer.api.delete(f"{observer.copy}/grant")
    second = observer.share()
    assert [client.get(path).status_code for path in (first, f"{first}.json", second)] == [404, 404, 200]
    observer.api.delete(observer.copy)
    assert client.get(second).status_code == 404


def test_a_damaged_copy_is_not_shown():
    observer = Observer().freeze()
    row = EDGE.rows(Snapshot).get()
    EDGE.rows(Snapshot).update(body=zlib.compress(zlib.decompress(row.body).replace(b"Senior", b"Junior")))
    assert "damaged" in observer.api.get(observer.copy).json()["detail"]


def test_no_route_shows_or_changes_another_session():
    owner, stranger = Observer(name="zqprivate").freeze(), Observer("/?q=chef")
    owner.share()
    before = owner.api.get("/api/v1/session").json()
    ids = {"int:id": str(before["views"][0]["id"]), "slug:result_id": owner.result_id}
    for route in urlpatterns:
        path = "/" + re.sub(r"<(.*?)>", lambda found: ids.get(found[1], "0"), str(route.pattern))
        if any(name in str(route.pattern) for name in ids):
            client = stranger.api if path.startswith("/api/") else stranger.pages
            for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
                response = client.generic(method, path, '{"name": "x"}' * (method == "PATCH"))
                assert response.status_code in (404, 405), (method, path)
    assert owner.api.get("/api/v1/session").json() == before


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_view_is_served_from_its_last_look_while_core_is_down(address, monkeypatch):
    observer = Observer(address)
    seen = observer.api.get(observer.view).json()

    def down(*arguments):
        raise Unavailable("The job database cannot be reached just now.")

    monkeypatch.setattr(dispatch, "deliver", down)
    assert observer.api.get(observer.view).json() == seen | {"degraded": True}


def test_facts_cross_under_an_observer_key_and_deleting_erases_them_with_a_receipt(client):
    observer = Observer(name="zqprivate").freeze()
    first, second = (role["id"] for role in observer.api.get(observer.copy).json()["search"]["roles"])
    assert observer.pages.get(f"/views/roles/{first}")["Location"] == f"/roles/{first}"
    shared_at = observer.share()
    run()
    assert held() == {("shown", first), ("shown", second), ("picked", first)}
    assert list(Participant.objects.values_list("noun", flat=True)) == ["observer"]
    assert not apps.get_model("core", "Person").objects.exists()  # the recommender's only view of anyone

    receipt = observer.api.delete("/api/v1/session")["Location"]
    assert client.get(receipt).json()["done_at"] is None
    run()
    assert client.get(receipt).json()["receipts"]
    assert not StoredFact.objects.exists() and Participant.objects.get().erased_at
    assert rows() <= {"SessionQueuedErasure", "SessionLease", "SessionReleased"}
    assert (client.get(shared_at).status_code, observer.api.get(observer.view).status_code) == (404, 401)


def test_an_abandoned_session_goes_unless_its_copy_is_still_read(client):
    cited = Observer().freeze().share()
    Observer()
    Session.objects.update(last_active_at=timezone.now() - ABANDONED_AFTER - timedelta(days=1))
    client.get(cited)
    retention.expire(EDGE, abandoned_after=ABANDONED_AFTER, now=timezone.now())
    assert (Session.objects.count(), client.get(cited).status_code) == (1, 200)


def test_a_session_holds_a_limited_number_of_views(monkeypatch):
    monkeypatch.setattr(operations, "MAX_VIEWS", 1)
    observer = Observer()
    assert observer.api.post("/api/v1/session/views", {"address": "/?q=engineer"}).status_code == 201
    assert "Delete one first" in observer.api.post("/api/v1/session/views", {"address": "/market"}).json()["detail"]
    assert len(observer.api.get("/api/v1/session").json()["views"]) == 1


def test_a_link_opens_the_views_elsewhere_and_asks_before_replacing_others(client):
    mine, other = Observer(name=MARKUP), Observer("/?q=chef")
    assert client.post("/views/open", {"link": f"http://x/views/#{mine.token}"}).cookies["observer"].value == mine.token
    page = client.get("/views/").text
    assert "&lt;img src=x" in page and MARKUP not in page
    assert "has other saved views" in client.post("/views/open", {"link": other.token}).text
    assert client.cookies["observer"].value == mine.token


def test_one_click_cites_a_page_whose_downloads_stay_as_they_were(client):
    page = client.post("/views/save", {"address": "/market/companies?q=engineer", "cite": ""}, follow=True)
    cited = re.search(r"/frozen/res_\w+/\w{48}", page.text)[0]
    publish(ad("Bridge Engineer", company="Latecomer"))
    table, chart = (Client().get(f"{cited}?figure=1.{suffix}") for suffix in ("csv", "svg"))
    assert all("Larkspur" in each.text and "Latecomer" not in each.text for each in (table, chart))
    assert cited in table.text and table["Cache-Control"] == "no-store"
    assert Client().get(f"{cited}?figure=3.csv").status_code == 404


def test_a_copy_cites_the_corpus_version_that_all_its_figures_are_from(monkeypatch):
    observer, read, late = Observer("/market"), subjects.read_tab, [ad("Baker")]

    def read_during_a_capture(*arguments):
        if late:
            Context().run(publish, late.pop())  # outside the zone that serves the page
        return read(*arguments)

    monkeypatch.setattr(subjects, "read_tab", read_during_a_capture)
    seen = observer.api.get(observer.view).json()
    assert {each["figure"]["sample"]["corpus_version"] for each in seen["figures"]} == {seen["corpus"]}


def test_replacing_a_leaked_link_keeps_views_and_citations_and_changes_the_key(client):
    observer = Observer().freeze()
    cited = observer.share()
    assert observer.pages.post("/views/replace-link").status_code == 302
    assert observer.api.get("/api/v1/session").status_code == 401
    assert observer.result_id in observer.pages.get("/views/").text
    assert client.get(cited).status_code == 200
    run()
    assert Session.objects.get().keys.count() == 2


def test_a_program_replaces_its_token(client):
    observer = Observer()
    token = observer.api.post("/api/v1/session/link").json()["token"]
    assert observer.api.get("/api/v1/session").status_code == 401
    assert len(client.get("/api/v1/session", headers={"Authorization": f"Bearer {token}"}).json()["views"]) == 1
