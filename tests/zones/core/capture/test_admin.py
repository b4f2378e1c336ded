import io
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from zones.core.capture.board_file import import_boards
from zones.core.capture.boards import active_boards, add_board
from zones.core.capture.intake import store_ads
from zones.core.capture.models import Ad, Board, Dataset, Run
from zones.core.capture.origins import finish_removals
from zones.core.capture.runs import run_board
from zones.core.db import CORE
from zones.core.reading.types import RawAd
from zones.core.roles.companies import company_named
from zones.core.roles.models import Company
from zones.core.roles.operations import merge_companies
from zones.core.search.follower import publish_and_index

BOARDS = "/admin/core/board/"


def test_a_board_is_added_by_its_address_once(db, admin_client):
    def add(url):
        return admin_client.post(f"{BOARDS}add/", {"url": url}, follow=True).text

    assert "lever/acme" in add("https://jobs.lever.co/acme/123")
    assert "is already here" in add("jobs.lever.co/ACME")
    assert "is not a known board" in add("https://jobs.lever.co/")
    board = Board.objects.get()
    assert "https://jobs.lever.co/acme" in admin_client.get(f"{BOARDS}{board.pk}/change/").text
    admin_client.post(f"{BOARDS}{board.pk}/change/", {"action": "pause"})
    admin_client.post(f"{BOARDS}{board.pk}/change/", {"tags": "food"})
    assert Board.objects.values_list("paused", "tags").get() == (True, ["food"])


def test_capture_now_makes_a_board_due(db, admin_client):
    board, _ = add_board("jobs.lever.co/acme")
    Board.objects.update(due_at=timezone.now() + timedelta(hours=5))
    admin_client.post(BOARDS, {"action": "capture_now", "_selected_action": board.pk})
    assert Board.objects.get().due_at <= timezone.now()


@pytest.mark.parametrize(("model", "fields"), [(Dataset, {"name": "x"}), (Board, {"platform": "lever", "token": "x"})])
def test_deleting_takes_the_ads_too(db, admin_client, model, fields):
    origin = model.objects.create(**fields)
    store_ads(origin, [RawAd(title="Chef")], now=timezone.now())
    publish_and_index()
    page = f"/admin/core/{model._meta.model_name}/"
    assert "Chef" in admin_client.get(f"/admin/core/ad/?{model._meta.model_name}__id__exact={origin.pk}").text
    assert "with its 1 ad" in admin_client.get(f"{page}{origin.pk}/delete/").text
    admin_client.post(page, {"action": "delete_selected", "_selected_action": origin.pk, "post": "yes"})
    publish_and_index()
    finish_removals()
    assert not Ad.objects.exists() and not model.objects.exists()


def act(client, page, action, row):
    return client.post(page, {"action": action, "_selected_action": row.pk}, follow=True).text


def test_the_list_shows_each_boards_health(db, admin_client, mirror):
    jobs = [{"id": 1, "title": "Chef", "location": {"name": "Austin, TX"}}, {"id": 2, "title": "Nurse"}]
    mirror.serve("https://boards-api.greenhouse.io/v1/boards/acme/jobs", {"jobs": jobs})
    runs = [run_board(add_board(f"boards.greenhouse.io/{name}", tags=[name])[0].pk) for name in ("acme", "gone")]
    healthy, failing = (admin_client.get(BOARDS, query).text for query in ({"tag": "acme"}, {"state": "Not found"}))
    assert "50% / 0% / 0%" in healthy and ">Healthy</span>" in healthy and "No such board" not in healthy
    assert "No such board" in failing and "greenhouse/acme" not in failing
    assert "2 ads (2 new)" in admin_client.get(f"{BOARDS}{runs[0].board_id}/change/").text
    assert "No such board" in admin_client.get(f"/admin/core/run/{runs[1].pk}/change/").text


def test_a_run_shows_its_progress_and_can_be_cancelled(db, admin_client):
    board, _ = add_board("jobs.lever.co/acme")
    run = Run.objects.create(board=board, lane="sweep", started_at=timezone.now(), total=9, done=4)
    assert "4 of 9" in act(admin_client, "/admin/core/run/", "cancel", run)
    assert Run.objects.get().cancelled and Board.objects.get().due_at > timezone.now()


