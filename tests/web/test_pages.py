"""The shared pages as a product would mount them, on answers written for each state."""

import csv
import io
from datetime import date
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.shortcuts import render
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from seam import money
from seam.messages.base import Unavailable
from seam.messages.capture import CaptureState, GetCaptureState
from seam.messages.roles import Match, RoleCard, RoleSkill
from seam.messages.search import Facet, FacetValue, Loosening, Provenance, Results, SearchAnswer
from web.labels import day_label
from web.links import Links
from web.search import exports
from web.search.page import SearchPage

LINKS = Links(search="/w/search", roles="/w/roles/", suggest="/w/suggest")
DAY = date(2026, 3, 1)
ROLE = RoleCard(id="00000000000000aa", title="Baker", posted=DAY, first_seen=DAY)


def answer(corpus=1, meaning="off", **results):
    found = Results(**{"total": 1, "roles": (ROLE,)} | results)
    provenance = Provenance(corpus, 1, "seed")
    return SearchAnswer(result_id="res", request_key="req", provenance=provenance, results=found, meaning=meaning)


@pytest.fixture
def show(rf):
    def show(query, given, view=SearchPage):
        def core(request):
            return CaptureState(0, 0, 0, None, None) if isinstance(request, GetCaptureState) else given

        response = view.as_view(core=core, links=LINKS)(rf.get(f"{LINKS.search}?{query}"))
        return LexborHTMLParser(response.content.decode())

    return show


def sent_by_form(page):
    boxes = [box.attributes for box in page.css("input[name]")]
    return {
        (box["name"], box["value"])
        for box in boxes
        if box.get("value") and ("checked" in box or box.get("type") not in ("checkbox", "radio"))
    }


def test_a_product_gets_its_own_links_and_a_match_on_each_card(show):
    skills = (RoleSkill("haccp", "HACCP", "knowledge", True), RoleSkill("baking", "Baking", "knowledge", True))
    role = replace(ROLE, skills=skills, match=Match(50, ("Baking",), ("HACCP",), ("HACCP",)))
    page = show("q=baker&have=Baking", answer(roles=(role,), total=45))
    assert page.css_first(".role h2 a").attributes["href"] == "/w/roles/00000000000000aa"
    assert page.css_first("[rel=next]").attributes["href"] == "/w/search?q=baker&have=Baking&offset=20"
    assert page.css_first(".role .match").text() == "50% match"
    assert page.css_first(".role .chip.have").text() == "Baking (you have it)"


def test_a_product_can_put_buttons_on_each_card(show, settings):
    loaders = [
        ("django.template.loaders.locmem.Loader", {"save.html": "<button>Save {{ card.role.title }}</button>"}),
        "django.template.loaders.app_directories.Loader",
    ]
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"APP_DIRS": False, "OPTIONS": {"loaders": loaders}}]

    class WithButtons(SearchPage):
        def context(self, search, answer):
            return super().context(search, answer) | {"role_actions": "save.html"}

    assert show("", answer(), WithButtons).css_first(".role .actions button").text() == "Save Baker"


def test_the_form_sends_again_every_filter_in_force_even_with_no_counts(show):
    query = (
        "q=baker&exact=1&country=FR&region=US.CA&not_city=2988507&skill=Baking&skill=HACCP&any_skill=1&not_company=acme"
        "&min_pay=31000&max_years=0&keep_unstated=pay&keep_unstated=place&status=all&have=Baking&near=2950159"
    )
    assert sent_by_form(show(query, answer())) == {*parse_qsl(query), ("had", "Baking")}


def test_a_filter_shows_its_counts_and_how_many_ads_do_not_say(show):
    facets = {"workplace": Facet((FacetValue("remote", "remote", 1200), FacetValue("onsite", "onsite", 7)), 34)}
    rows = show("workplace=remote", answer(facets=facets)).css("#filter-workplace label")
    assert [row.text() for row in rows] == ["Remote 1,200", "On site 7", "Keep ads that don't say 34"]


def test_newly_typed_skills_sort_by_match(show):
    def order(query):
        return show(query, answer()).css_first("#sort [selected]").attributes["value"]

    assert order("have=Baking&had=&sort=pay") == "match"
    assert order("have=Baking&had=Baking&sort=pay") == "pay"
    assert order("have=&had=Baking&sort=match") == "relevance"


