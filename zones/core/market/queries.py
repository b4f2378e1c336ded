"""Answers that join several figures."""

from msgspec.structs import replace

from seam.messages.base import NotFound
from seam.messages.market import CompanyFigures, GetCompany, GetHiring, GetSummary, Hiring
from seam.messages.search import Filters
from zones.core.market import history
from zones.core.market.demand import demand, summary
from zones.core.market.pay import is_local, pay
from zones.core.market.population import ever_found, found
from zones.core.market.rereading import unevenly_read

SHOWN = 10


def hiring(request: GetHiring) -> Hiring:
    roles = ever_found(request)
    if note := unevenly_read(roles, request):
        return Hiring(sample=roles.sample(), note=note, boards=0, rows=())
    return history.hiring(roles, history.current_coverage())


def company(request: GetCompany) -> CompanyFigures:
    every = ever_found(GetSummary(filters=Filters({"company": (request.company,)})))
    if not len(every):
        raise NotFound("No role of this company has been collected here.")
    label = every.index.choices["company"].labels[every.first("company")[0]]
    include = request.filters.include | {"company": (label.value,)}
    own = GetHiring(q=request.q, exact=request.exact, filters=replace(request.filters, include=include))
    roles, ever = found(own), ever_found(own)
    reposted = ever.where(ever.number("reposts") > 0)
    return CompanyFigures(
        id=label.value,
        name=label.text,
        summary=summary(roles),
        skills=demand(roles, "skill", SHOWN),
        places=demand(roles, "city", SHOWN),
        occupations=demand(roles, "occupation", SHOWN),
        pay=pay(roles, request.currency, "occupation", local=is_local(request.filters)),
        hiring=hiring(own),
        time_open=history.time_open(ever, history.current_coverage()),
        newest=roles.highest(roles.number("posted"), SHOWN).lines(),
        reposted=reposted.highest(reposted.number("reposts"), SHOWN).lines(),
    )
