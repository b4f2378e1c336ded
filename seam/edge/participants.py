"""A participant's beginning, its keys, and the links that open it."""

import hashlib
import re
import secrets
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from seam.edge.models import Key, Link, Participant
from seam.edge.tables import Edge
from seam.messages.base import Invalid, NotFound

MAX_LINKS = 100
# Noting every visit would make each read a write.
ACTIVITY_STEP = timedelta(hours=1)
_TOKEN = re.compile(r"[0-9a-f]{48}")  # 192 bits; no dash or underscore for a chat program to cut a link at


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def create[ParticipantT: Participant](edge: Edge[ParticipantT], *, now: datetime) -> tuple[ParticipantT, str]:
    """A new participant with its first key, and the token of its first link."""
    with edge.atomic():
        participant = edge.participant._default_manager.create(created_at=now, last_active_at=now)
        add_key(edge, participant, now=now)
        return participant, add_link(edge, participant, label="First link", now=now)[1]


def add_key(edge: Edge[Any], participant: Participant, *, now: datetime) -> Key:
    """Start the next epoch. A key is random, so nothing but this table ties it to the participant."""
    with edge.atomic():
        edge.lock(participant)
        last = edge.rows(Key, participant).order_by("epoch").last()
        value = f"{edge.key_prefix}_{secrets.token_hex(16)}"
        return edge.add(Key, participant, epoch=last.epoch + 1 if last else 1, value=value, created_at=now)


def add_link(edge: Edge[Any], participant: Participant, *, label: str, now: datetime) -> tuple[Link, str]:
    """The token is given this once; only its digest is kept."""
    token = secrets.token_hex(24)
    with edge.atomic():
        edge.lock(participant)
        if edge.rows(Link, participant).count() >= MAX_LINKS:
            raise Invalid(f"There can be at most {MAX_LINKS} links. Revoke one first.")
        return edge.add(Link, participant, digest=digest(token), label=label, created_at=now), token


def revoke_link(edge: Edge[Any], participant: Participant, link_id: UUID, *, keep_one: bool = True) -> None:
    with edge.atomic():
        edge.lock(participant)
        links = edge.rows(Link, participant)
        if not links.filter(pk=link_id).delete()[0]:
            raise NotFound("There is no such link.")
        if keep_one and not links.exists():
            raise Invalid("This is the only link, and without one nobody could get in again. Add another first.")


def open_link(edge: Edge[Any], token: str, *, now: datetime) -> Link | None:
    """The link of a token, with its `participant`. Wrong, revoked and deleted all give None."""
    if not _TOKEN.fullmatch(token):
        return None
    rows = edge.rows(Link).select_related("participant")  # type: ignore[misc]
    link = rows.filter(digest=digest(token)).first()
    if link and (link.last_used_at is None or now - link.last_used_at > ACTIVITY_STEP):
        edge.rows(Link).filter(pk=link.pk).update(last_used_at=now)
        edge.participant._default_manager.filter(pk=link.participant_id).update(last_active_at=now)
    return link
