"""Finding and locking participants by key."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import connections, transaction

from seam.messages.facts import noun_of
from zones.core.db import CORE
from zones.core.lanes.models import Participant

_ENROL = """
WITH given AS (SELECT * FROM unnest(%s::text[], %s::text[]) given(key, noun)), new AS (
    INSERT INTO core_alias (key, participant_id) SELECT key, key FROM given ORDER BY key
    ON CONFLICT DO NOTHING RETURNING key
)
INSERT INTO core_participant (id, key, noun) SELECT key, key, noun FROM given JOIN new USING (key)
"""
_LOCK = """
SELECT participant.*, alias.key AS asked FROM core_alias alias
JOIN core_participant participant ON participant.id = alias.participant_id
WHERE alias.key = ANY(%s) ORDER BY participant.id FOR NO KEY UPDATE OF participant
"""


@contextmanager
def holding(keys: Collection[str]) -> Iterator[dict[str, Participant]]:
    """A transaction that holds each key's participant, which is made if need be.

    Enrolling commits first and locks go in id order, so that workers cannot deadlock.
    """
    listed = list(keys)
    with connections[CORE].cursor() as cursor:
        cursor.execute(_ENROL, [listed, [noun_of(key) for key in listed]])
    with transaction.atomic(using=CORE):
        yield {vars(participant)["asked"]: participant for participant in Participant.objects.raw(_LOCK, [listed])}
