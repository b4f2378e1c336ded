"""An operator's side of a filled instance: boards with their runs, searches for employers, and the lane's records."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from benchmarks.market_data import days_watched
from zones.core.backfill.models import Backfill
from zones.core.capture.models import Board, Dataset, Observation, Run
from zones.core.capture.registry import KEPT_RUNS
from zones.core.db import copy_rows
from zones.core.discovery.models import BoardReview, Lead
from zones.core.lanes.models import Quarantined, Receipt
from zones.core.lexicon.models import DuePhrase, Mining, TaxonomyImport
from zones.core.lexicon.publishing import follow_release

COUNT = 3_000
PLATFORMS = ("greenhouse", "lever", "ashby", "smartrecruiters", "workable", "recruitee")
NEVER = timedelta(days=36_500)
FAILING = 25  # one board in this many


def load(ids: Sequence[int], today: datetime, size: int, *, rarer: int = 10) -> None:
    """Nothing is ever due, so no worker fetches anything."""
    Board.objects.bulk_create(_board(number, today) for number in ids)
    Observation.objects.bulk_create(
        Observation(board_id=number, start=today - timedelta(days=days_watched(number)), end=today) for number in ids
    )
    runs = (_run(number, age, today) for age in reversed(range(min(KEPT_RUNS, size // 4))) for number in ids)
    columns = "board_id lane state started_at ended_at problem total done new changed closed resumed cancelled"
    copy_rows(Run, columns.split(), runs)
    _load_the_rest(ids, ids[::rarer], ids[:: rarer**2], today)


def _board(number: int, today: datetime) -> Board:
    fails = number % FAILING == 0
    answered = today - timedelta(days=fails)
    return Board(
        id=number,
        platform=PLATFORMS[number % len(PLATFORMS)],
        token=f"employer{number}",
        tags=[f"group {number % 12}"],
        due_at=today + NEVER,
        tried_at=today,
        listed_at=answered,
        first_completed_at=today - timedelta(days=days_watched(number)),
        completed_at=answered,
        failures=3 * fails,
        problem="The board answered 429." * fails,
        stated={"place": 95, "pay": number % 100, "date": 100},
    )


def _run(board: int, age: int, today: datetime) -> tuple[object, ...]:
    start, fails = today - timedelta(hours=age), board % FAILING == 0 and age < 3
    lane, state = "delta" if age % 6 else "sweep", "failed" if fails else "complete"
    times = start, start + timedelta(seconds=5)
    return board, lane, state, *times, "The board answered 429." * fails, 300, 300, age % 5, age % 3, age % 4, 0, False


def _load_the_rest(numbers: Sequence[int], rarer: Sequence[int], rarest: Sequence[int], today: datetime) -> None:
    """As many searches and receipts as boards, and fewer of the others."""
    leads = Lead.objects.bulk_create(Lead(key=f"wanted{n}", name=f"Wanted {n}", state="review") for n in numbers)
    BoardReview.objects.bulk_create(
        BoardReview(lead=lead, reason="outside", url=f"https://{lead.key}.example") for lead in leads[: len(rarer)]
    )
    lane = {"noun": "person", "stream": "saved", "received_at": today}
    Receipt.objects.bulk_create(Receipt(applied=1, ignored=0, quarantined=0, **lane) for _ in numbers)
    Quarantined.objects.bulk_create(
        Quarantined(id=str(n), fact_id=str(n), key="", body=b"{}", reason="It has no role.", **lane) for n in rarer
    )
    Dataset.objects.bulk_create(Dataset(name=f"file {n}", imported_at=today) for n in rarest)
    Backfill.objects.bulk_create(Backfill(step="facts", state="done", finished_at=today) for _ in rarest)
    TaxonomyImport.objects.bulk_create(
        TaxonomyImport(source="esco", state="failed", message="No connection.", requested_at=today) for _ in rarest
    )


def make_nothing_due(now: datetime) -> None:
    """Takes back what timed commands have queued, and the rereading that a newer seed lexicon asks for."""
    follow_release(now=now)
    DuePhrase.objects.all().delete()
    Backfill.objects.filter(state__in=("waiting", "running")).delete()
    Board.objects.exclude(token__startswith="employer").filter(ads=None).delete()
    Board.objects.filter(due_at__lt=now + NEVER / 2).update(due_at=now + NEVER, delta_due_at=None)
    Lead.objects.exclude(key__startswith="wanted").delete()
    Mining.objects.update(mined_at=now)
