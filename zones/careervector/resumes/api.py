"""Résumés and advice under /api/v1/workspace/."""

import msgspec
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from seam.messages.advice import GOOD_MATCH, Lessons
from web.api.base import Problem
from web.api.parameters import parameter
from zones.careervector.resumes import advice, operations, queries
from zones.careervector.resumes.inputs import MAX_PAGE, THRESHOLDS, advice_query, posted_resume
from zones.careervector.resumes.types import (
    OpenedRoles,
    PastedResume,
    Proposal,
    ResumeChange,
    ResumeDetail,
    ResumeList,
    SkillChanges,
)
from zones.careervector.workspaces.access import WorkspaceAPI

_UPLOAD = {
    "type": "object",
    "properties": {"file": {"type": "string", "format": "binary"}, "name": {"type": "string"}},
    "required": ["file"],
}
_THRESHOLD = parameter(
    "threshold",
    "The percentage of a good match.",
    "integer",
    minimum=THRESHOLDS[0],
    maximum=THRESHOLDS[1],
    default=GOOD_MATCH,
)
_PAGE = parameter("page", f"Pages of {advice.ROLES_A_PAGE} roles, from 1.", "integer", maximum=MAX_PAGE)


class Resumes(WorkspaceAPI):
    parser_classes = [MultiPartParser]

    @extend_schema(operation_id="list_resumes", summary="List the résumés", responses=ResumeList)
    def get(self, request: Request) -> Response:
        return Response(ResumeList(queries.resumes(self.workspace)))

    @extend_schema(
        operation_id="add_resume",
        summary="Upload or paste a résumé, and make it the active one",
        request={"multipart/form-data": _UPLOAD, "application/json": PastedResume},
        responses={201: ResumeDetail, 400: Problem, 415: Problem, 503: Problem},
    )
    def post(self, request: Request) -> Response:
        if request.content_type.startswith("multipart/"):
            content, name = posted_resume(request)
        else:
            content, name = msgspec.structs.astuple(self.body(PastedResume))
        resume_id = operations.add_resume(self.workspace, content, name=name, now=timezone.now())
        return Response(queries.resume(self.workspace, resume_id), status=201)


class OneResume(WorkspaceAPI):
    @extend_schema(operation_id="get_resume", summary="A résumé", responses={200: ResumeDetail, 404: Problem})
    def get(self, request: Request, resume_id: int) -> Response:
        return Response(queries.resume(self.workspace, resume_id))

    @extend_schema(
        operation_id="change_resume",
        summary="Rename a résumé, or make it the active one",
        request=ResumeChange,
        responses={200: ResumeDetail, 400: Problem, 404: Problem},
    )
    def patch(self, request: Request, resume_id: int) -> Response:
        change = self.body(ResumeChange)
        operations.change_resume(self.workspace, resume_id, name=change.name, active=change.active)
        return self.get(request, resume_id)

    @extend_schema(operation_id="delete_resume", summary="Delete a résumé", responses={204: None, 404: Problem})
    def delete(self, request: Request, resume_id: int) -> Response:
        operations.delete_resume(self.workspace, resume_id)
        return Response(status=204)


class Skills(WorkspaceAPI):
    @extend_schema(
        operation_id="change_resume_skills",
        summary="Add and remove a résumé's skills",
        request=SkillChanges,
        responses={200: ResumeDetail, 400: Problem, 404: Problem, 503: Problem},
    )
    def post(self, request: Request, resume_id: int) -> Response:
        changes = self.body(SkillChanges)
        operations.change_skills(self.workspace, resume_id, add=changes.add, remove=changes.remove)
        return Response(queries.resume(self.workspace, resume_id))


class ResumeProposal(WorkspaceAPI):
    @extend_schema(
        operation_id="get_resume_proposal",
        summary="The title, place, seniority and further skills that a résumé suggests",
        responses={200: Proposal, 404: Problem, 503: Problem},
    )
    def get(self, request: Request, resume_id: int) -> Response:
        return Response(advice.proposal(self.workspace, resume_id, today=timezone.now().date()))


class Learn(WorkspaceAPI):
    @extend_schema(
        operation_id="what_to_learn",
        summary="The missing skills that would open the most wanted roles",
        parameters=[_THRESHOLD],
        responses={200: Lessons, 400: Problem, 503: Problem},
    )
    def get(self, request: Request) -> Response:
        return Response(advice.lessons(self.workspace, threshold=advice_query(request, strict=True)[0]))


class LearnSkill(WorkspaceAPI):
    @extend_schema(
        operation_id="roles_opened_by_skill",
        summary="The wanted roles that one skill would open",
        parameters=[_THRESHOLD, _PAGE],
        responses={200: OpenedRoles, 400: Problem, 404: Problem, 503: Problem},
    )
    def get(self, request: Request, skill: str) -> Response:
        threshold, page = advice_query(request, strict=True)
        return Response(advice.opened_roles(self.workspace, skill, threshold=threshold, page=page))
