from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from seam.fetch import Busy
from tests.support.mirror import Answer
from zones.core.capture import pacing
from zones.core.capture.connectors.base import RateLimit
from zones.core.capture.pacing import Held, PacedClient

URL = "https://jobs.example/list"
SLOW = RateLimit("slow", 0.001, 1)  # a second request would wait for longer than any is made to
QUICK = RateLimit("quick", 10_000, 2)


@pytest.fixture(autouse=True)
def fresh(db, monkeypatch):
    monkeypatch.setattr(pacing, "_allowances", {})
    monkeypatch.setattr(pacing, "FIRST_BACKOFF", 0.001)


def get(limit):
    with PacedClient(limit) as client:
        return client.get(URL).status


def as_another_process():
    pacing._allowances.clear()


def test_processes_share_a_vendors_allowance_and_no_other(mirror):
    mirror.serve(URL)
    get(SLOW)
    as_another_process()
    with pytest.raises(Held):
        get(SLOW)
    assert (get(QUICK), len(mirror.requests)) == (200, 2)


def test_without_redis_a_process_keeps_to_the_limit_by_itself(mirror, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    mirror.serve(URL)
    assert get(SLOW) == 200
    with pytest.raises(Held):
        get(SLOW)


def test_no_more_requests_are_under_way_than_the_vendor_allows(mirror):
    under_way, seen = [], []

    def answer(_):
        under_way.append(1)
        pacing.time.sleep(0.01)
        seen.append(len(under_way))
        under_way.pop()
        return Answer()

    mirror.serve(URL, answer)
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(get, [QUICK] * 12)) == {200}
    assert max(seen) <= QUICK.at_once


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_answer_is_tried_again_twice(mirror, status):
    statuses = iter([status, status, 200, status, status, status])
    mirror.serve(URL, lambda _: Answer(status=next(statuses)))
    assert get(QUICK) == 200
    with pytest.raises(Busy):
        get(QUICK)
    assert len(mirror.requests) == 6


@pytest.mark.parametrize("retry_after", ["900", formatdate(4_000_000_000, usegmt=True)])
def test_long_refusals_in_a_row_keep_every_process_from_the_vendor(mirror, retry_after):
    mirror.serve(URL, status=429, headers={"Retry-After": retry_after})
    for _ in range(pacing.LONG_REFUSALS):
        with pytest.raises(Busy):
            get(QUICK)
    as_another_process()
    with pytest.raises(Held):
        get(QUICK)
    assert len(mirror.requests) == pacing.LONG_REFUSALS
