from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seam.dates import date_order, is_ambiguous, parse_date
from zones.core.reading.dates import read_dates
from zones.core.reading.types import RawAd

NOW = datetime(2026, 3, 31, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-01", "2026-03-01T23:30:00-08:00", "2026-03-01T00:00:00+13:00", "20260301", "2026/3/1"),
        *("1772323200", "1772323200000.0", "1.7723232e12", "/Date(1772323200000)/", "46082", "46082.75"),
        *("March 1st, 2026", "Sun, 01 Mar 2026 23:00:00 -0500", "01-Mar-26", "Mar 1", "1. März 2026", "1er mars 2026"),
        *("1 de marzo de 2026", "1 marca 2026", "1.3.2026", "2026年3月1日"),
        *("Posted 30+ Days Ago", "a month ago", "vor 30 Tagen", "il y a 30 jours", "hace un mes", "30d"),
    ],
)
def test_every_form_names_the_same_day(text):
    assert parse_date(text, NOW) == date(2026, 3, 1)


@pytest.mark.parametrize(
    "text", [None, "", "soon", "0", "2026", "March 2026", "2026-02-30", "9999-12-31", "nan", "1e99"]
)
def test_what_names_no_day_is_not_stated(text):
    assert parse_date(text, NOW) is None


def test_an_ambiguous_date_needs_its_order():
    assert is_ambiguous("01/02/2026")
    assert parse_date("01/02/2026", NOW) is None
    assert parse_date("01/02/2026", NOW, date_order("25/02/2026")) == date(2026, 2, 1)
    assert parse_date("01/02/2026", NOW, date_order("02/25/2026")) == date(2026, 1, 2)
    assert not any(map(is_ambiguous, ["25/02/2026", "02/02/2026", "1.2.2026", "2026-01-02"]))


def test_a_future_posted_date_is_not_stated_but_a_closing_date_is():
    dates = read_dates(RawAd(published_at="2026-04-05", expires_at="2026-05-01"), NOW)
    assert (dates.posted, dates.expires) == (None, date(2026, 5, 1))
    assert [(each.fact, each.source, each.words) for each in dates.evidence] == [
        ("expires", "expires_at", "2026-05-01")
    ]


@pytest.mark.parametrize(
    ("text", "countries", "day"),
    [
        ("2026-03-03T23:00:00Z", ["DE"], 4),
        ("2026-03-29T22:00:00.000Z", ["FR"], 30),
        ("2026-03-29T22:00:00+00:00", [], 30),
        ("2026-03-03T18:30:00Z", ["IN"], 4),
        ("1772578800000", ["NL"], 4),
        ("2026-03-03T23:00:00Z", ["US"], 3),
        ("2026-03-03T23:00:07Z", ["DE"], 3),
        ("2026-03-03T00:00:00Z", ["US"], 3),
    ],
)
def test_a_local_midnight_sent_as_utc_keeps_its_day(text, countries, day):
    assert read_dates(RawAd(published_at=text), NOW, countries).posted == date(2026, 3, day)


def test_it_may_already_be_tomorrow_in_the_east():
    assert read_dates(RawAd(published_at="2026-04-01T01:00:00+13:00"), NOW).posted == date(2026, 4, 1)


def test_without_a_year_an_ad_was_posted_before_and_closes_after():
    dates = read_dates(RawAd(published_at="Dec 20", expires_at="15 April"), NOW)
    assert (dates.posted, dates.expires) == (date(2025, 12, 20), date(2026, 4, 15))


@settings(derandomize=True, deadline=None)
@given(st.dates(date(1995, 1, 1), date(2090, 1, 1)), st.times(), st.integers(-12, 14))
def test_no_offset_moves_a_day(day, clock, hours):
    zone = timezone(timedelta(hours=hours))
    assert parse_date(datetime.combine(day, clock, zone).isoformat(), NOW) == day
    assert parse_date("Posted Yesterday", NOW.astimezone(zone)) == date(2026, 3, 30)


PIECES = ["2026", "31", "9999", "0", "-", "/", ".", " ", "mar", " years ago", "in ", "e9", ":", "T"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join))
def test_no_text_is_posted_in_the_future(text):
    posted = read_dates(RawAd(published_at=text, expires_at=text), NOW).posted
    assert posted is None or date(1990, 1, 1) <= posted <= date(2026, 4, 1)
