from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from seam.messages.base import NotFound
from tests.support.roles import JOBS, NOON, ad, groups, html, last_batch, on, put, role_of, stored
from zones.core.capture.intake import close_ads, store_ads
from zones.core.capture.models import Ad, Dataset
from zones.core.db import CORE
from zones.core.roles import batch, publisher, traits
from zones.core.roles.models import AdTraits, MergeKey, Publication, Role
from zones.core.roles.publisher import publish
from zones.core.roles.queries import role_detail

pytestmark = pytest.mark.usefixtures("db")


def kinds():
    return {role_id: change.kind for role_id, change in last_batch().items()}


def withdraw(ads):
    ads.update(withdrawn=True, pending="capture")
    publish(now=NOON)


def in_thread(work):
    def run():
        try:
            return work()
        finally:
            connections.close_all()

    return ThreadPoolExecutor(1).submit(run)


def test_copies_fold_into_one_role_and_the_batch_is_logged():
    assert put(ad(1), ad(2, location="York, UK"), ad(3, "sensors")) == 1
    assert groups() == [["1", "2"], ["3"]]
    assert kinds() == {role_of(1): "new", role_of(3): "new"}
    assert not Ad.objects.filter(pending__isnull=False).exists()


def test_an_id_survives_edits_closing_and_reopening():
    put(ad(1))
    role_id = role_of(1)
    put(ad(1, "sensors", title="Firmware Engineer"), day=1)
    assert kinds() == {role_id: "changed"}
    close_ads(Ad.objects.all(), "removed", now=on(2))
    publish(now=on(2))
    assert kinds() == {role_id: "closed"}
    put(ad(1, "sensors", title="Firmware Engineer"), day=3)
    assert kinds() == {role_id: "reopened"}


def test_a_change_to_the_text_alone_is_published():
    put(ad(1, extra="Bring boots."))
    put(ad(1, extra="Bring gloves."), day=1)
    assert kinds() == {role_of(1): "changed"} and Publication.objects.count() == 2


def test_a_backfill_that_changes_nothing_logs_nothing():
    put(ad(1), ad(2), ad(3, "sensors"))
    Ad.objects.update(pending="backfill")
    assert publish(now=on(1)) == 0
    assert not Ad.objects.filter(pending__isnull=False).exists()


def test_a_backfill_splits_by_the_current_rule_and_is_marked(monkeypatch):
    with monkeypatch.context() as earlier_rule:
        earlier_rule.setattr(traits, "title_keys", lambda title, local: {""})
        put(ad(1), ad(2), ad(3, title="Senior Software Engineer"))
    role_id = role_of(3)
    assert groups() == [["1", "2", "3"]]
    monkeypatch.setattr(publisher, "BATCH", 1)
    Ad.objects.update(pending="backfill")
    assert publish(now=on(1)) == 1
    assert role_of(1) == role_of(2) == role_id != role_of(3)
    assert all(change.backfill for change in last_batch().values())


def test_a_merged_id_leads_to_the_oldest_role_in_one_step():
    for number, job in enumerate(JOBS):
        put(ad(number, job))
    oldest, middle, newest = map(role_of, range(3))
    put(ad(2, "sensors"), day=1)
    put(ad(1), ad(2), day=2)
    change = last_batch()[middle]
    assert (change.kind, change.merged_into, change.backfill) == ("merged", oldest, False)
    assert role_detail(middle).card.id == role_detail(newest).card.id == oldest


def test_withdrawn_ads_leave_nothing_behind_and_come_back_under_the_same_id():
    put(ad(1), ad(2))
    role_id = role_of(1)
    withdraw(Ad.objects.filter(id=stored(2).id))
    assert role_detail(role_id).card.ad_count == 1
    withdraw(Ad.objects.all())
    assert kinds() == {role_id: "removed"}
    assert not any(model.objects.exists() for model in (Ad, Role, AdTraits, MergeKey))
    with pytest.raises(NotFound):
        role_detail(role_id)
    put(ad(1), ad(2))
    assert role_of(1) == role_id


def test_a_failed_batch_leaves_no_gap_and_loses_no_ad(monkeypatch):
    put(ad(1))
    with monkeypatch.context() as broken:
        broken.setattr(batch.RoleChange._meta, "db_table", "missing")
        with pytest.raises(Exception, match="missing"):
            put(ad(2, "sensors"))
    assert publish(now=NOON) == 1
    assert sorted(Publication.objects.values_list("number", flat=True)) == [1, 2]


def test_an_ad_closed_during_a_batch_is_published_as_closed(monkeypatch):
    closing = []
    regroup = batch.regroup

    def close_meanwhile(ads):
        if not closing:
            closing.append(in_thread(lambda: close_ads(Ad.objects.all(), "removed", now=on(1))))
        return regroup(ads)

    monkeypatch.setattr(batch, "regroup", close_meanwhile)
    put(ad(1))
    assert closing[0].result() == 1
    publish(now=on(1))
    assert role_detail(role_of(1)).card.closed == on(1).date()


def test_publishers_wait_for_a_writer_and_for_each_other(monkeypatch):
    monkeypatch.setattr(publisher, "BATCH", 2)
    store_ads(Dataset.objects.create(name="ads"), [ad(n, title=f"Picker {n}") for n in range(10)], now=NOON)

    def left_after_publishing():
        publish(now=NOON)
        return Ad.objects.filter(role=None).count()

    with transaction.atomic(using=CORE):
        Ad.objects.update(last_seen=on(1))
        publishers = [in_thread(left_after_publishing) for _ in range(3)]
        publisher.run("SELECT pg_sleep(0.3)")
    assert [one.result() for one in publishers] == [0, 0, 0]
    assert sorted(Publication.objects.values_list("number", flat=True)) == [1, 2, 3, 4, 5]


def test_a_large_batch_takes_as_many_queries_as_a_small_one():
    def queries(name, size):
        raws = [ad(n, title=f"{name} {n}", company=f"{name} {n} Farms") for n in range(size)]
        store_ads(Dataset.objects.create(name=name), raws, now=NOON)
        with CaptureQueriesContext(connections[CORE]) as captured:
            publish(now=NOON)
        return len(captured)

    assert queries("Picker", 2) == queries("Packer", 40)


MIXED = [
    ad(0),
    ad(1, location="York, UK", title="Software Engineer - York"),
    ad(2, company=None),
    ad(3, company="Talent Bridge"),
    ad(4, extra="Night shift."),
    ad(5, extra="Day shift."),
    ad(6, "routes"),
    ad(7, description=html(JOBS["routes"] + JOBS["billing"])),
    ad(8, description=html(JOBS["routes"] + JOBS["sensors"])),
    ad(9, "sensors", company="larkspur"),
]


@settings(max_examples=10)
@given(ads=st.permutations(MIXED), size=st.integers(1, 6))
def test_order_and_batching_do_not_change_the_groups(ads, size):
    withdraw(Ad.objects.all())
    put(*MIXED)
    expected = groups()
    withdraw(Ad.objects.all())
    for start in range(0, len(ads), size):
        put(*ads[start : start + size])
    assert groups() == expected
    assert Role.objects.filter(merged_into=None).count() == len(expected)
