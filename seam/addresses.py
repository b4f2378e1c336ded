"""When two addresses name the same ad."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

_TRACKING = frozenset({
    "fbclid", "gclid", "gh_src", "lever-origin", "lever-source", "mc_cid", "mc_eid", "msclkid", "referrer",
    "refid", "source", "src", "trackingid", "trk",
})  # fmt: skip


def web_url(text: str | None) -> str | None:
    """The address if it is an http or https one: any other kind could run as a script when clicked."""
    try:
        parts = urlsplit((text or "").strip())
    except ValueError:
        return None
    return parts.geturl() if parts.scheme in ("http", "https") and parts.netloc else None


def without_tracking(url: str) -> str:
    parts = urlsplit(url)
    kept = [(k, v) for k, v in parse_qsl(parts.query) if not _is_tracking(k.lower(), v)]
    return urlunsplit(parts._replace(query=urlencode(sorted(kept))))


def posting_parts(url: str | None) -> tuple[str, str, str] | None:
    """The host, the path and the rest, equal for all of an ad's addresses."""
    if not (address := web_url(url)):
        return None
    parts = urlsplit(without_tracking(address))
    host = parts.netloc.lower().removeprefix("www.").removeprefix("job-")  # Greenhouse serves boards under both
    path = parts.path.rstrip("/").removesuffix("/apply").removesuffix("/application")
    route = parts.fragment if re.search(r"[/=\d]", parts.fragment) else ""  # "#/jobs/7" names a job; "#apply" does not
    return host, path.lower(), parts.query + route


def _is_tracking(name: str, value: str) -> bool:
    if name == "ref":  # a referrer's name, or the job's reference number
        return not re.search(r"\d", value)
    return name in _TRACKING or name.startswith("utm_")
