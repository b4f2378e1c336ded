"""A file to save, as a response."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: str | bytes, filename: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=filename)}
    return HttpResponse(content, content_type=content_type, headers=headers)
