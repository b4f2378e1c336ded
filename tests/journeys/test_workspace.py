import re

from playwright.sync_api import expect

from tests.support.workspaces import RESUME
from tests.web.market import import_ads


def create_workspace(page, live_server):
    page.goto(live_server.url)
    page.get_by_role("link", name="My workspace").click()
    page.get_by_role("button", name="Create my workspace").click()
    return page.get_by_label("Your workspace link").input_value()


def test_a_newcomer_gets_from_nothing_to_a_matched_saved_and_applied_role(page, live_server, databases, tmp_path):
    import_ads(tmp_path)
    create_workspace(page, live_server)
    page.get_by_role("button", name="I have saved it").click()
    page.get_by_role("link", name="Add a résumé").click()
    page.locator("[name=file]").set_input_files({"name": "cv.txt", "mimeType": "text/plain", "buffer": RESUME.encode()})
    page.wait_for_url(re.compile(r"/w/resumes/\d"))

    tabs = page.get_by_role("navigation", name="Workspace")
    tabs.get_by_role("link", name="Profile").click()
    page.get_by_label("Job titles").fill("Data Engineer")
    page.get_by_label("Places").fill("berlin")
    page.get_by_role("button", name="Save and search").click()
    row = page.locator("#results .role")
    expect(row).to_contain_text("67% match")
    row.get_by_role("button", name="Save").click()
    expect(row.get_by_role("button", name="Saved")).to_be_visible()

    row.get_by_role("link", name="Senior Data Engineer").click()
    expect(page.locator(".your-match")).to_contain_text(re.compile(r"2 of 3 skills.*required\s*Kubernetes", re.DOTALL))
    page.locator(".role-top").get_by_role("button", name=re.compile("applied", re.IGNORECASE)).click()
    expect(page.locator(".role-top")).to_contain_text("Applied")
    tabs.get_by_role("link", name="Tracker").click()
    expect(page.get_by_role("main")).to_contain_text(re.compile("Senior Data Engineer.*Applied", re.DOTALL))


def test_a_link_opens_the_same_list_on_another_device_and_is_sent_only_once(
    page, browser, live_server, databases, tmp_path
):
    import_ads(tmp_path)
    link = create_workspace(page, live_server)
    page.goto(f"{live_server.url}/w/search?q=data+engineer")
    page.locator(".role", has_text="Tidewater").get_by_role("button", name="Mute role").click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()

    with browser.new_context() as phone:
        tab, sent = phone.new_page(), []
        tab.on("request", lambda request: sent.append(request))
        tab.goto(link)
        tab.get_by_role("link", name="Continue searching").click()
        expect(tab.locator("#results .role h2")).to_have_text(["Senior Data Engineer"])
        token = link.partition("#")[2]
        assert [request.url for request in sent if token in (request.post_data or "")] == [f"{live_server.url}/w/open"]
        assert not any(token in request.url + request.headers.get("referer", "") for request in sent)
        assert (tab.evaluate("document.cookie"), phone.cookies(f"{live_server.url}/")) == ("", [])


def test_no_control_shows_before_the_script_that_serves_it(page, live_server, databases):
    create_workspace(page, live_server)
    held = []
    page.route("**/resumes*.js", lambda route: held.append(route))
    with page.expect_request("**/resumes*.js"):
        page.goto(f"{live_server.url}/w/resumes", wait_until="commit")
    expect(page).to_have_title(re.compile("CareerVector"))
    assert page.locator("[name=file]").count() == 0

    page.unroute_all()
    page.locator("[name=file]").set_input_files({"name": "cv.txt", "mimeType": "text/plain", "buffer": RESUME.encode()})
    page.wait_for_url(re.compile(r"/w/resumes/\d"))
