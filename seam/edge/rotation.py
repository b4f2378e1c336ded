"""A new key for the same history. Facts keep the old key until Core knows both, so their order never matters."""

import secrets
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from seam.edge import outbox
from seam.edge.lane_models import Outgoing, Standing
from seam.edge.models import Key, Participant
from seam.edge.tables import Edge
from seam.messages.base import Invalid, NotFound
from seam.messages.facts import Rotation, decode_fact

MAX_EPOCHS = 1_000


def rotate(edge: Edge[Any], participant: Participant, *, now: datetime) -> None:
    with edge.atomic():
        edge.lock(participant)
        epochs = edge.rows(Key, participant).count()
        if not epochs:
            raise Invalid("While learning is off there is no key to replace.")
        if epochs >= MAX_EPOCHS:
            raise Invalid(f"A key can be replaced {MAX_EPOCHS:,} times. Turn learning off and on to start afresh.")
        if edge.rows(Outgoing, participant).filter(stream="rotation", state="waiting").exists():
            return
        standing = outbox.standing_of(edge, participant)
        # The same key again after a rejection, since an operator may yet free that one from quarantine.
        standing.next_key = standing.next_key or f"{edge.key_prefix}_{secrets.token_hex(16)}"
        standing.save(update_fields=["next_key"])
        outbox.record(edge, participant, Rotation(standing.next_key), now=now)


def finish(edge: Edge[Any], accepted: QuerySet[Outgoing]) -> None:
    """Inside the transaction that acknowledges these rotations."""
    for row in sorted(accepted, key=lambda row: row.participant_id):
        body = decode_fact(row.body).body
        assert isinstance(body, Rotation)
        participant = edge.participant(pk=row.participant_id)
        with suppress(NotFound):
            edge.lock(participant)
            if edge.rows(Standing, participant).filter(next_key=body.new_key).update(next_key=""):
                epoch = edge.rows(Key, participant).latest("epoch").epoch + 1
                edge.rows(Key).create(participant=participant, epoch=epoch, value=body.new_key)  # type: ignore[misc]
