from datetime import timedelta

import msgspec
import pytest
from celery import Celery
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone

from config.connections import redis_client
from config.wiring import CALLERS
from seam.dispatch import Caller, NotAllowed
from seam.edge import erasure, outbox, rotation
from seam.edge.lane_models import Outgoing
from seam.messages.base import Invalid
from seam.messages.facts import Interaction, Profile, Rotation, fact_about
from seam.messages.lanes import Acknowledge, Claim, Claimed, GetBacklog, GetErasures, GetReleases, LeaseLost
from tests.conftest import CLOSED
from tests.support import lanes
from tests.support.lanes import ROLES, held, join, key_of, record, run, store, worker
from zones.careervector.workspaces.models import EDGE
from zones.core.lanes import accepting, operations
from zones.core.lanes.models import Participant, Quarantined, StoredFact
from zones.core.lanes.tasks import run_round

pytestmark = pytest.mark.usefixtures("databases")
A, B, C = ROLES


def saves():
    person = join()
    record(person, *(Interaction("saved", role) for role in ROLES))
    return person


def spoil(role, body=b'{"note": "<b>\\u0000\xff"}'):
    EDGE.rows(Outgoing).filter(role_id=role).update(body=body)


def test_an_interaction_needs_a_grant_and_counts_once():
    person = join()
    assert record(person, Interaction("saved", "f" * 16), Interaction("saved", B, undone=True)) == 0
    assert record(person, Interaction("saved", A), Interaction("saved", A)) == 1
    assert record(person, Interaction("saved", A)) == 0
    assert [record(person, Profile(("Nurse",))) for _ in range(2)] == [1, 0]


def test_a_pick_is_not_lost_for_coming_after_its_showing_was_acknowledged():
    person = join()
    record(person, Interaction("shown", A))
    run()
    record(person, Interaction("picked", A))
    run()
    assert held() == {("shown", A), ("picked", A)}


def test_a_claim_is_bounded_in_bytes_yet_never_starves_a_large_fact():
    saves()
    (first,) = worker(Claim("saved", max_bytes=1)).facts
    assert len(worker(Claim("saved", max_bytes=2 * len(first.body) - 1)).facts) == 1
    assert len(worker(Claim("saved")).facts) == 1
    assert worker(Claim("saved")).facts == ()


def test_only_the_holder_acknowledges_and_only_by_an_exact_split():
    saves()
    batch = worker(Claim("saved"))
    ids = tuple(fact.id for fact in batch.facts)
    with pytest.raises(LeaseLost):
        worker(Acknowledge("0" * 48, ids))
    for accepted, rejected in [(ids[:2], ()), (ids, ids[:1]), ((*ids, "fact_other"), ())]:
        with pytest.raises(Invalid, match="either accepted or rejected"):
            worker(Acknowledge(batch.lease, accepted, rejected))
    assert worker(Acknowledge(batch.lease, ids)) == worker(Acknowledge(batch.lease, ids[::-1]))
    with pytest.raises(Invalid, match="another split"):
        worker(Acknowledge(batch.lease, ids[:2], ids[2:]))


def test_a_cursor_stops_before_the_first_fact_that_is_not_acknowledged():
    saves()
    first, _, last = EDGE.rows(Outgoing).order_by("id").values_list("id", flat=True)
    slow = worker(Claim("saved", max_facts=1))
    worker(store(worker(Claim("saved")), "saved"))
    assert worker(GetBacklog()).streams["saved"].cursor == first - 1
    worker(store(slow, "saved"))
    assert worker(GetBacklog()).streams["saved"].cursor == last


@pytest.mark.parametrize("name", CALLERS)
def test_each_operation_belongs_to_one_worker(name):
    owners = {"facts_worker": Claim("saved"), "erasure_worker": GetErasures(), "aggregates_worker": GetReleases()}
    for owner, request in owners.items():
        if owner != name:
            with pytest.raises(NotAllowed):
                Caller(name, "careervector")(request)


def test_a_poison_fact_blocks_nothing_and_is_erased_with_its_owner():
    person = saves()
    spoil(A)
    run()
    assert held() == {("saved", B), ("saved", C)}
    assert EDGE.rows(Outgoing).get(role_id=A).state == "rejected"
    assert Quarantined.objects.count() == 1
    erasure.delete(EDGE, person, now=timezone.now())
    run()
    assert not Quarantined.objects.exists()


