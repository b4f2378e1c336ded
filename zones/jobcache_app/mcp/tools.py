"""JobCache's tools. They need no token, and store nothing."""

import dataclasses
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from seam.messages import market
from seam.messages.search import FindSimilar, Sort, Term
from web.mcp import roles
from web.mcp.roles import Briefs, Facets, Limit, Offset, RoleFacts, RoleId, RolesFound, SearchFilters, WithText
from web.mcp.tools import Toolbox, told
from web.roles import page
from web.search.params import BadParameter, Parameters
from zones.jobcache_app.core import core
from zones.jobcache_app.market.figures import COMPANY, KINDS

TOOLS = Toolbox(
    "jobcache",
    "Open roles read from employers' own hiring systems, and figures about them. A role is one job, however many ads "
    "it has. Quote a figure with its sample size and number of employers, and never fill in one that is null. "
    + roles.ADS_TEXT,
)
CURVE_POINTS = 12
WEEKS = 13

FigureName = Literal["demand", "pay", "trends", "skill_pairs", "hiring", "time_open"]
FIGURES = {
    "demand": dataclasses.replace(KINDS["skills"], fixed={}),
    "pay": KINDS["pay"],
    "trends": KINDS["trends"],
    "skill_pairs": KINDS["pairs"],
    "hiring": KINDS["hiring"],
    "time_open": KINDS["time-open"],
}
Rows = Annotated[int, told("The most rows to return.", ge=1, le=50)]
Currency = Annotated[str, told("The ISO code of the currency for pay figures.", pattern="^[A-Z]{3}$")]


class Market(Struct, omit_defaults=True):
    """Shares and changes are fractions. A figure that its sample cannot carry is null, and `note` says why."""

    summary: market.Summary
    demand: market.Demand | None = None
    pay: market.PayFigures | None = None
    trends: market.Trends | None = None
    skill_pairs: market.SkillPairs | None = None
    hiring: market.Hiring | None = None
    time_open: market.TimeOpen | None = None


@TOOLS.tool("reads")
def search_roles(
    filters: SearchFilters,
    have: Annotated[tuple[Term, ...], told("Skills to match each role against.")] = (),
    sort: Sort = "relevance",
    facets: Facets = (),
    limit: Limit = 10,
    offset: Offset = 0,
) -> RolesFound:
    """Search roles by words and filters, with the exact total. Put the job title or skill in q, and places in
    country, city or near. A filter leaves out roles whose ads do not say, unless keep_unstated names it."""
    search = roles.search_of(filters, have=list(have), sort=sort, limit=limit, offset=offset, facets=facets)
    if sort == "match" and search.abilities is None:
        raise BadParameter("sort", "can be match only together with have")
    return roles.roles_found(core(search))


@TOOLS.tool("reads")
def get_role(id: RoleId, text: WithText = False) -> RoleFacts:
    """One role: its summary, all its skills, its terms, its history and where to apply."""
    return roles.role_facts(page.get_role(core, id), text=text)


@TOOLS.tool("reads")
def similar_roles(id: RoleId, limit: Rows = 6) -> Briefs:
    """Open roles like this one."""
    return Briefs([roles.brief(role) for role in core(FindSimilar(page.checked_id(id), limit))])


@TOOLS.tool("reads")
def get_company(
    company: Annotated[Term, told("The employer's name or id.")], currency: Currency = "USD", limit: Rows = 5
) -> market.CompanyFigures:
    """One employer's hiring: open roles, skills, places, fields, pay, roles opened each week, time open and reposts."""
    found = core(COMPANY.read(Parameters({"currency": currency}), company=company))
    tables: dict[str, Any] = {name: getattr(found, name) for name in ("skills", "places", "occupations", "pay")}
    return replace(
        found,
        **{name: replace(table, rows=table.rows[:limit]) for name, table in tables.items()},
        hiring=replace(found.hiring, rows=found.hiring.rows[-WEEKS:]),
        time_open=_thinned(found.time_open),
        newest=found.newest[:limit],
        reposted=found.reposted[:limit],
    )


@TOOLS.tool("reads")
def market_figures(
    filters: SearchFilters,
    figures: Annotated[tuple[FigureName, ...], told("What to add to the summary.")] = ("demand",),
    by: Annotated[market.Grouping | None, told("Groups pay, and demand and trends (by default by skill).")] = None,
    currency: Currency = "USD",
    days: Annotated[int, told("The length of each of a trend's two periods.", ge=7, le=365)] | None = None,
    limit: Rows = 10,
) -> Market:
    """Figures about the roles that a search finds, or about all: how many and how remote, what is in demand, yearly
    pay percentiles, trends that allow for the crawler's growth, skills asked for together, roles opened each week,
    and days until a role closes."""
    given, options = Parameters(filters), {"by": by, "currency": currency, "days": days, "limit": limit}
    summary = KINDS["summary"].read(given)
    given.refuse_unknown()
    asked = {name: FIGURES[name].read(Parameters(filters | options)) for name in figures}
    found = Market(core(summary), **{name: core(request) for name, request in asked.items()})
    return replace(found, time_open=found.time_open and _thinned(found.time_open))


@TOOLS.tool("reads")
def benchmark_ad(
    role: Annotated[str, told("A role's id, or the address of one of its ads.", max_length=4_000)],
) -> market.Benchmark:
    """One public ad against like roles at other employers: its pay percentile, its age, what it unusually asks for,
    and the roles that compete with it."""
    return core(market.GetBenchmark(role))


def _thinned(curve: market.TimeOpen) -> market.TimeOpen:
    return replace(curve, rows=curve.rows[:: len(curve.rows) // CURVE_POINTS + 1])
