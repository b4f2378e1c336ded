"""Serve every board of the employer directory: python -m tests.support.simulator [--port N]."""

import argparse
import csv
from contextlib import suppress
from pathlib import Path

from tests.support.simulator import Simulator
from zones.core import discovery
from zones.core.capture.connectors import locate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--jobs", type=int, default=20, help="on each board")
parser.add_argument("--latency", type=float, default=0.1, help="in seconds")
options = parser.parse_args()

with Simulator(options.port) as simulator, suppress(KeyboardInterrupt):
    simulator.latency = options.latency
    for row in csv.DictReader(Path(discovery.__file__).with_name("directory.csv").read_text("utf-8").splitlines()):
        simulator.add_board(locate(row["url"])[0].platform, row["company"], url=row["url"], jobs=options.jobs)
    print(f"JOBCACHE_FETCH_VIA={simulator.url}", flush=True)
    simulator.serve_forever()
