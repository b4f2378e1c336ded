from playwright.sync_api import expect

from tests.support.lanes import run
from tests.web.market import import_ads


def test_an_analyst_saves_freezes_cites_and_deletes(page, live_server, databases, tmp_path):
    import_ads(tmp_path)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{live_server.url}/?q=engineer")
    assert page.context.cookies() == []
    page.get_by_role("button", name="Save this view").click()
    expect(page.get_by_role("heading", name="2 roles")).to_be_visible()
    assert page.context.cookies([live_server.url, f"{live_server.url}/w/"]) == []

    page.goto(f"{live_server.url}/market/skills?q=engineer")
    page.get_by_role("button", name="Save this view").click()
    page.get_by_role("button", name="Freeze a copy").click()
    page.get_by_role("button", name="Share and cite").click()
    cited = page.get_by_label("The shared link").input_value()
    page.goto(f"{live_server.url}/views/")
    own_link = page.get_by_label("The link to your saved views").input_value()

    page.context.clear_cookies()
    page.goto(cited)
    expect(page.get_by_role("heading", name="Skills in demand")).to_be_visible()
    assert page.context.cookies() == []

    page.goto(own_link)
    page.get_by_role("button", name="Delete everything").click()
    expect(page.get_by_text("is still erasing")).to_be_visible()
    run()
    expect(page.get_by_text("has erased everything")).to_be_visible(timeout=20_000)
    assert page.goto(cited).status == 404
