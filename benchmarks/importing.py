"""`import_ads`, from file to searchable, against OpenSearch merely indexing the same file; and its memory at scale.

python -m benchmarks.importing [FILE] [--times 10] [--rounds 3]

Both engines' servers are up before the clock starts, and OpenSearch's JVM is warmed by a round that does not count.
Memory is the peak PSS of the command and its readers; Postgres has a fixed budget of its own.
"""

import argparse
import gzip
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import batched
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import msgspec
import psutil

from benchmarks.instances import own_instance
from benchmarks.market_data import CORPUS
from benchmarks.peer import WORDS, Peer, running_peer
from benchmarks.timing import note, print_table
from config.home import Home
from config.services.lease import Services, exit_on_signals
from config.stores import Stores

BULK = 500
SAMPLE_SECONDS = 0.5
MAPPINGS = {
    "properties": {
        **dict.fromkeys(("title", "description"), WORDS),
        **{name: {"type": "keyword", "ignore_above": 1_000} for name in ("company", "location", "source")},
    }
}


class Import(NamedTuple):
    seconds: float
    megabytes: int


def ads_in(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        yield from map(msgspec.json.decode, lines)


def multiply(path: Path, times: int, target: Path) -> None:
    """Each copy has its own employers, ids and text, so that no reading is reused and copies do not merge."""
    with target.open("w") as file:
        for copy in range(times):
            mark = f"Q{copy}x"
            for ad in ads_in(path):
                own = {
                    name: f"{mark} {ad[name]}" for name in ("company", "source_id", "requisition_id") if ad.get(name)
                }
                own |= {name: ad[name].replace("://", f"://{mark}.") for name in ("url", "apply_url") if ad.get(name)}
                own["description"] = re.sub(r" (?=(?:and|with|to) )", f" {mark} ", ad.get("description") or "")
                print(json.dumps(ad | own), file=file)


def import_ours(path: Path) -> Import:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o711)  # Postgres's user passes through
        instance = own_instance(Path(folder), meaning=False)
        with Services(Stores(Home(instance.home.resolve()))).running():
            instance.run("shell", "-c", "pass")  # makes the databases
            start, peak = time.perf_counter(), 0
            command = instance.command("import_ads", path)
            process = psutil.Popen(command, env=instance.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            while True:
                try:
                    output = process.communicate(timeout=SAMPLE_SECONDS)[0].decode()
                    break
                except subprocess.TimeoutExpired:
                    peak = max(peak, _memory(process))
            seconds = time.perf_counter() - start
    if process.returncode:
        raise RuntimeError(output)
    note(f"{seconds:.1f} s: {' '.join(output[output.find('Dataset') :].split())}")
    return Import(seconds, peak >> 20)


def _memory(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True)))
    return 0


def index_peer(peer: Peer, path: Path, count: int) -> float:
    peer.create("ads", MAPPINGS)
    start = time.perf_counter()
    peer.add("ads", batched(((None, ad) for ad in ads_in(path)), BULK))
    if peer.count("ads") != count:
        raise RuntimeError("OpenSearch lost some ads.")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=CORPUS, help="JSON Lines, gzipped or not")
    parser.add_argument("--times", type=int, default=10, help="the size of the larger import; 1 leaves it out")
    parser.add_argument("--rounds", type=int, default=3, help="the median of this many is given")
    options = parser.parse_args()
    exit_on_signals()
    count = sum(1 for _ in ads_in(options.file))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o711)
        with running_peer(Path(folder) / "opensearch") as peer:
            cold, *warm = [index_peer(peer, options.file, count) for _ in range(1 + options.rounds)]
        rounds = [import_ours(options.file) for _ in range(options.rounds)]
        ours = Import(median(each.seconds for each in rounds), max(each.megabytes for each in rounds))
        times = {"import_ads": ours.seconds, "OpenSearch, warm": median(warm), "OpenSearch, first round": cold}
        rows = [(name, taken, int(count / taken), f"{ours.seconds / taken:.1f}×") for name, taken in times.items()]
        print_table(f"Importing {count:,} ads", ["", "seconds", "ads a second", "import_ads takes"], rows)
        if options.times > 1:
            multiply(options.file, options.times, Path(folder) / "larger.jsonl")
            sizes = {count: ours, count * options.times: import_ours(Path(folder) / "larger.jsonl")}
            growth = [(ads, run.seconds, int(ads / run.seconds), run.megabytes) for ads, run in sizes.items()]
            print_table("import_ads as the file grows", ["ads", "seconds", "ads a second", "peak MB"], growth)


if __name__ == "__main__":
    main()