def test_late_facts_for_an_erased_key_are_dropped_even_when_they_are_poison():
    person = saves()
    spoil(A)
    late = worker(Claim("saved"))
    erasure.delete(EDGE, person, now=timezone.now())
    run()
    answer = store(late, "saved")
    assert (len(answer.accepted), held(), Quarantined.objects.count()) == (3, set(), 0)
    assert worker(answer).receipt


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"workspace_id": "w"}, "unknown field"),
        ({"privacy": "anonymous_aggregate"}, "privacy"),
        ({"body": {"type": "interaction.v2"}}, "interaction.v2"),
        ({"sequence": 2}, "do not match its id"),
    ],
)
def test_quarantine_names_the_fault(change, reason):
    fact = fact_about(key_of(join()), 1, timezone.now(), Interaction("saved", A))
    body = msgspec.json.encode(msgspec.to_builtins(fact) | change)
    split = accepting.accept("person", "saved", [Claimed(fact.id(), fact.key, body)], now=timezone.now())
    assert split.rejected == (fact.id(),)
    assert reason in Quarantined.objects.get().reason


def test_nothing_is_kept_of_a_fact_under_a_local_id_or_another_edges_key():
    claimed = [Claimed("a", str(join().pk), b"private"), Claimed("b", "ok_" + "0" * 32, b"private")]
    assert len(accepting.accept("person", "saved", claimed, now=timezone.now()).rejected) == 2
    assert {(row.key, bytes(row.body)) for row in Quarantined.objects.all()} == {("", b"")}
    assert not Participant.objects.exists()


def test_a_rotation_cannot_take_over_another_participants_key():
    other, thief = saves(), join()
    run()
    record(thief, Rotation(key_of(other)))
    run()
    assert "another participant" in Quarantined.objects.get().reason


def test_a_new_key_keeps_the_history_and_erasure_covers_every_epoch():
    person = saves()
    old = key_of(person)
    rotation.rotate(EDGE, person, now=timezone.now())
    run()
    record(person, Interaction("applied", A))
    run()
    known = Participant.objects.get()
    assert (known.key, known.facts.count()) == (key_of(person), 4)
    assert EDGE.rows(Outgoing).get(stream="applied").key == known.key != old
    erasure.delete(EDGE, person, now=timezone.now())
    assert set(lanes.eraser(GetErasures())[0].keys) == {old, known.key}


def test_observers_are_stored_apart_and_never_wait_for_recommendations(monkeypatch):
    monkeypatch.setattr(operations, "recommend_due", lambda now: 0)
    saves()
    run()
    record(join(lanes.wire_observers(monkeypatch)), Interaction("saved", A))
    run()
    assert {(each.noun, each.due is not None) for each in Participant.objects.all()} == {
        ("person", True),
        ("observer", False),
    }


def test_a_failing_recommender_holds_up_no_fact_and_fails_the_command(monkeypatch):
    monkeypatch.setattr(operations, "recommend_due", lambda now: 1 // 0)
    saves()
    with pytest.raises(Exception, match="recommending"):
        call_command("run_lanes")
    assert len(held()) == 3


def test_a_wake_up_names_the_round_and_carries_no_id():
    outbox._send()
    message = msgspec.json.decode(redis_client().lpop("default"))
    assert (message["headers"]["task"], message["headers"]["argsrepr"]) == (run_round.name, "()")


def test_a_wake_up_with_redis_down_raises_nothing(monkeypatch):
    down = Celery(broker=f"redis://127.0.0.1:{CLOSED.getsockname()[1]}", set_as_current=False)
    monkeypatch.setattr(outbox, "current_app", down)
    assert outbox._send() is None


def test_an_operator_reviews_retries_and_discards(client, monkeypatch):
    client.force_login(User.objects.create_superuser("operator"))
    saves()
    spoil(A)
    with monkeypatch.context() as before_an_upgrade:
        before_an_upgrade.setattr(accepting, "decode_fact", msgspec.json.Decoder(int).decode)
        run()
    listing = "/admin/core/quarantined/"
    assert client.get(listing).text.count("It is no known fact") >= 3
    everything = list(Quarantined.objects.values_list("id", flat=True))
    page = client.post(listing, {"action": "retry", "_selected_action": everything}, follow=True)
    assert "Accepted 2; 1 still refused." in page.text
    assert held() == {("saved", B), ("saved", C)}
    one = f"{listing}{Quarantined.objects.get().id}/change/"
    page = client.get(one).text
    assert "&lt;b&gt;" in page
    assert 'value="discard"' in page
    client.post(one, {"action": "discard"})
    assert not Quarantined.objects.exists()


def test_the_console_shows_each_lanes_lag(client):
    client.force_login(User.objects.create_superuser("operator"))
    record(join(), Interaction("saved", A), now=timezone.now() - timedelta(hours=1))
    worker(Claim("saved", seconds=600))
    run()
    assert '"field-lag">3,6' in client.get("/admin/core/lag/").text
    assert client.get("/admin/core/receipt/").status_code == 200
    assert not StoredFact.objects.exists()
