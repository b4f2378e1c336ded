"""The two ways in: a session's own token, and the grant of one frozen copy."""

from django.http import HttpRequest
from django.utils import timezone

from seam.messages.base import NotFound
from web.limits import GUESSING
from web.private import Door
from zones.jobcache_app.sessions import operations, queries
from zones.jobcache_app.sessions.models import EDGE, Copy

DOOR = Door(EDGE, cookie="observer", path="/views/")


def shared_copy(request: HttpRequest, result_id: str, grant: str) -> Copy:
    if (copy := queries.granted_copy(result_id, grant)) is None:
        GUESSING.spend(request)
        raise NotFound("This link opens no frozen copy. It may be cut short, or the copy is no longer shared.")
    operations.note_read(copy, now=timezone.now())
    return copy
