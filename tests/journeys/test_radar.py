from django.utils import timezone
from playwright.sync_api import expect

from tests.instance import wait_until
from tests.support import lanes
from tests.support.radar import publish_market
from zones.careervector.resumes.operations import add_resume
from zones.careervector.workspaces.operations import create_workspace, update_profile


def test_the_first_list_appears_by_itself_and_is_sorted_by_key_mouse_and_swipe(page, live_server, databases):
    publish_market()
    workspace, token = create_workspace(now=timezone.now())
    update_profile(workspace, titles=["Data Engineer"])
    page.goto(f"{live_server.url}/w/#{token}")
    page.get_by_role("navigation", name="Workspace").get_by_role("link", name="For you").click()
    expect(page.get_by_role("heading", name="Finding roles for you")).to_be_visible()
    lanes.run()
    rows = page.locator("[data-role]")
    expect(rows).to_have_count(6, timeout=20_000)
    page.wait_for_load_state()

    for key in "jsxxu":
        page.keyboard.press(key)
    expect(rows.nth(0).locator(".answered")).to_contain_text("Saved")
    expect(rows.nth(2).get_by_role("link")).to_be_focused()
    rows.nth(3).get_by_role("button", name="Dismiss").click()
    rows.nth(1).get_by_role("button", name="Undo").click()
    for event, x in (("pointerdown", 300), ("pointermove", 150), ("pointerup", 150)):
        rows.nth(4).locator(".role").dispatch_event(event, {"pointerType": "touch", "clientX": x})

    ids = rows.evaluate_all("rows => rows.map((row) => row.dataset.role)")
    wait_until(lambda: set(workspace.dismissals.values_list("role_id", flat=True)) == {ids[3], ids[4]}, seconds=20)
    assert [job.role_id for job in workspace.jobs.all()] == [ids[0]]
    lanes.run()
    page.get_by_role("link", name="Show the updated list").click()
    expect(rows).to_have_count(3)


def test_the_resumes_title_is_taken_into_the_profile_from_the_page(page, live_server, databases):
    publish_market()
    workspace, token = create_workspace(now=timezone.now())
    add_resume(workspace, "Robin Vale\nData Engineer\n\nSkills\nPython, SQL", now=timezone.now())
    lanes.run()
    page.context.add_cookies([{"name": "workspace", "value": token, "url": f"{live_server.url}/w/"}])
    page.goto(f"{live_server.url}/w/radar")
    page.get_by_role("button", name="Add to my profile").click()
    expect(page.locator(".radar > .hint").first).to_contain_text("For Data Engineer", timeout=20_000)
