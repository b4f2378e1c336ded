from datetime import date, timedelta
from random import Random

import numpy as np
import pytest
from django.utils import timezone

from seam import money
from seam.messages import market
from seam.messages.base import NotFound
from seam.messages.roles import GetCorpusState
from seam.messages.search import Filters
from tests.support.corpus import ad, core, publish, search
from zones.core.lanes.models import Interest

pytestmark = pytest.mark.usefixtures("databases")


def paid(title, low, high, asks="Python", **fields):
    pay = {"salary_min": low, "salary_max": high, "salary_currency": "USD", "salary_period": "year"}
    return ad(title, f"Requirements: experience with {asks}.", **{"location": "Austin, TX", **pay, **fields})


def sample(size, employers):
    return market.Sample(size, employers, core(GetCorpusState()).version, timezone.now().date())


def test_pay_percentiles_equal_numpys():
    random = Random(1)
    ranges = [(low, low + random.randrange(40) * 1_000) for low in random.sample(range(50_000, 150_000, 500), 41)]
    places = ["Austin, TX"] * 36 + ["Paris, France"] * 5
    ads = (paid("Analyst", *ranges[n], company=f"Firm {n}", location=places[n]) for n in range(41))
    publish(*ads, ad("Baker"))
    pay = core(market.GetPay(by="country"))
    for row, own in ((pay.overall, ranges), (pay.rows[0], ranges[:36])):
        expected = np.percentile(np.mean(own, axis=1), [10, 25, 50, 75, 90]).tolist()
        assert [row.p10, row.p25, row.median, row.p75, row.p90] == pytest.approx(expected, abs=0.005)
        assert row.p25 < row.median_low < row.median < row.median_high < row.p75
    assert (pay.sample, pay.unstated, pay.overall.dominant_employer) == (sample(41, 41), 1, None)
    assert (pay.rows[1].id, pay.rows[1].count, pay.rows[1].median) == ("FR", 5, None)
    in_euros = core(market.GetPay(currency="EUR")).overall.median
    assert in_euros == pytest.approx(money.from_usd(pay.overall.median, "EUR"), abs=1)


def test_the_pay_of_a_place_leaves_out_roles_in_several_countries():
    def analyst(n, amount, currency, **fields):
        return paid("Analyst", amount, amount, company=f"Firm {n}", salary_currency=currency, **fields)

    both = {"location": "London, UK", "secondary_locations": ["New York, NY"]}
    publish(
        *(analyst(n, 50_000, "GBP", location="London, UK") for n in range(11)),
        *(analyst(n, 200_000, "USD", **both) for n in range(20, 32)),
        *(analyst(n, 100_000, "USD") for n in range(40, 51)),
    )
    local = core(market.GetPay(filters=Filters({"country": ("GB",)}), currency="GBP"))
    assert (local.overall.median, local.sample.size, local.left_out, local.countries) == (50_000, 11, 12, 1)
    every = core(market.GetPay(by="country"))
    assert (every.sample.size, every.left_out, every.ungrouped, [row.count for row in every.rows]) == (
        34,
        0,
        12,
        [11, 11],
    )
    abroad = core(market.GetBenchmark(search(filters={"include": {"company": ("Firm 20",)}}).roles[0].id))
    assert (abroad.peers.filters.include["country"], abroad.peer_pay.overall.p90) == (("US",), 100_000)


def test_pay_in_an_ads_own_currency_is_the_amount_that_it_states():
    yen = {"salary_currency": "JPY", "location": "Tokyo, Japan"}
    publish(*(paid("Analyst", 6_000_000, 7_000_000, company=f"Firm {n}", **yen) for n in range(10)))
    assert core(market.GetPay(currency="JPY")).overall.median == 6_500_000


def test_an_employer_that_dominates_a_pay_figure_is_named():
    trades = [
        "Baker",
        "Welder",
        "Nurse",
        "Pilot",
        "Teacher",
        "Chemist",
        "Lawyer",
        "Plumber",
        "Editor",
        "Dentist",
        "Tailor",
        "Farmer",
    ]
    large = (paid(trade, 200_000, 200_000, company="Bigco") for trade in trades)
    publish(*large, *(paid("Clerk", 50_000, 50_000, company=f"Firm {n}") for n in range(10)))
    row = core(market.GetPay()).overall
    assert (row.median, row.dominant_employer, row.median_without_dominant) == (200_000, "Bigco", 50_000)


