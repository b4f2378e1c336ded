"""The tracker under /api/v1/workspace/tracker."""

import datetime as dt
from typing import get_args

import msgspec
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from seam.tables import DateOrder
from web.api.base import Problem
from web.forms import from_form
from web.search.params import Parameters
from zones.careervector.tracker import operations, queries, translate
from zones.careervector.tracker.models import CalendarFeed
from zones.careervector.tracker.types import (
    Funnel,
    ImportReport,
    JobDetail,
    JobFields,
    JobList,
    JobQuery,
    JobReminder,
    NewJob,
    NewReminder,
    NewStep,
)
from zones.careervector.workspaces.access import WorkspaceAPI

JOB = {200: JobDetail, 400: Problem, 404: Problem}
GONE = {204: None, 404: Problem}
WORDS = "Words of the title, employer, place, notes or résumé's name."
LIST_PARAMETERS = [
    OpenApiParameter(name, schema, description=WORDS if name == "q" else "")
    for name, schema in msgspec.json.schema(JobQuery)["$defs"]["JobQuery"]["properties"].items()
]
UPLOAD = {
    "type": "object",
    "properties": {"file": {"type": "string", "format": "binary"}, "dates": {"enum": list(get_args(DateOrder))}},
    "required": ["file"],
}


class Reminders(Struct):
    reminders: list[JobReminder]


class ReminderChange(Struct, forbid_unknown_fields=True):
    done: bool = False
    on: dt.date | None = None


class CalendarAddress(Struct):
    """It is shown only once."""

    url: str


class TrackerAPI(WorkspaceAPI):
    def job(self, job_id: str, status: int = 200) -> Response:
        return Response(queries.job_detail(self.workspace, job_id), status=status)


class JobsAPI(TrackerAPI):
    @extend_schema(
        operation_id="tracker_list",
        summary="List tracked jobs",
        parameters=LIST_PARAMETERS,
        responses={200: JobList, 400: Problem},
    )
    def get(self, request: Request) -> Response:
        unknown = {name: "" for name in request.query_params if name not in JobQuery.__struct_fields__}
        Parameters(unknown).refuse_unknown()
        query = from_form(request.query_params, JobQuery)
        return Response(queries.job_list(self.workspace, query, today=timezone.now().date()))

    @extend_schema(summary="Save a role, or add a job", request=NewJob, responses=JOB | {201: JobDetail, 503: Problem})
    def post(self, request: Request) -> Response:
        job_id, is_new = operations.track(self.workspace, self.body(NewJob), now=timezone.now())
        return self.job(job_id, 201 if is_new else 200)


class JobAPI(TrackerAPI):
    @extend_schema(summary="A job, with its frozen ad", responses={200: JobDetail, 404: Problem})
    def get(self, request: Request, job_id: str) -> Response:
        return self.job(job_id)

    @extend_schema(summary="Edit a job, its notes or its résumé", request=JobFields, responses=JOB)
    def patch(self, request: Request, job_id: str) -> Response:
        operations.edit_job(self.workspace, job_id, self.body(JobFields), now=timezone.now())
        return self.job(job_id)

    @extend_schema(summary="Remove a job", responses=GONE)
    def delete(self, request: Request, job_id: str) -> Response:
        operations.remove_job(self.workspace, job_id)
        return Response(status=204)


class StepsAPI(TrackerAPI):
    @extend_schema(summary="Record a stage", request=NewStep, responses=JOB)
    def post(self, request: Request, job_id: str) -> Response:
        operations.add_step(self.workspace, job_id, self.body(NewStep), now=timezone.now())
        return self.job(job_id)


class StepAPI(TrackerAPI):
    @extend_schema(summary="Correct a stage; without `on`, its day stays", request=NewStep, responses=JOB)
    def put(self, request: Request, job_id: str, step_id: str) -> Response:
        operations.correct_step(self.workspace, job_id, step_id, self.body(NewStep), now=timezone.now())
        return self.job(job_id)

    @extend_schema(summary="Undo a stage", responses={200: JobDetail, 404: Problem})
    def delete(self, request: Request, job_id: str, step_id: str) -> Response:
        operations.undo_step(self.workspace, job_id, step_id, now=timezone.now())
        return self.job(job_id)


class NewsAPI(TrackerAPI):
    @extend_schema(summary="Dismiss a role's news", responses=GONE | {503: Problem})
    def delete(self, request: Request, job_id: str) -> Response:
        operations.dismiss_news(self.workspace, job_id)
        return Response(status=204)


class JobRemindersAPI(TrackerAPI):
    @extend_schema(summary="Set a reminder", request=NewReminder, responses=JOB)
    def post(self, request: Request, job_id: str) -> Response:
        operations.add_reminder(self.workspace, job_id, self.body(NewReminder), now=timezone.now())
        return self.job(job_id)


class RemindersAPI(WorkspaceAPI):
    @extend_schema(summary="The reminders not yet done", responses={200: Reminders})
    def get(self, request: Request) -> Response:
        return Response(Reminders(queries.reminders(self.workspace)))


class ReminderAPI(WorkspaceAPI):
    @extend_schema(summary="Tick off or move a reminder", request=ReminderChange, responses=GONE | {400: Problem})
    def patch(self, request: Request, reminder_id: int) -> Response:
        change = self.body(ReminderChange)
        operations.change_reminder(self.workspace, reminder_id, done=change.done, on=change.on)
        return Response(status=204)

    @extend_schema(summary="Remove a reminder", responses=GONE)
    def delete(self, request: Request, reminder_id: int) -> Response:
        operations.remove_reminder(self.workspace, reminder_id)
        return Response(status=204)


class FunnelAPI(WorkspaceAPI):
    @extend_schema(summary="How far applications got", responses={200: Funnel})
    def get(self, request: Request) -> Response:
        return Response(queries.funnel(self.workspace, today=timezone.now().date()))


class CalendarAPI(WorkspaceAPI):
    @extend_schema(summary="Make a calendar address, and end any other", request=None, responses={201: CalendarAddress})
    def post(self, request: Request) -> Response:
        return Response(CalendarAddress(CalendarFeed.issue(request, self.workspace, now=timezone.now())), status=201)

    @extend_schema(summary="Revoke the calendar address", responses={204: None})
    def delete(self, request: Request) -> Response:
        CalendarFeed.revoke(self.workspace)
        return Response(status=204)


class ExportAPI(WorkspaceAPI):
    @extend_schema(summary="The tracker as CSV", responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> object:
        return translate.csv_download(self.workspace)


class ImportAPI(WorkspaceAPI):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Import a spreadsheet",
        request={"multipart/form-data": UPLOAD},
        responses={200: ImportReport, 400: Problem, 415: Problem},
    )
    def post(self, request: Request) -> Response:
        dates = request.POST.get("dates") or request.query_params.get("dates")
        return Response(translate.import_upload(self.workspace, request.FILES.get("file"), dates))
