"""What a view can be of: a search, or a market page. Each asks Core, and commits the answer as a snapshot."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

import msgspec
from django.http import QueryDict
from msgspec.structs import replace

from seam.edge import fast_lane, snapshots
from seam.edge.snapshots import Content
from seam.messages.base import Invalid, Unavailable, canonical, content_id
from seam.messages.roles import GetCorpusState
from seam.messages.search import SCHEMA_VERSION, Provenance, Results, Search
from web.identity.rules import require
from web.search.params import address, parse_search, to_pairs
from zones.jobcache_app.core import core
from zones.jobcache_app.market.pages import TABS, read_tab
from zones.jobcache_app.market.selection import Selection
from zones.jobcache_app.sessions.models import EDGE, Session
from zones.jobcache_app.sessions.types import MAX_ADDRESS, StoredFigure

ROLES_KEPT = 100
_ADDRESS = re.compile(r"(?:https?://[^/]+)?/(market(?:/([a-z-]+))?)?(?:\?([^#]*))?(?:#.*)?")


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
class MarketPage:
    kind: ClassVar[str] = "market"
    slug: str
    query: QueryDict

    @property
    def address(self) -> str:
        pairs = [(name, value) for name, values in sorted(self.query.lists()) for value in values if name != "have"]
        return address(f"/market/{self.slug}".rstrip("/"), pairs)

    def key(self) -> str:
        return content_id("req", SCHEMA_VERSION, self.address)

    def describe(self) -> str:
        require("market")
        sides, _, _ = read_tab(self.query, TABS[self.slug])
        return f"{TABS[self.slug].label}: {' against '.join(side.description for side in sides)}"

    def look(self, session: Session, now: datetime) -> tuple[str, bool]:
        require("market")
        sequence, key = snapshots.next_sequence(EDGE), self.key()
        try:
            parts = key, core(GetCorpusState()).version, self._figures()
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

    def _figures(self) -> list[StoredFigure]:
        _, _, cards = read_tab(self.query, TABS[self.slug])
        return [StoredFigure(c.name, c.pairs, c.about, c.top, msgspec.to_builtins(c.figure)) for c in cards]

    def read(self, body: bytes) -> dict[str, Any]:
        _, corpus, figures = msgspec.json.decode(body, type=tuple[str, int, list[StoredFigure]])
        return {"corpus": corpus, "figures": figures}


def subject_at(given: str) -> RoleList | MarketPage:
    """Skills typed to match against are dropped: the search page promises not to store them."""
    found = _ADDRESS.fullmatch(given.strip())
    if not found or (found[2] or "") not in TABS:
        raise Invalid("A view is the address of a search or a market page, such as /?q=nurse or /market/pay.")
    query = QueryDict(found[3] or "")
    if found[1]:
        return MarketPage(found[2] or "", query)
    search = parse_search(query, strict=True)
    sort = "relevance" if search.sort == "match" else search.sort
    return RoleList(Search(q=search.q, exact=search.exact, filters=search.filters, sort=sort))


def new_subject(given: str) -> RoleList | MarketPage:
    if len(given) > MAX_ADDRESS:
        raise Invalid(f"A view's address can be at most {MAX_ADDRESS:,} characters long.")
    return subject_at(given)
