"""Saving, looking at, freezing, sharing and deleting."""

import secrets
from contextlib import suppress
from datetime import datetime

from seam.edge import erasure, outbox, participants, rotation, snapshots
from seam.edge.models import Link
from seam.messages.base import Invalid, NotFound
from seam.messages.facts import Interaction
from seam.messages.search import SCHEMA_VERSION
from web.labels import one_line
from zones.jobcache_app.sessions import queries
from zones.jobcache_app.sessions.models import EDGE, Copy, Session, View
from zones.jobcache_app.sessions.subjects import new_subject, subject_at
from zones.jobcache_app.sessions.types import MAX_NAME, NewView, ViewResult

MAX_VIEWS = 500
MAX_COPIES = 500


def start_session(new: NewView, *, now: datetime) -> tuple[View, str]:
    """The only way that a session begins, and a view that is refused leaves none. Gives its token too."""
    with EDGE.atomic():
        session, token = participants.create(EDGE, now=now)
        return save_view(session, new, now=now), token


def save_view(session: Session, new: NewView, *, now: datetime) -> View:
    """Saving twice is saving once."""
    subject = new_subject(new.address)
    description = one_line(subject.describe())
    fields = {"address": subject.address, "description": description, "name": _name(new.name, description)}
    with EDGE.atomic():
        EDGE.lock(session)
        view, added = session.views.get_or_create(request_key=subject.key(), defaults=fields | {"saved_at": now})
        if added and session.views.count() > MAX_VIEWS:
            raise Invalid(f"You can keep {MAX_VIEWS} saved views. Delete one first.")
        return rename_view(session, view.id, new.name) if new.name and not added else view


def rename_view(session: Session, view_id: int, name: str) -> View:
    view = queries.find_view(session, view_id)
    view.name = _name(name, view.description)
    session.views.filter(pk=view_id).update(name=view.name)
    return view


def _name(typed: str, otherwise: str) -> str:
    return one_line(typed, MAX_NAME) or one_line(otherwise, MAX_NAME)


def delete_view(session: Session, view_id: int) -> None:
    with EDGE.atomic():
        EDGE.lock(session)
        view = queries.find_view(session, view_id)
        snapshots.discard(EDGE, session, request_key=view.request_key, pinned=False)
        view.delete()


def look(view: View, *, now: datetime) -> ViewResult:
    """The view as it stands, or as it last stood if Core cannot answer."""
    with EDGE.atomic():
        result_id, degraded = subject_at(view.address).look(view.session, now)
        result = queries.view_result(view, result_id, degraded=degraded)
        roles = result.search.roles if result.search else ()
        outbox.record(EDGE, view.session, *(Interaction("shown", role.id) for role in roles), now=now)
    return result


def note_picked(session: Session, role_id: str, *, now: datetime) -> None:
    """It counts only for a role that one of the session's views has shown."""
    outbox.record(EDGE, session, Interaction("picked", role_id), now=now)


def freeze(session: Session, view_id: int, result_id: str = "", *, now: datetime) -> Copy:
    """`result_id` is that of an earlier look, so that what is frozen is what was seen."""
    view = queries.find_view(session, view_id)
    kind, result_id = subject_at(view.address).kind, result_id or look(view, now=now).result_id
    where = {"request_key": view.request_key, "result_id": result_id.replace("\0", "")}
    with EDGE.atomic():
        EDGE.lock(session)
        if (seen := snapshots.find(EDGE, session, kind, schema_version=SCHEMA_VERSION, **where)) is None:
            raise NotFound("This view has no such result any longer. Open it again, and then freeze it.")
        fields = {"address": view.address, "description": view.description, "name": view.name, "frozen_at": seen.at}
        copy, added = session.copies.get_or_create(result_id=seen.result_id, defaults=fields)
        if added and session.copies.count() > MAX_COPIES:
            raise Invalid(f"You can keep {MAX_COPIES} frozen copies. Delete one first.")
        snapshots.pin(EDGE, session, seen.result_id)
    return copy


def share(session: Session, result_id: str) -> Copy:
    """A copy that is shared already keeps its address."""
    session.copies.filter(result_id=result_id, grant=None).update(grant=secrets.token_hex(24))
    return queries.find_copy(session, result_id)


def stop_sharing(session: Session, result_id: str) -> None:
    session.copies.filter(pk=queries.find_copy(session, result_id).pk).update(grant=None)


def note_read(copy: Copy, *, now: datetime) -> None:
    """A copy that is still being read keeps its session from counting as abandoned."""
    stale = Session.objects.filter(pk=copy.session_id, last_active_at__lt=now - participants.ACTIVITY_STEP)
    stale.update(last_active_at=now)


def delete_copy(session: Session, result_id: str) -> None:
    with EDGE.atomic():
        EDGE.lock(session)
        queries.find_copy(session, result_id).delete()
        snapshots.discard(EDGE, session, result_id=result_id)


def replace_link(session: Session, *, now: datetime) -> str:
    """For a link that has leaked. Gives the new token; cited addresses stay, and Core gets a new key."""
    with EDGE.atomic():
        link, token = participants.add_link(EDGE, session, label="Replacement", now=now)
        EDGE.rows(Link, session).exclude(pk=link.pk).delete()
        with suppress(Invalid):  # a key that cannot be replaced again must not keep a leaked link alive
            rotation.rotate(EDGE, session, now=now)
    return token


def delete_session(session: Session, *, now: datetime) -> str:
    """Gives the ticket under which Core's erasure can be followed."""
    return erasure.delete(EDGE, session, now=now)
