import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import SplitResult, quote

from seam.fetch import BadReply, Client
from zones.core.capture.connectors.base import Connector, Listing, Page, closed
from zones.core.capture.connectors.documents import attribute, page_of
from zones.core.capture.connectors.paging import Answer, Facets, Search
from zones.core.capture.connectors.values import (
    Posting,
    as_token,
    count,
    label,
    list_in,
    object_in,
    objects,
    places,
    sections,
    text,
)

_SITE = re.compile(r"/hcmUI/CandidateExperience/[\w-]+/sites/([\w.%-]+)", re.IGNORECASE)
_HOST = re.compile(r"[a-z0-9.-]+\.oraclecloud\d*\.com")
_ABOUT_THE_SITE = re.compile(
    r"\b(?:(?:careers?|jobs?)(?: at)?|external|\w{1,20} experience|site|home page)\b|\|", re.IGNORECASE
)
_PAGE = 200
_CAP = 10_000
_FACETS = {"categoriesFacet": "selectedCategoriesFacet", "organizationsFacet": "selectedOrganizationsFacet"}
_WORKPLACES = {"ORA_ON_SITE": "On-site", "ORA_HYBRID": "Hybrid", "ORA_REMOTE": "Remote"}
_TEXT = {"Description": "", "Responsibilities": "Responsibilities", "Qualifications": "Qualifications"}


class Oracle(Connector):
    platform = "oracle"
    label = "Oracle Fusion"
    domains = ("oraclecloud.com",)
    per_second = 10
    whole_board = False
    quiet_pages = 1
    id_key = "Id"
    volatile = ("Distance", "Relevancy", "HotJobFlag", "TrendingFlag", "BeFirstToApplyFlag")

    def owns(self, host: str) -> bool:
        return bool(_HOST.fullmatch(host))

    def token_in(self, url: SplitResult) -> str | None:
        site = _SITE.match(url.path)
        return f"{url.hostname}|{site[1]}" if site and site[1].strip(".") else None

    def board_url(self, token: str) -> str:
        host, site = token.split("|")
        return f"https://{host}/hcmUI/CandidateExperience/en/sites/{site}"

    def short_name(self, token: str) -> str:
        host, site = token.split("|")
        return host.partition(".")[0] if re.fullmatch(r"CX(_\d+)?", site) else site

    def pages(self, listing: Listing, token: str) -> Iterator[Page]:
        # The site's number is never guessed: a wrong one gives another site's jobs.
        page = page_of(listing.client.get(self.board_url(token)))
        base = page.css_first("base[data-sitenumber]")
        if not (site := as_token(attribute(base, "data-sitenumber"))):
            raise BadReply("The careers page does not name its site.")
        stated = re.match(r"https://([^/:]+)", attribute(base, "data-apibaseurl"))
        host = stated[1] if stated and self.owns(stated[1]) else token.partition("|")[0]
        api = f"https://{host}/hcmRestApi/resources/latest"

        def find(filters: dict[str, str], paging: str) -> Posting:
            chosen = "".join(f",{name}={quote(value, safe='')}" for name, value in filters.items())
            reply = listing.client.get_json(
                f"{api}/recruitingCEJobRequisitions?onlyData=true&expand=requisitionList.secondaryLocations"
                f"&finder=findReqs;siteNumber={site},{paging},sortBy=POSTING_DATES_DESC{chosen}"
            )
            return object_in(next(iter(list_in(reply, "items")), None), having="TotalJobsCount")

        def ask(filters: dict[str, str], offset: int) -> Answer:
            if offset >= _CAP:
                return Answer([], 0)
            found = find(filters, f"limit={min(_PAGE, _CAP - offset)},offset={offset}")
            rows = list_in(found, "requisitionList")
            sited = [row | {"api": api, "site": site} if isinstance(row, dict) else row for row in rows]
            return Answer(sited, count(found, "TotalJobsCount"))

        def count_facets(filters: dict[str, str]) -> Facets:
            found = find(filters, "facetsList=CATEGORIES;ORGANIZATIONS,limit=1,offset=0")
            return {
                name: {label(value, "Id"): count(value, "TotalCount") for value in objects(found, key)}
                for key, name in _FACETS.items()
            }

        site_name = attribute(page.css_first('meta[property="og:site_name"]'), "content")
        yield Page([], employer=_employer(site_name))
        yield from Search(listing, ask, _PAGE, _CAP, count_facets).pages()

    def detail(self, client: Client, token: str, row: Posting) -> Posting:
        reply = client.get_json(
            f"{row['api']}/recruitingCEJobRequisitionDetails?onlyData=true&expand=all"
            f'&finder=ById;Id="{quote(label(row, "Id"), safe="")}",siteNumber={row["site"]}'
        )
        if not (items := list_in(reply, "items")):
            raise closed()
        return row | {key: value for key, value in object_in(items[0], having="Title").items() if value}

    def parse(self, posting: Posting, token: str) -> dict[str, Any]:
        parts = [(heading, text(posting, f"External{name}Str")) for name, heading in _TEXT.items()]
        others = (text(place, "Name") for place in objects(posting, "secondaryLocations"))
        flexible = (
            (text(field, "Prompt"), label(field, "Value")) for field in objects(posting, "requisitionFlexFields")
        )
        return {
            "title": posting.get("Title"),
            "description": sections(*parts) or text(posting, "ShortDescriptionStr"),
            "url": f"{self.board_url(token)}/job/{quote(label(posting, 'Id'), safe='')}",
            **places([text(posting, "PrimaryLocation"), *others]),
            "country": posting.get("PrimaryLocationCountry"),
            "published_at": text(posting, "ExternalPostedStartDate") or text(posting, "PostedDate"),
            "expires_at": posting.get("ExternalPostedEndDate"),
            "department": text(posting, "Category") or text(posting, "JobFamily"),
            "employment_type": posting.get("JobSchedule"),
            "workplace": _WORKPLACES.get(text(posting, "WorkplaceTypeCode")),
            "requisition_id": label(posting, "Id"),
            "salary_text": "; ".join(
                f"{name}: {value}" for name, value in flexible if value and re.search(r"(?i)salary|pay ra|wage", name)
            ),
        }


def _employer(site_name: str) -> str:
    """Such as "Acme" of "Acme Career Site US" or of "Careers at Acme"."""
    return next(filter(None, (part.strip(" -") for part in _ABOUT_THE_SITE.split(site_name[:200]))), "")
