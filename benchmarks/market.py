"""The market figures against a simulated truth, and how long each market page takes.

python -m benchmarks.market [--sizes 1000000] [--data FOLDER]

The roles are those of the search benchmark, which are built on first use and kept. No page is cached.
"""

import argparse
import json
import os
import subprocess
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote

from benchmarks import market_simulation as simulation
from benchmarks.instances import ROOT, default_data, index_folder, instance_of
from benchmarks.market_data import COMPANIES, Pool, days_watched, load_pool
from benchmarks.timing import Call, note, preload, print_table, time_calls
from config.services.lease import exit_on_signals

SEEDS = range(1, 6)
PAGES = (
    "", "/skills", "/pairs", "/places", "/companies", "/pay", "/pay?by=skill", "/trends", "/trends?by=country",
    "/time-open", "/datasets",
)  # fmt: skip
FILTERS = {
    "all roles": "",
    "one country": "country=US",
    "a word": "q=engineer",
    "two compared": "country=US&vs.country=DE",
}


def report_simulation() -> None:
    rows = []
    for seed in SEEDS:
        flat, risen = simulation.simulate(seed), simulation.simulate(seed, rise=0.3)
        changes = (
            simulation.trend(flat).change,
            simulation.naive_trend(flat),
            simulation.trend(risen, risen.planted).change,
        )
        medians = simulation.median_open(flat), simulation.naive_median_open(flat)
        rows.append([seed, len(flat.planted), *(f"{change:+.1%}" for change in changes), *medians])
    heads = ["seed", "roles", "flat market", "naive count", "planted +30%", "median days open", "naive median"]
    print_table(f"Simulation: the true median is {simulation.MEDIAN_OPEN} days", heads, rows)


def record_observations(data: str) -> None:
    """Runs inside the instance. Its boards are paused, so nothing is fetched."""
    from django.utils import timezone

    from zones.core.capture.models import Board, Observation

    now, boards = timezone.now(), range(1, COMPANIES + 1)
    end = now - (now.date() - load_pool(Path(data)).today)
    Observation.objects.all().delete()
    Board.objects.bulk_create(
        (Board(id=board, platform="benchmark", token=str(board), paused=True) for board in boards),
        ignore_conflicts=True,
    )
    Observation.objects.bulk_create(
        Observation(board_id=board, start=end - timedelta(days=days_watched(board)), end=end) for board in boards
    )


def report_pages(data: Path, pool: Pool, size: int, repeats: int, *, meaning: bool) -> None:
    with instance_of(data, pool, size, meaning=meaning) as instance:
        script = f"from benchmarks.market import record_observations; record_observations({str(data)!r})"
        subprocess.run(instance.command("shell", "-v0", "-c", script), env=instance.environment, cwd=ROOT, check=True)
        note(f"The index takes {preload(index_folder(data, size)) >> 20:,} MB; load is {os.getloadavg()[0]:.1f}")

        def fetch(path: str) -> dict:
            return json.loads(time_calls(instance.port, [Call(f"/api/v1/{path}")]).bodies[0])

        def timed(paths: list[str]) -> str:
            time_calls(instance.port, [Call(paths[0])] * 3)
            times = time_calls(instance.port, map(Call, paths))
            return f"{times.median:.0f} ({max(times.milliseconds):.0f})"

        for name in ("trends", "hiring", "time-open"):
            if problem := fetch(f"market/{name}")["note"]:
                raise RuntimeError(f"{name} would be timed with nothing to compute: {problem}")
        rows = [
            [
                f"/market{page}",
                *(timed([f"/market{page}{'&' if '?' in page else '?'}{f}"] * repeats) for f in FILTERS.values()),
            ]
            for page in PAGES
        ]
        print_table(f"{size:,} open roles: milliseconds, median (slowest)", ["page", *FILTERS], rows)
        companies = [f"/companies/{quote(row['id'])}" for row in fetch(f"market/companies?limit={repeats}")["rows"]]
        roles = [f"/roles/{role['id']}/benchmark" for role in fetch("roles?facets=none&limit=40")["roles"]]
        rows = [["the largest companies", timed(companies)], ["40 roles against their peers", timed(roles)]]
        print_table(f"{size:,} open roles", ["page", "milliseconds, median (slowest)"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="*", default=[20_000], help="none for the simulation alone")
    parser.add_argument("--data", type=Path, default=default_data(), help="where datasets are kept")
    parser.add_argument("--repeats", type=int, default=9)
    parser.add_argument("--no-meaning", action="store_true", help="embed no titles")
    options = parser.parse_args()
    exit_on_signals()
    report_simulation()
    data = options.data.resolve()
    for size in options.sizes:
        report_pages(data, load_pool(data), size, options.repeats, meaning=not options.no_meaning)


if __name__ == "__main__":
    main()
