from datetime import date

import pytest
from django.utils import timezone
from msgspec.structs import replace

from seam.dispatch import Caller
from seam.edge import erasure, rotation, snapshots
from seam.messages.base import Invalid, canonical
from seam.messages.lanes import Claim, Deliver, batch_id
from seam.messages.radar import RadarList, Recommendation, list_id
from seam.messages.search import Provenance
from tests.support.lanes import join, key_of, store, wire_observers, worker
from zones.careervector.workspaces.models import EDGE
from zones.core.lanes.delivering import deliver
from zones.core.lanes.models import Participant

pytestmark = pytest.mark.usefixtures("databases")
ROLE = "a" * 16


def listing(title):
    roles = (Recommendation(id=ROLE, title=title, posted=date(2026, 1, 1), first_seen=date(2026, 1, 1), reasons=()),)
    provenance = Provenance(1, 1, "lexicon")
    return RadarList(result_id=list_id("req", provenance, roles), request_key="req", provenance=provenance, roles=roles)


def shown(person):
    pointer = snapshots.pointer(EDGE, person, "radar")
    return pointer and pointer.result_id


def test_a_delivery_is_idempotent_and_never_moves_the_pointer_back():
    person, old, new = join(), listing("Nurse"), listing("Midwife")
    outcomes = [deliver(key_of(person), each, order=order) for each, order in [(old, 1), (new, 2), (new, 2), (old, 1)]]
    assert outcomes == ["delivered", "delivered", "repeated", "superseded"]
    assert shown(person) == new.result_id
    assert snapshots.granted(EDGE, person, [ROLE]) == {ROLE}


def test_a_list_with_identity_an_unknown_field_or_other_bytes_is_refused():
    person, good = join(), listing("Nurse")
    key, body = key_of(person), canonical(good)
    for name in (str(person.pk), key):
        with pytest.raises(Invalid, match="identity"):
            deliver(key, listing(name), order=1)
    request = Deliver(
        privacy="pseudonymous_individual",
        purpose="recommendation",
        batch_id=batch_id(key, 1, good.result_id),
        key=key,
        order=1,
        result_id=good.result_id,
        body=body,
    )
    for change, reason in [
        ({"body": b'{"workspace_id":"w",' + body[1:]}, "unknown field"),
        ({"body": body.replace(b"Nurse", b"Purse")}, "result id"),
        ({"body": body + b" "}, "result id"),
        ({"order": 2}, "batch id"),
        ({"privacy": "anonymous_aggregate"}, "privacy"),
    ]:
        with pytest.raises(Invalid, match=reason):
            Caller("delivery_worker", "careervector")(replace(request, **change))
    assert shown(person) is None


def test_a_list_arrives_under_a_new_key_that_is_not_yet_acknowledged():
    person = join()
    rotation.rotate(EDGE, person, now=timezone.now())
    store(worker(Claim("rotation")), "rotation")
    assert Participant.objects.get().key != key_of(person)
    assert deliver(Participant.objects.get().key, listing("Nurse"), order=1) == "delivered"


def test_no_list_reaches_an_observer_or_a_person_who_turned_learning_off(monkeypatch):
    person = join()
    key = key_of(person)
    deliver(key, listing("Nurse"), order=1)
    erasure.stop_learning(EDGE, person, now=timezone.now())
    assert (deliver(key, listing("Midwife"), order=2), shown(person)) == ("unknown", None)
    assert deliver(key_of(join(wire_observers(monkeypatch))), listing("Nurse"), order=1) == "unknown"
