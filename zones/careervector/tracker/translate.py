"""Between HTTP and the tracker, where the pages and the API do the same."""

from typing import Any, TypeVar, cast, get_args

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, QueryDict
from django.utils import timezone

from seam.messages.base import Invalid
from seam.tables import DateOrder
from zones.careervector.tracker import queries
from zones.careervector.tracker.importing import import_sheet
from zones.careervector.tracker.sheets import write_csv
from zones.careervector.tracker.types import ImportReport, JobQuery
from zones.careervector.workspaces.models import Workspace

StructT = TypeVar("StructT", bound=msgspec.Struct)

_NULL_WHEN_EMPTY = ("on", "time", "resume_id", "role_id", "stage")


def from_form(form: QueryDict, type_: type[StructT]) -> StructT:
    values: dict[str, Any] = {name: form[name] for name in type_.__struct_fields__ if name in form}
    values = {name: text.replace("\r\n", "\n") for name, text in values.items()}
    values |= {name: None for name in _NULL_WHEN_EMPTY if values.get(name) == ""}
    if len(values.get("time") or "") == len("14:30"):
        values["time"] += ":00"
    try:
        return msgspec.convert(values, type_, strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(f"That cannot be used: {str(error).replace('`$.', '`')}.") from None


def job_query(parameters: QueryDict) -> JobQuery:
    return from_form(parameters, JobQuery)


def csv_download(workspace: Workspace) -> HttpResponse:
    return HttpResponse(
        write_csv(queries.entries(workspace, with_ads=False)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="tracker-{timezone.now().date()}.csv"'},
    )


def import_upload(workspace: Workspace, file: "UploadedFile[Any] | None", dates: str | None) -> ImportReport:
    if file is None:
        raise Invalid("Choose a CSV or Excel file, sent as the multipart field “file”.")
    if dates and dates not in get_args(DateOrder):
        raise Invalid("“dates” must be day_first or month_first.")
    order = cast("DateOrder | None", dates or None)
    return import_sheet(workspace, file, file.name or "", dates=order, now=timezone.now())
