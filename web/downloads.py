"""A file to save, as a response."""

from collections.abc import Iterable
from io import StringIO

from defusedcsv import csv
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from seam.text import printable


def download(content: str | bytes, filename: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=filename)}
    return HttpResponse(content, content_type=content_type, headers=headers)


def spreadsheet(rows: Iterable[Iterable[object]], filename: str) -> HttpResponse:
    """CSV in which no cell runs as a formula, even behind a tab or a space."""
    text = StringIO()
    lines = ([printable(cell).strip() if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(lines)
    # Without the byte order mark, Excel reads UTF-8 as a legacy code page.
    return download(text.getvalue().encode("utf-8-sig"), filename, "text/csv; charset=utf-8")
