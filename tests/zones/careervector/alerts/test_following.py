from datetime import timedelta

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from seam.messages.search import Search
from tests.support.corpus import ad, publish, search
from zones.careervector.alerts import following, operations
from zones.careervector.alerts.models import Alert, Hit
from zones.careervector.alerts.operations import forget_old
from zones.careervector.workspaces.models import EDGE
from zones.core.capture.intake import store_ads
from zones.core.capture.models import Ad, Dataset
from zones.core.roles.operations import merge_roles, unpin_roles
from zones.core.search.follower import publish_and_index

TEXT = "You will care for twelve patients on a surgical ward, give their medicines and plan each discharge with them."


def merge_all():
    merge_roles([role.id for role in search().roles])
    publish_and_index()


def test_an_alert_finds_only_matching_roles_that_came_after_it(alerts, workers):
    alerts.save("baker")
    publish(ad("Old Nurse"))
    alerts.save("nurse")
    publish(ad("New Nurse"), ad("Welder"))
    workers.run()
    assert alerts.titles() == ["New Nurse"]


@pytest.mark.parametrize(
    ("q", "told"),
    [
        ("nurse", ["Care Coordinator RN", "Ward Nurse"]),
        ('"nurse"', ["Care Coordinator RN", "Marketing Manager", "Ward Nurse"]),
        ("Excel", ["Care Coordinator RN", "Marketing Manager", "Ward Nurse"]),
    ],
)
def test_an_alert_for_a_job_passes_over_ads_that_only_mention_it(alerts, workers, q, told):
    alerts.save(q)
    text = "Use Excel, and report to the head nurse."
    publish(*(ad(title, text, company=title) for title in ("Ward Nurse", "Care Coordinator RN", "Marketing Manager")))
    workers.run()
    assert alerts.titles() == told


@pytest.mark.parametrize(
    ("q", "told"),
    [("Altium Designer", ["Electrical Engineer"]), ("chef", ["Pastry Chef"])],
)
def test_a_tool_that_is_named_like_a_job_is_no_job(alerts, workers, q, told):
    publish(ad("Graphic Designer", "Draw posters.", company="Inkwell"))
    alerts.save(q)
    circuits = ad("Electrical Engineer", "Lay out boards in Altium Designer. Our chef cooks lunch.", company="Volt")
    publish(circuits, ad("Pastry Chef", "Bake tarts.", company="Crumb"))
    workers.run()
    assert alerts.titles() == told


def paying(title, amount, text=TEXT):
    terms = {"salary_min": amount, "salary_currency": "USD", "salary_period": "year"} if amount else {}
    return ad(title, text, source="a", source_id=title, company=title, **terms)


def test_a_role_that_comes_to_match_is_told_once_however_old(alerts, workers, hook):
    publish(paying("Old Nurse", 40_000), paying("Known Nurse", 90_000))
    alerts.call("post", "", {"search": {"q": "nurse", "min_pay": 80_000}}, 201)
    publish(paying("New Nurse", None))
    workers.run()
    assert alerts.titles() == []
    for amount, days in ((95_000, 1), (99_000, 100)):
        forget_old(now=workers.now + timedelta(days=days))
        publish(*(paying(title, amount) for title in ("Old Nurse", "Known Nurse", "New Nurse")))
        workers.run(days=days)
    assert [sorted(role["title"] for role in body["roles"]) for body in hook()] == [["New Nurse", "Old Nurse"]]


def test_a_role_in_the_tracker_is_no_news(api, alerts, workers):
    publish(paying("Nurse", 40_000))
    api.post("/api/v1/workspace/tracker/jobs", {"role_id": search().roles[0].id})
    alerts.call("post", "", {"search": {"min_pay": 80_000}}, 201)
    publish(paying("Nurse", 90_000), paying("Baker", 90_000))
    workers.run()
    assert alerts.titles() == ["Baker"]


def test_an_edit_is_no_news_to_a_search_that_found_too_many_to_remember(alerts, workers, monkeypatch):
    monkeypatch.setattr(operations, "MAX_LIMIT", 1)
    publish(paying("Day Nurse", 40_000), paying("Night Nurse", 40_000))
    alerts.save()
    publish(paying("Day Nurse", 50_000), paying("Night Nurse", 50_000), paying("Ward Nurse", None))
    workers.run()
    assert alerts.titles() == ["Ward Nurse"]


def test_a_followed_company_is_named_and_finds_its_roles(alerts, workers):
    publish(ad("Cook", company="Fig & Fern"))
    followed = alerts.call("post", "", {"company": search().roles[0].company_id}, 201)
    publish(ad("Waiter", company="Fig & Fern"), ad("Porter"))
    workers.run()
    assert (followed["name"], followed["kind"], alerts.titles()) == ("Fig & Fern", "company", ["Waiter"])


