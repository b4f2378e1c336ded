"""Every connector against the simulator. A new one joins by being registered."""

from datetime import UTC, date, datetime

import pytest

from seam.fetch import Client, FetchError, Missing
from tests.support.mirror import Answer
from tests.support.simulator import FAULTS
from zones.core.capture.connectors import CONNECTORS, locate
from zones.core.capture.connectors.sample import read

BUSINESS_EDITION = "https://phh.tbe.taleo.net/phh04/ats/careers/v2/searchResults?org=KETTLE&cws=37"


@pytest.fixture(params=[*CONNECTORS, "taleo business"])
def board(request, simulator, monkeypatch):
    url = BUSINESS_EDITION if " " in request.param else None
    return simulator.add_board(request.param.split()[0], "Blue Kettle", jobs=3, url=url)


def sample_of(board, **options):
    connector, token = locate(board.url)
    with Client() as client:
        return read(connector, client, token, **options)


def listed(board, **options):
    connector, token = locate(board.url)
    with Client() as client:
        listing = connector.listing(client, token, **options)
        return listing, {entry.id: entry for page in listing for entry in page}


def test_each_posting_gives_an_ad(board):
    sample = sample_of(board)
    assert sample.listing.is_complete
    assert sample.ads.keys() == board.jobs.keys()
    for job in board.jobs.values():
        ad = sample.ads[job.id]
        assert (ad.title, ad.source, ad.url[:8]) == (job.title, board.platform, "https://")
        assert ad.description.count(job.description) == 1
        assert job.city in ad.location
    assert board.details == (0 if CONNECTORS[board.platform].whole_board else 3)


@pytest.mark.parametrize("size", [0, 100, 201])
def test_a_listing_is_complete_whatever_its_size(board, size):
    board.jobs.clear()
    for _ in range(size):
        board.add()
    listing, entries = listed(board)
    assert (listing.is_complete, entries.keys(), board.details) == (True, board.jobs.keys(), 0)


def test_only_a_changed_posting_gets_a_new_mark(board):
    _, before = listed(board)
    changed = board.edit(next(iter(board.jobs)), title="Pastry Chef")
    _, after = listed(board)
    assert [id for id in before if before[id].mark != after[id].mark] == [changed.id]


def test_an_unknown_board_is_missing(board):
    board.gone = True
    if board.platform == "smartrecruiters":  # which cannot tell it from an empty one
        assert not listed(board)[1]
    else:
        with pytest.raises(FetchError if board.platform == "site" else Missing):
            listed(board)


def test_no_fault_on_any_request_passes_for_a_shorter_board(board):
    for _ in range(25):
        board.add()
    listed(board)
    for after in range(board.lists):
        for fault in FAULTS.keys() - {"empty"}:
            board.heal()
            board.fail(fault, after=after, times=99)
            try:
                listing, entries = listed(board)
            except FetchError:
                continue
            assert not listing.is_complete or entries.keys() == board.jobs.keys(), (fault, after)


def test_a_failed_detail_costs_only_its_own_ad(board):
    board.fail("html", on="detail")
    sample = sample_of(board)
    assert (sample.listing.is_complete, sample.closed) == (True, set())
    assert len(sample.ads) == (3 if CONNECTORS[board.platform].whole_board else 2)


@pytest.mark.parametrize("platform", ["smartrecruiters", "oracle", "icims", "taleo", "bamboohr", "rippling", "site"])
def test_a_posting_that_closed_after_it_was_listed_is_missing(simulator, platform):
    board = simulator.add_board(platform, "Blue Kettle", jobs=1)
    (entry,) = listed(board)[1].values()
    board.remove(entry.id)
    with Client() as client, pytest.raises(Missing):
        CONNECTORS[platform].ad(client, board.token, entry)


def test_an_etag_spares_an_unchanged_board_but_never_stands_for_several_pages(simulator):
    board = simulator.add_board("smartrecruiters", "Blue Kettle", jobs=2)
    validator = listed(board)[0].validator
    again, entries = listed(board, validator=validator)
    assert (again.unchanged, again.is_complete, entries) == (True, False, {})
    for _ in range(100):
        board.add()
    longer, entries = listed(board, validator=validator)
    assert (longer.unchanged, len(entries), longer.validator) == (False, 102, "")


@pytest.mark.parametrize("platform", ["workday", "oracle", "smartrecruiters"])
def test_a_delta_finds_what_is_new_and_stops_early(simulator, platform):
    board = simulator.add_board(platform, "Blue Kettle")
    known = {board.add(posted=date(2020, 1, 1)).id for _ in range(1100)}
    new = board.add()
    listing, entries = listed(board, known=known, since=datetime.now(UTC))
    assert (new.id in entries, listing.is_complete, listing.gap) == (True, False, "")
    assert board.lists <= 3


@pytest.mark.parametrize(("platform", "size"), [("workday", 2000), ("workday", 2100), ("oracle", 10_100)])
def test_a_cap_is_got_round_by_facet_or_else_the_listing_is_partial(simulator, platform, size):
    board = simulator.add_board(platform, "Blue Kettle", jobs=size)
    listing, entries = listed(board)
    assert (listing.is_complete, len(entries)) == (True, size)
    board.facets = False
    listing, entries = listed(board)
    assert (listing.is_complete, len(entries)) == (False, size // 1000 * 1000)
    assert "at a time" in listing.gap


def test_a_slice_over_the_cap_is_split_again(simulator):
    board = simulator.add_board("workday", "Blue Kettle")
    for number in range(2020):
        board.add(department="Care" if number else "Sales", city="Leeds" if number != 1 else "York")
    board.add(department="Care", city="Leeds")
    assert not listed(board)[0].is_complete  # no pair of filters gets under the cap
    for job in board.newest()[:15]:
        board.edit(job.id, city="York")
    for job in board.newest()[15:30]:
        board.edit(job.id, department="Sales")
    listing, entries = listed(board)
    assert (listing.is_complete, len(entries)) == (True, 2021)


def test_postings_that_no_facet_counts_make_a_capped_listing_partial(simulator):
    board = simulator.add_board("workday", "Blue Kettle")
    board.add(department="", city="")
    for _ in range(2010):
        board.add()
    board.add(department="", city="")
    assert not listed(board)[0].is_complete


def test_a_workday_board_with_no_cap_is_paged_to_its_end(simulator):
    board = simulator.add_board("workday", "Blue Kettle", jobs=2030, capped=False)
    assert (listed(board)[0].is_complete, board.lists) == (True, 102)


def test_a_stray_redirect_from_workday_is_asked_again(simulator):
    board = simulator.add_board("workday", "Blue Kettle", jobs=2)
    board.fail(Answer(status=303, headers={"Location": "https://www.workday.example/"}))
    assert listed(board)[0].is_complete
