"""What an edge forgets with age."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from seam.edge import erasure
from seam.edge.lane_models import Lease, Outgoing, QueuedErasure
from seam.edge.tables import Edge
from seam.messages.facts import KEEP_FACTS, KEEP_SHOWN

KEEP_LEASES = timedelta(days=1)
KEEP_ERASURE_RECEIPTS = timedelta(days=90)


def expire(edge: Edge[Any], *, abandoned_after: timedelta | None, now: datetime) -> None:
    """With None, no participant is deleted."""
    if abandoned_after is not None:
        _delete_idle(edge, now - abandoned_after, now)
    facts: QuerySet[Any] = edge.rows(Outgoing)
    replaced = facts.filter(participant=OuterRef("participant"), role_id="", stream="profile", id__gt=OuterRef("id"))
    old = facts.filter(Q(at__lt=now - KEEP_FACTS) | Q(stream="shown", at__lt=now - KEEP_SHOWN))
    old.filter(~Q(stream="profile") | Exists(replaced)).delete()
    edge.rows(Lease).filter(expires_at__lt=now - KEEP_LEASES).delete()
    edge.rows(QueuedErasure).filter(done_at__lt=now - KEEP_ERASURE_RECEIPTS).delete()


def _delete_idle(edge: Edge[Any], since: datetime, now: datetime) -> None:
    idle = edge.participant._default_manager.filter(last_active_at__lt=since)
    for participant in idle.only("pk"):
        with edge.atomic():
            if idle.filter(pk=participant.pk).select_for_update().values_list("pk"):  # unless it has just come back
                erasure.delete(edge, participant, now=now)
