"""What pages and the API both take from a request."""

from django.http import HttpRequest

from seam.messages.base import Invalid
from zones.careervector.resumes.reading.limits import MAX_BYTES, TOO_LARGE, Unreadable

MAX_PAGE = 100_000
_FORM_OVERHEAD = 2**16


def posted_resume(request: HttpRequest) -> tuple[bytes | str, str]:
    """A form's `file`, or else its `text`, and the name for it."""
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > MAX_BYTES + _FORM_OVERHEAD:  # before any of it is spooled to disk
        raise Unreadable(TOO_LARGE)
    name = request.POST.get("name", "")
    if file := request.FILES.get("file"):
        return file.read(MAX_BYTES + 1), name or file.name or ""
    if text := request.POST.get("text", "").strip():
        return text, name
    raise Invalid("No résumé was sent. Choose a file, or paste the text.")


def number(request: HttpRequest, name: str, default: int, most: int) -> int:
    given = request.GET.get(name) or str(default)
    if not (given.isdecimal() and len(given) < 10 and 1 <= int(given) <= most):
        raise Invalid(f"{name} must be a whole number from 1 to {most:,}.")
    return int(given)
