"""Saved views and frozen copies over the API."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from seam.edge import erasure
from web.api.base import Problem
from web.api.private import PrivateAPI, UncachedAPI, decode
from web.limits import CREATING
from zones.jobcache_app.sessions import operations, queries
from zones.jobcache_app.sessions.access import DOOR, shared_copy
from zones.jobcache_app.sessions.models import EDGE, Session
from zones.jobcache_app.sessions.types import (
    Freezing,
    FrozenCopy,
    NewView,
    ObserverSession,
    SavedView,
    ViewName,
    ViewResult,
)

REFUSALS = {400: Problem, 503: Problem}
GONE = {204: None, 404: Problem}
RESULT = {200: ViewResult, 404: Problem, 503: Problem}


class SessionLink(Struct):
    """The token is given only here. `link` opens the saved views in a browser."""

    token: str
    link: str


class NewSession(SessionLink):
    """A session's token and link, and its first view."""

    view: SavedView


class SessionAPI(PrivateAPI):
    door = DOOR

    @property
    def session(self) -> Session:
        session: Session = self.link.participant
        return session


class Start(UncachedAPI):
    @extend_schema(operation_id="start_session", request=NewView, responses={201: NewSession, 429: Problem, **REFUSALS})
    def post(self, request: Request) -> Response:
        """Save a first view, which starts a session. Send its token as `Authorization: Bearer TOKEN`."""
        CREATING.spend(request)
        view, token = operations.start_session(decode(request.body or b"{}", NewView), now=timezone.now())
        return Response(NewSession(token, DOOR.address(request, token), queries.saved(view)), status=201)


class Whole(SessionAPI):
    @extend_schema(operation_id="get_session", responses={200: ObserverSession})
    def get(self, request: Request) -> Response:
        """The saved views and frozen copies."""
        return Response(queries.overview(self.session))

    @extend_schema(operation_id="delete_session", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Delete every view and copy, for good. `Location` tells how far the erasure has come."""
        ticket = operations.delete_session(self.session, now=timezone.now())
        return Response(status=204, headers={"Location": f"/api/v1/sessions/deletions/{ticket}"})


class ReplaceLink(SessionAPI):
    @extend_schema(operation_id="replace_session_link", request=None, responses={201: SessionLink})
    def post(self, request: Request) -> Response:
        """End the present token and link, and get new ones. Cited addresses keep working."""
        token = operations.replace_link(self.session, now=timezone.now())
        return Response(SessionLink(token, DOOR.address(request, token)), status=201)


class Views(SessionAPI):
    @extend_schema(operation_id="save_view", request=NewView, responses={201: SavedView, **REFUSALS})
    def post(self, request: Request) -> Response:
        """Save a search or a market page."""
        view = operations.save_view(self.session, self.body(NewView), now=timezone.now())
        return Response(queries.saved(view), status=201)


class OneView(SessionAPI):
    @extend_schema(operation_id="look_at_view", responses=RESULT)
    def get(self, request: Request, id: int) -> Response:
        """What the view shows today."""
        return Response(operations.look(queries.find_view(self.session, id), now=timezone.now()))

    @extend_schema(operation_id="rename_view", request=ViewName, responses={200: SavedView, 400: Problem, 404: Problem})
    def patch(self, request: Request, id: int) -> Response:
        """Rename the view."""
        return Response(queries.saved(operations.rename_view(self.session, id, self.body(ViewName).name)))

    @extend_schema(operation_id="delete_view", responses=GONE)
    def delete(self, request: Request, id: int) -> Response:
        """Delete the view. Its frozen copies stay."""
        operations.delete_view(self.session, id)
        return Response(status=204)


class Freeze(SessionAPI):
    @extend_schema(operation_id="freeze_view", request=Freezing, responses={201: FrozenCopy, 404: Problem, **REFUSALS})
    def post(self, request: Request, id: int) -> Response:
        """Keep what the view shows as a copy that never changes."""
        copy = operations.freeze(self.session, id, self.body(Freezing).result_id, now=timezone.now())
        return Response(queries.frozen(copy), status=201)


class OneCopy(SessionAPI):
    @extend_schema(operation_id="get_copy", responses=RESULT)
    def get(self, request: Request, result_id: str) -> Response:
        """A frozen copy."""
        return Response(queries.copy_result(queries.find_copy(self.session, result_id)))

    @extend_schema(operation_id="delete_copy", responses=GONE)
    def delete(self, request: Request, result_id: str) -> Response:
        """Delete the copy, and so end its sharing."""
        operations.delete_copy(self.session, result_id)
        return Response(status=204)


class Grant(SessionAPI):
    @extend_schema(operation_id="share_copy", request=None, responses={200: FrozenCopy, 404: Problem})
    def put(self, request: Request, result_id: str) -> Response:
        """Let anyone who has the address in `shared_at` read this copy, and nothing else."""
        return Response(queries.frozen(operations.share(self.session, result_id)))

    @extend_schema(operation_id="stop_sharing_copy", responses=GONE)
    def delete(self, request: Request, result_id: str) -> Response:
        """End that address for good."""
        operations.stop_sharing(self.session, result_id)
        return Response(status=204)


class Shared(UncachedAPI):
    @extend_schema(operation_id="get_shared_copy", responses=RESULT | {429: Problem})
    def get(self, request: Request, result_id: str, grant: str) -> Response:
        """A frozen copy that its owner shares."""
        return Response(queries.copy_result(shared_copy(request, result_id, grant)))


class Deletion(UncachedAPI):
    @extend_schema(operation_id="get_session_deletion", responses={200: erasure.Progress, 404: Problem})
    def get(self, request: Request, ticket: str) -> Response:
        """How far a session's erasure has come."""
        return Response(erasure.receipt(EDGE, ticket))
