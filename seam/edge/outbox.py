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

from seam.edge import snapshots
from seam.edge.lane_models import Outgoing, Standing
from seam.edge.models import Key, Participant
from seam.edge.tables import Edge
from seam.messages.base import canonical
from seam.messages.facts import Body, Interaction, Profile, decode_fact, fact_about
from seam.messages.lanes import ROUND_TASK

_last_wake = -math.inf


def is_learning(edge: Edge[Any], participant: Participant) -> bool:
    return edge.rows(Key, participant).exists()


def record(edge: Edge[Any], participant: Participant, *bodies: Body, now: datetime) -> int:
    """Append the facts that are news, and give their number. While learning is off, none is.

    An interaction is news if a snapshot granted its role and it is not already so; a profile, if it differs.
    """
    with edge.atomic():
        edge.lock(participant)
        key = edge.rows(Key, participant).order_by("epoch").values_list("value", flat=True).last()
        if key is None or not (news := _news(edge, participant, bodies)):
            return 0
        standing = standing_of(edge, participant)
        at = now.astimezone(UTC).replace(microsecond=0)
        rows = [
            outgoing(edge, participant, key, standing.sequence + number, at, body)
            for number, body in enumerate(news, 1)
        ]
        edge.rows(Outgoing).bulk_create(rows, batch_size=2_000)
        standing.sequence += len(rows)
        standing.save(update_fields=["sequence"])
        wake_core(edge)
    return len(rows)


def standing_of(edge: Edge[Any], participant: Participant) -> Standing:
    """Only while holding the participant's lock."""
    return edge.rows(Standing).get_or_create(participant=participant)[0]  # type: ignore[misc]


def outgoing(edge: Edge[Any], participant: Participant, key: str, sequence: int, at: datetime, body: Body) -> Outgoing:
    fact = fact_about(key, sequence, at, body)
    return edge.table(Outgoing)(  # type: ignore[misc]
        participant=participant,
        fact_id=fact.id(),
        key=key,
        stream=body.stream,
        role_id=body.role_id,
        undone=body.undone,
        body=fact.encode(),
        at=at,
    )


def _news(edge: Edge[Any], participant: Participant, bodies: Sequence[Body]) -> list[Body]:
    earlier = edge.rows(Outgoing, participant).order_by("id")
    roles = {body.role_id for body in bodies if isinstance(body, Interaction)}
    granted = snapshots.granted(edge, participant, roles)
    known = earlier.filter(role_id__in=granted).values_list("stream", "role_id", "undone")
    undone = {(stream, role): state for stream, role, state in known}
    news: list[Body] = []
    for body in bodies:
        if isinstance(body, Interaction):
            if body.role_id not in granted or undone.get((body.kind, body.role_id), True) == body.undone:
                continue
            undone[body.kind, body.role_id] = body.undone
        elif (
            isinstance(body, Profile)
            and not news
            and _is_current(earlier.filter(role_id="", stream="profile").last(), body)
        ):
            continue
        news.append(body)
    return news


def _is_current(row: Outgoing | None, profile: Profile) -> bool:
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
