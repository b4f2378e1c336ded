"""Keys under which two records of one job meet, however each was typed."""

import re
from urllib.parse import parse_qsl, urlsplit

from seam.messages.base import content_id
from seam.spelling import plain

_WORD = re.compile(r"[^\W_]+[+#]*")
_SHORT = {"sr": "senior", "snr": "senior", "jr": "junior", "mgr": "manager", "and": ""}
_REMARK = re.compile(r"\((?:[mwfdxh](?: ?/ ?[mwfdxh]){1,3}|all genders|remote|hybrid)\)")
_LEGAL_FORM = re.compile(r"(?: (?:inc|llc|llp|ltd|limited|corp|corporation|co|plc|gmbh|ag|se|bv|sa|ab|pty|com))+$")
_TRACKING = re.compile(r"utm_.*|.*(?:source|src|clid)|ref|refid|referrer|from|trk.*|trackingid|lang|locale")
_POSTING = re.compile(r"\d|/[^/]+/[^/]|(?:jobs?|careers|positions)/[^/]|\w-\w+-\w")


def words(text: str) -> str:
    found = _WORD.findall(_REMARK.sub("", plain(text).casefold()))
    return " ".join(filter(None, (_SHORT.get(word, word) for word in found)))


def name_key(company: str | None, title: str) -> str:
    """Empty without an employer, since a title alone names no job."""
    employer = _LEGAL_FORM.sub("", words(company or "")).removeprefix("the ").replace(" ", "")
    return content_id("n", employer, words(title).replace(" ", "")) if employer else ""


def url_key(url: str | None) -> str:
    """Empty for a home or careers page, which all of an employer's jobs share."""
    try:
        parts = urlsplit((url or "").lower())
    except ValueError:
        return ""
    path = parts.path.strip("/").removesuffix("/apply").removesuffix("/application")
    query = sorted(pair for pair in parse_qsl(parts.query) if not _TRACKING.fullmatch(pair[0]))
    route = parts.fragment if _POSTING.search(parts.fragment) else ""
    if not (query or route or _POSTING.search(path)):
        return ""
    return content_id("u", parts.netloc.removeprefix("www.").removeprefix("job-"), path, query, route)
