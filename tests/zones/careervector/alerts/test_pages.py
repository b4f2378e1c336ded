import io

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext

from tests.support.corpus import ad, publish, search
from zones.careervector.workspaces.models import EDGE


def test_a_search_is_saved_from_its_page_once(alerts, pages):
    publish(ad("Nurse", location="Berlin, Germany"))
    assert 'name="search" value="q=nurse&amp;country=DE"' in pages.get("/w/search?q=nurse&country=DE&sort=pay").text
    for _ in range(2):
        pages.post("/w/alerts", {"search": "q=nurse&country=DE"})
    assert [alert["name"] for alert in alerts.call("get")["alerts"]] == ["nurse · Germany"]
    assert "Save this search" not in pages.get("/w/search?country=de&q=nurse").text


def test_a_company_is_followed_from_a_roles_page(pages):
    publish(ad("Nurse"))
    role = search().roles[0]
    assert "Follow company" in pages.get(f"/w/roles/{role.id}").text
    pages.post("/w/alerts", {"company": role.company_id})
    assert "Following company" in pages.get(f"/w/roles/{role.id}").text


def test_the_navigation_counts_what_is_unread_until_it_is_seen(alerts, pages, workers):
    alerts.save(name="<b>Wards</b>")
    publish(ad("Day Nurse"), ad("Night Nurse"))
    workers.run()
    assert '2<span class="visually-hidden"> unread' in pages.get("/w/tracker").text
    page = pages.get("/w/alerts").text
    assert (page.count(">New<"), "<b>Wards" in page, "> unread" in page) == (2, False, False)


def test_a_longer_list_takes_no_more_queries_and_is_paged(alerts, pages, workers):
    alerts.save()
    counts = []
    for numbers in (range(2), range(2, 55)):
        publish(*(ad("Nurse", company=f"Clinic {n}", source_id=str(n)) for n in numbers))
        workers.run()
        first = alerts.call("get", "/roles")
        with CaptureQueriesContext(connections[EDGE.alias]) as queries:
            pages.get("/w/alerts")
        counts.append(len(queries))
    second = alerts.call("get", "/roles", {"before": first["next"]})
    assert (len(first["found"]), len(second["found"]), second["next"]) == (50, 5, None)
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "either a search or a company"),
        ({"search": {"qq": "nurse"}}, "qq"),
        ({"search": {"min_pay": 1, "pay_currency": "ZZZ"}}, "ZZZ"),
        ({"search": {"skill": [f"skill {n}" for n in range(900)]}}, "too long"),
        ({"company": "fig", "pace": "hourly"}, "pace"),
    ],
)
def test_a_bad_alert_is_refused_with_its_cause(alerts, body, cause):
    assert cause in alerts.call("post", "", body, 400)["detail"]


def test_an_import_keeps_the_alerts_and_sends_nothing_until_asked(api, alerts, workers, hook, confirmed, outbox):
    alerts.save(pace="daily")
    alerts.call("post", "", {"company": "fig-and-fern"}, 201)
    before, file = alerts.call("get")["alerts"], io.BytesIO(api.get("/api/v1/workspace/export").content)
    file.name = "export.json"
    api.delete("/api/v1/workspace")
    token = api.post("/api/v1/workspaces/import", {"file": file}, format="multipart").json()["token"]
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    publish(ad("Nurse"))
    workers.run()
    workers.run(days=1)
    after = alerts.call("get")
    for name in ("kind", "name", "search", "pace"):
        assert [alert[name] for alert in after["alerts"]] == [alert[name] for alert in before]
    assert [channel["state"] for channel in after["channels"]] == ["unconfirmed"] * 2
    assert (alerts.titles(), hook(), outbox) == (["Nurse"], [], [])
