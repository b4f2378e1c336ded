"""Storing claimed facts. Only a higher sequence replaces a stored fact, so repeats and reordering change nothing."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec
from django.db import connections
from django.db.models import QuerySet

from seam.messages.base import Invalid, canonical, content_id
from seam.messages.facts import (
    MAX_FACT_BYTES,
    PURPOSES,
    Fact,
    Noun,
    Profile,
    Rotation,
    decode_fact,
    is_past_retention,
    noun_of,
)
from seam.messages.lanes import Claimed
from zones.core.db import CORE
from zones.core.lanes.models import Alias, Participant, Quarantined, Receipt
from zones.core.lanes.participants import holding

_STORE = """
INSERT INTO core_storedfact AS stored (participant_id, stream, role_id, undone, sequence, at, profile)
SELECT DISTINCT ON (participant, role_id) participant, %s, role_id, undone, sequence, at, profile
FROM unnest(%b::text[], %b::text[], %b::bool[], %b::bigint[], %b::timestamptz[], %b::bytea[])
    given(participant, role_id, undone, sequence, at, profile)
ORDER BY participant, role_id, sequence DESC
ON CONFLICT (participant_id, stream, role_id) DO UPDATE
SET undone = excluded.undone, sequence = excluded.sequence, at = excluded.at, profile = excluded.profile
WHERE excluded.sequence > stored.sequence
RETURNING participant_id
"""
_KEPT_BYTES = 100_000  # of a fact that is refused for its size


class Split(NamedTuple):
    accepted: tuple[str, ...]
    rejected: tuple[str, ...]


def accept(noun: Noun, stream: str, claimed: Sequence[Claimed], *, now: datetime) -> Split:
    """Each fact is stored, dropped or quarantined by the time that this returns."""
    facts: list[Fact] = []
    faults: list[tuple[Claimed, str]] = []
    for each in claimed:
        try:
            facts.append(_read(each, noun, stream))
        except Invalid as fault:
            faults.append((each, str(fault)))
    with holding([key for key in {each.key for each in claimed} if noun_of(key) == noun]) as owners:
        erased = {key for key, owner in owners.items() if owner.erased_at}
        live = [fact for fact in facts if fact.key not in erased and not is_past_retention(stream, fact.at, now)]
        faults = [(each, reason) for each, reason in faults if each.key not in erased]
        if stream == "rotation":
            applied, refused = _rotate(live, owners)
            faults += [(each, "The new key is another participant's.") for each in claimed if each.id in refused]
        else:
            applied = _store(stream, live, owners, now)
        _quarantine(noun, stream, faults, owners, now)
        ignored = len(claimed) - applied - len(faults)
        Receipt.objects.create(
            noun=noun, stream=stream, applied=applied, ignored=ignored, quarantined=len(faults), received_at=now
        )
    rejected = {each.id for each, _ in faults}
    return Split(tuple({each.id for each in claimed} - rejected), tuple(rejected))


def retry(rows: QuerySet[Quarantined], *, now: datetime) -> int:
    """Read quarantined facts again, as after an upgrade. Gives how many were accepted, and so left quarantine."""
    freed = 0
    for noun, stream in rows.order_by().values_list("noun", "stream").distinct():
        ids = list(rows.filter(noun=noun, stream=stream).values_list("id", flat=True))
        for start in range(0, len(ids), 200):
            held = Quarantined.objects.filter(id__in=ids[start : start + 200])
            claimed = [Claimed(row.fact_id, row.key, bytes(row.body)) for row in held if row.key]
            split = accept(noun, stream, claimed, now=now)  # type: ignore[arg-type]
            freed += held.filter(fact_id__in=split.accepted).delete()[0]
    return freed


def _read(claimed: Claimed, noun: Noun, stream: str) -> Fact:
    if noun_of(claimed.key) != noun:
        raise Invalid(f"It came under no {noun}'s key, so nothing of it was kept.")
    if len(claimed.body) > MAX_FACT_BYTES:
        raise Invalid(f"It is larger than {MAX_FACT_BYTES:,} bytes.")
    try:
        fact = decode_fact(claimed.body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Invalid(f"It is no known fact: {str(error)[:300]!r}") from None
    if fact.id() != claimed.id:
        raise Invalid("Its bytes do not match its id.")
    if (fact.key, fact.body.stream) != (claimed.key, stream):
        raise Invalid("It came under another key or stream than its own.")
    if fact.purpose != PURPOSES[noun]:
        raise Invalid(f"The facts of a {noun} may not serve {fact.purpose}.")
    if isinstance(fact.body, Rotation) and noun_of(fact.body.new_key) != noun:
        raise Invalid(f"The new key is not a {noun}'s.")
    return fact


def _store(stream: str, facts: list[Fact], owners: dict[str, Participant], now: datetime) -> int:
    columns = (
        [owners[fact.key].id for fact in facts],
        [fact.body.role_id for fact in facts],
        [fact.body.undone for fact in facts],
        [fact.sequence for fact in facts],
        [fact.at for fact in facts],
        [canonical(fact.body) if isinstance(fact.body, Profile) else None for fact in facts],
    )
    with connections[CORE].cursor() as cursor:
        cursor.execute(_STORE, [stream, *columns])
        changed = [participant for (participant,) in cursor.fetchall()]
    if stream != "shown":  # a list that changed for having been seen would never hold still
        Participant.objects.filter(id__in=set(changed), noun="person", due=None).update(due=now)
    return len(changed)


def _rotate(facts: list[Fact], owners: dict[str, Participant]) -> tuple[int, set[str]]:
    """Gives the number of new aliases, and the ids of facts that claim a key already taken."""
    applied, refused = 0, set()
    for fact in facts:
        assert isinstance(fact.body, Rotation)
        owner = owners[fact.key]
        alias, created = Alias.objects.get_or_create(key=fact.body.new_key, defaults={"participant": owner})
        if created:
            applied += Participant.objects.filter(id=owner.id).update(key=alias.key)
        elif alias.participant_id != owner.id:
            refused.add(fact.id())
    return applied, refused


def _quarantine(
    noun: Noun, stream: str, faults: list[tuple[Claimed, str]], owners: dict[str, Participant], now: datetime
) -> None:
    rows = {}
    for claimed, reason in faults:
        owner = owners.get(claimed.key)  # with no owner, erasure could not find the bytes again
        row = Quarantined(
            id=content_id("held", claimed.id, claimed.key),
            participant=owner,
            noun=noun,
            stream=stream,
            fact_id=claimed.id,
            key=claimed.key if owner else "",
            body=(claimed.body if len(claimed.body) <= MAX_FACT_BYTES else claimed.body[:_KEPT_BYTES])
            if owner
            else b"",
            reason=reason,
            received_at=now,
        )
        rows[row.id] = row
    Quarantined.objects.bulk_create(
        rows.values(), update_conflicts=True, unique_fields=["id"], update_fields=["reason"]
    )
