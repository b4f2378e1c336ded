"""Taking values out of replies and addresses, whose shape is never certain."""

import html
import re
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import SplitResult, parse_qs, unquote, urldefrag, urljoin, urlsplit

from seam.fetch import BadReply

Posting = dict[str, Any]

_TOKEN = re.compile(r"\w[\w .&'+()!,@-]{0,199}")
_LABEL = re.compile(r"[a-z0-9][a-z0-9_-]{0,62}")
_VENDORS_OWN = frozenset({"api", "app", "apply", "assets", "cdn", "docs", "help", "static", "status", "support", "www"})
_DECIMAL = re.compile(r"(\d{1,15}|\d{1,3}(,\d{3}){1,4})(\.\d{1,9})?")
_PERIODS = {"hour": "hour", "day": "day", "daily": "day", "week": "week", "month": "month", "year": "year"}


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text(value: Any, *keys: str) -> str:
    found = dig(value, *keys)
    return found.strip() if isinstance(found, str) else ""


def objects(value: Any, *keys: str) -> list[Posting]:
    found = dig(value, *keys)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def number(value: Any, *keys: str) -> float | None:
    found = dig(value, *keys)
    if isinstance(found, str) and _DECIMAL.fullmatch(found.strip()):
        found = float(found.replace(",", ""))
    return found if isinstance(found, int | float) and 0 < found < 1e15 else None


def list_in(reply: Any, *keys: str) -> list[Any]:
    """A reply with no list is a failure, never an empty board."""
    found = dig(reply, *keys)
    if not isinstance(found, list):
        raise BadReply("The reply holds no list of postings.")
    return found


def segment_after(prefix: str, url: SplitResult) -> str | None:
    """The part of the path that follows `prefix`, if it can be a token."""
    return as_token(unquote(url.path.removeprefix(prefix).partition("/")[0])) if url.path.startswith(prefix) else None


def as_token(name: str) -> str | None:
    return name.strip() if _TOKEN.fullmatch(name) else None


def subdomain_of(domain: str, url: SplitResult) -> str | None:
    """The one label before `domain`, unless it is the vendor's own."""
    label, _, rest = (url.hostname or "").partition(".")
    return label if rest == domain and _LABEL.fullmatch(label) and label not in _VENDORS_OWN else None


def parameter(name: str, url: SplitResult) -> str | None:
    return as_token(parse_qs(url.query).get(name, [""])[0])


def label(value: Any, *keys: str) -> str:
    """An id, whether it was sent as text or as a number."""
    found = dig(value, *keys)
    return str(found) if type(found) is int else text(found)


def count(value: Any, *keys: str) -> int:
    return int(number(value, *keys) or 0)


def several(value: Any, *keys: str) -> list[Any]:
    """A field that holds one value or a list of them."""
    found = dig(value, *keys)
    return found if isinstance(found, list) else [] if found is None else [found]


def joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def places(names: Iterable[str]) -> dict[str, Any]:
    first, *others = dict.fromkeys(filter(None, names)) or [""]
    return {"location": first, "secondary_locations": others}


def sections(*parts: tuple[str, str]) -> str:
    """One HTML text from (heading, HTML) pairs."""
    return "".join(
        f"<h3>{html.escape(heading)}</h3><div>{body}</div>" if heading else f"<div>{body}</div>"
        for heading, body in parts
        if body
    )


def pay(low: Any, high: Any, currency: Any, period: Any) -> dict[str, Any]:
    if not (number(low) or number(high)):
        return {}
    stated = text(period).lower().replace("annual", "year")
    return {
        "salary_min": number(low),
        "salary_max": number(high),
        "salary_currency": text(currency),
        "salary_period": _PERIODS.get(stated) or _PERIODS.get(stated.removesuffix("ly"), stated),
    }


def object_in(reply: Any, *keys: str, having: str) -> Posting:
    """An error in JSON's clothes must not pass for a posting with no text."""
    found = dig(reply, *keys)
    if not isinstance(found, dict) or having not in found:
        raise BadReply("The reply is not what was asked for.")
    return found


def merged(rows: list[Any], id_key: str, differing: Callable[[Posting], Any]) -> list[Any]:
    """One row a posting, where it is sent once for each of its places. `copies` holds what differs."""
    by_id: dict[str, Posting] = {}
    for row in rows:
        if posting_id := label(row, id_key):
            by_id.setdefault(posting_id, row | {"copies": []})["copies"].append(differing(row))
    return [*by_id.values(), *(row for row in rows if not label(row, id_key))]


def absolute(page: str, link: str) -> str:
    """The web address that a link on this page leads to, or nothing."""
    try:
        url = urldefrag(urljoin(page, link)).url
        return url if link and urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname else ""
    except ValueError:
        return ""


def within(page: str, link: str) -> str:
    """A link's path and query, on the page's own host: a reply never chooses whom we call."""
    if not (url := absolute(page, link)):
        raise BadReply("The reply holds a broken link.")
    return urlsplit(url)._replace(scheme="https", netloc=urlsplit(page).netloc).geturl()
