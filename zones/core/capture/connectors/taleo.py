import itertools
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote, unquote

from selectolax.lexbor import LexborHTMLParser

from seam.fetch import BadReply, Client, FetchError
from zones.core.capture.connectors import job_posting, taleo_business
from zones.core.capture.connectors.base import JSON, Connector, Listing, Page, Unreadable, closed
from zones.core.capture.connectors.documents import attribute, page_of, records, xml_of
from zones.core.capture.connectors.values import Posting, count, dig, label, list_in, places, sections, several, text

_SECTION = re.compile(r"/careersection/([\w.+-]+)/\w+\.ftl")
_PORTAL = re.compile(r"""portalNo['"]?\s{0,5}[:=]\s{0,5}['"]?(\d+)|portal=(\d+)""")
_FILL_LIST = re.compile(r"fillList\('requisitionDescriptionInterface',\s*'descRequisition',\s*\[")
_QUOTED = re.compile(r"\s*'((?:[^'\\]|\\.)*+)'\s*,?")
_DATE = re.compile(r"[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}|\d{1,2}[ -][A-Z][a-z]{2}[ -]\d{4}|\d{4}-\d\d-\d\d")
_SCHEDULE = re.compile(r"(full|part)[ -]time", re.IGNORECASE)
_PLACE = re.compile(r"[A-Z][\w .]{1,30}-[A-Z][\w .]{1,30}-[A-Z][\w .'-]{1,40}")
_PAGE = 25
_QUERY = {
    "multilineEnabled": False,
    "sortingSelection": {"sortBySelectionParam": "3", "ascendingSortingOrder": "false"},
    "fieldData": {"fields": {}, "valid": True},
    "filterSelectionParam": {"searchFilterSelections": []},
    "advancedSearchFiltersSelectionParam": {"searchFilterSelections": []},
}


class Taleo(Connector):
    """Enterprise, whose token is HOST|SECTION, and the unrelated Business Edition."""

    platform = "taleo"
    label = "Taleo"
    domains = ("taleo.net",)
    whole_board = False

    def token_in(self, url: SplitResult) -> str | None:
        section = _SECTION.match(url.path)
        return f"{url.hostname}|{section[1]}" if section and section[1].strip(".") else taleo_business.token_in(url)

    def board_url(self, token: str) -> str:
        return taleo_business.address(token) if _is_business(token) else f"{_section(token)}/jobsearch.ftl?lang=en"

    def short_name(self, token: str) -> str:
        return token.split("|")[1].lower() if _is_business(token) else token.partition(".")[0]

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        if _is_business(token):
            yield from taleo_business.pages(listing, token)
            return
        start = listing.client.get(self.board_url(token)).content.decode(errors="replace")
        if portal := _PORTAL.search(start):
            yield from _searched(listing, token, portal[1] or portal[2])
        elif "Career Section Unavailable" in start:
            raise closed("The career section")
        if not portal or len(listing.ids) < listing.total:  # old skins have no search, and a search can fall short
            yield Page(_in_sitemap(listing, token))

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        if _is_business(token):
            return taleo_business.detail(client, token, row)
        url = f"{_section(token)}/jobdetail.ftl?job={quote(row['id'], safe='')}&lang=en"
        page = page_of(client.get(url))
        slots = _slots(page)
        if any(slot.startswith("!*!") for slot in slots):
            return row | {"url": url, "slots": slots}
        if "requisitionUnavailableInterface" in (page.html or ""):
            raise closed()
        raise Unreadable(f"The page of posting {row['id'][:80]} has no description.")

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        if _is_business(token):
            return job_posting.fields(posting)
        slots = [unquote(slot).replace("\\:", ":") for slot in posting["slots"]]
        texts = dict.fromkeys(slot.removeprefix("!*!") for slot in slots if slot.startswith("!*!"))
        # Columns and slots differ between tenants, so a value is known by its form.
        plain = [*posting.get("cells", ()), *(slot for slot in slots if not slot.startswith("!*!"))]
        before_number = (slot for slot, following in itertools.pairwise(slots) if following == posting["id"] != slot)
        title = posting.get("title") or next(before_number, None)
        named = [place for place in posting.get("places", ()) if place != "Multiple Locations"]
        return {
            "title": title,
            "description": sections(*(("", part) for part in texts)),
            "url": posting["url"],
            **places(
                named or (one for cell in plain for one in cell.split(", ") if cell != title and _PLACE.fullmatch(one))
            ),
            "published_at": next((found[0] for cell in plain if (found := _DATE.match(cell))), None),
            "employment_type": next(filter(_SCHEDULE.fullmatch, plain), None),
            "requisition_id": posting["id"],
        }


def _is_business(token: str) -> bool:
    return token.count("|") == 2


def _section(token: str) -> str:
    return "https://{}/careersection/{}".format(*token.split("|"))


def _searched(listing: Listing, token: str, portal: str) -> Iterator[Page]:
    url = f"https://{token.partition('|')[0]}/careersection/rest/jobboard/searchjobs?lang=en&portal={portal}"
    for number in itertools.count(1):
        query = _QUERY | {"pageNo": number}
        reply = listing.client.request("POST", url, headers=JSON | {"tz": "GMT+00:00"}, json=query).json()
        if dig(reply, "careerSectionUnAvailable") is True:
            raise closed("The career section")
        rows = [_row(row) for row in list_in(reply, "requisitionList")]
        is_news = any(row["id"] not in listing.ids for row in rows)
        yield Page(rows, count(reply, "pagingData", "totalCount"))
        # A page may be short and still not be the last.
        size = count(reply, "pagingData", "pageSize") or _PAGE
        if not is_news or (number * size >= listing.total and len(rows) < size):
            return


def _row(row: Any) -> Posting:
    cells = [text(cell) for cell in several(row, "column")]
    at = dict(enumerate(cells))
    title = at.get(count(row, "linkedColumn"), "")
    located = (at.get(count(column), "") for column in several(row, "locationsColumns"))
    return {
        "id": label(row, "contestNo") or label(row, "jobId"),
        "title": title,
        "places": [place for cell in located for place in _places(cell)],
        "cells": [cell for cell in cells if cell != title],
    }


def _places(cell: str) -> list[str]:
    try:
        return list(filter(None, map(text, several(json.loads(cell)))))
    except ValueError, RecursionError:
        return [cell] if cell else []


def _in_sitemap(listing: Listing, token: str) -> list[Posting]:
    host, section = token.split("|")
    try:
        reply = listing.client.get(f"https://{host}/careersection/sitemap.jss?portalCode={section}&lang=en")
        entries = records(xml_of(reply.content, "urlset"), "url")
    except FetchError as error:
        if listing.total:
            return []
        raise BadReply("The career section has neither a job search nor a sitemap.") from error
    return [{"id": unquote(job[1])} for entry in entries if (job := re.search(r"[?&]job=([^&]+)", text(entry, "loc")))]


def _slots(page: LexborHTMLParser) -> list[str]:
    slots = attribute(page.css_first("#initialHistory, [name=initialHistory]"), "value").split("!|!")
    source = page.html or ""
    if not any(slot.startswith("!*!") for slot in slots) and (found := _FILL_LIST.search(source)):
        slots = []
        while found := _QUOTED.match(source, found.end()):
            slots.append(re.sub(r"\\(['\\])", r"\1", found[1]))
    return slots
