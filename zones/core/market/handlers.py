from seam.dispatch import Handlers
from seam.messages import market
from zones.core.market import benchmark, demand, history, pay, queries, trends
from zones.core.market.population import ever_found, found

HANDLERS: Handlers = {
    market.GetSummary: lambda asked: demand.summary(found(asked)),
    market.GetDemand: lambda asked: demand.demand(found(asked), asked.by, asked.limit),
    market.GetSkillPairs: lambda asked: demand.skill_pairs(found(asked), asked.limit),
    market.GetPostings: lambda asked: demand.postings(found(asked, status="all")),
    market.GetPay: lambda asked: pay.pay(
        found(asked), asked.currency, asked.by, asked.limit, local=pay.is_local(asked.filters)
    ),
    market.GetTrends: trends.trends,
    market.GetHiring: queries.hiring,
    market.GetTimeOpen: lambda asked: history.time_open(ever_found(asked), history.current_coverage()),
    market.GetCompany: queries.company,
    market.GetBenchmark: benchmark.benchmark,
}
