from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connections
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.capture_days import offline, simulate, unpaced
from tests.support.mirror import Answer
from tests.support.simulator import FAULTS, simulator  # noqa: F401
from zones.core.capture import boards, health, registry, walk
from zones.core.capture.closing import judge
from zones.core.capture.fleet import Fleet, capture_due
from zones.core.capture.models import Ad, Board, Observation, Run
from zones.core.capture.origins import held
from zones.core.capture.runs import run_board
from zones.core.db import CORE
from zones.core.roles.models import Company, Role

START = timezone.now().replace(hour=1) + timedelta(days=1)


@pytest.fixture
def site(db, simulator):  # noqa: F811
    """Makes a simulated board, which is swept once unless `swept` is off."""

    def make(platform="greenhouse", jobs=3, name="Acme Foods", swept=True):
        board = simulator.add_board(platform, name, jobs=jobs)
        board.id = boards.add_board(board.url)[0].pk
        if swept:
            run(board)
        return board

    with unpaced():
        yield make


def run(board, lane="sweep", hours=0):
    return run_board(board.id, lane, clock=lambda: START + timedelta(hours=hours))


def stored(board):
    return Board.objects.get(pk=board.id)


def open_ads():
    return Ad.objects.filter(closed_at=None).count()


def remove(board, count):
    return [board.remove(job_id) for job_id in list(board.jobs)[:count]]


def row_versions():
    with connections[CORE].cursor() as cursor:
        cursor.execute("SELECT id, xmin::text, ctid::text FROM core_ad ORDER BY id")
        return cursor.fetchall()


def elsewhere(work):
    """Run on a connection of its own, as another worker would."""

    def run():
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


@pytest.mark.parametrize(("jobs", "removed"), [(3, 2), (30, 10)])
def test_an_ordinary_removal_closes_at_once_and_a_return_reopens(site, jobs, removed):
    board = site(jobs=jobs)
    gone = remove(board, removed)
    assert (run(board).closed, set(Ad.objects.values_list("closure", flat=True))) == (removed, {"", "removed"})
    board.jobs |= {job.id: job for job in gone}
    run(board)
    assert open_ads() == Ad.objects.count() == jobs


@pytest.mark.parametrize(("jobs", "removed"), [(1, 1), (10, 10), (10, 6)])
def test_a_mass_drop_closes_only_on_the_third_sweep(site, jobs, removed):
    board = site(jobs=jobs)
    remove(board, removed)
    ended = [run(board, lane) for lane in ("sweep", "delta", "sweep", "delta", "sweep")]
    assert [each.closed for each in ended] == [0, 0, 0, 0, removed]
    assert (ended[0].state, ended[-1].state) == ("partial", "complete") and "2 more sweeps" in ended[0].problem


def test_seeing_the_ads_again_clears_the_doubt(site):
    board = site()
    for _ in range(2):
        board.fail("empty", times=2)
        assert [run(board).closed for _ in range(3)] == [0, 0, 0]


@given(*[st.sets(st.sampled_from("abcdefghij"))] * 3)
def test_no_single_sweep_closes_a_listed_ad_or_most_of_a_board(open_ads, listed, dead):
    closing, doubted = judge(open_ads=open_ads, listed=listed, dead_links=dead & listed, doubted={})
    assert not closing & listed and len(closing) <= max(2, len(open_ads) / 3)
    assert closing | doubted.keys() >= open_ads - listed


@pytest.mark.parametrize("fault", [*sorted(FAULTS.keys() - {"429"}), Answer(status=429)])
def test_a_faulty_sweep_closes_nothing_and_says_why(site, fault):
    board = site()
    remove(board, 1)
    board.fail(fault, times=9)
    assert (run(board).state != "complete", open_ads(), bool(stored(board).problem)) == (True, 3, True)


def test_a_sweep_that_breaks_off_stores_what_it_got_and_closes_nothing(site):
    board = site("workday", jobs=25)
    remove(board, 1)
    board.add()
    board.fail("html", after=1, times=9)
    ended = run(board)
    assert (ended.state, ended.new, open_ads()) == ("partial", 1, 26)


