import re

from playwright.sync_api import expect


def test_real_ads_imported_by_the_command_are_found_and_opened(page, instance, shared):
    instance.run("import_ads", shared / "corpus/ads-small.jsonl")
    instance.up()
    page.goto(instance.url)
    page.get_by_role("combobox", name="What").fill("data engineer")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"q=data\+engineer"))

    first = page.locator("#results .role h2 a").first
    expect(first).to_contain_text(re.compile("data.* engineer", re.IGNORECASE))
    title = first.inner_text()
    first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(page.locator(".prose mark").first).to_be_visible()
