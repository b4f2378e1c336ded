"""Market figures. Shares and changes are fractions; a figure that its sample cannot carry is None, with a `note`."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from seam.messages.base import Message, Request
from seam.messages.search import MAX_QUERY_LENGTH, Filters, Term

Grouping = Literal[
    "skill", "occupation", "title", "country", "region", "city", "company", "seniority", "workplace", "employment",
    "dataset",
]  # fmt: skip
Verdict = Literal["rising", "falling", "no clear change", "not enough data"]
Limit = Annotated[int, Meta(ge=1, le=200)]
Currency = Annotated[str, Meta(pattern="^[A-Z]{3}$")]


class MarketRequest[AnswerT](Request[AnswerT], frozen=True, kw_only=True):
    """A figure about the roles that this search finds."""

    q: Annotated[str, Meta(max_length=MAX_QUERY_LENGTH)] = ""
    exact: bool = False
    filters: Filters = Filters()


class Sample(Message, frozen=True):
    """What a figure was computed from. A role counts once, however many ads it has."""

    size: int
    employers: int
    corpus_version: int
    as_of: date
    unit: Literal["roles", "ads"] = "roles"


class Figure(Message, frozen=True, kw_only=True):
    sample: Sample
    note: str | None = None  # why something is missing


class Summary(Figure, frozen=True, kw_only=True):
    """The size of a market. Shares are of all its roles, whether or not their ads say."""

    ads: int
    remote_share: float | None
    hybrid_share: float | None
    workplace_stated_share: float | None
    pay_stated_share: float | None
    reposted_share: float | None
    imported: int  # roles known only from imported datasets


class GetSummary(MarketRequest[Summary], frozen=True, kw_only=True):
    operation = "corpus.market.summary"


class DemandRow(Message, frozen=True):
    id: str
    name: str
    count: int
    share: float | None
    employers: int


class Demand(Figure, frozen=True, kw_only=True):
    """The commonest values, each with its share of the sample. A role may have several, or none."""

    by: Grouping
    unstated: int
    rows: tuple[DemandRow, ...]


class GetDemand(MarketRequest[Demand], frozen=True, kw_only=True):
    operation = "corpus.market.demand"
    by: Grouping = "skill"
    limit: Limit = 20


class SkillPair(Message, frozen=True):
    id: str
    name: str
    other_id: str
    other_name: str
    count: int
    employers: int
    overlap: float  # of the roles that ask for either, those that ask for both
    lift: float  # how many times as often as by chance


class SkillPairs(Figure, frozen=True, kw_only=True):
    """Common skills that are asked for together, by their overlap."""

    rows: tuple[SkillPair, ...]


class GetSkillPairs(MarketRequest[SkillPairs], frozen=True, kw_only=True):
    operation = "corpus.market.pairs"
    limit: Limit = 20


class PayRow(Message, frozen=True, kw_only=True):
    id: str
    name: str
    count: int
    employers: int
    p10: float | None = None
    p25: float | None = None
    median: float | None = None
    p75: float | None = None
    p90: float | None = None
    median_low: float | None = None  # its 95% interval, which needs several employers
    median_high: float | None = None
    dominant_employer: str | None = None  # set if one has more than a quarter of these roles
    dominant_share: float | None = None
    median_without_dominant: float | None = None


class PayFigures(Figure, frozen=True, kw_only=True):
    """Yearly pay at the middle of each advertised range. The sample is the roles that state pay."""

    currency: str
    rates_date: date  # of the European Central Bank's exchange rates
    estimated_rates_date: date  # of those for the currencies that it does not quote
    countries: int
    unstated: int
    left_out: int  # of a figure for a place: roles in several countries, whose pay may be for another
    ungrouped: int  # roles of the sample that fall under no value of `by`
    overall: PayRow
    by: Grouping | None
    rows: tuple[PayRow, ...]


class GetPay(MarketRequest[PayFigures], frozen=True, kw_only=True):
    operation = "corpus.market.pay"
    by: Grouping | None = None
    currency: Currency = "USD"
    limit: Limit = 12


class TrendRow(Message, frozen=True, kw_only=True):
    id: str
    name: str
    before: int
    after: int
    employers: int
    change: float | None = None
    low: float | None = None  # the change's 95% interval
    high: float | None = None
    verdict: Verdict = "not enough data"
    share_change: float | None = None  # against all new roles, so that a rising market does not lift every row
    share_low: float | None = None
    share_high: float | None = None
    share_verdict: Verdict = "not enough data"


class Trends(Figure, frozen=True, kw_only=True):
    """New roles in two periods of `days`, on the boards that were observed through both.

    The rows whose share changed most clearly come first.
    """

    days: int
    start: date
    end: date
    boards: int
    overall: TrendRow
    naive_change: float | None  # of all roles first seen, which grows with our coverage; never a market figure
    by: Grouping | None
    rows: tuple[TrendRow, ...]


class GetTrends(MarketRequest[Trends], frozen=True, kw_only=True):
    operation = "corpus.market.trends"
    by: Grouping | None = "skill"
    days: Annotated[int, Meta(ge=7, le=365)] | None = None  # by default the longest that most boards cover
    limit: Limit = 20


class HiringWeek(Message, frozen=True):
    start: date
    opened: int
    closed: int


class Hiring(Figure, frozen=True, kw_only=True):
    """Roles opened and closed each week, on the boards that were observed through all of the weeks."""

    boards: int
    rows: tuple[HiringWeek, ...]


class GetHiring(MarketRequest[Hiring], frozen=True, kw_only=True):
    operation = "corpus.market.hiring"


class SurvivalPoint(Message, frozen=True):
    day: int
    still_open: float
    at_risk: int


class TimeOpen(Figure, frozen=True, kw_only=True):
    """Days from posting to first closing, by the Kaplan-Meier estimate, which counts roles still open."""

    closed: int
    median_days: int | None
    median_low: int | None  # its 95% interval
    median_high: int | None
    rows: tuple[SurvivalPoint, ...]


class GetTimeOpen(MarketRequest[TimeOpen], frozen=True, kw_only=True):
    operation = "corpus.market.time_open"


class PostingPeriod(Message, frozen=True):
    start: date
    count: int
    employers: int


class Postings(Figure, frozen=True, kw_only=True):
    """Imported roles by their stated posting date. It shows how a sample was collected, and is not a trend."""

    period: Literal["day", "week", "month", "year"]
    undated: int
    rows: tuple[PostingPeriod, ...]


class GetPostings(MarketRequest[Postings], frozen=True, kw_only=True):
    operation = "corpus.market.postings"


class RoleLine(Message, frozen=True):
    id: str
    title: str
    company: str | None
    posted: date
    reposts: int


class CompanyFigures(Message, frozen=True, kw_only=True):
    """One employer's hiring."""

    id: str
    name: str
    summary: Summary
    skills: Demand
    places: Demand
    occupations: Demand
    pay: PayFigures
    hiring: Hiring
    time_open: TimeOpen
    newest: tuple[RoleLine, ...]
    reposted: tuple[RoleLine, ...]


