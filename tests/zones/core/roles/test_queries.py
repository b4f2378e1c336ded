from datetime import date

import pytest

from seam.messages.base import NotFound
from tests.support.roles import ad, on, put, role_of, stored
from zones.core.capture.intake import close_ads
from zones.core.capture.models import Ad
from zones.core.capture.queries import role_id_at
from zones.core.roles.publisher import publish
from zones.core.roles.queries import role_detail

pytestmark = pytest.mark.usefixtures("db")


def detail(source_id=1):
    return role_detail(role_of(source_id))


def close(source_id, day):
    close_ads(Ad.objects.filter(id=stored(source_id).id), "removed", now=on(day))
    publish(now=on(day))


def paying(low, high):
    return {"salary_min": low, "salary_max": high, "salary_currency": "GBP", "salary_period": "year"}


def test_a_card_unites_its_open_ads_and_closes_with_the_last():
    put(ad(1, **paying(50_000, 60_000)), ad(2, location="London, UK", **paying(55_000, 70_000)))
    card = detail().card
    assert {place.city for place in card.places} == {"Leeds", "London"}
    assert (card.pay.min, card.pay.max) == (50_000, 70_000)
    close(2, day=1)
    card = detail().card
    assert ([place.city for place in card.places], card.pay.max, card.closed) == (["Leeds"], 60_000, None)
    assert [link.open for link in card.ads] == [True, False]
    close(1, day=2)
    assert detail().card.closed == on(2).date()


def test_every_ad_is_reachable_from_its_role():
    put(*(ad(n, location=f"Depot {n}", url=f"https://example.org/{n}") for n in range(30)))
    found = detail()
    assert (found.card.ad_count, len(found.card.ads), len({link.url for link in found.ads})) == (30, 10, 30)
    assert role_id_at("https://www.example.org/7?utm_source=mail") == found.card.id
    assert role_id_at("https://example.org/30") != found.card.id
    assert role_id_at(f"http://localhost:8000/roles/{found.card.id}/benchmark#pay") == found.card.id


def test_skills_come_once_with_the_titles_first_and_soft_ones_last():
    text = "Strong communication skills. Docker is a plus.\nYou must know SQL, and write SQL daily.\nWe use Python."
    put(ad(1, title="Python Developer", description=text))
    skills = detail().card.skills
    names = [skill.name for skill in skills]
    assert names[0] == "Python" and names.index("SQL") < names.index("Docker") and len(set(names)) == len(names)
    assert skills[-1].kind == "soft"


def test_a_repost_counts_and_keeps_the_first_date():
    put(ad(1, published_at="2026-02-01"))
    close(1, day=5)
    put(ad(2, published_at="2026-03-10"), day=9)
    found = detail(2)
    assert (found.card.reposts, found.card.posted, found.card.closed) == (1, date(2026, 2, 1), None)
    assert [event.kind for event in found.history] == ["first_seen", "closed", "reopened", "reposted"]


def test_parallel_openings_are_not_reposts():
    put(ad(1), ad(2))
    put(ad(3), day=3)
    close(1, day=10)
    put(ad(4, location="York, UK"), ad(5, source="indeed"), day=11)
    assert (detail().card.ad_count, detail().card.reposts) == (5, 0)


def test_a_refreshed_date_does_not_make_a_role_younger():
    put(ad(1, published_at="2026-02-01"))
    put(ad(1, published_at="2026-03-05"), day=4)
    assert detail().card.posted == date(2026, 2, 1)


def test_history_tells_each_change_once():
    put(*(ad(n, extra="Bring boots.", **paying(50_000, 60_000)) for n in (1, 2)))
    put(*(ad(n, extra="Bring gloves.", **paying(55_000, 65_000)) for n in (1, 2)), day=1)
    close(1, day=2)
    close(2, day=2)
    assert [(event.kind, event.what, event.before, event.after) for event in detail().history] == [
        ("first_seen", None, None, None),
        ("changed", "pay", "GBP 50,000–60,000 a year", "GBP 55,000–65,000 a year"),
        ("changed", "description", "Bring boots.", "Bring gloves."),
        ("closed", "Taken off its board", None, None),
    ]
    assert detail().last_checked == on(1)


@pytest.mark.parametrize("role_id", ["", "0" * 16, "\0", "\ud800", "' OR 1=1 --", "f" * 5_000])
def test_any_string_is_a_safe_id(role_id):
    with pytest.raises(NotFound):
        role_detail(role_id)
