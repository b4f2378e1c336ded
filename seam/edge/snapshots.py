"""Snapshots, the pointer to the current one, and the grants that they leave. Both lanes commit through `commit`."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from seam.edge.models import Grant, Participant, Pointer, Snapshot
from seam.edge.tables import Edge

KEPT = 20  # of each kind, besides those that are pinned

# Plain SQL: each is one conditional statement, which the ORM cannot say, and they run on every search.
_STORE = """
INSERT INTO {snapshot} AS old
    (participant_id, kind, result_id, request_key, schema_version, body, sequence, confirmed_at)
VALUES (%(participant)s, %(kind)s, %(result_id)s, %(request_key)s, %(schema_version)s, %(body)s, %(sequence)s, %(at)s)
ON CONFLICT (participant_id, kind, result_id) DO UPDATE
SET sequence = excluded.sequence, confirmed_at = excluded.confirmed_at WHERE old.sequence < excluded.sequence
"""
_POINT = """
INSERT INTO {pointer} AS old (participant_id, kind, sequence, result_id, asked)
VALUES (%(participant)s, %(kind)s, %(sequence)s, %(result_id)s, %(asked)s)
ON CONFLICT (participant_id, kind) DO UPDATE
SET sequence = excluded.sequence, result_id = excluded.result_id, asked = excluded.asked
WHERE old.sequence < excluded.sequence RETURNING 1
"""
_GRANT = """
INSERT INTO {grant} (participant_id, role_id, granted_at)
SELECT %(participant)s, unnest(%(role_ids)s::text[]), %(at)s ON CONFLICT DO NOTHING
"""
# The pointer's snapshot has the highest sequence, so it is never among these.
_PRUNE = """
DELETE FROM {snapshot} WHERE id IN (
    SELECT id FROM {snapshot} WHERE participant_id = %(participant)s AND kind = %(kind)s AND NOT pinned
    ORDER BY sequence DESC, id OFFSET %(kept)s)
"""


@dataclass(frozen=True, kw_only=True)
class Content:
    """A verified result, and when Core gave it."""

    result_id: str
    request_key: str
    schema_version: int
    body: bytes
    at: datetime


def next_sequence(edge: Edge[Any]) -> int:
    """Take this before the work starts. It comes from a Postgres sequence, so it costs no lock and no commit."""
    return int(edge.run("SELECT nextval(pg_get_serial_sequence('{pointer}', 'id'))", {})[0][0])


def commit(
    edge: Edge[Any],
    participant: Participant,
    content: Content,
    *,
    kind: str,
    sequence: int,
    role_ids: Collection[str],
    asked: bytes = b"",
) -> bool:
    """Store snapshot, pointer and grants, all or none. False if work that started later already holds the pointer."""
    values = vars(content) | {
        "participant": participant.pk,
        "kind": kind,
        "sequence": sequence,
        "body": zlib.compress(content.body, 1),
        "asked": asked,
        "role_ids": list(role_ids),
        "kept": KEPT,
    }
    with edge.atomic(savepoint=False):
        edge.lock(participant)
        edge.run(_STORE, values)
        return bool(edge.run(f"WITH granted AS ({_GRANT}), pruned AS ({_PRUNE}) {_POINT}", values))


def pointer(edge: Edge[Any], participant: Participant, kind: str) -> Pointer | None:
    return edge.rows(Pointer, participant).filter(kind=kind).first()


def current(edge: Edge[Any], participant: Participant, kind: str, *, schema_version: int) -> Content | None:
    """What the pointer names."""
    pointed = edge.rows(Pointer, participant).filter(kind=kind).values("result_id")
    return find(edge, participant, kind, schema_version=schema_version, result_id__in=pointed)


def find(edge: Edge[Any], participant: Participant, kind: str, *, schema_version: int, **where: Any) -> Content | None:
    """The newest snapshot with this `request_key` or `result_id`."""
    return _newest(edge, participant, kind=kind, schema_version=schema_version, **where)


def named(edge: Edge[Any], participant: Participant, result_id: str) -> Content | None:
    """Of any kind and schema: a pinned snapshot outlasts the version that made it."""
    return _newest(edge, participant, result_id=result_id)


def _newest(edge: Edge[Any], participant: Participant, **where: Any) -> Content | None:
    if (row := edge.rows(Snapshot, participant).filter(**where).order_by("sequence").last()) is None:
        return None
    return Content(
        result_id=row.result_id,
        request_key=row.request_key,
        schema_version=row.schema_version,
        body=zlib.decompress(row.body),
        at=row.confirmed_at,
    )


def pin(edge: Edge[Any], participant: Participant, result_id: str) -> None:
    edge.rows(Snapshot, participant).filter(result_id=result_id).update(pinned=True)


def discard(edge: Edge[Any], participant: Participant, **where: Any) -> None:
    """Delete these snapshots, and any pointer to one. Only while holding the participant's lock."""
    rows = edge.rows(Snapshot, participant).filter(**where)
    edge.rows(Pointer, participant).filter(result_id__in=rows.values("result_id")).delete()
    rows.delete()


def granted(edge: Edge[Any], participant: Participant, role_ids: Collection[str]) -> set[str]:
    """Those of the roles that this participant has been shown."""
    return set(edge.rows(Grant, participant).filter(role_id__in=role_ids).values_list("role_id", flat=True))
