"""The figures that pages, the API and downloads offer, each under one name, and their URL parameters."""

from dataclasses import dataclass, field
from typing import Any, get_args

from seam import money
from seam.messages import market
from web.search.params import BadParameter, Parameters
from zones.jobcache_app.market.selection import Selection

LIMITS = (1, 200)
DAYS = (7, 365)
OVER_TIME = ("status", "max_age_days")
LONGEST_ADDRESS = 4_000
GROUPINGS: tuple[str, ...] = get_args(market.Grouping)


@dataclass(frozen=True)
class Kind:
    title: str
    request: type[market.MarketRequest[Any]]
    fixed: dict[str, str] = field(default_factory=dict)
    ignores: tuple[str, ...] = ()  # filters that Core leaves aside for it

    @property
    def options(self) -> list[str]:
        """Its parameters, beside a search's."""
        given = (*market.MarketRequest.__struct_fields__, *self.fixed)
        return [name for name in self.request.__struct_fields__ if name not in given]

    @property
    def answer(self) -> type:
        return get_args(self.request.__orig_bases__[0])[0]  # type: ignore[attr-defined]

    def read(self, given: Parameters, **more: Any) -> market.MarketRequest[Any]:
        options = {name: value for name in self.options if name not in more and (value := _option(given, name))}
        search = Selection.of(given).search
        return self.request(q=search.q, exact=search.exact, filters=search.filters, **options | self.fixed | more)


def _demand(title: str, by: str) -> Kind:
    return Kind(title, market.GetDemand, {"by": by})


COMPANY = Kind("One employer's hiring", market.GetCompany)
KINDS = {
    "summary": Kind("Size and remote share", market.GetSummary),
    "skills": _demand("Skills in demand", "skill"),
    "pairs": Kind("Skills asked for together", market.GetSkillPairs),
    "occupations": _demand("Fields of work", "occupation"),
    "titles": _demand("Job titles", "title"),
    "levels": _demand("Levels", "seniority"),
    "job-types": _demand("Job types", "employment"),
    "countries": _demand("Countries", "country"),
    "regions": _demand("Regions", "region"),
    "cities": _demand("Cities", "city"),
    "workplaces": _demand("Remote, hybrid and on site", "workplace"),
    "companies": _demand("Companies hiring most", "company"),
    "pay": Kind("Advertised pay", market.GetPay),
    "trends": Kind("Trends", market.GetTrends, ignores=OVER_TIME),
    "hiring": Kind("Hiring over time", market.GetHiring, ignores=OVER_TIME),
    "time-open": Kind("Time open", market.GetTimeOpen, ignores=OVER_TIME),
    "datasets": _demand("Imported datasets", "dataset"),
    "postings": Kind("By posting date", market.GetPostings, ignores=("status",)),
}


def company_id(text: str) -> str:
    return Parameters({"company": text}).text("company")


def _option(given: Parameters, name: str) -> Any:
    if name in ("limit", "days"):
        return given.number(name, LIMITS if name == "limit" else DAYS)
    text = given.text(name)
    if name == "by" and text and text.lower() not in GROUPINGS:
        raise BadParameter(name, f"must be one of {', '.join(GROUPINGS)}")
    if name == "currency" and text and text.upper() not in money.CURRENCIES:
        raise BadParameter(name, "must be the code of a currency with a known rate, such as EUR")
    return text.upper() if name == "currency" else text.lower()
