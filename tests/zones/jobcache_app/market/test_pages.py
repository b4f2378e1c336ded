import csv
import io
from xml.etree import ElementTree

import pytest
from django.utils.timezone import now
from selectolax.lexbor import LexborHTMLParser

from tests.support.corpus import ad, publish, search
from web.labels import day_label
from zones.core.meaning.queries import Nearby
from zones.jobcache_app.market.figures import KINDS
from zones.jobcache_app.market.tabs import TABS

pytestmark = pytest.mark.usefixtures("databases")
ODD = "=Acme <script>alert(1)</script>"


@pytest.fixture
def market():
    pay = {"salary_min": 80_000, "salary_max": 90_000, "salary_currency": "USD", "salary_period": "year"}

    def nurse(company, asks, **fields):
        return ad("Nurse", f"Requirements: {asks}.", company=company, published_at="2024-05-02", **pay, **fields)

    publish(*(nurse(f"Firm {n}", "Python and SQL", location="Austin, TX") for n in range(12)), dataset="one")
    publish(*(nurse(f"Haus {n}", "Excel", location="Berlin") for n in range(10)), dataset="two")
    publish(nurse(ODD, "SQL", location="Austin, TX", url="https://acme.example/1"), dataset="one")


def every_route():
    yield from (f"/market/{slug}".rstrip("/") + query for slug in TABS for query in ("", "?q=nurse&vs.q=zzzzzz"))
    yield from (f"/api/v1/market/{name}{suffix}" for name in KINDS for suffix in ("", ".csv"))


def test_every_page_and_figure_answers_with_no_ads_at_all(client):
    assert {route: client.get(route).status_code for route in every_route()} == dict.fromkeys(every_route(), 200)


def test_every_page_keeps_to_the_security_policy_and_sets_no_cookie(client, market):
    role = search("acme").roles[0]
    for route in (*every_route(), f"/companies/{role.company_id}", f"/roles/{role.id}/benchmark"):
        response = client.get(route)
        assert (route, response.status_code, response.cookies) == (route, 200, {})
        if not route.startswith("/api"):
            assert not LexborHTMLParser(response.content).css("main :is(script, style, [style])")


def test_every_figure_gives_its_sample_and_its_downloads_work(client, market):
    assert all(client.get(f"/api/v1/market/{name}").json()["sample"]["unit"] == "roles" for name in KINDS)
    for route in ("/market/pay?by=country&currency=eur", "/market/datasets", "/market/companies", "/companies/firm-1"):
        page = LexborHTMLParser(client.get(route).content)
        assert all("employer" in figure.text().lower() for figure in page.css(".figure:has(table)"))
        assert all("Counted on" in figure.css_first(".method").text() for figure in page.css(".figure"))
        assert {client.get(link.attributes["href"]).status_code for link in page.css(".downloads a")} == {200}


def test_json_csv_and_svg_tell_the_same(client, market):
    rows = client.get("/api/v1/market/skills?country=US").json()["rows"]
    sql = next(row for row in rows if row["name"] == "SQL")
    assert sql == {"id": "sql", "name": "SQL", "count": 13, "share": 1, "employers": 13}
    lines = list(csv.DictReader(io.StringIO(client.get("/api/v1/market/skills.csv?country=US").text[1:])))
    assert [(line["name"], int(line["count"]), line["sample_size"]) for line in lines] == [
        (row["name"], row["count"], "13") for row in rows
    ]
    svg = client.get("/api/v1/market/skills.svg?country=US").text
    words = " ".join(ElementTree.fromstring(svg).itertext())
    assert all(text in words for text in ("SQL", "100%", "United States", "13 roles from 13 employers"))
    assert "SQL" in LexborHTMLParser(client.get("/market/skills").content).css_first(".chart .axis.y").text()
    assert "<script" not in svg and "var(" not in svg and "href" not in svg


def test_an_employers_name_stays_text_in_spreadsheets_and_charts(client, market):
    assert "'=Acme" in client.get("/api/v1/market/companies.csv?limit=50").text
    assert "<script>alert(1)</script>" in "".join(
        ElementTree.fromstring(client.get("/api/v1/market/companies.svg").text).itertext()
    )


def test_two_datasets_stand_side_by_side(client, market):
    left, right = LexborHTMLParser(client.get("/market/skills?dataset=one&vs.dataset=two").content).css(".figure")
    assert ("SQL" in left.text(), "SQL" in right.text(), "10 roles" in right.text()) == (True, False, True)


def test_a_pasted_address_leads_to_its_roles_benchmark(client, market):
    assert client.get("/market/benchmark", {"role": "https://acme.example/1"}).url.endswith("/benchmark")
    unknown = client.get("/market/benchmark", {"role": "https://acme.example/2"})
    assert (unknown.status_code, "https://acme.example/2" in unknown.text) == (404, True)


