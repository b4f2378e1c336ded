import argparse
import sys
from pathlib import Path

import msgspec
from filelock import FileLock

import benchmarks.everything
from benchmarks.everything.homes import filled_instance, inside
from benchmarks.everything.table import Plan, Row, show
from benchmarks.instances import default_data
from benchmarks.timing import note
from config.services.lease import exit_on_signals
from tests.support.simulator import running_simulator

FEW_ROLES, FEW_JOBS, MANY_JOBS = 12, 2, 2_000
SIMULATED_BOARD = ("greenhouse", "Timed Employer")


def run(plan: Plan, port: int) -> list[Row]:
    """Two runs on one size take turns, since they would share a data folder."""
    data = Path(plan.data)
    (data / "everything").mkdir(parents=True, exist_ok=True)
    with FileLock(data / "everything" / f"{plan.size}.lock"), running_simulator(port and port + 1) as simulator:
        note(f"{plan.size:,} roles")
        instance = filled_instance(data, plan.size, meaning=plan.meaning)
        instance.environment["JOBCACHE_FETCH_VIA"] = simulator.url
        board = simulator.add_board(*SIMULATED_BOARD, jobs=50).url
        inside(instance, "measuring.main", msgspec.json.encode(plan), board, port)
        return msgspec.json.decode((instance.home.parent / "rows.json").read_bytes(), type=list[Row])


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.everything",
        description=benchmarks.everything.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--sizes", type=int, nargs="+", default=[20_000, 1_000_000])
    parser.add_argument("--data", type=Path, default=default_data(), help="where datasets are kept")
    parser.add_argument("--only", action="append", default=[], metavar="TEXT", help="rows whose name holds this")
    parser.add_argument("--repeats", type=int, default=5, help="of a request; a command gets an eighth as many, or one")
    parser.add_argument("--no-meaning", action="store_true", help="with the model off")
    parser.add_argument("--no-counts", action="store_true", help="count no queries, which saves some seconds")
    parser.add_argument("--cpu", action="store_true", help="for a busy machine: the server's CPU time, in steps of 10")
    parser.add_argument("--port", type=int, default=0, help="this and the next are used; default: any that are free")
    options = parser.parse_args()
    if options.repeats < 1 or min(options.sizes) <= FEW_ROLES:
        parser.error(f"give at least one repeat, and sizes above {FEW_ROLES}")
    exit_on_signals()

    def measured(size: int, jobs: int, repeats: int, *, counts: bool) -> list[Row]:
        data, meaning = str(options.data.resolve()), not options.no_meaning
        return run(Plan(data, size, jobs, options.only, repeats, counts, meaning, options.cpu), options.port)

    sizes, counts = sorted(set(options.sizes)), not options.no_counts
    timed = {size: measured(size, MANY_JOBS, options.repeats, counts=counts and size == sizes[-1]) for size in sizes}
    if not timed[sizes[-1]]:
        sys.exit("Nothing has such a name.")
    counted = any(row.queries is not None for row in timed[sizes[-1]])
    small = measured(FEW_ROLES, FEW_JOBS, 0, counts=True) if counted else []
    sys.exit(0 if show(timed, small, cpu=options.cpu) else 1)


if __name__ == "__main__":
    main()
