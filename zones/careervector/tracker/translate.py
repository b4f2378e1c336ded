"""Between HTTP and the tracker, where the pages and the API do the same."""

from typing import Any, cast, get_args

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils import timezone

from seam.messages.base import Invalid
from seam.tables import DateOrder
from web.downloads import download
from zones.careervector.tracker import queries
from zones.careervector.tracker.importing import import_sheet
from zones.careervector.tracker.sheets import write_csv
from zones.careervector.tracker.types import ImportReport
from zones.careervector.workspaces.models import Workspace


def csv_download(workspace: Workspace) -> HttpResponse:
    sheet = write_csv(queries.entries(workspace, with_ads=False))
    return download(sheet, f"tracker-{timezone.now().date()}.csv", "text/csv; charset=utf-8")


def import_upload(workspace: Workspace, file: UploadedFile[Any] | None, dates: str | None) -> ImportReport:
    if file is None:
        raise Invalid("Choose a CSV or Excel file, sent as the multipart field “file”.")
    if dates and dates not in get_args(DateOrder):
        raise Invalid("“dates” must be day_first or month_first.")
    order = cast("DateOrder | None", dates or None)
    return import_sheet(workspace, file, dates=order, now=timezone.now())
