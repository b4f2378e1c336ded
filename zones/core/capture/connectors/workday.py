import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from seam.fetch import BadReply, Client, Missing, Moved, Refused
from zones.core.capture.connectors.base import JSON, Connector, Listing, Page, closed
from zones.core.capture.connectors.paging import Answer, Facets, Search
from zones.core.capture.connectors.values import (
    Posting,
    count,
    label,
    list_in,
    object_in,
    objects,
    places,
    several,
    text,
)

_TENANT_HOST = re.compile(r"([a-z0-9_-]+)\.(wd\d+)\.myworkdayjobs\.com")
_POD_HOST = re.compile(r"(wd\d+)\.myworkdaysite\.com")
_LOCALE = r"(?:/[a-z]{2}-[a-zA-Z]{2,4}(?=/|$))?+"
_SITE = re.compile(rf"(?:/wday/cxs/[\w-]+)?{_LOCALE}/([\w-]+)(?:/|$)")
_TENANT_AND_SITE = re.compile(rf"{_LOCALE}/(?:recruiting|wday/cxs)/([\w-]+)/([\w-]+)")
_CLOSED = re.compile(rb'"errorCode"\s*:\s*"S22"')
_PAGE = 20
_CAP = 2000
_ONE_VALUE_EACH = ("jobFamilyGroup", "workerSubType", "timeType")
_TRIES = 3


class Workday(Connector):
    platform = "workday"
    label = "Workday"
    domains = ("myworkdayjobs.com", "myworkdaysite.com")
    per_second = 10
    at_once = 5
    whole_board = False
    quiet_pages = 2  # the order has about a day of jitter
    volatile = ("postedOn",)

    def token_in(self, url: SplitResult) -> str | None:
        if (host := _TENANT_HOST.fullmatch(url.hostname or "")) and (site := _SITE.match(url.path)):
            return f"{host[1]}|{host[2]}|{site[1]}"
        if (host := _POD_HOST.fullmatch(url.hostname or "")) and (site := _TENANT_AND_SITE.match(url.path)):
            return f"{site[1].lower()}|{host[1]}|{site[2]}"
        return None

    def board_url(self, token: str) -> str:
        tenant, pod, site = token.split("|")
        return f"https://{tenant}.{pod}.myworkdayjobs.com/{site}"

    def short_name(self, token: str) -> str:
        return token.partition("|")[0]

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        def ask(filters: dict[str, str], offset: int) -> Answer:
            applied = {name: [value] for name, value in filters.items()}
            query = {"appliedFacets": applied, "limit": _PAGE, "offset": offset, "searchText": ""}
            reply = _post(listing.client, f"{_api(token)}/jobs", query)
            rows = list_in(reply, "jobPostings")
            return Answer(rows, count(reply, "total"), _facets(objects(reply, "facets")))

        return Search(listing, ask, _PAGE, _CAP, one_value_each=_ONE_VALUE_EACH).pages()

    def is_listed(self, row: Posting) -> bool:
        return bool(row.get("title") or row.get("externalPath"))

    def posting_id(self, row: Any) -> str:
        """The path's ending, since its title and location change with the ad's."""
        name = text(row, "externalPath").rpartition("/")[2]
        return name.lstrip("_").partition("_")[2] or name

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        path = "/" + text(row, "externalPath").lstrip("/")
        try:
            reply = client.get_json(_api(token) + quote(path, safe="/%"))
        except Refused as error:
            if _CLOSED.search(error.content):  # any other 403 is a block
                raise closed() from error
            raise
        return {"externalUrl": self.board_url(token) + path} | object_in(reply, "jobPostingInfo", having="title")

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        country = text(posting, "jobRequisitionLocation", "country", "alpha2Code")
        return {
            "title": posting.get("title"),
            "description": posting.get("jobDescription"),
            "url": posting.get("externalUrl"),
            **places([text(posting, "location"), *map(text, several(posting, "additionalLocations"))]),
            "country": country or text(posting, "country", "descriptor"),
            "published_at": posting.get("startDate"),
            "expires_at": posting.get("endDate"),
            "employment_type": posting.get("timeType"),
            "workplace": posting.get("remoteType"),
            "requisition_id": posting.get("jobReqId"),
        }


def _api(token: str) -> str:
    tenant, pod, site = token.split("|")
    return f"https://{tenant}.{pod}.myworkdayjobs.com/wday/cxs/{tenant}/{site}"


def _post(client: Client, url: str, query: Posting, tries: int = _TRIES) -> Any:
    try:
        return client.request("POST", url, headers=JSON, json=query).json()
    except (BadReply, Missing, Moved, Refused) as error:
        status = error.status if isinstance(error, Refused) else None
        if status in (406, 422):
            raise Missing(str(error)) from error
        # After a stray 303 or page, the same request works.
        if tries == 1 or status in (401, 403):
            raise
    return _post(client, url, query, tries - 1)


def _facets(stated: list[Posting]) -> Facets:
    """A facet may hold others, as locationMainGroup holds locations."""
    inner = [value for facet in stated for value in objects(facet, "values") if "facetParameter" in value]
    return {
        text(facet, "facetParameter"): counts
        for facet in (*stated, *inner)
        if (
            counts := {label(one, "id"): count(one, "count") for one in objects(facet, "values") if count(one, "count")}
        )
    }
