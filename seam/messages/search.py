"""Search requests and answers. A request never carries a participant's key."""

from typing import Annotated, Literal

from msgspec import Meta

from seam.messages.base import Message, Request, content_id
from seam.messages.roles import RoleCard

SCHEMA_VERSION = 1
MAX_QUERY_LENGTH = 1_000
MAX_LIMIT = 1_000  # rows in a page
MAX_CSV_ROWS = 10_000
MAX_OFFSET = 100_000
MAX_NEAR = 50  # places

# Values: country "US"; region "US.CA"; city a GeoNames id; skill and company an id or a name;
# sponsorship and clearance "yes" or "no"; dataset its name; the rest as in the vocabulary.
ChoiceFacet = Literal[
    "country", "region", "city", "workplace", "skill", "company", "seniority",
    "employment", "sponsorship", "clearance", "language", "occupation", "dataset",
]  # fmt: skip
# These count the roles that each of a few limits would keep: `max_years`, `max_age_days`, `min_pay`.
LimitFacet = Literal["years", "age", "pay"]
YEARS = (0, 1, 2, 3, 5, 8, 10)
AGES = (1, 3, 7, 14, 30, 90)
PAY_FLOORS = (30_000, 50_000, 75_000, 100_000, 150_000, 200_000, 300_000)  # US dollars
FacetName = ChoiceFacet | LimitFacet
# Countries, regions and cities are one filter, "place": any of those chosen, and a city narrows its own country.
FilterName = Literal[
    "place", "near", "workplace", "skill", "company", "seniority", "employment", "sponsorship",
    "clearance", "language", "occupation", "dataset", "years", "age", "pay", "status",
]  # fmt: skip
Sort = Literal["relevance", "newest", "pay", "match"]

Term = Annotated[str, Meta(max_length=200)]
Terms = Annotated[tuple[Term, ...], Meta(max_length=1_000)]
RoleIds = Annotated[tuple[Term, ...], Meta(max_length=50_000)]


class Near(Message, frozen=True):
    place: Term  # a GeoNames id, or a town as a person types it
    km: Annotated[int, Meta(ge=1, le=20_000)] = 50
    or_remote: bool = False  # also remote roles that may be done from there
    others: Annotated[tuple[Term, ...], Meta(max_length=MAX_NEAR)] = ()  # further places, any of which will do


class Filters(Message, frozen=True):
    include: dict[ChoiceFacet, Terms] = {}
    exclude: dict[ChoiceFacet, Terms] = {}
    any_skill: bool = False  # otherwise a role needs all of the included skills
    near: Near | None = None
    max_years: Annotated[int, Meta(ge=0, le=60)] | None = None
    max_age_days: Annotated[int, Meta(ge=0, le=36_500)] | None = None
    min_pay: Annotated[int, Meta(ge=0, le=10**12)] | None = None  # a year, against the top of the range
    pay_currency: Annotated[str, Meta(pattern="^[A-Z]{3}$")] = "USD"
    keep_unstated: tuple[FilterName, ...] = ()
    status: Literal["open", "closed", "all"] = "open"


class Abilities(Message, frozen=True):
    """What to match roles against: skill ids or names, and phrases that the lexicon does not know."""

    skills: Terms = ()
    phrases: Annotated[tuple[Term, ...], Meta(max_length=100)] = ()


class Mutes(Message, frozen=True):
    roles: RoleIds = ()
    companies: Terms = ()
    words: Annotated[tuple[Term, ...], Meta(max_length=200)] = ()


class FacetValue(Message, frozen=True, gc=False):
    value: str
    label: str
    count: int


class Facet(Message, frozen=True):
    """Counts under every filter but the facet's own, so that a second choice shows what it would add."""

    values: tuple[FacetValue, ...]  # the commonest, and always those chosen or excluded
    unstated: int


class Loosening(Message, frozen=True):
    filter: FilterName
    total: int  # the roles found without that filter


class Provenance(Message, frozen=True):
    corpus: int
    ranking: int
    lexicon: str
    model: str | None = None  # set when meaning took part


class Results(Message, frozen=True, kw_only=True):
    total: int
    related: int = 0  # how many of the total were found by meaning alone
    roles: tuple[RoleCard, ...]
    facets: dict[FacetName, Facet] = {}
    near: str | None = None  # the place that `Near.place` was taken to be
    near_unstated: int = 0  # roles placed too vaguely to tell their distance, which `keep_unstated` adds
    resolved: dict[ChoiceFacet, dict[str, str]] = {}  # the value that each name in the filters was taken to be
    corrected: str | None = None  # the query that was run instead, because a word of the typed one is in no ad
    loosen: tuple[Loosening, ...] = ()  # only for an empty result, the most helpful first


class SearchAnswer(Message, frozen=True, kw_only=True):
    result_id: str
    request_key: str
    provenance: Provenance
    results: Results
    meaning: Literal["ready", "preparing", "off"] = "off"  # health, and so no part of the id

    def is_intact(self) -> bool:
        return self.result_id == result_id(self.request_key, self.provenance, self.results)


class Search(Request[SearchAnswer], frozen=True, kw_only=True):
    operation = "search.roles"
    q: Annotated[str, Meta(max_length=MAX_QUERY_LENGTH)] = ""
    exact: bool = False  # no roles by meaning, and no correction
    filters: Filters = Filters()
    sort: Sort = "relevance"
    abilities: Abilities | None = None  # gives each role its `match`
    mutes: Mutes = Mutes()
    among: RoleIds | None = None  # only these roles
    facets: tuple[FacetName, ...] | None = None  # None for all
    facet_size: Annotated[int, Meta(ge=1, le=500)] = 20
    limit: Annotated[int, Meta(ge=0, le=MAX_CSV_ROWS)] = 20
    offset: Annotated[int, Meta(ge=0, le=MAX_OFFSET)] = 0

    def key(self) -> str:
        """Equal for equal requests. It finds stored work, and never names a result."""
        return content_id("req", SCHEMA_VERSION, self)


def result_id(request_key: str, provenance: Provenance, results: Results) -> str:
    return content_id("res", request_key, provenance, results)


SuggestionKind = Literal["title", "skill", "company", "country", "region", "city"]


class Suggestion(Message, frozen=True):
    kind: SuggestionKind
    value: str  # for a title, its text; otherwise a value of the facet named by `kind`
    label: str
    count: int


class Suggest(Request[tuple[Suggestion, ...]], frozen=True):
    operation = "search.suggest"
    prefix: Term
    kinds: tuple[SuggestionKind, ...] = ()  # empty for all
    limit: Annotated[int, Meta(ge=1, le=50)] = 10


class FindSimilar(Request[tuple[RoleCard, ...]], frozen=True):
    operation = "search.similar"
    id: Term
    limit: Annotated[int, Meta(ge=1, le=50)] = 6
    mutes: Mutes = Mutes()


class GetCards(Request[dict[str, RoleCard]], frozen=True):
    """Cards by the id asked for. A merged role gives its heir's card, and an unknown one none."""

    operation = "search.cards"
    ids: RoleIds
    abilities: Abilities | None = None


class Explanation(Message, frozen=True):
    role: RoleCard
    found_by_words: bool
    filters: tuple[FilterName, ...]  # those that drop it; "status" when it is closed
    role_muted: bool
    company_muted: bool
    muted_words: tuple[str, ...]


class Explain(Request[Explanation], frozen=True):
    """Why a search does not show the role at a URL: the employer's, or one of ours."""

    operation = "search.explain"
    url: Annotated[str, Meta(max_length=4_000)]
    search: Search
