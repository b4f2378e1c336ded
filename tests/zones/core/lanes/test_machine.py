"""Any order of writes, late commits, claims, crashes, repeats, rotations and erasures ends with both sides agreeing."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections, transaction
from django.db.models import Sum
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

from seam.edge import erasure, rotation
from seam.edge.lane_models import Outgoing, QueuedErasure
from seam.edge.models import Key
from seam.messages.facts import Interaction, Profile
from seam.messages.lanes import Claim, ConfirmErasures, GetErasures, LeaseLost
from tests.conftest import EMPTY_TABLES
from tests.support import lanes
from tests.support.lanes import ROLES, eraser, worker
from zones.careervector.workspaces.models import EDGE
from zones.core.lanes import operations
from zones.core.lanes.erasing import erase
from zones.core.lanes.models import Alias, Participant, Quarantined, Receipt, StoredFact
from zones.core.lanes.queries import profiles

who = st.integers(0, 1)
any_one = st.integers(0, 99)
bodies = st.one_of(
    st.builds(Interaction, st.sampled_from(["picked", "saved"]), st.sampled_from(ROLES[:2]), st.booleans()),
    st.builds(Interaction, st.just("saved"), st.just(ROLES[0]), st.booleans()),
    st.builds(Profile, titles=st.tuples(st.sampled_from(["Nurse", "Welder", "Chef"]))),
)


class Lane(RuleBasedStateMachine):
    def __init__(self, edge, clock, elsewhere):
        super().__init__()
        self.edge, self.clock, self.elsewhere = edge, clock, elsewhere
        for zone in ("core", edge.alias):
            with connections[zone].cursor() as cursor:
                cursor.execute(EMPTY_TABLES)
        self.people = [lanes.join(edge), lanes.join(edge)]
        self.expected = [{}, {}]  # (stream, role) to the last body
        self.written = 0
        self.batches, self.acknowledgements, self.receipts = [], [], []
        self.forgotten, self.tombstoned = set(), set()
        self.late = None  # whose transaction is still open, on another connection

    def free(self, index):
        if self.late == index:
            self.commit_late()
        return self.people[index]

    def expect(self, index, body, count):
        before = self.expected[index].get((body.stream, body.role_id))
        assert count == (body != before and not (before is None and body.undone))
        if count:
            self.expected[index][body.stream, body.role_id] = body
            self.written += 1

    @initialize(first=st.lists(st.tuples(who, bodies), min_size=3, max_size=8))
    def begin(self, first):
        for index, body in first:
            self.write(index, body)

    @rule(index=who, body=bodies)
    def write(self, index, body):
        self.expect(index, body, lanes.record(self.free(index), body))

    @rule(index=who, body=bodies)
    def write_and_roll_back(self, index, body):
        person = self.free(index)
        with EDGE.atomic():
            lanes.record(person, body)
            transaction.set_rollback(True, using=EDGE.alias)

    @precondition(lambda self: self.late is None)
    @rule(index=who, body=bodies)
    def write_without_committing(self, index, body):
        self.late, self.transaction = index, EDGE.atomic()
        self.elsewhere(self.transaction.__enter__)
        self.expect(index, body, self.elsewhere(lanes.record, self.people[index], body))

    @precondition(lambda self: self.late is not None)
    @rule()
    def commit_late(self):
        self.elsewhere(self.transaction.__exit__, None, None, None)
        self.late = None

    @rule(pick=any_one, size=st.integers(1, 3), go_on=st.integers(0, 2))
    def claim_and_crash_somewhere(self, pick, size, go_on):
        streams = sorted(EDGE.rows(Outgoing).filter(state="waiting").values_list("stream", flat=True)) or ["saved"]
        stream = streams[pick % len(streams)]
        if (batch := worker(Claim(stream, max_facts=size))).facts:
            self.batches.append((batch, stream, timezone.now()))
            if go_on > 0:
                self.store_late_or_again(-1)
            if go_on > 1:
                self.acknowledge_late_or_again(-1)

    @precondition(lambda self: self.batches)
    @rule(pick=any_one)
    def store_late_or_again(self, pick):
        batch, stream, at = self.batches[pick % len(self.batches)]
        self.acknowledgements.append((lanes.store(batch, stream), stream, at))

    @precondition(lambda self: self.acknowledgements)
    @rule(pick=any_one)
    def acknowledge_late_or_again(self, pick):
        request, stream, at = self.acknowledgements[pick % len(self.acknowledgements)]
        if stream == "rotation" and self.late is not None:
            self.commit_late()  # it would wait for that participant's lock
        if timezone.now() - at > timedelta(seconds=15) and request.lease not in self.receipts:
            with pytest.raises(LeaseLost):
                worker(request)
        else:
            worker(request)
            self.receipts.append(request.lease)

    @rule()
    def let_leases_expire(self):
        self.clock.append(self.clock[-1] + timedelta(minutes=1))

    @rule(index=who)
    def rotate(self, index):
        rotation.rotate(self.edge, self.free(index), now=timezone.now())

    @rule(index=who, wholly=st.booleans())
    def leave_and_return(self, index, wholly):
        person, now = self.free(index), timezone.now()
        self.forgotten |= set(EDGE.rows(Key, person).values_list("value", flat=True))
        self.expected[index] = {}
        if wholly:
            erasure.delete(self.edge, person, now=now)
            self.people[index] = lanes.join(self.edge)
        else:
            erasure.stop_learning(self.edge, person, now=now)
            erasure.start_learning(self.edge, person, now=now)

    @rule(crash=st.booleans())
    def erase(self, crash):
        erasures = eraser(GetErasures())
        receipts = erase(erasures, now=timezone.now())
        self.tombstoned |= {key for each in erasures for key in each.keys}
        if not crash:
            assert eraser(ConfirmErasures(receipts)) == len(erasures)

    @invariant()
    def the_erased_stay_erased_and_nothing_is_quarantined(self):
        dead = Alias.objects.filter(key__in=self.tombstoned).exclude(participant__erased_at=None)
        assert dead.count() == len(self.tombstoned)
        assert not StoredFact.objects.exclude(participant__erased_at=None).exists()
        assert not Quarantined.objects.exists()

    def teardown(self):
        if self.late is not None:
            self.commit_late()
        self.let_leases_expire()
        lanes.run()
        assert not EDGE.rows(Outgoing).exclude(state="accepted").exists()
        assert not EDGE.rows(QueuedErasure).filter(done_at=None).exists()
        assert not Participant.objects.filter(aliases__key__in=self.forgotten, erased_at=None).exists()
        for person, expected in zip(self.people, self.expected, strict=True):
            assert self.held_for(lanes.key_of(person)) == expected
        assert StoredFact.objects.count() == sum(map(len, self.expected))
        applied = Receipt.objects.exclude(stream="rotation").aggregate(all=Sum("applied", default=0))["all"]
        assert applied <= self.written

    def held_for(self, key):
        facts = StoredFact.objects.filter(participant__key=key)
        wanted = profiles([fact.participant_id for fact in facts])
        return {
            (fact.stream, fact.role_id): Interaction(fact.stream, fact.role_id, fact.undone)
            if fact.role_id
            else wanted[fact.participant_id]
            for fact in facts
        }


@pytest.mark.parametrize("noun", ["person", "observer"])
def test_both_sides_agree_in_the_end(databases, monkeypatch, noun):
    edge = EDGE if noun == "person" else lanes.wire_observers(monkeypatch)
    clock = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: clock[-1])
    monkeypatch.setattr(operations, "recommend_due", lambda now: 0)
    brief = settings(max_examples=settings().max_examples // 4, stateful_step_count=30)
    with ThreadPoolExecutor(1) as thread:
        try:
            run_machine(lambda: Lane(edge, clock, lambda *call: thread.submit(*call).result()), settings=brief)
        finally:
            thread.submit(connections.close_all).result()
