"""Keys under which two records of one job meet, however each was typed."""

import re

from seam import names
from seam.addresses import posting_parts
from seam.messages.base import content_id
from seam.spelling import plain

_WORD = re.compile(r"[^\W_]+[+#]*")
_SHORT = {"sr": "senior", "snr": "senior", "jr": "junior", "mgr": "manager", "and": ""}
_REMARK = re.compile(r"\((?:[mwfdxh](?: ?/ ?[mwfdxh]){1,3}|all genders|remote|hybrid)\)")
_ADDED_BY_JOB_SITES = re.compile(r"(?<=[?&])(?:\w*(?:source|src|clid)|from|trk\w*|lang|locale)=[^&#]*")
_POSTING = re.compile(r"\d|/[^/]+/[^/]|(?:jobs?|careers|positions)/[^/]|\w-\w+-\w")


def words(text: str) -> str:
    found = _WORD.findall(_REMARK.sub("", plain(text).casefold()))
    return " ".join(filter(None, (_SHORT.get(word, word) for word in found)))


def name_key(company: str | None, title: str) -> str:
    """Empty without an employer, since a title alone names no job."""
    employer = names.name_key(company)
    return content_id("n", employer, words(title).replace(" ", "")) if employer else ""


def url_key(url: str | None) -> str:
    """Empty for a home or careers page, which all of an employer's jobs share."""
    parts = posting_parts(_ADDED_BY_JOB_SITES.sub("", (url or "").lower()))
    return content_id("u", *parts) if parts and (parts[2] or _POSTING.search(parts[1].lstrip("/"))) else ""
