from playwright.sync_api import expect

from tests.support.simulator import simulator  # noqa: F401
from zones.core.capture.models import Board
from zones.core.capture.runs import run_board
from zones.core.search.follower import publish_and_index


def test_one_button_leads_from_an_empty_instance_to_search(live_server, page, simulator):  # noqa: F811
    page.goto(live_server.url)
    page.get_by_role("button", name="Get jobs from well-known employers").click()
    expect(page.get_by_text(f"job boards: 0 of {Board.objects.count()}")).to_be_visible(timeout=60_000)
    board = Board.objects.filter(platform="greenhouse").first()
    simulator.add_board("greenhouse", board.token, jobs=1, url=f"https://boards.greenhouse.io/{board.token}")
    run_board(board.pk)
    publish_and_index()
    expect(page.get_by_role("heading", name="1 role")).to_be_visible(timeout=60_000)
    assert not page.context.cookies()
