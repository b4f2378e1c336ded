"""Every page that a seeker meets: axe-core in both themes, a phone's width, and plain words."""

import re
from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.corpus import ad, publish
from tests.support.workspaces import Person, routes, use_everything
from tests.web.market import import_ads
from zones.careervector.alerts.following import follow

JARGON = re.compile(r"\b(?:seam|lane|snapshot|corpus|Core|[0-9a-f]{16,})\b")
# Downloads, feeds and parts of pages; and the pages of sign-in, which need a provider.
NOT_PAGES = re.compile(r"\.(csv|ics|atom)$|/(export|stamp|skills)$|^w/account")


def faults_of(page, address):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    page.goto(address)
    violations = Axe().run(page).response["violations"]
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    again = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}
    violations += page.evaluate("options => axe.run(options)", again)["violations"]
    faults = [f"{each['id']}: {each['nodes'][0]['html'][:150]}" for each in violations]
    if page.evaluate("document.documentElement.scrollWidth") > 360:
        faults.append("It is wider than a phone.")
    return faults + JARGON.findall(page.inner_text("body"))


@pytest.fixture
def check(page, live_server, databases, tmp_path):
    import_ads(tmp_path)

    def checked(*paths):
        assert {path: faults for path in paths if (faults := faults_of(page, live_server.url + path))} == {}

    return checked


def test_the_pages_that_need_no_workspace(check):
    person = Person.in_process()
    role_id = person.role_id("larkspur")
    receipt = person.http.post("/w/settings/delete", data={"sure": "1"}).headers["Location"]
    person.run_lanes()
    searches = ("/?country=DE&not_workplace=remote&have=SQL", "/?q=zebra&country=DE", "/?min_pay=lots")
    check(*searches, f"/roles/{role_id}", "/ask", "/nowhere", "/w/", receipt)


def test_the_pages_of_a_workspace_in_use(check, page, live_server):
    person = Person.in_process()
    use_everything(person)
    job = person.api("POST", "tracker/jobs", {"role_id": person.role_id("larkspur")})["job"]
    today = timezone.now().date()
    person.api("POST", f"tracker/jobs/{job['id']}/steps", {"stage": "interview", "on": str(today + timedelta(days=3))})
    person.api("POST", f"tracker/jobs/{job['id']}/reminders", {"on": str(today)})
    publish(ad("Night Engineer", "SQL and Python."))
    follow(now=timezone.now())
    values = {"role_id": job["role_id"], "job_id": job["id"], "skill": "snowflake", "token": "none", "ticket": "none"}
    values["resume_id"] = str(person.api("GET", "resumes")["resumes"][0]["id"])
    pages = [r.pattern for r in routes() if r.pattern.startswith("w/") and hasattr(r.view, "get")]
    paths = [re.sub(r"<\w+:(\w+)>", lambda part: values[part[1]], f"/{p}") for p in pages if not NOT_PAGES.search(p)]
    page.context.add_cookies([{"name": "workspace", "value": person.token, "url": f"{live_server.url}/w/"}])
    check(*paths)
    assert len(paths) > 20


def test_the_pages_of_a_new_workspace_on_a_public_site(check, page, live_server, settings):
    token = Person.in_process().token
    settings.BASE_URL = "http://jobs.example.org"
    page.context.add_cookies([{"name": "workspace", "value": token, "url": f"{live_server.url}/w/"}])
    check(*(f"/w/{name}" for name in ("radar", "alerts", "tracker", "tracker/funnel", "resumes", "learn", "")))
    page.get_by_text("Open it on your phone").click()
    expect(page.locator(".scan svg")).to_be_visible()
