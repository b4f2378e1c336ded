from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone

from zones.core.capture.connectors import known_board
from zones.core.capture.models import Board
from zones.core.discovery import directory, operations
from zones.core.discovery.models import BoardReview, Lead
from zones.core.discovery.operations import TooManyAsked, ask_for
from zones.core.discovery.sweeping import sweep_batch
from zones.core.roles.models import Company

pytestmark = pytest.mark.usefixtures("db")
REVIEWS = "/admin/core/boardreview/"


def boards():
    return sorted((str(board), board.company and board.company.name) for board in Board.objects.all())


def test_a_name_finds_the_board_that_has_postings(simulator):
    simulator.add_board("greenhouse", "Blue Kettle")
    simulator.add_board("bamboohr", "Blue Kettle", jobs=1)
    call_command("discover", "Blue Kettle, Inc.")
    assert boards() == [("bamboohr/bluekettle", "Blue Kettle, Inc.")]
    assert not any("workable" in request.url for request in simulator.requests)


def test_a_miss_is_remembered_for_a_month_and_a_failure_is_no_miss(simulator):
    lever = simulator.add_board("lever", "Kettle")
    lever.fail("html")
    with pytest.raises(CommandError, match="could be checked"):
        call_command("discover", "Kettle")
    simulator.requests.clear()
    call_command("discover", "Kettle")
    assert (len(simulator.requests), Lead.objects.get().state) == (1, "missed")
    lever.add()
    assert not sweep_batch(now=timezone.now() + timedelta(days=29))
    sweep_batch(now=timezone.now() + timedelta(days=31))
    assert boards() == [("lever/kettle", "Kettle")]


def test_a_careers_page_is_followed_to_its_board(simulator):
    board = simulator.add_board("workday", "BK Holdings", jobs=1)
    simulator.serve("https://kettle.example/", b'<a href="https://life.kettle.example/">Join us</a>')
    simulator.serve(
        "https://life.kettle.example/", f'<script>go("{board.url}/job/1")</script>'.replace("/", "\\/").encode()
    )
    call_command("discover", "kettle.example")
    assert Board.objects.get().token == board.token


def test_a_board_under_another_name_waits_for_the_operator(simulator, admin_client):
    simulator.add_board("greenhouse", "Animal Health Associates", url="https://boards.greenhouse.io/aha", jobs=1)
    call_command("discover", "Aha!")
    review = BoardReview.objects.get()
    assert (boards(), Lead.objects.get().state) == ([], "review")
    assert "Animal Health Associates" in admin_client.get(REVIEWS).text
    assert "Decision" in admin_client.get(f"{REVIEWS}{review.pk}/change/").text
    admin_client.post(f"{REVIEWS}{review.pk}/change/", {"decision": "approve"})
    assert boards() == [("greenhouse/aha", "Animal Health Associates")]


def test_a_row_with_a_board_needs_no_request_and_a_bad_row_costs_no_other(simulator, tmp_path):
    (listed := tmp_path / "a.csv").write_text("company,url,tags\nFig,x y,\nKettle,jobs.lever.co/bk,food")
    with pytest.raises(CommandError, match="line 2"):
        call_command("discover", str(listed))
    assert (boards(), Board.objects.get().tags, simulator.requests) == ([("lever/bk", "Kettle")], ["food"], [])


def test_employers_are_typed_or_uploaded_in_the_console(admin_client):
    add = "/admin/core/lead/add/"
    assert "Type an employer" in admin_client.post(add, {}).text
    sent = {"employers": "Fig\nfig inc\n", "file": SimpleUploadedFile("a.csv", b"domain\nkettle.example")}
    assert "Queued 2 employers" in admin_client.post(add, sent, follow=True).text


def test_a_visitor_s_link_adds_its_board_and_keeps_nothing_of_the_job():
    assert [ask_for("https://jobs.lever.co/bk/1b2c?lever-source=me") for _ in range(2)] == ["added", "known"]
    assert (boards(), Lead.objects.get().address) == ([("lever/bk", None)], "https://jobs.lever.co/bk")


def test_a_visitor_s_own_host_is_not_fetched_until_it_is_approved(simulator, admin_client):
    board = simulator.add_board("site", "Kettle", jobs=1)
    assert ask_for(f"{board.url}/jobs/1") == "review"
    call_command("discover")
    assert not simulator.requests
    admin_client.post(REVIEWS, {"action": "approve", "_selected_action": BoardReview.objects.get().pk})
    call_command("discover")
    assert boards() == [("site/careers.kettle.example", "Kettle")]


def test_a_request_that_finds_nothing_is_put_to_the_operator_once(simulator, admin_client):
    assert ask_for("Kettle") == "queued"
    call_command("discover")
    admin_client.post(REVIEWS, {"action": "decline", "_selected_action": BoardReview.objects.get().pk})
    assert (ask_for("kettle"), BoardReview.objects.filter(decided_at=None).count()) == ("declined", 0)


def test_visitors_have_a_daily_limit(monkeypatch):
    monkeypatch.setattr(operations, "MAX_ASKED_A_DAY", 1)
    ask_for("Kettle")
    with pytest.raises(TooManyAsked):
        ask_for("Fig")
    assert (ask_for("Kettle"), Lead.objects.count()) == ("queued", 1)


def test_starter_boards_are_picked_by_tag_and_spare_an_employer_who_opted_out():
    added = directory.add_starter_boards(["Denmark", "aerospace"])
    assert len(added) == directory.tags()["denmark"] + directory.tags()["aerospace"]
    Company.objects.filter(pk=added[0].company_id).update(opted_out=True)
    Board.objects.all().delete()
    assert len(directory.add_starter_boards(["denmark", "aerospace"])) == len(added) - 1
    with pytest.raises(directory.UnknownTag, match="The tags are"):
        directory.add_starter_boards(["atlantis"])


def test_the_directory_lists_each_board_once_and_whole_boards_first():
    located = [known_board(employer.url) for employer in directory.employers()]
    whole = [connector.whole_board for connector, _ in located]
    assert len(set(located)) == len(located) >= 500
    assert whole == sorted(whole, reverse=True)