def test_a_missing_board_is_retired_on_the_third_sweep_and_may_return(site):
    board = site()
    board.gone = True
    assert [run(board, lane).closed for lane in ("sweep", "delta", "sweep", "sweep")] == [0, 0, 0, 3]
    assert set(Ad.objects.values_list("closure", flat=True)) == {"retired"}
    board.gone = False
    run(board)
    assert (open_ads(), stored(board).retired_at) == (3, None)


def test_a_delta_pass_never_closes_nor_hides_a_removal_from_the_sweep(site):
    board = site()
    brief = board.add()
    assert run(board, "delta").new == 1
    board.remove(brief.id)  # the list has its first ETag again
    assert (run(board, "delta").closed, run(board).closed) == (0, 1)


def test_a_delta_pass_stops_paging_at_what_it_knows(site):
    board = site("workday", jobs=100)
    board.add()
    board.lists = 0
    assert (run(board, "delta").new, board.lists) == (1, 3)


@pytest.mark.parametrize("platform", ["greenhouse", "recruitee", "bamboohr"])
def test_a_rerun_writes_no_ad_on_the_same_day_and_only_its_stamp_on_the_next(site, platform):
    board = site(platform)
    before, details = row_versions(), board.details
    assert run(board, hours=1).state == run(board, "delta", hours=2).state == "complete"
    assert row_versions() == before
    run(board, hours=24)
    assert set(Ad.objects.values_list("last_seen", "revised_at")) == {(START + timedelta(days=1), START)}
    assert board.details == details


def test_an_etag_spares_the_list(site, simulator):  # noqa: F811
    assert run(site()).total == 3
    assert "If-None-Match" in simulator.requests[-1].headers


def test_a_posting_whose_detail_fails_stays_open_and_is_fetched_again(site):
    board = site("bamboohr")
    board.edit(next(iter(board.jobs)), title="Pastry Chef")
    board.fail("html", on="detail")
    assert (run(board).problem, open_ads()) == ("1 of its postings could not be read.", 3)
    assert (run(board).changed, board.details) == (1, 5)


@pytest.mark.parametrize(("platform", "jobs"), [("icims", 25), ("teamtailor", 105), ("workday", 25)])
def test_a_posting_that_slips_between_two_pages_stays_open(site, simulator, monkeypatch, platform, jobs):  # noqa: F811
    board, answer = site(platform, jobs), simulator.answer

    def remove_the_newest_once_listed(request):
        reply = answer(request)
        if len(board.jobs) == jobs:
            board.remove(board.newest()[0].id)
        return reply

    monkeypatch.setattr(simulator, "answer", remove_the_newest_once_listed)
    assert [run(board).closed for _ in range(2)] == [0, 1]


@pytest.mark.parametrize("platform", ["smartrecruiters", "workday"])
def test_an_edit_that_the_list_does_not_show_is_seen_within_two_weeks(site, platform):
    board = site(platform)
    job = board.newest()[0]
    board.jobs[job.id] = replace(job, description="<p>Pastry, mostly.</p>")
    changed = [run(board, hours=24 * day).changed for day in (6, 13, 13, 19)]
    assert (changed, board.details) == ([0, 1, 0, 0], 6)
    assert sum("Pastry" in ad.raw.description for ad in Ad.objects.all()) == 1


@pytest.mark.parametrize("fault", ["404", "403"])
def test_pages_that_fail_when_fetched_again_neither_close_their_ads_nor_keep_others_open(site, fault):
    board = site("bamboohr", jobs=14)
    remove(board, 1)
    board.fail(fault, on="detail", times=99)
    assert [run(board, hours=24 * 14).closed for _ in range(4)] == [1, 0, 0, 0]


def test_a_job_that_a_stale_sitemap_still_lists_closes_once_its_page_is_gone(site, simulator):  # noqa: F811
    board = site("site")
    simulator.serve(board.newest()[0].id, status=410)
    assert [run(board, hours=24 * 14).closed for _ in range(4)] == [0, 0, 1, 0]


