"""A participant's search: ask Core, verify, commit, and fall back on a stored copy when Core cannot answer."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from seam.dispatch import Caller
from seam.edge import snapshots
from seam.edge.models import Participant
from seam.edge.tables import Edge
from seam.messages.base import Unavailable, canonical
from seam.messages.search import SCHEMA_VERSION, Provenance, Results, Search, SearchAnswer

KIND = "search"


@dataclass(frozen=True)
class Found:
    answer: SearchAnswer
    at: datetime  # when Core gave it
    stored_copy: bool = False
    degraded: bool = False  # Core was asked, and could not answer


def search(
    edge: Edge[Any], participant: Participant, core: Caller, request: Search, *, asked: Search, now: datetime
) -> Found:
    """`asked` is the search as typed, before the zone added to it; `last_asked` gives it back."""
    sequence, key = snapshots.next_sequence(edge), request.key()
    try:
        answer = core(request)
        if answer.request_key != key or not answer.is_intact():
            raise Unavailable("The answer to this search arrived damaged.")
    except Unavailable:
        stored = snapshots.find(edge, participant, KIND, schema_version=SCHEMA_VERSION, request_key=key)
        if stored is None or (copy := _read(stored)) is None:
            raise
        return Found(copy, stored.at, stored_copy=True, degraded=True)
    content = snapshots.Content(
        result_id=answer.result_id,
        request_key=key,
        schema_version=SCHEMA_VERSION,
        body=canonical((key, answer.provenance, answer.results)),  # the very bytes that the result id hashes
        at=now,
    )
    shown = [role.id for role in answer.results.roles]
    snapshots.commit(edge, participant, content, kind=KIND, sequence=sequence, role_ids=shown, asked=canonical(asked))
    return Found(answer, now)


def last_asked(edge: Edge[Any], participant: Participant) -> Search | None:
    pointer = snapshots.pointer(edge, participant, KIND)
    try:
        return msgspec.json.decode(pointer.asked, type=Search) if pointer else None
    except msgspec.DecodeError:
        return None  # written under another schema


def current(edge: Edge[Any], participant: Participant, request: Search) -> Found | None:
    """The pointer's list, if it answers this request."""
    stored = snapshots.current(edge, participant, KIND, schema_version=SCHEMA_VERSION)
    if stored is None or stored.request_key != request.key() or (copy := _read(stored)) is None:
        return None
    return Found(copy, stored.at, stored_copy=True)


def _read(stored: snapshots.Content) -> SearchAnswer | None:
    try:
        key, provenance, results = msgspec.json.decode(stored.body, type=tuple[str, Provenance, Results])
    except msgspec.DecodeError:
        return None
    answer = SearchAnswer(result_id=stored.result_id, request_key=key, provenance=provenance, results=results)
    return answer if answer.is_intact() else None
