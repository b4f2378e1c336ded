from datetime import timedelta

import pytest
from django.utils import timezone

from zones.core.capture.boards import add_board
from zones.core.capture.intake import store_ads
from zones.core.capture.models import Ad, Board, Dataset
from zones.core.capture.origins import finish_removals
from zones.core.reading.types import RawAd
from zones.core.search.follower import publish_and_index

BOARDS = "/admin/core/board/"


def test_a_board_is_added_by_its_address_once(db, admin_client):
    def add(url):
        return admin_client.post(f"{BOARDS}add/", {"url": url}, follow=True).text

    assert "lever/acme" in add("https://jobs.lever.co/acme/123")
    assert "is already here" in add("jobs.lever.co/ACME")
    assert "is not a known board" in add("https://acme.example")
    board = Board.objects.get()
    assert "https://jobs.lever.co/acme" in admin_client.get(f"{BOARDS}{board.pk}/change/").text
    admin_client.post(f"{BOARDS}{board.pk}/change/", {"paused": "on"})
    assert Board.objects.get().paused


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
