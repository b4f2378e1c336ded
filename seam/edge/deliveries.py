"""Taking a list from Core's recommender. Its snapshot's body is the `RadarList`, as JSON."""

from datetime import datetime
from typing import Any

import msgspec

from seam.edge import snapshots
from seam.edge.models import Participant
from seam.edge.tables import Edge
from seam.messages.base import Invalid, NotFound, canonical
from seam.messages.lanes import Deliver, Outcome, batch_id
from seam.messages.radar import SCHEMA_VERSION, RadarList

KIND = "radar"

# One statement, so that a key is found even while a rotation moves it from the one table to the other.
_OWNER = """
SELECT participant_id FROM {key} WHERE value = %(key)s
UNION ALL SELECT participant_id FROM {standing} WHERE next_key = %(key)s AND next_key <> ''
"""
_POINTER = "SELECT sequence, result_id FROM {pointer} WHERE participant_id = %(participant)s AND kind = %(kind)s"


def receive(edge: Edge[Any], request: Deliver, *, now: datetime) -> Outcome:
    listing = _verify(request)
    if edge.noun != "person" or (participant := _owner(edge, request.key)) is None:
        return "unknown"
    try:
        with edge.atomic():
            edge.lock(participant)
            if _owner(edge, request.key) is None:  # learning was turned off while we waited
                return "unknown"
            return _commit(edge, participant, request, listing, now)
    except NotFound:
        return "unknown"


def _verify(request: Deliver) -> RadarList:
    if request.batch_id != batch_id(request.key, request.order, request.result_id):
        raise Invalid("The delivery does not match its batch id.")
    try:
        listing = msgspec.json.decode(request.body, type=RadarList)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Invalid(f"The delivery is no known list: {error}.") from None
    if listing.result_id != request.result_id or not listing.is_intact() or canonical(listing) != request.body:
        raise Invalid("The delivery's bytes do not match its result id.")
    return listing


def _owner(edge: Edge[Any], key: str) -> Participant | None:
    found = edge.run(_OWNER, {"key": key})
    return edge.participant(pk=found[0][0]) if found else None


def _commit(edge: Edge[Any], participant: Participant, request: Deliver, listing: RadarList, now: datetime) -> Outcome:
    if any(name.encode() in request.body for name in (str(participant.pk), participant.pk.hex, request.key)):
        raise Invalid("The delivery carries an identity.")
    for order, result_id in edge.run(_POINTER, {"participant": participant.pk, "kind": KIND}):
        if order >= request.order:
            return "repeated" if result_id == request.result_id else "superseded"
    content = snapshots.Content(
        result_id=listing.result_id,
        request_key=listing.request_key,
        schema_version=SCHEMA_VERSION,
        body=request.body,
        at=now,
    )
    roles = [role.id for role in listing.roles]
    snapshots.commit(edge, participant, content, kind=KIND, sequence=request.order, role_ids=roles)
    return "delivered"
