"""schema.org's JobPosting, as pages really write it."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from seam.fetch import Reply
from zones.core.capture.connectors.base import Unreadable
from zones.core.capture.connectors.documents import page_of
from zones.core.capture.connectors.values import (
    Posting,
    dig,
    joined,
    label,
    number,
    pay,
    places,
    sections,
    several,
    text,
)

_MORE_TEXT = {
    "responsibilities": "Responsibilities",
    "qualifications": "Qualifications",
    "skills": "Skills",
    "experienceRequirements": "Experience",
    "educationRequirements": "Education",
}
_WRAPPERS = ("@graph", "mainEntity", "itemListElement", "item")
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]{0,10}[\s/>]")
_MAX_DEPTH = 6


def all_in(page: LexborHTMLParser) -> list[Posting]:
    found: list[Posting] = []
    for script in page.css('script[type*="ld+json" i]'):
        try:
            found += _postings(json.loads(script.text(), strict=False), _MAX_DEPTH)
        except ValueError, RecursionError:
            continue
    return found


def on(reply: Reply) -> Posting:
    """The page's own posting. Lost markup is no closure: some sites drop it when they throttle."""
    if not (found := all_in(page_of(reply))):
        raise Unreadable(f"A page on {reply.url.host} has no JobPosting data.")
    return next((one for one in found if text(one, "url").rstrip("/") == str(reply.url).rstrip("/")), found[0])


def fields(posting: Posting) -> dict[str, Any]:
    sites = several(posting, "jobLocation")
    remote = "TELECOMMUTE" in _names(posting.get("jobLocationType")).upper()
    regions = [
        f"Remote, {name}" for area in several(posting, "applicantLocationRequirements") if (name := _names(area))
    ]
    return {
        "title": html.unescape(text(posting, "title") or text(posting, "name")),
        "company": _names(posting.get("hiringOrganization")),
        "description": _description(posting),
        "url": posting.get("url"),
        **places([*map(_place, sites), *(regions if remote else [])]),
        "country": _names(dig(_address(sites[0]), "addressCountry")) if sites else None,
        "published_at": posting.get("datePosted"),
        "expires_at": posting.get("validThrough"),
        "employment_type": _names(posting.get("employmentType")),
        "workplace": "Remote" if remote else None,
        "requisition_id": label(posting, "identifier") or label(posting, "identifier", "value"),
        **_pay(posting),
    }


def _postings(value: Any, depth: int) -> Iterator[Posting]:
    for item in several(value) if depth else ():
        if any(text(kind).endswith("JobPosting") for kind in several(item, "@type")):
            yield item
        else:
            for wrapper in _WRAPPERS:
                yield from _postings(dig(item, wrapper), depth - 1)


def _names(value: Any) -> str:
    """A value may be text, a thing with a name, or a list of either."""
    names = (text(name) for item in several(value) for name in several(dig(item, "name") or item))
    return html.unescape(joined(*dict.fromkeys(name for name in names if name != "UNAVAILABLE")))


def _address(site: Any) -> Any:
    return next(iter(several(site, "address")), site)


def _place(site: Any) -> str:
    address = _address(site)
    town, region, country = (_names(dig(address, f"address{part}")) for part in ("Locality", "Region", "Country"))
    name = text(site, "name")
    if "," in name and town not in name:  # some sites repeat the first address under each place's name
        return name
    region = region.removesuffix(f",{country}")
    return joined(town, region, country) or text(address) or name or _names(dig(address, "streetAddress"))


def _description(posting: Posting) -> str:
    main = _markup(text(posting, "description"))
    more: dict[str, str] = {}
    for key, heading in _MORE_TEXT.items():
        part = _markup("\n".join(filter(None, map(text, several(posting, key)))))
        if part not in main and part != "UNAVAILABLE":
            more.setdefault(part, heading)
    parts = [("", main), *((heading, part) for part, heading in more.items())]
    return sections(*((heading, _as_html(part)) for heading, part in parts)) if more else main


def _markup(stated: str) -> str:
    if "&lt;" in stated and not _TAG.search(stated):
        stated = html.unescape(stated)
    return re.sub(r"\\n(?![a-z])", "\n", stated)  # line breaks that were escaped twice


def _as_html(part: str) -> str:
    return part if _TAG.search(part) else html.escape(html.unescape(part)).replace("\n", "<br>")


def _pay(posting: Posting) -> dict[str, Any]:
    salary = next(iter(several(posting, "baseSalary")), None)
    amount = value if isinstance(value := dig(salary, "value"), dict) else salary
    exact = number(amount, "value") or number(salary)
    currency = text(salary, "currency") or text(posting, "salaryCurrency")
    low, high = dig(amount, "minValue"), dig(amount, "maxValue")
    if not (number(low) or number(high)):
        low = high = exact
    stated = pay(low, high, currency if len(currency) == 3 else "", dig(amount, "unitText") or dig(salary, "unitText"))
    prose = (text(amount, "value"), text(salary), currency)  # iCIMS puts a whole range in salaryCurrency
    return stated or {"salary_text": next((one for one in prose if re.search(r"[1-9]", one)), None)}
