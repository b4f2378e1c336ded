"""`capture` against the simulator with latency: its speed, an unchanged rerun, and a first start up to ten matches.

python -m benchmarks.capture [FILE] [--ads 8000] [--per-board 200] [--latency 0.1] [--only speed|start]

The boards hold FILE's ads, and whole-board platforms are drawn from the directory's. Capture is compared with the lower
of two ceilings: `import_ads` on the same ads, and the slowest vendor's requests at its rate limit. Commands are timed
in a process that has already read five other ads, so start-up is in no figure. A rerun still asks once a board, so the
rate limits bound it. The simulator shares the machine. The first start is `up --starter` on an empty data folder,
without `pip install`.
"""

import argparse
import csv
import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import batched, cycle, islice
from pathlib import Path
from typing import Any

import httpx

from benchmarks.importing import ads_in
from benchmarks.instances import own_instance
from benchmarks.market_data import CORPUS
from benchmarks.timing import print_table
from config.home import Home
from config.services.lease import Services, exit_on_signals
from config.stores import Stores
from tests.instance import Instance, wait_until
from tests.support.simulator import Board, Simulator, running_simulator
from zones.core.capture.connectors import CONNECTORS, locate

DIRECTORY = Path(__file__).parents[1] / "zones/core/discovery/directory.csv"
DETAILED = ("smartrecruiters", "workday", "oracle")
DETAILED_ADS = 600
TIMER = """
import io, time
from django.core.management import call_command
for command in {commands!r}:
    start = time.perf_counter()
    call_command(*command, stdout=io.StringIO())
    print(time.perf_counter() - start)
"""
RESUME = "Robin Vale\nData Analyst\n\nSkills\nPython, SQL, Excel, Tableau\n"


@contextmanager
def fresh(simulator: Simulator) -> Iterator[Instance]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o711)  # Postgres's user passes through
        instance = own_instance(Path(folder), meaning=False)
        instance.environment["JOBCACHE_FETCH_VIA"] = simulator.url
        try:
            yield instance
        finally:
            instance.stop()


@contextmanager
def ready(simulator: Simulator) -> Iterator[Instance]:
    """With its servers up."""
    with fresh(simulator) as instance, Services(Stores(Home(instance.home.resolve()))).running():
        yield instance


def seconds(instance: Instance, warm_up: list[str], *commands: list[str]) -> list[float]:
    """Each command's, in one process that has already loaded the code and the data that reading needs."""
    script = TIMER.format(commands=[warm_up, *commands])
    return [float(line) for line in instance.run("shell", "-v0", "-c", script).stdout.split()[1:]]


def fill(board: Board, ads: list[dict[str, Any]]) -> Board:
    for ad in ads:
        board.add(title=ad["title"], description=ad.get("description") or "")
    return board


def import_seconds(simulator: Simulator, boards: list[Board], spare: Board) -> float:
    with ready(simulator) as instance:
        commands = []
        for name, some in (("spare", [spare]), ("ads", boards)):
            with (path := instance.home / f"{name}.jsonl").open("w") as file:
                for board in some:
                    for job in board.jobs.values():
                        ad = {"title": job.title, "description": job.description, "location": job.place}
                        print(json.dumps(ad | {"company": board.name, "id": f"{board.token}/{job.id}"}), file=file)
            commands.append(["import_ads", str(path)])
        return seconds(instance, *commands)[0]


def speed(simulator: Simulator, platforms: Any, ads: list[dict[str, Any]], per_board: int) -> list[object]:
    named = enumerate(zip(cycle(platforms), batched(ads, per_board)))
    boards = [fill(simulator.add_board(platform, f"Firm {n}"), some) for n, (platform, some) in named]
    spare = simulator.add_board("greenhouse", "Spare", jobs=5)
    imported = import_seconds(simulator, boards, spare)
    with ready(simulator) as instance:
        urls = [board.url for board in boards]
        instance.run("add_board", spare.url, *urls)
        first, again = seconds(instance, ["capture", spare.url], ["capture", *urls], ["capture", *urls])
    # The rerun asks for each list again, and for no detail.
    allowed = at_the_limits(boards, lambda board: board.lists / 2 + board.details)
    share = f"{max(imported, allowed) / first:.0%}"
    rerun = again, at_the_limits(boards, lambda board: board.lists / 2), f"{first / again:.1f}×"
    return [len(boards), len(ads), imported, allowed, first, share, *rerun]


def at_the_limits(boards: list[Board], requests: Callable[[Board], float]) -> float:
    """The seconds that the slowest vendor's requests take at its rate limit."""
    return max(
        sum(requests(board) for board in boards if board.platform == name) / connector.per_second
        for name, connector in CONNECTORS.items()
    )


def directory() -> list[dict[str, str]]:
    with DIRECTORY.open(encoding="utf-8") as file:
        return [row | {"platform": locate(row["url"])[0].platform} for row in csv.DictReader(file)]


def first_start(simulator: Simulator, ads: list[dict[str, Any]]) -> float:
    for row, some in zip(directory(), cycle(batched(ads, 20))):
        fill(simulator.add_board(row["platform"], row["company"], url=row["url"]), some)
    start = time.perf_counter()
    with fresh(simulator) as instance, httpx.Client(base_url=instance.url, trust_env=False, timeout=120) as http:
        instance.up("--starter")
        http.headers["Authorization"] = f"Bearer {http.post('/api/v1/workspaces').json()['token']}"
        http.post("/api/v1/workspace/resumes", files={"file": ("resume.txt", RESUME)}).raise_for_status()

        def has_ten_matches() -> bool:
            time.sleep(1)
            roles = http.post("/api/v1/workspace/searches", json={"sort": "match"}).json().get("roles", [])
            return sum(bool(role["match"]["have"]) for role in roles) >= 10

        wait_until(has_ten_matches, seconds=900)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=CORPUS, help="JSON Lines, gzipped or not")
    parser.add_argument("--ads", type=int, default=8_000)
    parser.add_argument("--per-board", type=int, default=200)
    parser.add_argument("--latency", type=float, default=0.1, help="seconds")
    parser.add_argument("--only", choices=("speed", "start"))
    options = parser.parse_args()
    exit_on_signals()
    ads = list(islice(ads_in(options.file), options.ads))
    with running_simulator() as simulator:
        simulator.latency = options.latency
        if options.only != "start":
            whole = [row["platform"] for row in directory() if CONNECTORS[row["platform"]].whole_board]
            random.Random(1).shuffle(whole)
            rows = [
                ["whole board", *speed(simulator, whole, ads, options.per_board)],
                ["list and details", *speed(simulator, DETAILED, ads[: min(DETAILED_ADS, len(ads) // 4)], 50)],
            ]
            heads = "platforms", "boards", "ads", "import_ads s", "rate limits s", "capture s", "of the ceiling"
            print_table("Capture", [*heads, "rerun s", "its rate limits s", "as fast"], rows)
        if options.only != "speed":
            print_table("From an empty data folder to ten matches", ["seconds"], [[first_start(simulator, ads)]])


if __name__ == "__main__":
    main()
