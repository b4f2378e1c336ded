from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connections, transaction
from django.utils import timezone

from zones.core.capture import tasks
from zones.core.capture.boards import add_board, capture_board, claim_due_board
from zones.core.capture.models import Ad, Board
from zones.core.capture.origins import held
from zones.core.db import CORE
from zones.core.roles.models import Role

API = "https://boards-api.greenhouse.io/v1/boards/acme/jobs"
CHEF = {"id": 1, "title": "Chef", "company_name": "Acme Foods", "location": {"name": "Austin, TX"}}
NURSE = CHEF | {"id": 2, "title": "Nurse"}


@pytest.fixture
def board(db, mirror):
    """Captured once, with two ads."""
    board, _ = add_board("https://boards.greenhouse.io/acme")
    mirror.serve(API, {"jobs": [CHEF, NURSE]})
    capture_board(board, now=timezone.now())
    return board


def open_titles():
    return sorted(Ad.objects.filter(closed_at=None).values_list("title", flat=True))


def elsewhere(work):
    """Run on a connection of its own, as another worker would."""

    def run():
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


def test_a_complete_read_closes_a_missing_ad_and_its_return_reopens_it(board, mirror):
    mirror.serve(API, {"jobs": [CHEF]})
    assert capture_board(board, now=timezone.now()).closed == 1
    assert open_titles() == ["Chef"]
    mirror.serve(API, {"jobs": [CHEF, NURSE]})
    capture_board(board, now=timezone.now())
    assert (open_titles(), Ad.objects.count()) == (["Chef", "Nurse"], 2)


@pytest.mark.parametrize(
    "answer",
    [
        {"status": 404},
        {"status": 500},
        {"status": 302, "headers": {"Location": "https://www.greenhouse.example/"}},
        {"body": b"<html>Maintenance</html>"},
        {"body": {"error": "try later"}},
        {"body": b'{"jobs": []}', "headers": {"Content-Length": 999}},
        {"body": {"jobs": [CHEF], "meta": {"total": 2}}},
        {"body": {"jobs": [CHEF, {"title": "Nurse"}]}},
        {"body": {"jobs": [CHEF, NURSE | {"title": None}]}},
    ],
)
def test_a_faulty_read_closes_nothing_and_says_why(board, mirror, answer):
    mirror.serve(API, **answer)
    capture_board(board, now=timezone.now())
    assert open_titles() == ["Chef", "Nurse"]
    assert Board.objects.get().problem


def test_a_failing_board_is_tried_less_often_until_it_recovers(board, mirror):
    now, waits = timezone.now(), []
    for answer in ({"status": 500}, {"status": 500}, {"status": 429, "headers": {"Retry-After": 7200}}):
        mirror.serve(API, **answer)
        capture_board(board, now=now)
        waits.append((board.due_at - now) // timedelta(minutes=1))
    mirror.serve(API, {"jobs": [CHEF]})
    capture_board(board, now=now)
    assert (waits, board.failures, board.problem) == ([10, 20, 120], 0, "")


def test_a_board_is_claimed_once_when_due_and_never_when_paused(board):
    due = board.due_at
    assert claim_due_board(now=due - timedelta(seconds=1)) is None
    with transaction.atomic(using=CORE):
        assert claim_due_board(now=due) == board
        assert elsewhere(lambda: claim_due_board(now=due)) is None
    assert claim_due_board(now=due) is None
    assert claim_due_board(now=due + timedelta(hours=1)) == board  # its worker died
    Board.objects.update(paused=True)
    assert claim_due_board(now=due + timedelta(days=9)) is None


def test_two_captures_of_one_board_never_overlap(board):
    def capture():
        return capture_board(board, now=timezone.now(), wait=False)

    with held(board):
        assert elsewhere(capture) is None
    assert elsewhere(capture).complete


def test_a_worker_captures_what_is_due(board, mirror):
    mirror.serve(API, {"jobs": [NURSE]})
    tasks.capture_due_boards()
    assert open_titles() == ["Chef", "Nurse"]
    Board.objects.update(due_at=timezone.now())
    tasks.capture_due_boards()
    assert open_titles() == ["Nurse"]


def test_the_commands_publish_every_board_that_answers(db, mirror, capsys):
    mirror.serve(
        "https://api.lever.co/v0/postings/bluekettle", [{"id": "a", "text": "Chef", "description": "Blue Kettle"}]
    )
    call_command("add_board", "jobs.ashbyhq.com/gone", "jobs.lever.co/bluekettle", "jobs.lever.co/BlueKettle/a")
    assert (Board.objects.count(), mirror.requests) == (2, [])
    call_command("capture")
    output = capsys.readouterr()
    assert "lever/bluekettle: 1 ad (1 new)." in output.out and "ashby/gone: failed. No such board" in output.err
    assert Role.objects.get().company.name == Board.objects.get(platform="lever").company.name == "Blue Kettle"
    mirror.routes.clear()
    with pytest.raises(CommandError, match="No board could be read"):
        call_command("capture")
