"""A small market through the path that real ads take."""

from datetime import timedelta

import pytest
from django.db.models import Value
from django.db.models.functions import Replace
from django.utils import timezone

from seam.messages import market
from seam.messages.search import Filters
from tests.support.corpus import ad, core, search
from zones.core.backfill.models import Backfill
from zones.core.capture.intake import close_ads, store_ads
from zones.core.capture.models import Ad, Board, Observation
from zones.core.lexicon.models import DuePhrase
from zones.core.roles.publisher import publish
from zones.core.search.follower import catch_up
from zones.core.search.scope import current_index

pytestmark = pytest.mark.usefixtures("databases")
NOW = timezone.now()


def ago(days):
    return NOW - timedelta(days=days)


def board(token, since):
    added = Board.objects.create(platform="lever", token=token, paused=True)
    Observation.objects.create(board=added, start=ago(since), end=NOW)
    return added


def post(on, day, batch, count, asks="SQL", key=""):
    ads = (
        ad(
            "Analyst",
            f"Requirements: {asks}.",
            company=f"Firm {batch}{n}",
            source_id=f"{batch}{n}{key}",
            location="Oslo",
        )
        for n in range(count)
    )
    store_ads(on, ads, now=ago(day))
    publish(now=ago(day))


def close(day, batch, why=Ad.Closure.REMOVED):
    close_ads(Ad.objects.filter(role__company__name__startswith=f"Firm {batch}"), why, now=ago(day))
    publish(now=ago(day))


def test_backlog_new_boards_and_reposts_make_no_trend():
    old = board("old", 60)
    post(old, 60, "a", 10)
    post(old, 50, "b", 40)
    post(old, 50, "c", 5, "Python")
    close(40, "b")
    post(old, 20, "b", 40, key="again")
    post(old, 20, "d", 40)
    post(old, 20, "e", 30, "Python")
    post(board("new", 10), 10, "f", 60)
    catch_up()
    trends = core(market.GetTrends(filters=Filters(max_age_days=25)))
    assert (trends.days, trends.boards, trends.overall.before, trends.overall.after) == (28, 1, 45, 70)
    assert sorted((row.name, row.change, row.verdict) for row in trends.rows) == [
        ("Python", 5, "rising"), ("SQL", 0, "no clear change"),
    ]  # fmt: skip
    assert {row.name: row.share_verdict for row in trends.rows} == {"Python": "rising", "SQL": "falling"}
    assert trends.naive_change > 1.5
    assert core(market.GetTrends(days=84)).note.startswith("Not enough data")
    weeks = core(market.GetHiring()).rows
    assert (sum(week.opened for week in weeks), sum(week.closed for week in weeks)) == (115, 40)
    company = core(market.GetCompany(company="Firm b0"))
    assert (company.summary.sample.size, [line.reposts for line in company.reposted]) == (1, [1])


def test_no_skill_has_a_trend_while_old_and_new_ads_are_read_differently():
    old = board("old", 60)
    post(old, 50, "a", 20)
    post(old, 20, "b", 20)
    catch_up()

    def has_rows(by="skill"):
        return bool(core(market.GetTrends(by=by)).rows)

    due = DuePhrase.objects.create(text="sql", due_at=NOW)
    assert (has_rows(), has_rows("country")) == (False, True)
    assert core(market.GetTrends(by=None, filters=Filters({"skill": ("sql",)}))).overall.change is None
    due.delete()
    assert has_rows()
    for state, comparable in (("running", False), ("cancelled", False), ("done", True)):
        Backfill.objects.update_or_create(step="skills", defaults={"state": state})
        assert has_rows() == comparable
    older = Ad.objects.filter(first_seen=ago(50))
    older.update(read_with=Replace("read_with", Value(".lex_"), Value(".lex_older")))
    assert has_rows()
    older.update(read_with=Replace("read_with", Value("skills="), Value("skills=0")))
    assert "backfill skills" in core(market.GetTrends()).note


def test_time_open_counts_open_roles_and_not_our_own_closures():
    watched = board("watched", 60)
    for batch, count in (("a", 20), ("b", 15), ("c", 15), ("d", 10)):
        post(watched, 50, batch, count)
    Ad.objects.update(last_seen=ago(45))
    close(42, "d", Ad.Closure.RETIRED)
    close(40, "a")
    close(30, "b")
    catch_up()
    time = core(market.GetTimeOpen())
    assert (time.sample.size, time.closed, time.median_days) == (60, 35, 20)
    assert [time.rows[day].still_open for day in (9, 10, 20, 45)] == [1, 0.6, 0.3, 0.3]


@pytest.mark.parametrize("key", ["", "again"], ids=["reopened", "reposted"])
@pytest.mark.parametrize(("back", "ended"), [(39, None), (30, 40)])
def test_a_role_that_comes_back_keeps_its_first_closing_unless_it_only_blinked(key, back, ended):
    watched = board("watched", 60)
    post(watched, 50, "a", 1)
    close(40, "a")
    post(watched, back, "a", 1, key=key)
    catch_up()
    index = current_index()
    assert search().total == 1
    assert index.numbers["ended"][index.live].tolist() == [ago(ended).toordinal() if ended else -1]


def test_two_trends_are_compared_over_the_same_period(client):
    post(board("old", 60), 10, "a", 3, "SQL")
    post(board("young", 20), 10, "b", 3, "Python")
    catch_up()
    assert [core(market.GetTrends(q=q)).days for q in ("sql", "python")] == [28, 7]
    page = client.get("/market/trends?q=sql&vs.q=python").text
    assert "trends.csv?q=sql&amp;by=skill&amp;days=7" in page
