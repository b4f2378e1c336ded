"""`capture` against the simulator with latency: its speed, an unchanged rerun, and a first start up to ten matches.

python -m benchmarks.capture [FILE] [--ads 8000] [--per-board 100] [--latency 0.1] [--only speed|start]

The boards hold FILE's ads. Capture is compared with the lower of two ceilings: `import_ads` on the same ads, and the
slowest vendor's requests at its rate limit. Times are of whole commands, less that of a command with nothing to do.
The simulator shares the machine. The first start is `up --starter` on an empty data folder, without `pip install`.
"""

import argparse
import csv
import json
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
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
from zones.core.capture.connectors import CONNECTORS, locate, rate_limit_for
from zones.core.reading.batches import batched

DIRECTORY = Path(__file__).parents[1] / "zones/core/discovery/directory.csv"
WHOLE = [name for name, connector in CONNECTORS.items() if connector.whole_board]
DETAILED = ("smartrecruiters", "workday", "oracle")
DETAILED_ADS = 600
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
def ready(simulator: Simulator) -> Iterator[tuple[Instance, float]]:
    """With its servers up, and the seconds that any command takes to start."""
    with fresh(simulator) as instance, Services(Stores(Home(instance.home.resolve()))).running():
        instance.run("capture")  # makes the databases
        yield instance, min(seconds(instance, "capture") for _ in range(3))


def seconds(instance: Instance, *command: object) -> float:
    start = time.perf_counter()
    instance.run(*command)
    return time.perf_counter() - start


def fill(board: Board, ads: list[dict[str, Any]]) -> Board:
    for ad in ads:
        board.add(title=ad["title"], description=ad.get("description") or "")
    return board


def import_seconds(simulator: Simulator, boards: list[Board]) -> float:
    with ready(simulator) as (instance, idle):
        with (path := instance.home / "ads.jsonl").open("w") as file:
            for board in boards:
                for job in board.jobs.values():
                    ad = {"title": job.title, "description": job.description, "location": job.place}
                    print(json.dumps(ad | {"company": board.name, "id": f"{board.token}/{job.id}"}), file=file)
        return seconds(instance, "import_ads", path) - idle


def speed(simulator: Simulator, platforms: Any, ads: list[dict[str, Any]], per_board: int) -> list[object]:
    named = enumerate(zip(cycle(platforms), batched(ads, per_board)))
    boards = [fill(simulator.add_board(platform, f"Firm {n}"), some) for n, (platform, some) in named]
    imported = import_seconds(simulator, boards)
    with ready(simulator) as (instance, idle):
        instance.run("add_board", *(board.url for board in boards))
        simulator.requests.clear()
        first = seconds(instance, "capture") - idle
        sent = Counter(rate_limit_for(request.url.partition("/")[0]) for request in simulator.requests)
        again = seconds(instance, "capture") - idle
    allowed = max(count / limit.per_second for limit, count in sent.items())
    share = f"{max(imported, allowed) / first:.0%}"
    return [len(boards), len(ads), imported, allowed, first, share, again, f"{first / again:.1f}×"]


def first_start(simulator: Simulator, ads: list[dict[str, Any]]) -> float:
    with DIRECTORY.open(encoding="utf-8") as file:
        for row, some in zip(csv.DictReader(file), cycle(batched(ads, 20))):
            fill(simulator.add_board(locate(row["url"])[0].platform, row["company"], url=row["url"]), some)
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
    parser.add_argument("--per-board", type=int, default=100)
    parser.add_argument("--latency", type=float, default=0.1, help="seconds")
    parser.add_argument("--only", choices=("speed", "start"))
    options = parser.parse_args()
    exit_on_signals()
    ads = list(islice(ads_in(options.file), options.ads))
    with running_simulator() as simulator:
        simulator.latency = options.latency
        if options.only != "start":
            rows = [
                ["whole board", *speed(simulator, WHOLE, ads, options.per_board)],
                ["list and details", *speed(simulator, DETAILED, ads[: min(DETAILED_ADS, len(ads) // 4)], 50)],
            ]
            heads = "platforms", "boards", "ads", "import_ads s", "rate limits s", "capture s", "of the ceiling"
            print_table("Capture", [*heads, "rerun s", "as fast"], rows)
        if options.only != "speed":
            print_table("From an empty data folder to ten matches", ["seconds"], [[first_start(simulator, ads)]])


if __name__ == "__main__":
    main()