def test_an_employer_is_created_opted_out_and_stays_so_through_a_merge(db, admin_client):
    admin_client.post("/admin/core/company/add/", {"name": "Acme Foods", "other_names": "Acme Kitchens"})
    board, _ = add_board("jobs.lever.co/acme", company="acme kitchens")
    assert ">Opted out</span>" in act(admin_client, BOARDS, "opt_out", board)
    merge_companies(keep=company_named("Parent"), others=[Company.objects.get(name="Acme Foods")])
    assert not active_boards()
    act(admin_client, "/admin/core/company/", "opt_in", Company.objects.get())
    assert list(active_boards()) == [board]


def test_boards_are_imported_from_lines_or_a_table(db, admin_client):
    def send(**form):
        return admin_client.post(f"{BOARDS}import/", form, follow=True).text

    assert "Added 1 board; 0 known. Left out: 1 row." in send(addresses="jobs.lever.co/acme\n\nno address")
    table = b"Company name,Careers page,Tags\n\x1b[32mAcme Foods\x1b[0m,jobs.lever.co/acme,Food; High Street\n"
    table += b"Fig,jobs.ashbyhq.com/fig,\n"
    assert "Added 1 board; 1 known." in send(file=SimpleUploadedFile("boards.csv", table))
    acme = Board.objects.get(token="acme")
    assert (acme.company.name, acme.tags) == ("Acme Foods", ["food", "high-street"])
    assert "Nothing was imported" in send()


def test_the_operator_picks_well_known_employers_by_tag(db, admin_client):
    text = admin_client.post(f"{BOARDS}starter/", {"tag": "software"}, follow=True).text
    assert f"0 of {Board.objects.count()} boards tried" in text
    assert Board.objects.count() == Board.objects.filter(tags__contains=["software"]).count() > 10


@pytest.mark.parametrize(
    ("request_", "base_url"),
    [
        ({"HTTP_ORIGIN": "https://other.example"}, "http://localhost"),
        ({"HTTP_ORIGIN": ""}, "http://localhost"),
        ({"HTTP_X_FORWARDED_FOR": "203.0.113.9"}, "http://localhost"),
        ({"REMOTE_ADDR": "203.0.113.9"}, "http://localhost"),
        ({}, "https://jobs.example"),
    ],
)
def test_the_first_run_button_sends_strangers_to_sign_in(db, client, settings, request_, base_url):
    settings.BASE_URL = base_url
    local = {"HTTP_HOST": "localhost", "HTTP_ORIGIN": "http://localhost"}
    assert "jobcache sign_in" in client.post(f"{BOARDS}first-run/", follow=True, **local | request_).text
    assert not Board.objects.exists()


def test_a_long_list_of_boards_takes_as_many_queries_as_a_short_one(db):
    def queries(numbers):
        rows = "".join(f"Firm {n},jobs.lever.co/firm{n}\nFirm {n},jobs.lever.co/FIRM{n}\n" for n in numbers)
        with CaptureQueriesContext(connections[CORE]) as captured:
            imported = import_boards(io.BytesIO(f"company,url\n{rows}".encode()), "boards.csv")
        assert imported.new == imported.known == len(numbers)
        return len(captured)

    assert queries(range(2)) == queries(range(2, 60))


def test_a_board_is_given_to_another_company_by_name_but_not_to_one_that_opted_out(db, admin_client):
    board, _ = add_board("jobs.lever.co/acme", company="Acme")
    Company.objects.filter(pk=company_named("Shy").pk).update(opted_out=True)
    assert "has opted out" in admin_client.post(f"{BOARDS}{board.pk}/change/", {"employer": "shy"}).text
    admin_client.post(f"{BOARDS}{board.pk}/change/", {"employer": "Acme Foods"})
    assert Board.objects.get().company.name == "Acme Foods"
    for company in Company.objects.all():
        admin_client.post(f"/admin/core/company/{company.pk}/delete/", {"post": "yes"})
    assert set(Company.objects.values_list("name", flat=True)) == {"Shy", "Acme Foods"}