@pytest.mark.parametrize(
    "query", ["pay?currency=XXX", "pay?by=colour", "trends?days=1", "skills?limit=0", "skills?by=city"]
)
def test_a_bad_parameter_is_refused_by_name(client, query):
    response = client.get(f"/api/v1/market/{query}")
    assert (response.status_code, response.json()["parameter"]) == (400, query.split("?")[1].split("=")[0])


def test_what_does_not_exist_is_not_found(client, market):
    routes = ("/market/nothing", "/companies/nobody", "/api/v1/companies/nobody", "/roles/x/benchmark")
    assert {client.get(route).status_code for route in routes} == {404}


def test_a_downloaded_chart_says_what_it_counts_and_when(client, market, settings):
    def words(route):
        return " ".join(" ".join(ElementTree.fromstring(client.get(route).content).itertext()).split())

    settings.DEMO = True
    skills = words("/api/v1/market/skills.svg?dataset=one")
    assert "Open roles only. An imported sample. JobCache demo, with fictional roles," in skills
    assert f"{day_label(now().date())}, corpus version 3." in skills
    assert "at estimates of" in words("/api/v1/market/pay.svg")
    postings = words("/api/v1/market/postings.svg?status=all")
    assert "from 2 May 2024" in postings
    assert "Open roles only" not in postings


def test_a_company_is_said_to_dominate_a_market_and_not_its_own_page(client, market):
    pay = {"salary_min": 50_000, "salary_max": 60_000, "salary_currency": "USD", "salary_period": "year"}
    publish(*(ad(f"Welder {n}", company="Bigco", requisition_id=str(n), **pay) for n in range(12)))
    assert "Without it" in client.get("/market/pay").text
    own = client.get("/companies/bigco").text
    assert "Median $55,000" in own
    assert "Without it" not in own


def test_every_line_of_a_spreadsheet_says_what_it_counts_and_when(client, market):
    route = "/api/v1/market/pay.csv?q=title:(nurse)&country=US&by=city"
    response, today = client.get(route), str(now().date())
    assert f"pay-nurse-in-the-title-united-states-{today}.csv" in response["Content-Disposition"]
    told = ("selection", "sample_as_of", "sample_corpus_version", "address")
    assert [[line[name] for name in told] for line in csv.DictReader(io.StringIO(response.text[1:]))] == [
        ["“nurse” in the title, United States. Open roles only.", today, "3", f"http://testserver{route}"]
    ] * 2
    assert "Closed" not in client.get("/api/v1/market/trends.csv?status=closed").text


def test_pay_is_in_the_countrys_currency_and_an_estimated_rate_is_named(client, market):
    assert "Median €" in client.get("/market/pay?country=DE").text
    assert "Median €" not in client.get("/market/pay?country=DE&vs.country=US").text
    assert "is an estimate" not in client.get("/market/pay?currency=EUR").text
    assert "The exchange rate of NGN is an estimate" in client.get("/market/pay?currency=NGN").text


def test_compared_pay_gives_the_gap_and_whether_it_is_clear(client, market):
    pay = {"salary_min": 170_000, "salary_max": 170_000, "salary_currency": "USD", "salary_period": "year"}
    publish(*(ad("Pilot", company=f"Air {n}", **pay) for n in range(10)))

    def gap(query):
        return [cell.text() for cell in LexborHTMLParser(client.get(f"/market/pay?{query}").content).css(".gap td")]

    assert gap("q=nurse&vs.q=pilot") == ["$85,000 23 roles", "$170,000 10 roles", "+100% clear"]
    assert gap("country=US&vs.country=DE")[-1] == "+0% not clear"
    assert gap("q=nurse&vs.q=zzzzzz") == []


def test_a_pay_figure_links_to_the_roles_behind_it(client, market):
    publish(ad("Nurse", company="Silent", location="Austin, TX"))
    page = LexborHTMLParser(client.get("/market/pay?country=US&by=city").content)
    query = page.css_first(".pay .hint a").attributes["href"].removeprefix("/")
    assert client.get(f"/api/v1/roles{query}").json()["total"] == 13


def test_looking_at_datasets_does_not_bring_closed_roles_into_other_pages(client, market):
    page = LexborHTMLParser(client.get("/market/datasets?country=US").content)
    assert {link.attributes["href"].partition("?")[2] for link in page.css(".tabs a")} == {"country=US"}


def test_a_download_says_when_it_counts_roles_found_by_meaning(client, market, monkeypatch):
    publish(ad("Midwife"))
    monkeypatch.setattr("zones.core.search.finding.nearby_titles", lambda _: Nearby("ready", "m", {"midwife": 0.9}))
    assert "“nurse” or a like title" in client.get("/api/v1/market/summary.csv?q=nurse").text
    assert "like title" not in client.get("/api/v1/market/summary.csv?q=nurse&exact=1").text
