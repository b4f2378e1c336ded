import re

import pytest
from playwright.sync_api import expect

from tests.web.market import import_ads

expect.set_options(timeout=20_000)


@pytest.fixture
def site(live_server, databases, tmp_path):
    import_ads(tmp_path)
    return live_server.url


def titles(page):
    return page.locator("#results .role h2 a")


def test_a_seeker_searches_filters_opens_a_role_and_goes_back(page, site):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(site)
    page.keyboard.press("/")
    page.keyboard.type("data engineer")
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_count(2)
    page.get_by_role("checkbox", name="Germany 1", exact=True).click()
    expect(titles(page)).to_have_text(["Senior Data Engineer"])
    expect(page).to_have_url(f"{site}/?q=data+engineer&country=DE")

    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Senior Data Engineer")
    expect(page.locator(".prose mark", has_text="Python")).to_be_visible()
    page.locator(".facts summary", has_text="€80,000–€95,000").click()
    expect(page.locator(".facts q", has_text="€80,000 - €95,000")).to_be_visible()

    page.go_back()
    expect(titles(page)).to_have_text(["Senior Data Engineer"])
    page.go_back()
    expect(titles(page)).to_have_count(2)
    expect(page.get_by_role("checkbox", name="Germany 1", exact=True)).not_to_be_checked()
    assert page.context.cookies() == []
    assert complaints == []


def test_a_suggestion_becomes_a_filter_and_a_value_can_be_left_out(page, site):
    page.goto(site)
    page.get_by_label("What").fill("sq")
    page.get_by_role("option", name=re.compile("^SQL")).click()
    expect(titles(page)).to_have_count(2)
    page.get_by_label("Leave out Germany").click()
    expect(titles(page)).to_have_text(["Data Engineer"])


def test_a_phone_shows_every_entry_of_the_top_bar(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(site)
    entries = page.get_by_role("navigation", name="Main").get_by_role("link").all()
    assert len(entries) >= 5
    for entry in entries:
        expect(entry).to_be_in_viewport(ratio=0.99)


def test_a_filter_far_down_stays_under_the_pointer(page, site):
    page.set_viewport_size({"width": 1280, "height": 500})
    page.goto(site)
    page.locator("#filter-status summary").click()
    closed = page.get_by_label("Include closed roles")
    closed.evaluate("box => box.scrollIntoView({block: 'end'})")
    before = closed.bounding_box()
    closed.click()
    expect(page.get_by_label("Remove filter: Closed roles too")).to_be_attached()
    expect(closed).to_be_focused()
    assert closed.bounding_box() == pytest.approx(before, abs=2)


def test_a_phone_without_javascript_can_search_and_filter(browser, site):
    with browser.new_context(java_script_enabled=False, viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.goto(f"{site}/?q=engineer")
        expect(page.locator("#filter-workplace")).to_be_hidden()
        page.locator(".filters-switch").click()
        page.get_by_role("checkbox", name="Remote 1", exact=True).check()
        page.get_by_role("button", name="Apply filters").click()
        expect(titles(page)).to_have_text(["Data Engineer"])
        assert page.locator("html").bounding_box()["width"] == 360
