"""Handing facts to Core under leases, and settling them."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Max, Min, QuerySet

from seam.edge import rotation
from seam.edge.lane_models import Lease, Outgoing, QueuedErasure
from seam.edge.participants import digest
from seam.edge.tables import Edge
from seam.messages.base import Invalid, content_id
from seam.messages.facts import STREAMS
from seam.messages.lanes import Acknowledge, Acknowledged, Backlog, Batch, Claim, Claimed, LeaseLost, StreamState

_BACKLOG = """
SELECT stream, count(*), min(at), min(id) - 1 FROM {outgoing} WHERE state = 'waiting' GROUP BY stream
"""
_CLAIM = """
WITH free AS (
    SELECT id, octet_length(body) AS size FROM {outgoing}
    WHERE state = 'waiting' AND stream = %(stream)s AND (leased_until IS NULL OR leased_until <= %(now)s)
    ORDER BY id LIMIT %(facts)s FOR UPDATE SKIP LOCKED
), sized AS (
    SELECT id, sum(size) OVER (ORDER BY id) AS total, row_number() OVER (ORDER BY id) AS place FROM free
)
UPDATE {outgoing} SET leased_until = %(until)s
WHERE id = ANY(ARRAY(SELECT id FROM sized WHERE total <= %(bytes)s OR place = 1))
RETURNING id, fact_id, key, body
"""
# A locked row is being deleted with its participant. Waiting for it could deadlock with that deletion.
_SETTLE = """
UPDATE {outgoing} SET state = CASE WHEN fact_id = ANY(%(rejected)s::text[]) THEN 'rejected' ELSE 'accepted' END
WHERE id = ANY(ARRAY(SELECT id FROM {outgoing} WHERE id = ANY(%(rows)s::bigint[]) FOR UPDATE SKIP LOCKED))
"""


def backlog(edge: Edge[Any]) -> Backlog:
    waiting = {stream: StreamState(*state) for stream, *state in edge.run(_BACKLOG, {})}
    settled = StreamState(0, None, edge.rows(Outgoing).aggregate(last=Max("id", default=0))["last"])
    erasures = edge.rows(QueuedErasure).filter(done_at=None).aggregate(count=Count("id"), oldest=Min("requested_at"))
    streams = {stream: waiting.get(stream, settled) for stream in STREAMS}
    return Backlog(edge.noun, streams, erasures["count"], erasures["oldest"])


def claim(edge: Edge[Any], request: Claim, *, now: datetime) -> Batch:
    until = now + timedelta(seconds=request.seconds)
    limits = {"stream": request.stream, "facts": request.max_facts, "bytes": request.max_bytes}
    with edge.atomic():
        rows = sorted(edge.run(_CLAIM, limits | {"now": now, "until": until}))
        if not rows:
            return Batch(edge.noun, "", ())
        secret = secrets.token_hex(24)
        facts = tuple(Claimed(*row[1:]) for row in rows)
        edge.rows(Lease).create(
            digest=digest(secret),
            stream=request.stream,
            row_ids=[row[0] for row in rows],
            facts=content_id("facts", sorted(fact.id for fact in facts)),
            expires_at=until,
        )
    return Batch(edge.noun, secret, facts)


def acknowledge(edge: Edge[Any], request: Acknowledge, *, now: datetime) -> Acknowledged:
    name = digest(request.lease)
    receipt = content_id("ack", name, sorted(request.accepted), sorted(request.rejected))
    with edge.atomic():
        lease = edge.rows(Lease).select_for_update().filter(digest=name).first()
        if lease is None or (not lease.receipt and lease.expires_at <= now):
            raise LeaseLost("This lease has expired, or was never given.")
        if lease.facts != content_id("facts", sorted(request.accepted + request.rejected)):
            raise Invalid("Each fact of the lease, and no other, must be either accepted or rejected.")
        if lease.receipt not in ("", receipt):
            raise Invalid("This lease was acknowledged with another split.")
        if not lease.receipt:
            if lease.stream == "rotation":
                rows: QuerySet[Any] = edge.rows(Outgoing)
                rotation.finish(edge, rows.filter(id__in=lease.row_ids, fact_id__in=request.accepted))
            edge.run(_SETTLE, {"rows": lease.row_ids, "rejected": list(request.rejected)})
            edge.rows(Lease).filter(digest=name).update(receipt=receipt, row_ids=[])
    return Acknowledged(receipt)