def test_a_filter_with_very_many_values_has_one_chip(show):
    many = "&".join(f"not_company=firm{number:03}" for number in range(300))
    (chip,) = show(f"q=baker&{many}", answer()).css(".in-force .chip")
    assert (chip.text(), urlsplit(chip.attributes["href"]).query) == ("Not: firm000 and 299 more", "q=baker")


def test_a_chip_removes_only_its_own_filter(show):
    chips = show("q=baker&country=FR&country=BE&offset=20", answer()).css(".in-force .chip")
    assert {chip.text(): urlsplit(chip.attributes["href"]).query for chip in chips} == {
        "Belgium": "q=baker&country=FR",
        "France": "q=baker&country=BE",
    }


def test_an_empty_result_offers_the_filter_to_loosen(show):
    page = show("country=FR&not_city=1&min_pay=90k", answer(total=0, roles=(), loosen=(Loosening("place", 12),)))
    way = page.css_first(".loosen a")
    assert (way.text(), way.attributes["href"]) == ("Drop the “Location” filter 12 roles", "/w/search?min_pay=90000")


def test_corrections_related_and_closed_roles_are_said(show):
    roles = (replace(ROLE, related=True, closed=DAY),)
    page = show("q=bakr", answer(meaning="preparing", corrected="baker", related=1, roles=roles))
    assert page.css_first(".notice a").attributes["href"] == "/w/search?q=bakr&exact=1"
    assert "still being prepared" in page.text()
    assert [badge.text() for badge in page.css(".role .badge")] == ["Closed", "Related"]


def test_the_demo_says_that_it_is_fictional(show, settings):
    assert "fictional" not in show("", answer()).text()
    settings.DEMO = True
    assert "fictional" in show("", answer()).css_first(".banner").text()


def test_with_core_down_the_search_stays_in_the_form(rf):
    def down(request):
        raise Unavailable("The job database cannot be reached just now.")

    response = SearchPage.as_view(core=down, links=LINKS)(rf.get("/", {"q": "baker", "country": "FR"}))
    page = LexborHTMLParser(response.content.decode())
    assert response.status_code == 503
    assert "not available" in page.css_first("#results [role=alert]").text()
    assert {("q", "baker"), ("country", "FR")} <= sent_by_form(page)


def test_an_export_stops_at_its_limit_and_says_so(rf, monkeypatch):
    monkeypatch.setattr(exports, "MAX_CSV_ROWS", 3_000)

    def core(search):
        return answer(2, total=3_500, roles=tuple(replace(ROLE, id=f"2-{n}") for n in range(search.limit)))

    response = exports.CsvExport.as_view(core=core, links=LINKS)(rf.get("/"))
    rows = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))
    assert [row["id"] for row in rows] == [f"2-{n}" for n in range(3_000)]
    assert "roles-first-3000-of-3500.csv" in response["Content-Disposition"]


def test_a_filter_typed_by_another_name_ticks_the_value_that_it_means(show):
    facets = {"skill": Facet((FacetValue("kubernetes", "Kubernetes", 1),), 0)}
    page = show("skill=k8s", answer(facets=facets, resolved={"skill": {"k8s": "kubernetes"}}))
    assert [value for name, value in sent_by_form(page) if name == "skill"] == ["kubernetes"]


def test_a_distance_says_how_many_roles_it_cannot_place(show):
    assert "7" in show("near=Berlin", answer(near_unstated=7)).css_first("#keep-near").parent.text()


def test_the_pay_filter_says_when_its_currency_has_only_an_estimated_rate(show):
    def hint(currency):
        return show(f"min_pay=50000&pay_currency={currency}", answer()).css_first("#filter-pay .hint").text()

    assert f"NGN is an estimate of {day_label(money.OTHER_RATES_DATE)}" in hint("NGN")
    assert f"Exchange rates are of {day_label(money.RATES_DATE)}" in hint("EUR")


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", ["Search"]),
        ("/roles/00aa", ["Search"]),
        ("/roles/00aa/benchmark", ["Market"]),
        ("/companies/larkspur", ["Market"]),
        ("/frozen/res_1/grant", ["Saved views"]),
        ("/w/roles/00aa", ["My workspace"]),
        ("/nowhere", []),
    ],
)
def test_the_navigation_marks_the_part_of_the_site_that_holds_the_page(rf, path, current):
    page = LexborHTMLParser(render(rf.get(path), "web/base.html").content.decode())
    assert [link.text() for link in page.css("nav [aria-current]")] == current
