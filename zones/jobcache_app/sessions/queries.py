"""A session's views and copies, and the one way to a copy for anyone else."""

import re
from typing import Any

import msgspec

from seam.edge import snapshots
from seam.messages.base import NotFound, Unavailable, id_of_bytes
from zones.jobcache_app.sessions.models import EDGE, Copy, Kept, Session, View
from zones.jobcache_app.sessions.subjects import subject_at
from zones.jobcache_app.sessions.types import FrozenCopy, ObserverSession, SavedView, ViewResult

_GRANT = re.compile(r"[0-9a-f]{48}")


def find_view(session: Session, view_id: int) -> View:
    if (view := session.views.filter(pk=view_id).first()) is None:
        raise NotFound("There is no such saved view.")
    return view


def find_copy(session: Session, result_id: str) -> Copy:
    if (copy := session.copies.filter(result_id=result_id).first()) is None:
        raise NotFound("There is no such frozen copy.")
    return copy


def granted_copy(result_id: str, grant: str) -> Copy | None:
    """Wrong, revoked and deleted look alike."""
    return Copy.objects.filter(grant=grant, result_id=result_id).first() if _GRANT.fullmatch(grant) else None


def saved(view: View) -> SavedView:
    return SavedView(view.id, view.name, view.description, view.address, view.saved_at)


def frozen(copy: Copy) -> FrozenCopy:
    shared_at = f"/frozen/{copy.result_id}/{copy.grant}" if copy.grant else None
    return FrozenCopy(copy.result_id, copy.name, copy.description, copy.address, copy.frozen_at, shared_at)


def copies_of(view: View) -> list[FrozenCopy]:
    return [frozen(copy) for copy in view.session.copies.filter(address=view.address).order_by("-id")]


def overview(session: Session) -> ObserverSession:
    """The newest first."""
    views, copies = session.views.order_by("-id"), session.copies.order_by("-id")
    return ObserverSession([saved(view) for view in views], [frozen(copy) for copy in copies])


def _snapshot(kept: View | Copy, result_id: str) -> snapshots.Content:
    if (stored := snapshots.named(EDGE, kept.session, result_id)) is None:
        raise NotFound("This result has been deleted.")
    if id_of_bytes("res", stored.body) != result_id:
        raise Unavailable("The stored copy is damaged: it does not match its result id.")
    return stored


def exact_bytes(copy: Copy) -> bytes:
    """What the result id is the hash of."""
    return _snapshot(copy, copy.result_id).body


def view_result(view: View, result_id: str, *, degraded: bool) -> ViewResult:
    stored = _snapshot(view, result_id)
    return _result(view, stored.body, result_id=result_id, at=stored.at, degraded=degraded)


def copy_result(copy: Copy) -> ViewResult:
    return _result(copy, exact_bytes(copy), result_id=copy.result_id, at=copy.frozen_at)


def _result(kept: Kept, body: bytes, **about: Any) -> ViewResult:
    try:
        content = subject_at(kept.address).read(body)
    except msgspec.DecodeError:
        raise Unavailable("Another version made this copy. Put .json after its address for the data.") from None
    return ViewResult(description=kept.description, address=kept.address, **content | about)
