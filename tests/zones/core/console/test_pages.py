"""The console in a browser. Its pages are taken from its registry, so a new list joins by itself."""

from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib import admin
from django.contrib.admin.utils import quote
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.corpus import ad, publish
from zones.core.backfill.models import Backfill
from zones.core.capture.models import Ad, Board, Run
from zones.core.console.operations import issue_sign_in_token
from zones.core.console.site import MENU
from zones.core.discovery.models import BoardReview, Lead
from zones.core.lanes.models import Lag, Quarantined, Receipt
from zones.core.lexicon.models import Occupation, TaxonomyImport, UnknownTerm
from zones.core.lexicon.publishing import fill_tables

CONTRAST = {"runOnly": ["color-contrast", "link-in-text-block"], "resultTypes": ["violations"]}
WITH_OWN_PAGE = ("board", "run", "lead", "boardreview", "dataset", "role", "ad", "company", "quarantined")
OTHER_PAGES = (
    "", "core/board/?state=Stale+ads", "core/board/add/", "core/board/import/", "core/board/starter/", "core/lead/add/",
    "core/company/add/", "core/term/add/", "core/term/try", "core/term/python/change/",
)  # fmt: skip


@pytest.fixture
def console(live_server, page):
    page.goto(f"{live_server.url}/admin/sign-in/{issue_sign_in_token(now=timezone.now())}")
    return f"{live_server.url}/admin/"


def add_a_row_to_each_list():
    now, lane = timezone.now(), {"noun": "person", "stream": "saved"}
    long_ago = now - timedelta(days=9)
    publish(ad("Data Engineer", "We need Python and SQL.", company="Blue Kettle"), ad("Nurse"))
    board = Board.objects.create(
        platform="lever", token="kettle", failures=9, tried_at=now, completed_at=long_ago, problem="Busy."
    )
    Ad.objects.filter(title="Nurse").update(board=board, dataset=None, last_seen=long_ago)
    other = Board.objects.create(platform="lever", token="fig", completed_at=now)
    for state in Run.State:
        Run.objects.create(board=other, lane="sweep", state=state, started_at=now, total=9, done=4)
    BoardReview.objects.create(
        lead=Lead.objects.create(key="k", name="Kettle"), reason="outside", url="https://kettle.example"
    )
    Backfill.objects.create(step="skills", state="failed", error="The disk is full.", total=9, done=4)
    UnknownTerm.objects.create(key="zorp", text="Zorp", ads=3, employers=2, field="it", ordinary=False, sample="Zorp")
    TaxonomyImport.objects.create(source="onet", state="done", requested_at=now)
    Occupation.objects.create(source="onet", code="1", title="Baker")
    Lag.objects.create(**lane, waiting=0, checked_at=now)
    Receipt.objects.create(**lane, applied=1, ignored=0, quarantined=1, received_at=now)
    Quarantined.objects.create(id="q", **lane, fact_id="f", body=b"{}", reason="Unknown field", received_at=now)
    fill_tables(now=now)


def every_page():
    yield from OTHER_PAGES
    yield f"core/board/{Board.objects.first().pk}/delete/"
    for model in admin.site._registry:
        name = model._meta.model_name
        yield f"core/{name}/" + "?q=python" * (name == "term")
        if name in WITH_OWN_PAGE:
            yield f"core/{name}/{quote(model.objects.first().pk)}/change/"


def faults(page):
    """In the light theme on a desktop, then in the dark one on a phone."""
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    found = Axe().run(page).response["violations"]
    page.set_viewport_size({"width": 375, "height": 800})
    page.emulate_media(color_scheme="dark")
    found += page.evaluate("options => axe.run(options)", CONTRAST)["violations"]
    serious = [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]
    return serious + ["too wide"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_the_menu_leads_to_every_list():
    assert sorted(name for names in MENU.values() for name in names) == sorted(
        model._meta.model_name for model in admin.site._registry
    )


def test_no_page_has_a_serious_fault_of_access_or_is_wider_than_a_phone(console, page):
    add_a_row_to_each_list()
    found = {}
    for path in every_page():
        assert page.goto(console + path).ok, path
        found[path] = faults(page) + page.locator(".readonly").get_by_text("None", exact=True).all_inner_texts()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/logout/")
    found["logout"] = faults(page)
    page.goto(console)
    found["login"] = faults(page)
    assert {path: some for path, some in found.items() if some} == {}


def test_the_overview_leads_to_stale_ads_which_one_button_closes(console, page):
    add_a_row_to_each_list()
    page.goto(console)
    page.get_by_role("link", name="Stale ads: 1 board").click()
    page.get_by_role("button", name="Close all their stale ads").click()
    expect(page.get_by_text("Closed 1 ad")).to_be_visible()
    assert list(Ad.objects.filter(closed_at=None).values_list("title", flat=True)) == ["Data Engineer"]


def test_each_button_runs_its_own_action_and_a_phone_has_the_menu(console, page):
    Board.objects.create(platform="lever", token="fig")
    page.set_viewport_size({"width": 375, "height": 800})
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Boards", exact=True).click()
    page.wait_for_url("**/board/")
    page.locator(".action-select").check()
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_text("Paused 1 board.")).to_be_visible()
    assert Board.objects.get().paused