def test_postings_that_workday_lists_but_has_closed_hold_up_nothing_and_are_reported(site):
    board = site("workday", jobs=12, swept=False)
    board.fail(Answer({"errorCode": "S22"}, 403), on="detail", times=11)
    ended = run(board)
    assert (ended.state, ended.new, stored(board).problem) == ("complete", 1, "11 of its postings could not be read.")
    board.fail("403", on="detail", times=11)
    assert run(board).state == "partial"


def test_stretches_of_complete_sweeps_are_recorded(site):
    board = site()
    run(board, hours=48)
    run(board, "delta", hours=100)
    run(board, hours=200)
    hours = [
        [(at - START) // timedelta(hours=1) for at in pair] for pair in Observation.objects.values_list("start", "end")
    ]
    assert (sorted(hours), stored(board).first_completed_at) == ([[0, 48], [200, 200]], START)


def test_a_failing_board_is_tried_less_often_until_it_recovers(site):
    board, waits = site(), []
    for fault in ("403", "403", Answer(status=429, headers={"Retry-After": "7200"})):
        board.fail(fault)
        run(board)
        waits.append((stored(board).due_at - START) // timedelta(minutes=1))
    run(board)
    assert (waits, stored(board).failures, stored(board).problem) == ([10, 20, 120], 0, "")


def test_silence_is_blamed_on_a_board_only_once_another_answers(site):
    board, other = site(), site(name="Other")
    with offline():
        run(board, hours=1), run(board, hours=2)
    assert (stored(board).failures, stored(board).problem) == (0, "")
    run(other, hours=3)
    with offline():
        run(board, hours=4)
    assert stored(board).failures == 1


def test_each_lane_runs_when_due_and_a_long_sleep_is_made_up_for_once(site):
    site(), boards.pause(Board.objects.filter(pk=site(name="Paused", swept=False).id))
    for hours in (0.5, 1, 1.5, 100, 100):
        capture_due(clock=lambda hours=hours: START + timedelta(hours=hours))
    assert list(Run.objects.order_by("id").values_list("lane", flat=True)) == ["sweep", "delta", "sweep"]


def test_two_runs_of_one_board_never_overlap(site):
    board = site(swept=False)
    with held(stored(board)):
        assert elsewhere(lambda: run_board(board.id)) is None
    assert elsewhere(lambda: run_board(board.id)).state == "complete"


def at_third_ad(monkeypatch, happening):
    """Each ad is committed by itself, and progress is reported at each."""
    monkeypatch.setattr(walk, "BATCH", 1)
    monkeypatch.setattr("zones.core.capture.runs.CHECK_SECONDS", 0)
    store, stored_ads = walk.store_ads, []

    def store_and_count(*arguments, **options):
        stored_ads.append(store(*arguments, **options))
        if len(stored_ads) == 3:
            happening()
        return stored_ads[-1]

    monkeypatch.setattr(walk, "store_ads", store_and_count)


def test_a_killed_run_is_resumed_without_fetching_again(site, monkeypatch):
    def die():
        raise SystemExit

    board = site("bamboohr", jobs=8, swept=False)
    at_third_ad(monkeypatch, die)
    with pytest.raises(SystemExit):
        run(board)
    assert Run.objects.values_list("state", "total", "done").get() == ("running", 8, 2)
    capture_due(clock=lambda: START)
    assert (Run.objects.values_list("state", "resumed").get(), open_ads(), board.details) == (("complete", 1), 8, 8)


def test_a_cancelled_run_keeps_what_it_stored(site, monkeypatch):
    board = site("bamboohr", jobs=8, swept=False)
    at_third_ad(monkeypatch, lambda: boards.cancel_runs(Board.objects.all(), now=START))
    assert (run(board).state, open_ads(), stored(board).failures) == ("partial", 3, 0)
    assert stored(board).due_at > START


def test_an_opt_out_closes_with_its_own_reason_even_during_a_run(site, monkeypatch):
    board = site("bamboohr", jobs=8, swept=False)
    at_third_ad(monkeypatch, lambda: boards.opt_out(Company.objects.all(), now=START))
    run(board)
    assert (set(Ad.objects.values_list("closure", flat=True)), run(board)) == ({"opted_out"}, None)
    with pytest.raises(boards.OptedOut):
        boards.add_board("jobs.lever.co/acme", company=Company.objects.get().name)
    boards.opt_in(Company.objects.all(), now=START)
    run(board)
    assert open_ads() == 8


def test_the_registry_ends_abandoned_runs_and_forgets_old_ones(site, monkeypatch):
    board = site()
    Run.objects.create(board_id=board.id, lane="sweep", started_at=START, cancelled=True)
    monkeypatch.setattr(registry, "KEPT_RUNS", 1)
    registry.end_abandoned_runs(now=START)
    registry.forget_old_runs()
    assert Run.objects.get().state == "partial"


def test_a_stalled_vendor_holds_up_no_other(site, monkeypatch):
    monkeypatch.setattr("zones.core.capture.fleet.SHARED_RUNS", 2)
    monkeypatch.setattr("zones.core.capture.fleet.ROUND_SECONDS", 0.05)
    slow = [site(name=f"Slow {n}", swept=False) for n in range(4)]
    quick = [site("lever", name=f"Quick {n}", swept=False) for n in range(4)]
    with Fleet("sweep") as fleet, ExitStack() as stalled:
        for board in slow:
            stalled.enter_context(held(stored(board)))
        fleet.queue((board.id, board.platform) for board in slow + quick)
        ended = []
        for runs in fleet.rounds():
            ended += [run.board.platform for run in runs]
            if len(ended) == len(quick):
                stalled.close()
    assert ended == ["lever"] * 4 + ["greenhouse"] * 4


def test_ten_days_with_faults_close_every_removed_ad_and_no_live_one(db, simulator):  # noqa: F811
    outcome = simulate(simulator, boards=17, days=10, seed=1)
    assert (outcome.live_closed, outcome.removed_open, outcome.live_missing, outcome.blamed_offline) == (set(), 0, 0, 0)
    assert outcome.removed > 30 and outcome.runs["sweep, failed"] and outcome.runs["delta, complete"]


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
    call_command("capture", "--delta", "Blue Kettle")
    assert "Captured 1 of 1 board (1 complete): 1 ad." in capsys.readouterr().out
    with pytest.raises(CommandError, match="names no board"):
        call_command("capture", "nobody")
    mirror.routes.clear()
    with pytest.raises(CommandError, match="No board could be read"):
        call_command("capture")


def test_a_board_that_only_fails_comes_to_light_and_its_closed_ads_come_back(site):
    failing, healthy = site(), site(name="Fig Foods")
    failing.fail("403", times=99)
    for hours in (1, 24, 48):
        run(failing, hours=hours)
    assert [trouble.state for trouble in health.troubles()] == ["Failing"]
    assert boards.close_unseen_ads(Board.objects.all(), now=START + timedelta(hours=48)) == 0
    run(failing, hours=96)
    assert [(trouble.state, trouble.boards) for trouble in health.troubles()] == [("Stale ads", 1)]
    later = START + timedelta(hours=97)
    with held(stored(failing)):
        assert elsewhere(lambda: boards.close_unseen_ads(Board.objects.all(), now=later)) == 0
    assert boards.close_unseen_ads(Board.objects.all(), now=later) == 3
    assert stored(healthy).ads.filter(closed_at=None).count() == open_ads() == 3
    failing.heal()
    run(failing, hours=120)
    assert open_ads() == 6 and not health.troubles()


def test_a_vendor_that_limits_us_is_one_trouble_with_its_own_advice(site):
    for number in range(health.ALIKE):
        board = site("recruitee", name=f"Firm {number}", swept=False)
        board.fail(Answer(status=429), times=99)
        run(board)
    gone = site(swept=False)
    gone.gone = True
    run(gone)
    limited, missing = health.troubles()
    assert (limited.platform, limited.boards, missing.state) == ("recruitee", health.ALIKE, "Not found")
    assert "limiting" in health.advice(limited.state, limited.problem)