def test_a_role_is_told_once_through_two_alerts_a_copy_a_closing_and_a_reopening(alerts, workers, hook):
    alerts.save("nurse")
    alerts.save("ward")
    publish(ad("Ward Nurse", TEXT, source="a", source_id="1"))
    workers.run()
    publish(ad("Ward Nurse", TEXT, source="b", source_id="2"), dataset="copies")
    for closed_at in (timezone.now(), None):
        Ad.objects.update(closed_at=closed_at, pending="capture")
        publish_and_index()
        assert search().total == (0 if closed_at else 1)
        workers.run(hours=2)
    assert alerts.titles() == ["Ward Nurse"]
    assert [(body["total"], body["alerts"]) for body in hook()] == [(1, ["nurse", "ward"])]


def test_roles_that_merge_are_one_and_are_not_told_again_when_they_part(alerts, workers, hook):
    alerts.save(pace="daily")
    publish(ad("Day Nurse"), ad("Night Nurse"))
    workers.run()
    merge_all()
    workers.run(days=1)
    assert (len(alerts.titles()), alerts.call("get")["unread"]) == (1, 1)
    unpin_roles([search().roles[0].id])
    publish_and_index()
    workers.run(days=1)
    assert (search().total, [body["total"] for body in hook()]) == (2, [1])


def test_a_role_that_merges_into_an_old_one_is_not_sent(alerts, workers, hook):
    publish(ad("Day Nurse"))
    alerts.save(pace="daily")
    publish(ad("Night Nurse"))
    workers.run()
    merge_all()
    workers.run(days=1)
    assert hook() == []


def test_a_backfill_alerts_nobody(alerts, workers):
    alerts.save()
    store_ads(Dataset.objects.create(name="old"), [ad("Nurse")], now=timezone.now())
    Ad.objects.update(pending="backfill")
    publish_and_index()
    workers.run()
    assert (search().total, alerts.titles()) == (1, [])


def test_equal_searches_run_once_and_mutes_stay_each_workspaces_own(api, alerts, other_alerts, workers, monkeypatch):
    others = [other_alerts() for _ in range(3)]
    for each in (alerts, *others):
        each.save()
    api.post("/api/v1/workspace/mutes", {"kind": "word", "value": "night"})
    publish(ad("Day Nurse"), ad("Night Nurse"))
    asked, core = [], following.core
    monkeypatch.setattr(following, "core", lambda request: asked.append(request) or core(request))
    workers.run()
    assert (alerts.titles(), others[2].titles()) == (["Day Nurse"], ["Day Nurse", "Night Nurse"])
    assert [request.mutes.words for request in asked if isinstance(request, Search)] == [(), ("night",)]


def test_an_idle_round_only_reads(alerts, workers):
    alerts.save()
    workers.run()
    with CaptureQueriesContext(connections[EDGE.alias]) as queries:
        workers.wake()
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"] * 3


def test_a_look_that_dies_is_repeated_with_nothing_lost_or_doubled(alerts, workers, hook, monkeypatch):
    alerts.save()
    publish(ad("Nurse"))
    with monkeypatch.context() as patch:
        patch.setattr(following, "_follow_merges", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            workers.run()
    workers.run()
    assert (alerts.titles(), len(hook())) == (["Nurse"], 1)


def test_a_search_that_cannot_run_says_so_and_holds_up_no_other(alerts, workers):
    broken = alerts.save("baker")
    alerts.save()
    Alert.objects.filter(id=broken["id"]).update(search_json='{"filters":{"min_pay":1,"pay_currency":"ZZZ"}}')
    publish(ad("Nurse"))
    workers.run()
    assert alerts.titles() == ["Nurse"]
    assert "ZZZ" in alerts.call("get")["alerts"][0]["problem"]


def test_a_backlog_is_one_capped_message_and_then_a_rest(alerts, workers, hook, monkeypatch):
    monkeypatch.setattr(following, "MAX_LIMIT", 25)
    alerts.save()
    publish(*(ad("Nurse", company=f"Clinic {n}", source_id=str(n)) for n in range(30)))
    workers.run()
    for title in ("Day Nurse", "Night Nurse"):
        publish(ad(title))
        workers.run(minutes=5)
    assert [(body["total"], len(body["roles"]), body["more"]) for body in hook()] == [(30, 20, 10)]
    workers.run(hours=1)
    assert [body["total"] for body in hook()] == [30, 2]


def test_after_a_sleep_one_digest_goes_out(alerts, workers, hook):
    alerts.save()
    alerts.save("baker", pace="daily")
    publish(ad("Baker"))
    workers.run()
    workers.wake(days=3)
    for title in ("Day Nurse", "Night Nurse", "Ward Nurse"):
        publish(ad(title))
        workers.wake(seconds=90)
    workers.wake(minutes=3)
    assert [body["total"] for body in hook()] == [4]


def test_old_finds_are_forgotten(alerts, workers):
    alerts.save()
    publish(ad("Nurse"))
    workers.run()
    for days, left in ((89, 1), (91, 0)):
        forget_old(now=timezone.now() + timedelta(days=days))
        assert Hit.objects.count() == left