class GetCompany(MarketRequest[CompanyFigures], frozen=True, kw_only=True):
    operation = "corpus.market.company"
    company: Term  # its id or name
    currency: Currency = "USD"


class PeerGroup(Message, frozen=True):
    """Open roles at other employers. Searching exactly for `q` with `filters` lists them."""

    description: str
    q: str
    filters: Filters


class Requirement(Message, frozen=True):
    name: str
    count: int  # peers that ask for it too
    share: float


class RoleInterest(Message, frozen=True):
    """Summed over the weeks in which at least 10 took part. Only persons are applicant demand."""

    who: Literal["person", "observer"]
    measure: Literal["views", "saves", "applications"]
    count: int


class Benchmark(Figure, frozen=True, kw_only=True):
    """One role against its peers, which are the sample. Percentiles run from 0 to 100."""

    role: RoleLine
    closed: date | None
    peers: PeerGroup
    yearly_pay: float | None  # in the currency of `peer_pay`
    pay_percentile: float | None
    peer_pay: PayFigures
    age_days: int
    age_percentile: float | None
    peer_median_age_days: float | None
    unusual: tuple[Requirement, ...]  # it asks, and at most a tenth of its peers do
    not_asked: tuple[Requirement, ...]  # most peers ask, and it does not
    competing: tuple[RoleLine, ...]
    interest: tuple[RoleInterest, ...]


class GetBenchmark(Request[Benchmark], frozen=True):
    operation = "corpus.market.benchmark"
    role: Annotated[str, Meta(max_length=4_000)]  # its id, its page here, or the address of one of its ads
