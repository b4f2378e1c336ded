"""What a view can be of: a search, or a page of figures. Each asks Core, and commits the answer as a snapshot."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar
from urllib.parse import quote, unquote

import msgspec
from django.http import QueryDict
from msgspec.structs import replace

from seam.edge import fast_lane, snapshots
from seam.edge.snapshots import Content
from seam.messages.base import Invalid, Unavailable, canonical, content_id
from seam.messages.market import Benchmark, CompanyFigures, GetBenchmark
from seam.messages.roles import GetCorpusState
from seam.messages.search import SCHEMA_VERSION, Provenance, Results, Search
from web.identity.rules import require
from web.roles.page import checked_id
from web.search.params import Parameters, address, parse_search, to_pairs
from zones.jobcache_app.core import core
from zones.jobcache_app.market.figures import COMPANY, company_id
from zones.jobcache_app.market.selection import Selection
from zones.jobcache_app.market.tabs import TABS, read_tab
from zones.jobcache_app.sessions.models import EDGE, Session
from zones.jobcache_app.sessions.types import MAX_ADDRESS, StoredFigure

ROLES_KEPT = 100
ATTEMPTS = 4
_ADDRESS = re.compile(
    r"(?:https?://[^/]+)?/"
    r"(?:(?P<market>market)(?:/(?P<tab>[a-z-]+))?|companies/(?P<company>[^/?#]+)|roles/(?P<role>[\w-]+)/benchmark)?"
    r"(?:\?(?P<query>[^#]*))?(?:#.*)?"
)


@dataclass(frozen=True)
class RoleList:
    kind: ClassVar[str] = fast_lane.KIND
    search: Search

    @property
    def address(self) -> str:
        return address("/", to_pairs(self.search))

    @property
    def request(self) -> Search:
        return replace(self.search, limit=ROLES_KEPT)

    def key(self) -> str:
        return self.request.key()

    def describe(self) -> str:
        return Selection(self.search).description

    def look(self, session: Session, now: datetime) -> tuple[str, bool]:
        """The result's id, and whether it is an older one that stands in."""
        found = fast_lane.search(EDGE, session, core, self.request, asked=Search(), now=now)
        return found.answer.result_id, found.degraded

    def read(self, body: bytes) -> dict[str, Any]:
        _, provenance, results = msgspec.json.decode(body, type=tuple[str, Provenance, Results])
        return {"corpus": provenance.corpus, "provenance": provenance, "search": results}


@dataclass(frozen=True)
class FiguresPage(ABC):
    kind: ClassVar[str] = "market"
    route: ClassVar[str]
    field: ClassVar[str]  # of `ViewResult`
    holds: ClassVar[Any]
    slug: str
    query: QueryDict

    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _figures(self) -> Any: ...

    @property
    def address(self) -> str:
        pairs = [(name, value) for name, values in sorted(self.query.lists()) for value in values if name != "have"]
        return address(self.route.format(quote(self.slug, safe="")).rstrip("/"), pairs)

    def key(self) -> str:
        return content_id("req", SCHEMA_VERSION, self.address)

    def describe(self) -> str:
        require("market")
        return self._title()

    def look(self, session: Session, now: datetime) -> tuple[str, bool]:
        require("market")
        sequence, key = snapshots.next_sequence(EDGE), self.key()
        try:
            parts = key, *self._of_one_version()
        except Unavailable:
            if stored := snapshots.find(EDGE, session, self.kind, schema_version=SCHEMA_VERSION, request_key=key):
                return stored.result_id, True
            raise
        result_id = content_id("res", *parts)
        content = Content(
            result_id=result_id, request_key=key, schema_version=SCHEMA_VERSION, body=canonical(parts), at=now
        )
        snapshots.commit(EDGE, session, content, kind=self.kind, sequence=sequence, role_ids=())
        return result_id, False

    def _of_one_version(self) -> tuple[int, Any]:
        """A page asks Core several times, and a capture may publish in between."""
        for _ in range(ATTEMPTS):
            version, figures = core(GetCorpusState()).version, self._figures()
            if core(GetCorpusState()).version == version:
                return version, figures
        raise Unavailable("New ads are arriving too fast to hold these figures still. Try again in a moment.")

    def read(self, body: bytes) -> dict[str, Any]:
        _, corpus, figures = msgspec.json.decode(body, type=tuple[str, int, msgspec.Raw])
        return {"corpus": corpus, self.field: msgspec.json.decode(figures, type=self.holds)}


class MarketPage(FiguresPage):
    route, field, holds = "/market/{}", "figures", list[StoredFigure]

    def _title(self) -> str:
        sides, _, _ = read_tab(self.query, TABS[self.slug])
        return f"{TABS[self.slug].label}: {' against '.join(side.description for side in sides)}"

    def _figures(self) -> list[StoredFigure]:
        _, _, cards = read_tab(self.query, TABS[self.slug])
        return [StoredFigure(c.name, c.pairs, c.about, msgspec.to_builtins(c.figure)) for c in cards]


class CompanyPage(FiguresPage):
    route, field, holds = "/companies/{}", "company", CompanyFigures

    def _title(self) -> str:
        selection = Selection.of(Parameters(self.query))
        return f"Hiring at {self._figures().name}" + (f": {selection.description}" if selection.pairs else "")

    def _figures(self) -> CompanyFigures:
        figures: CompanyFigures = core(COMPANY.read(Parameters(self.query), company=company_id(self.slug)))
        return figures


class BenchmarkPage(FiguresPage):
    route, field, holds = "/roles/{}/benchmark", "benchmark", Benchmark

    def _title(self) -> str:
        role = self._figures().role
        return f"{role.title}{f' at {role.company}' if role.company else ''}, against its peers"

    def _figures(self) -> Benchmark:
        return core(GetBenchmark(checked_id(self.slug)))


def subject_at(given: str) -> RoleList | FiguresPage:
    """Skills typed to match against are dropped: the search page promises not to store them."""
    found = _ADDRESS.fullmatch(given.strip())
    if not found or (found["tab"] or "") not in TABS:
        raise Invalid("A view is the address of a search, a market page, a company or a benchmark, such as /?q=nurse.")
    query = QueryDict(found["query"] or "")
    if found["market"]:
        return MarketPage(found["tab"] or "", query)
    if found["company"]:
        return CompanyPage(unquote(found["company"]), query)
    if found["role"]:
        return BenchmarkPage(found["role"], QueryDict())
    search = parse_search(query, strict=True)
    sort = "relevance" if search.sort == "match" else search.sort
    return RoleList(Search(q=search.q, exact=search.exact, filters=search.filters, sort=sort))


def new_subject(given: str) -> RoleList | FiguresPage:
    if len(given) > MAX_ADDRESS:
        raise Invalid(f"A view's address can be at most {MAX_ADDRESS:,} characters long.")
    return subject_at(given)
