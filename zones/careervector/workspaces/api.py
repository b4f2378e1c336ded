"""The API of the workspace itself: creating, profile, links, mutes, export and import."""

from io import BytesIO
from typing import Annotated, Any
from uuid import UUID

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from web.api.base import Problem
from web.limits import CREATING
from web.private import keep_private
from zones.careervector.workspaces import operations, queries, transfer
from zones.careervector.workspaces.access import DOOR, WorkspaceAPI
from zones.careervector.workspaces.models import Workspace
from zones.careervector.workspaces.types import Muted, NewMute, Overview, Profile, WorkspaceLink

UPLOAD = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}, "required": ["file"]}


class NewWorkspace(Struct):
    """The token is given only here. `link` opens the workspace in a browser."""

    token: str
    link: str


class LinkLabel(Struct, forbid_unknown_fields=True):
    label: Annotated[str, Meta(max_length=100)] = ""


class NewLink(NewWorkspace):
    id: UUID


class WorkspaceLinks(Struct):
    links: list[WorkspaceLink]


class MuteList(Struct):
    mutes: list[Muted]


def _created(request: Request, workspace: Workspace, token: str) -> Response:
    DOOR.attach_new(request, workspace)
    response = Response(NewWorkspace(token, DOOR.address(request, token)), status=201)
    keep_private(response)
    return response


class CreateView(APIView):
    @extend_schema(operation_id="create_workspace", request=None, responses={201: NewWorkspace, 429: Problem})
    def post(self, request: Request) -> Response:
        """Create a workspace. Send its token as `Authorization: Bearer TOKEN`."""
        CREATING.spend(request)
        return _created(request, *operations.create_workspace(now=timezone.now()))


class ImportView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="import_workspace",
        request={"application/json": OpenApiTypes.OBJECT, "multipart/form-data": UPLOAD},
        responses={201: NewWorkspace, 400: Problem, 415: Problem, 429: Problem},
    )
    def post(self, request: Request) -> Response:
        """Create a workspace from an export, sent as the body or as the multipart field `file`."""
        CREATING.spend(request)
        file = request.FILES.get("file") if request.content_type.startswith("multipart/") else request.stream
        return _created(request, *transfer.import_workspace(file or BytesIO(), now=timezone.now()))


class WorkspaceView(WorkspaceAPI):
    @extend_schema(operation_id="get_workspace", responses={200: Overview})
    def get(self, request: Request) -> Response:
        """The one workspace that the token opens."""
        return Response(queries.overview(self.workspace))

    @extend_schema(operation_id="delete_workspace", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Delete the workspace and everything in it, for good. `Location` tells how far the erasure has come."""
        ticket = operations.delete_workspace(self.workspace, now=timezone.now())
        return Response(status=204, headers={"Location": f"/api/v1/deletions/{ticket}"})


class ExportView(WorkspaceAPI):
    @extend_schema(operation_id="export_workspace", responses={200: OpenApiTypes.OBJECT})
    def get(self, request: Request) -> HttpResponse:
        """Everything in the workspace but its links, as one file."""
        return transfer.download(self.workspace, now=timezone.now())


class ProfileView(WorkspaceAPI):
    RESPONSES = {200: Profile, 400: Problem, 503: Problem}

    @extend_schema(operation_id="get_profile", responses={200: Profile})
    def get(self, request: Request) -> Response:
        """What the person wants."""
        return Response(queries.profile(self.workspace))

    @extend_schema(operation_id="replace_profile", request=Profile, responses=RESPONSES)
    def put(self, request: Request) -> Response:
        """Replace the profile."""
        return Response(operations.update_profile(self.workspace, **asdict(self.body(Profile))))

    @extend_schema(operation_id="update_profile", request=Profile, responses=RESPONSES)
    def patch(self, request: Request) -> Response:
        """Change the fields that are given, and keep the rest."""
        self.body(Profile)
        return Response(operations.update_profile(self.workspace, **self.body(dict[str, Any])))


class LinksView(WorkspaceAPI):
    @extend_schema(operation_id="list_links", responses={200: WorkspaceLinks})
    def get(self, request: Request) -> Response:
        """The links that open this workspace, without their tokens."""
        return Response(WorkspaceLinks(queries.links(self.workspace, current=self.link)))

    @extend_schema(operation_id="add_link", request=LinkLabel, responses={201: NewLink, 400: Problem})
    def post(self, request: Request) -> Response:
        """Add a link, which can do everything that this one can."""
        link, token = operations.add_link(self.workspace, label=self.body(LinkLabel).label, now=timezone.now())
        return Response(NewLink(token, DOOR.address(request, token), link.id), status=201)


class LinkView(WorkspaceAPI):
    @extend_schema(operation_id="revoke_link", responses={204: None, 400: Problem, 404: Problem})
    def delete(self, request: Request, id: UUID) -> Response:
        """Revoke a link, unless it is the last way in."""
        operations.revoke_link(self.workspace, id)
        return Response(status=204)


class MutesView(WorkspaceAPI):
    @extend_schema(operation_id="list_mutes", responses={200: MuteList})
    def get(self, request: Request) -> Response:
        """The muted roles, companies and words, newest first."""
        return Response(MuteList(queries.muted(self.workspace)))

    @extend_schema(
        operation_id="mute", request=NewMute, responses={201: Muted, 400: Problem, 404: Problem, 503: Problem}
    )
    def post(self, request: Request) -> Response:
        """Keep a role, a company, or ads with a word out of every list."""
        return Response(operations.mute(self.workspace, self.body(NewMute), now=timezone.now()), status=201)


class MuteView(WorkspaceAPI):
    @extend_schema(operation_id="unmute", responses={204: None, 404: Problem})
    def delete(self, request: Request, id: int) -> Response:
        """Undo a mute."""
        operations.unmute(self.workspace, id)
        return Response(status=204)
