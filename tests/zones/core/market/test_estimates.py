import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks import market_simulation as simulation
from zones.core.market.coverage import Coverage, Lives
from zones.core.market.estimates import Counts, Z, change_of, least_clear, median_reach, survival


@pytest.fixture(scope="module")
def flat():
    return simulation.simulate(1)


def test_a_flat_market_stays_flat_while_boards_are_added(flat):
    assert abs(simulation.trend(flat).change) < 0.03
    assert simulation.naive_trend(flat) > 1


def test_a_planted_rise_is_found_where_it_was_planted():
    seen = simulation.simulate(2, rise=0.3)
    risen = simulation.trend(seen, seen.planted)
    assert 0.2 < risen.low < 0.3 < risen.high < 0.4
    assert abs(simulation.trend(seen, ~seen.planted).change) < 0.03


def test_the_median_time_open_is_near_the_truth_and_the_naive_one_is_not(flat):
    assert simulation.median_open(flat) == pytest.approx(simulation.MEDIAN_OPEN, rel=0.05)
    assert simulation.naive_median_open(flat) < 0.8 * simulation.MEDIAN_OPEN


def test_without_late_entries_the_curve_is_scipys():
    random = np.random.default_rng(0)
    exit, closed = random.integers(1, 90, 500), random.random(500) < 0.6
    curve = survival(np.zeros(500, int), exit, closed)
    theirs = stats.ecdf(stats.CensoredData.right_censored(exit, ~closed)).sf
    assert len(curve.still_open) > 80
    assert curve.still_open == pytest.approx(theirs.evaluate(np.arange(len(curve.still_open))))


def test_old_backlog_alone_gives_no_curve():
    assert survival(np.full(100, 40), np.full(100, 50), np.ones(100, bool)).median() is None


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 500), st.booleans()), max_size=80))
def test_a_curve_never_rises(spells):
    entry, length, closed = np.array(spells, int).reshape(-1, 3).T
    shares = survival(entry, entry + length, closed.astype(bool)).still_open
    assert np.all(np.diff(np.r_[1, shares, 0]) <= 0)


def test_one_employers_burst_is_no_clear_rise_and_a_broad_one_is():
    before = np.r_[0, np.full(50, 10)]
    burst, broad = before.copy(), before * 3 // 2
    burst[1] += 250
    burst, broad = (change_of(Counts.of(before, after)) for after in (burst, broad))
    assert burst.change == broad.change == pytest.approx(0.5)
    assert burst.z < Z < broad.z


@pytest.mark.parametrize("others", [2, 5, 20])
@pytest.mark.parametrize("usual", [0, 1, 5])
def test_a_burst_that_dwarfs_all_other_employers_is_no_clear_change(others, usual):
    quiet = np.r_[0, usual, np.full(others, 2)]
    burst = quiet + np.r_[0, 400, np.zeros(others, int)]
    assert 0 < change_of(Counts.of(quiet, burst)).z < Z
    assert -Z < change_of(Counts.of(burst, quiet)).z < 0


def test_one_employer_alone_is_judged_by_its_roles():
    assert change_of(Counts.of(np.array([0, 20]), np.array([0, 60]))).z > Z


def test_what_only_keeps_up_with_a_rising_market_gains_no_share():
    each = np.r_[0, np.full(50, 10)]
    part, whole = Counts.of(each, 2 * each), Counts.of(5 * each, 10 * each)
    assert (change_of(part).change, change_of(part, within=whole).change) == pytest.approx((1, 0))


def test_a_change_must_be_clearer_among_many_than_alone():
    assert least_clear([2.1]) == 2.1
    assert least_clear([2.1, *[0.3] * 99]) > 2.1
    assert least_clear([-5, 2.1, *[0.3] * 98]) == 5


def test_a_role_is_followed_only_while_its_board_is_observed():
    coverage = Coverage(*np.array([[1, 100, 120], [1, 150, 200], [2, 100, 200]]).T)
    roles = {
        "closed in sight": ((1, 105, 105, 110, False, True), (0, 5, True)),
        "closed in the gap": ((1, 105, 105, 150, False, True), (0, 14, False)),
        "posted in the gap": ((1, 140, 150, 160, False, True), (10, 20, True)),
        "lost by us": ((2, 105, 105, 130, True, True), (0, 25, False)),
        "backlog": ((2, 60, 100, -1, False, True), (40, 139, False)),
        "backlog of no known age": ((2, 100, 100, 110, False, False), None),
        "on a board never read whole": ((3, 105, 105, 110, False, True), None),
        "imported": ((0, 105, -1, -1, False, True), None),
    }
    columns = map(np.array, zip(*(life for life, _ in roles.values()), strict=True))
    kept, *spells = coverage.spells(Lives(*columns))
    assert kept.tolist() == [spell is not None for _, spell in roles.values()]
    assert list(zip(*spells, strict=True)) == [spell for _, spell in roles.values() if spell]


@pytest.mark.parametrize(("firms", "spread"), [(8, 1), (60, 1), (60, 0)])
def test_a_medians_interval_holds_the_truth_though_each_employer_pays_alike(firms, spread):
    random, held = np.random.default_rng(1), 0
    for _ in range(400):
        employers = np.repeat(np.arange(1, firms + 1), np.ceil(random.lognormal(1, 1, firms)).astype(int))
        values = spread * random.normal(size=firms + 1)[employers] + random.normal(0, 0.5, len(employers))
        reach = median_reach(values, np.median(values), employers)
        low, high = np.quantile(values, [0.5 - reach, 0.5 + reach])
        held += low <= 0 <= high
    assert 0.92 < held / 400 < 0.995
