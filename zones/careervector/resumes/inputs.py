"""What pages and the API both take from a request."""

from django.http import HttpRequest

from seam.messages.advice import GOOD_MATCH
from seam.messages.base import Invalid
from web.search.params import Parameters
from zones.careervector.resumes.reading.limits import MAX_BYTES, TOO_LARGE, Unreadable

MAX_PAGE = 100_000
THRESHOLDS = (1, 100)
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


def advice_query(request: HttpRequest, *, strict: bool = False) -> tuple[int, int]:
    """The threshold of a good match, and the page."""
    given = Parameters(request.GET)
    threshold, page = given.number("threshold", THRESHOLDS), given.number("page", (1, MAX_PAGE))
    if strict:
        given.refuse_unknown()
    return threshold or GOOD_MATCH, page or 1
