from datetime import timedelta

import pytest
from django.utils import timezone

from seam.edge import aggregates, erasure, retention
from seam.edge.lane_models import Outgoing, QueuedErasure
from seam.messages.facts import Interaction, Profile
from seam.messages.lanes import ConfirmErasures, GetErasures
from tests.support import lanes
from tests.support.lanes import ROLES, eraser, held, join, key_of, record, run
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.core.lanes.erasing import erase, expire
from zones.core.lanes.models import Interest, Participant
from zones.core.lanes.operations import Round
from zones.core.lanes.queries import interest

pytestmark = pytest.mark.usefixtures("databases")
A, B, C = ROLES
YEAR = timedelta(days=365)


def crowd(size, *bodies, edge=EDGE, weeks_ago=2):
    for _ in range(size):
        record(join(edge), *bodies, now=timezone.now() - timedelta(weeks=weeks_ago))


def test_the_edge_keeps_an_erasure_until_its_receipt_is_right():
    ticket = erasure.delete(EDGE, join(), now=timezone.now())
    (queued,) = eraser(GetErasures())
    assert eraser(ConfirmErasures({queued.id: "erased_" + "0" * 32})) == 0
    assert erasure.progress(EDGE, ticket).done_at is None
    receipts = erase([queued], now=timezone.now())
    assert receipts == erase([queued], now=timezone.now() + YEAR)
    assert eraser(ConfirmErasures(receipts)) == 1
    assert erasure.progress(EDGE, ticket).receipts == [receipts[queued.id]]
    assert EDGE.rows(QueuedErasure).get().keys == []


def test_old_facts_expire_on_both_sides_but_the_current_profile_stays():
    person = join()
    record(person, Profile(("Chef",)), Profile(("Nurse",)), Interaction("shown", A), Interaction("saved", A))
    run()
    for days, streams in [(89, ["saved", "shown"]), (91, ["saved"]), (366, [])]:
        later = timezone.now() + timedelta(days=days)
        expire(now=later)
        retention.expire(EDGE, abandoned_after=2 * YEAR, now=later)
        assert held() == {("profile", ""), *((stream, A) for stream in streams)}
        assert sorted(EDGE.rows(Outgoing).filter(role_id=A).values_list("stream", flat=True)) == streams
    assert b"Nurse" in EDGE.rows(Outgoing).get().body


def test_an_abandoned_workspace_is_deleted_and_erased():
    gone, active = join(), join()
    key = key_of(gone)
    Workspace.objects.filter(pk=gone.pk).update(last_active_at=timezone.now() - YEAR - timedelta(days=1))
    retention.expire(EDGE, abandoned_after=YEAR, now=timezone.now())
    run()
    assert list(Workspace.objects.all()) == [active]
    assert Participant.objects.get(id=key).erased_at


def test_a_cell_needs_ten_distinct_participants_in_a_closed_week_and_is_rounded():
    crowd(13, Interaction("picked", A))
    crowd(9, Interaction("saved", A), Interaction("saved", A, undone=True), Interaction("saved", A))
    crowd(1, Interaction("saved", A), Interaction("saved", A, undone=True))
    crowd(10, Interaction("applied", A), weeks_ago=0)
    assert Round().release().failures == []
    assert list(Interest.objects.values_list("measure", "count")) == [("views", 15)]
    assert interest("person", "views", among=[A, B]) == [(A, 15)]


def test_a_week_is_counted_once_whatever_happens_afterwards():
    crowd(12, Interaction("saved", A))
    first = aggregates.pending(EDGE, now=timezone.now())
    crowd(1, Interaction("saved", A))
    assert aggregates.pending(EDGE, now=timezone.now()) == first
    assert [Round().release().done["releases"] for _ in range(2)] == [1, 0]
    assert interest("person", "saves") == [(A, 10)]


def test_observers_never_count_as_applicant_demand(monkeypatch):
    crowd(10, Interaction("saved", A), edge=lanes.wire_observers(monkeypatch))
    Round().release()
    assert (interest("observer", "saves"), interest("person", "saves")) == ([(A, 10)], [])
