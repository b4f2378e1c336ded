"""How many lists of recommendations a second are made and delivered, and how soon a first one arrives.

python -m benchmarks.radar --data FOLDER [--size 200000] [--people 500] [--no-meaning]

It uses the datasets of benchmarks.search, and builds one that is missing.
"""

import argparse
import subprocess
import time
from pathlib import Path
from statistics import median

import httpx

from benchmarks.instances import ROOT, prepared_instance
from benchmarks.market_data import load_pool
from config.services.lease import exit_on_signals
from tests.instance import wait_until

RESUME = "Sam Roe\n\nSkills\nPython, SQL, Airflow, Snowflake\n"
BEGINNINGS = {
    "a résumé": lambda api: api.post("/resumes", files={"file": ("cv.txt", RESUME)}),
    "a wanted title": lambda api: api.patch("/profile", json={"titles": ["Accountant"]}),
}


def first_lists(url: str, repeats: int = 5) -> None:
    """From sending the request to reading a list with roles. The first try meets a worker that has made no list."""
    for name, begin in BEGINNINGS.items():
        seconds = []
        for _ in range(repeats):
            token = httpx.post(f"{url}/api/v1/workspaces", trust_env=False, timeout=60).json()["token"]
            options = {"headers": {"Authorization": f"Bearer {token}"}, "trust_env": False, "timeout": 60}
            with httpx.Client(base_url=f"{url}/api/v1/workspace", **options) as api:  # type: ignore[arg-type]
                started = time.perf_counter()
                begin(api).raise_for_status()
                wait_until(lambda: time.sleep(0.2) or api.get("/radar").json()["roles"])  # type: ignore[func-returns-value]
                seconds.append(time.perf_counter() - started)
                api.delete(f"{url}/api/v1/workspace")
        print(
            f"A first list from {name}: first {seconds[0]:.1f} s, median {median(seconds):.1f}, most {max(seconds):.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="where the datasets are kept")
    parser.add_argument("--size", type=int, default=200_000)
    parser.add_argument("--people", type=int, default=500)
    parser.add_argument("--no-meaning", action="store_true", help="with the model off")
    options = parser.parse_args()
    exit_on_signals()
    data = options.data.resolve()
    instance = prepared_instance(data, load_pool(data), options.size, meaning=not options.no_meaning)
    script = f"from benchmarks.radar_runs import report; report({str(data)!r}, {options.people})"
    subprocess.run(instance.command("shell", "-v0", "-c", script), env=instance.environment, cwd=ROOT, check=True)
    try:
        first_lists(instance.up().url)
    finally:
        instance.stop()


if __name__ == "__main__":
    main()
