"""Being forgotten. The request is queued with the change that causes it, and leaves only on Core's receipt."""

from datetime import datetime
from typing import Any

import msgspec

from seam.edge import outbox, participants
from seam.edge.deliveries import KIND
from seam.edge.lane_models import Outgoing, QueuedErasure
from seam.edge.models import Key, Participant, Pointer, Snapshot
from seam.edge.tables import Edge
from seam.messages.base import NotFound
from seam.messages.lanes import Erasure


class Progress(msgspec.Struct):
    """`done_at` is null until the job database has confirmed every erasure with a receipt."""

    requested_at: datetime
    done_at: datetime | None
    receipts: list[str]


def delete(edge: Edge[Any], participant: Participant, *, now: datetime) -> str:
    """The only way to delete a participant. Gives the ticket for `progress`."""
    with edge.atomic():
        edge.lock(participant)
        ticket = _queue(edge, participant, now)
        edge.participant._default_manager.filter(pk=participant.pk).delete()
    return ticket


def stop_learning(edge: Edge[Any], participant: Participant, *, now: datetime) -> None:
    with edge.atomic():
        edge.lock(participant)
        if not outbox.is_learning(edge, participant):
            return
        _queue(edge, participant, now)
        edge.rows(Key, participant).delete()
        edge.rows(Outgoing, participant).delete()
        edge.rows(Pointer, participant).filter(kind=KIND).delete()
        edge.rows(Snapshot, participant).filter(kind=KIND).delete()


def start_learning(edge: Edge[Any], participant: Participant, *, now: datetime) -> None:
    """Under a key that nothing ties to an earlier one."""
    with edge.atomic():
        edge.lock(participant)
        if not outbox.is_learning(edge, participant):
            participants.add_key(edge, participant, now=now)


def _queue(edge: Edge[Any], participant: Participant, now: datetime) -> str:
    standing = outbox.standing_of(edge, participant)
    keys = [*edge.rows(Key, participant).values_list("value", flat=True), *filter(None, [standing.next_key])]
    edge.rows(QueuedErasure).create(ticket=standing.ticket, keys=keys, requested_at=now, done_at=None if keys else now)
    standing.next_key, standing.sequence = "", 0  # a count that ran on would tie the next key to this one
    standing.save()
    outbox.wake_core(edge)
    return standing.ticket


def progress(edge: Edge[Any], ticket: str) -> Progress | None:
    rows = list(edge.rows(QueuedErasure).filter(ticket=ticket).order_by("requested_at"))
    if not rows:
        return None
    done = [row.done_at for row in rows if row.done_at]
    receipts = [row.receipt for row in rows if row.receipt]
    return Progress(rows[-1].requested_at, max(done) if len(done) == len(rows) else None, receipts)


def receipt(edge: Edge[Any], ticket: str) -> Progress:
    if (found := progress(edge, ticket)) is None:
        raise NotFound("There is no such receipt. One is kept for 90 days after the deletion is done.")
    return found


def pending(edge: Edge[Any], limit: int) -> tuple[Erasure, ...]:
    rows = edge.rows(QueuedErasure).filter(done_at=None).order_by("requested_at")[:limit]
    return tuple(Erasure(row.id, tuple(row.keys)) for row in rows)


def confirm(edge: Edge[Any], receipts: dict[str, str], *, now: datetime) -> int:
    with edge.atomic():
        rows = edge.rows(QueuedErasure).filter(id__in=receipts, done_at=None).order_by("id").select_for_update()
        verified = [row for row in rows if receipts[row.id] == Erasure(row.id, tuple(row.keys)).receipt()]
        for row in verified:
            row.keys, row.done_at, row.receipt = [], now, receipts[row.id]
        return edge.rows(QueuedErasure).bulk_update(verified, ["keys", "done_at", "receipt"])
