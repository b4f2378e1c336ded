"""The edge's tables are abstract, so these run on CareerVector's."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.db import connections
from hypothesis import given
from hypothesis import strategies as st

from seam.edge import participants, snapshots
from seam.edge.models import Grant, Key, Link, Pointer, Snapshot
from seam.messages.base import Invalid, NotFound
from zones.careervector.workspaces.models import EDGE

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.fixture
def person(databases):
    return participants.create(EDGE, now=NOON)[0]


def commit(person, number, *, kind="search", body=None, sequence=None):
    content = snapshots.Content(
        result_id=f"res_{number}", request_key="req", schema_version=1, body=body or b"%d" % number, at=NOON
    )
    return snapshots.commit(EDGE, person, content, kind=kind, sequence=sequence or number, role_ids=[f"role{number}"])


def current(person, kind="search"):
    return snapshots.current(EDGE, person, kind, schema_version=1).body


@given(st.lists(st.integers(1, 60), min_size=1, max_size=4, unique=True))
def test_the_work_that_started_last_holds_the_pointer_whenever_it_ends(databases, order):
    person = participants.create(EDGE, now=NOON)[0]
    moved = [commit(person, number) for number in order]
    assert current(person) == b"%d" % max(order)
    assert moved == [number == max(order[: place + 1]) for place, number in enumerate(order)]


def test_racing_commits_leave_the_newest(person):
    def work(number):
        commit(person, number)
        connections.close_all()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(30, 0, -1)))
    assert current(person) == b"30"


def test_each_kind_has_its_own_pointer(person):
    commit(person, 9)
    commit(person, 1, kind="radar")
    assert (current(person), current(person, "radar")) == (b"9", b"1")


def test_a_failure_between_snapshot_and_pointer_leaves_neither(person):
    stored = []

    def fail_at_the_pointer(execute, sql, params, many, context):
        if f"INSERT INTO {EDGE.table(Pointer)._meta.db_table}" in sql:
            stored.append(EDGE.rows(Snapshot).count())
            raise ConnectionError
        return execute(sql, params, many, context)

    with connections[EDGE.alias].execute_wrapper(fail_at_the_pointer), pytest.raises(ConnectionError):
        commit(person, 1)
    assert stored == [1]
    assert [EDGE.rows(table).count() for table in (Snapshot, Pointer, Grant)] == [0, 0, 0]


def test_a_stored_body_is_never_replaced(person):
    commit(person, 1)
    commit(person, 1, body=b"other", sequence=2)
    assert current(person) == b"1"


def test_old_snapshots_are_pruned_but_grants_and_pinned_ones_stay(person):
    commit(person, 1)
    EDGE.rows(Snapshot).update(pinned=True)
    for number in range(2, snapshots.KEPT + 5):
        commit(person, number)
    kept = set(EDGE.rows(Snapshot).values_list("sequence", flat=True))
    assert kept == {1, *range(5, snapshots.KEPT + 5)}
    assert snapshots.granted(EDGE, person, ["role2", "never shown"]) == {"role2"}


def test_a_snapshot_of_another_schema_is_not_served(person):
    commit(person, 1)
    assert snapshots.find(EDGE, person, "search", schema_version=1, request_key="req")
    assert snapshots.find(EDGE, person, "search", schema_version=2, request_key="req") is None


def test_work_that_ends_after_a_deletion_stores_nothing(person):
    EDGE.participant.objects.all().delete()
    with pytest.raises(NotFound):
        commit(person, 1)


def test_keys_are_random_and_versioned(person):
    first = person.keys.latest("epoch")
    participants.add_key(EDGE, person, now=NOON)
    second = person.keys.latest("epoch")
    assert (first.epoch, second.epoch, second.value[:3]) == (1, 2, "pk_")
    assert len(set(EDGE.rows(Key).values_list("value"))) == 2


def test_only_a_digest_is_stored_and_the_last_link_cannot_be_revoked(person):
    first = EDGE.rows(Link).get()
    second, token = participants.add_link(EDGE, person, label="Phone", now=NOON)
    assert token not in str(list(EDGE.rows(Link).values()))
    participants.revoke_link(EDGE, person, first.pk)
    with pytest.raises(Invalid, match="only link"):
        participants.revoke_link(EDGE, person, second.pk)
    assert participants.open_link(EDGE, token, now=NOON).participant == person
