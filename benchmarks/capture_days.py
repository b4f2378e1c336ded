"""Ten simulated days of capture with faults: no live ad may close, and every removed ad must.

python -m benchmarks.capture_days [--boards 1000] [--days 10] [--seed 1]

The real scheduler and runs work against the simulator, on a simulated clock and with the rate limits lifted. The
machine is awake three times a day, sleeps through one day, and has no network for another. Each time, some boards
change and one in ten misbehaves, for at most two times in a row. Two calm days follow, for the confirmations.
"""

import argparse
import os
import random
import socket
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any
from unittest.mock import patch

from benchmarks.timing import note, print_table
from tests.support.mirror import Answer
from tests.support.simulator import FAULTS, PLATFORMS, Board, Simulator, running_simulator

HOURS_AWAKE = (8, 11, 20)
CALM_DAYS = 2
ASLEEP, OFFLINE = 3, 6  # days
FAULTY_SHARE = 0.1
CAPPED = (("workday", 2_100), ("oracle", 10_100))  # from 1,000 boards up


@dataclass
class Outcome:
    ads: int = 0
    removed: int = 0
    live_closed: set[tuple[int, str]] = field(default_factory=set)  # at any time
    removed_open: int = 0  # at the end, as is the next
    live_missing: int = 0
    blamed_offline: int = 0
    faults: int = 0
    runs: Counter[str] = field(default_factory=Counter)


@contextmanager
def unpaced() -> Iterator[None]:
    from zones.core.capture.connectors import CONNECTORS

    with ExitStack() as stack:
        stack.enter_context(patch("zones.core.capture.pacing.FIRST_BACKOFF", 0.001))
        for connector in CONNECTORS.values():
            stack.enter_context(patch.object(type(connector), "per_second", 100_000))
        yield


@contextmanager
def offline() -> Iterator[None]:
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with patch.dict(os.environ, JOBCACHE_FETCH_VIA=f"http://127.0.0.1:{closed.getsockname()[1]}"):
            yield


class World:
    def __init__(self, simulator: Simulator, size: int, seed: int) -> None:
        from zones.core.capture.boards import add_board

        self.simulator, self.draw, self.outcome = simulator, random.Random(seed), Outcome()
        kinds = [(PLATFORMS[n % len(PLATFORMS)], self.draw.choice((1, 2, 4, 8, 25))) for n in range(size)]
        if size >= 1_000:
            kinds[: len(CAPPED)] = CAPPED
        boards = [simulator.add_board(name, f"Firm {n}", jobs=jobs) for n, (name, jobs) in enumerate(kinds)]
        self.boards = {add_board(board.url)[0].pk: board for board in boards}
        self.faulty_for: Counter[int] = Counter()

    def stir(self) -> None:
        for number, board in self.boards.items():
            if not board.gone:
                self._change(board)
            self.faulty_for[number] = (self.faulty_for[number] + 1) % 3 * (self.draw.random() < FAULTY_SHARE)
            if self.faulty_for[number]:
                self._spoil(board)

    def _change(self, board: Board) -> None:
        luck, ids = self.draw.random(), list(board.jobs)
        share = 1 if luck < 0.006 else 0.7 if luck < 0.012 else 0.1 if luck < 0.2 else 0
        if share and len(ids) > 1_000:
            share = 0.001  # it stays above its cap
        board.gone = share == 1 and luck < 0.002
        for job_id in self.draw.sample(ids, min(len(ids), round(share * len(ids) + 0.5 * bool(share)))):
            board.remove(job_id)
        if self.draw.random() < 0.25 and not board.gone:
            board.add()

    def _spoil(self, board: Board) -> None:
        fault = self.draw.choice(sorted(FAULTS))
        on = "list" if fault == "empty" or self.draw.random() < 0.8 else "detail"
        answer = Answer(b"", 429, {"Retry-After": "0"}) if fault == "429" else fault
        board.fail(answer, times=self.draw.choice((1, 5)), after=self.draw.choice((0, 0, 1)), on=on)
        self.outcome.faults += 1

    def wake(self, now: datetime) -> None:
        from zones.core.capture.fleet import capture_due
        from zones.core.capture.models import Run

        capture_due(clock=lambda: now)
        self.outcome.runs.update(
            f"{lane}, {state}" for lane, state in Run.objects.values_list("lane", "state").filter(started_at=now)
        )
        self.outcome.live_closed |= self._live() & self._stored(is_open=False)
        self.simulator.requests.clear()
        for board in self.boards.values():
            board.heal()

    def wake_offline(self, now: datetime) -> None:
        from zones.core.capture import models

        before = dict(models.Board.objects.values_list("pk", "failures"))
        with offline():
            self.wake(now)
        after = models.Board.objects.values_list("pk", "failures")
        self.outcome.blamed_offline += sum(failures > before[number] for number, failures in after)

    def finish(self) -> Outcome:
        live, still_open, closed = self._live(), self._stored(is_open=True), self._stored(is_open=False)
        outcome = self.outcome
        outcome.ads, outcome.removed = len(still_open | closed), len((still_open | closed) - live)
        outcome.removed_open, outcome.live_missing = len(still_open - live), len(live - still_open)
        return outcome

    def _live(self) -> set[tuple[int, str]]:
        from zones.core.capture.intake import posting_key

        return {(n, posting_key(board.platform, job)) for n, board in self.boards.items() for job in board.jobs}

    def _stored(self, *, is_open: bool) -> set[Any]:
        from zones.core.capture.models import Ad

        return set(Ad.objects.filter(closed_at__isnull=is_open).values_list("board", "key"))


def simulate(simulator: Simulator, *, boards: int, days: int, seed: int) -> Outcome:
    world = World(simulator, boards, seed)
    start = datetime.now(UTC).replace(hour=0) + timedelta(days=1)
    with unpaced():
        for day in range(days + CALM_DAYS):
            for hour in HOURS_AWAKE:
                if day < days:
                    world.stir()
                if day != ASLEEP or day >= days:
                    (world.wake_offline if day == OFFLINE else world.wake)(start + timedelta(days=day, hours=hour))
            note(f"Day {day + 1}: {world.outcome.runs.total():,} runs so far")
    return world.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in (("boards", 1_000), ("days", 10), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options, start = parser.parse_args(), time.perf_counter()
    with running_simulator() as simulator, _own_databases(simulator.url):
        outcome = simulate(simulator, **vars(options))
    rows = [
        ("ads captured", outcome.ads),
        ("of them removed from their boards", outcome.removed),
        ("faults injected", outcome.faults),
        *((f"runs: {kind}", count) for kind, count in sorted(outcome.runs.items())),
        ("live ads ever closed", len(outcome.live_closed)),
        ("removed ads still open", outcome.removed_open),
        ("live ads not captured", outcome.live_missing),
        ("boards blamed while offline", outcome.blamed_offline),
        ("seconds", int(time.perf_counter() - start)),
    ]
    print_table(f"{options.boards:,} boards over {options.days} days", ["", "count"], rows)


@contextmanager
def _own_databases(mirror: str) -> Iterator[None]:
    import django

    from config.db.bootstrap import bootstrap
    from config.services.lease import Services, exit_on_signals
    from config.stores import Stores

    exit_on_signals()
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL", "JOBCACHE_DEMO"):
            os.environ.pop(name, None)
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", JOBCACHE_HOME=folder, JOBCACHE_FETCH_VIA=mirror)
        stores = Stores.from_environment()
        stores.home.prepare()
        with Services(stores, durable=False).running():
            django.setup()
            bootstrap(stores)
            yield


if __name__ == "__main__":
    main()
