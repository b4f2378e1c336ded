"""An analyst's pages, on a small demo market so that every chart is drawn."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.corpus import ad, publish, search
from zones.core.demo.operations import load_demo
from zones.jobcache_app.market.tabs import TABS

expect.set_options(timeout=20_000)
ON_A_DARK_PHONE = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}


def faults_of(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="light")
    violations = Axe().run(page).response["violations"]
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    violations += page.evaluate("options => axe.run(options)", ON_A_DARK_PHONE)["violations"]
    faults = [f"{each['id']}: {each['nodes'][0]['html'][:150]}" for each in violations]
    return faults + ["It is wider than a phone."] * (page.evaluate("document.documentElement.scrollWidth") > 360)


@pytest.fixture
def site(live_server, databases):
    return live_server.url


def test_every_page_is_accessible_in_both_themes_and_fits_a_phone(page, site):
    load_demo(now=timezone.now(), roles=150)
    publish(ad("Baker", published_at="2024-05-02"))
    role, faults = search(filters={"min_pay": 1}).roles[0], {}

    def check(path=None, press=None):
        if path:
            page.goto(site + path)
        if press:
            with page.expect_navigation():
                page.get_by_role("button", name=press).click()
        if found := faults_of(page):
            faults[page.url] = found

    page.on("dialog", lambda dialog: dialog.accept())
    for slug in TABS:
        check(f"/market/{slug}".rstrip("/") + "?limit=5")
    for path in (f"/companies/{role.company_id}", f"/roles/{role.id}/benchmark", "/market/benchmark?role=x", "/views/"):
        check(path)
    check("/market/pay?vs.country=US")
    check(press="Save this view")
    check(press="Cite")
    check(page.get_by_label("The shared link").input_value().removeprefix(site))
    check("/views/")
    check(press="Delete everything")
    assert faults == {}


def test_a_menu_changes_the_figures_at_once_and_they_are_what_is_cited(page, site):
    pay = {"salary_min": 50_000, "salary_max": 50_000, "salary_currency": "EUR", "salary_period": "year"}
    publish(*(ad("Nurse", company=f"Haus {n}", location="Berlin", **pay) for n in range(10)), ad("Baker", "No nurse."))
    page.goto(f"{site}/market/pay?q=nurse")
    page.get_by_role("link", name="Only in the title").click()
    expect(page.get_by_role("searchbox")).to_have_value("title:(nurse)")
    page.wait_for_load_state()
    page.get_by_label("Country", exact=True).select_option("DE")
    expect(page.get_by_text("Median €50,000 a year")).to_be_visible()
    expect(page).to_have_url(f"{site}/market/pay?q=title%3A%28nurse%29&country=DE")
    page.get_by_role("button", name="Cite").click()
    expect(page.get_by_label("Citation")).to_contain_text("Pay: “nurse” in the title, Germany.")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Advertised pay as CSV").click()
    assert "all,All,10,10,50000.0" in saved.value.path().read_text(encoding="utf-8")
