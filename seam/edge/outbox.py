"""Writing facts, in the transaction of the change that they describe."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from threading import Thread
from typing import Any

import msgspec
from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

from seam.edge.lane_models import Outgoing, Standing, random_name
from seam.edge.models import Key, Participant
from seam.edge.tables import Edge
from seam.messages.base import canonical
from seam.messages.facts import Body, Fact, Interaction, Profile, decode_fact, fact_about
from seam.messages.lanes import ROUND_TASK

# Plain SQL, since every search runs these.
_STATE = """
SELECT (SELECT value FROM {key} WHERE participant_id = %(participant)s ORDER BY epoch DESC LIMIT 1),
    (SELECT sequence FROM {standing} WHERE participant_id = %(participant)s)
"""
# A role that no snapshot granted gives no row.
_KNOWN = """
SELECT role_id, fact.stream, fact.undone FROM {grant} LEFT JOIN {outgoing} fact USING (participant_id, role_id)
WHERE participant_id = %(participant)s AND role_id = ANY(%(roles)s::text[]) ORDER BY fact.id
"""
_APPEND = """
WITH counted AS (
    INSERT INTO {standing} (participant_id, sequence, next_key, ticket)
    VALUES (%(participant)s, %(sequence)s, '', %(ticket)s)
    ON CONFLICT (participant_id) DO UPDATE SET sequence = excluded.sequence
)
INSERT INTO {outgoing} (participant_id, key, at, fact_id, stream, role_id, undone, body)
SELECT %(participant)s, %(key)s, %(at)s, id, stream, role_id, undone, convert_to(body, 'UTF8')
FROM json_to_recordset(%(facts)s::json) fact(id text, stream text, role_id text, undone bool, body text)
"""

_last_wake = -math.inf


def is_learning(edge: Edge[Any], participant: Participant) -> bool:
    return edge.rows(Key, participant).exists()


def record(edge: Edge[Any], participant: Participant, *bodies: Body, now: datetime) -> int:
    """Append the facts that are news, and give their number. While learning is off, none is.

    An interaction is news if a snapshot granted its role and it is not already so; a profile, if it differs.
    """
    with edge.atomic(savepoint=False):
        edge.lock(participant)
        ((key, last),) = edge.run(_STATE, {"participant": participant.pk})
        if key is None or not (news := _news(edge, participant, bodies)):
            return 0
        at = now.astimezone(UTC).replace(microsecond=0)
        facts = [fact_about(key, sequence, at, body) for sequence, body in enumerate(news, (last or 0) + 1)]
        standing = {"participant": participant.pk, "sequence": facts[-1].sequence, "ticket": random_name()}
        edge.run(_APPEND, standing | {"key": key, "at": at, "facts": canonical(list(map(_row, facts))).decode()})
        wake_core(edge)
    return len(facts)


def standing_of(edge: Edge[Any], participant: Participant) -> Standing:
    """Only while holding the participant's lock."""
    return edge.rows(Standing).get_or_create(participant=participant)[0]  # type: ignore[misc]


def _row(fact: Fact) -> dict[str, object]:
    body, text = fact.body, fact.encode().decode()
    return {"id": fact.id(), "stream": body.stream, "role_id": body.role_id, "undone": body.undone, "body": text}


def _news(edge: Edge[Any], participant: Participant, bodies: Sequence[Body]) -> list[Body]:
    roles = list({body.role_id for body in bodies if isinstance(body, Interaction)})
    known = edge.run(_KNOWN, {"participant": participant.pk, "roles": roles}) if roles else []
    granted = {role for role, _, _ in known}
    undone = {(stream, role): state for role, stream, state in known}
    news: list[Body] = []
    for body in bodies:
        if isinstance(body, Interaction):
            if body.role_id not in granted or undone.get((body.kind, body.role_id), True) == body.undone:
                continue
            undone[body.kind, body.role_id] = body.undone
        elif isinstance(body, Profile) and not news and _is_current(edge, participant, body):
            continue
        news.append(body)
    return news


def _is_current(edge: Edge[Any], participant: Participant, profile: Profile) -> bool:
    row = edge.rows(Outgoing, participant).filter(role_id="", stream="profile").order_by("id").last()
    with suppress(msgspec.DecodeError):  # written under another version
        return row is not None and canonical(decode_fact(row.body).body) == canonical(profile)
    return False


def wake_core(edge: Edge[Any]) -> None:
    """After the commit, and off the request's thread. A lost wake-up only means waiting for the next round."""
    transaction.on_commit(_wake, using=edge.alias, robust=True)


def _wake() -> None:
    global _last_wake
    if time.monotonic() - _last_wake > 1:
        _last_wake = time.monotonic()
        Thread(target=_send, daemon=True).start()


def _send() -> None:
    broker = current_app.connection_for_write(transport_options={"max_retries": 0})
    with suppress(OperationalError, RedisError), broker:
        current_app.send_task(ROUND_TASK, connection=broker, retry=False, ignore_result=True)