@pytest.mark.parametrize("small_part", [0, 1], ids=["as a large part of the index", "as a small one"])
def test_demand_counts_roles_as_search_does_and_follows_its_filters(small_part, monkeypatch):
    monkeypatch.setattr("zones.core.market.population._SMALL_PART", small_part)
    asks = ["Python and Django"] * 6 + ["Python"] * 2 + ["Excel"] * 4
    twice = (paid("Developer", 1e5, 1e5, asks[0], company="Firm 0", location="Boston, MA", requisition_id="R-1000"),)
    publish(
        *(paid("Developer", 1e5, 1e5, asks[n], company=f"Firm {n}", requisition_id=f"R-100{n}") for n in range(12)),
        *twice,
    )
    demand = core(market.GetDemand())
    assert {r.id: r.count for r in demand.rows} == {v.value: v.count for v in search().facets["skill"].values}
    assert demand.rows[0] == market.DemandRow("python", "Python", 8, 0.6667, 8)
    assert [(r.count, r.employers) for r in core(market.GetDemand(by="city")).rows] == [(12, 12), (1, 1)]
    assert (demand.sample, core(market.GetSummary()).ads) == (sample(12, 12), 13)
    assert core(market.GetSkillPairs()).rows == (
        market.SkillPair("python", "Python", "django", "Django", 6, 6, 0.75, 1.5),
    )
    few = core(market.GetDemand(filters=Filters({"skill": ("django",)})))
    assert (few.sample.size, few.rows[0].count, few.rows[0].share) == (6, 6, None)
    assert few.note.startswith("Not enough data")


def test_a_dataset_is_charted_by_posting_date_and_gives_no_trend():
    days = ["2023-01-04", "2023-01-08", "2023-01-09", "2023-03-01", None]
    publish(*(ad(f"Baker {n}", published_at=day) for n, day in enumerate(days)))
    postings = core(market.GetPostings())
    assert (postings.period, postings.undated, postings.sample.size) == ("week", 1, 4)
    assert [(row.start, row.count) for row in postings.rows if row.count] == [
        (date(2023, 1, 2), 2), (date(2023, 1, 9), 1), (date(2023, 2, 27), 1),
    ]  # fmt: skip
    assert core(market.GetTrends()).overall.verdict == "not enough data"


def test_a_role_is_set_against_like_roles_at_other_employers():
    today = timezone.now().date()

    def analyst(n, title="Data Analyst", asks="SQL and Excel", **fields):
        posted = str(today - timedelta(days=n))
        return paid(
            title,
            60_000 + n * 1_000,
            60_000 + n * 1_000,
            asks,
            published_at=posted,
            **{"company": f"Firm {n}", **fields},
        )

    own = analyst(15, "Data Analyst - Growth", "SQL and Kubernetes", company="Ownco", url="https://ownco.example/j/1")
    apart = analyst(90, company="Abroad", location="Paris, France"), analyst(91, "Baker")
    publish(own, *apart, *(analyst(n) for n in range(21) if n != 15))
    role = search("growth").roles[0]
    Interest.objects.create(noun="observer", week=today, role_id=role.id, measure="views", count=12)
    found = core(market.GetBenchmark("https://ownco.example/j/1?utm_source=mail"))
    assert found == core(market.GetBenchmark(role.id)) == core(market.GetBenchmark(f"http://here/roles/{role.id}?a=b"))
    assert found.sample.size == core(market.GetSummary(q=found.peers.q, filters=found.peers.filters)).sample.size == 20
    assert (found.pay_percentile, found.age_days, found.age_percentile) == (75, 15, 75)
    assert [each.name for each in found.unusual] == ["Kubernetes"]
    assert [each.share for each in found.not_asked if "Excel" in each.name] == [1]
    assert found.interest == (market.RoleInterest("observer", "views", 12),)
    lonely = core(market.GetBenchmark(search("baker").roles[0].id))
    assert (lonely.pay_percentile, lonely.age_percentile, lonely.unusual) == (None, None, ())
    with pytest.raises(NotFound):
        core(market.GetBenchmark("https://ownco.example/j/2"))
