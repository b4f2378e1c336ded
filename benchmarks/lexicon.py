"""What a fresh process spends on loading the published lexicon of JOBCACHE_HOME, and on each later look at it.

python -m benchmarks.lexicon
"""

import os
import resource
import sys
import time
from timeit import timeit

import django

from config.services.lease import Services
from config.stores import Stores

CALLS = 100_000


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure() -> None:
    from zones.core.lexicon.queries import current_matcher

    memory, cpu, wall = peak_megabytes(), time.process_time(), time.perf_counter()
    matcher = current_matcher()
    # Its indexes are built on first use.
    matcher.find("Python and SQL")
    matcher.lookup("k8s")
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    aliases = sum(len(matcher.spellings(id)) for id in matcher.skills)
    print(f"{len(matcher.skills):,} skills, {aliases:,} active aliases")
    print(f"load: {cpu:.2f} s of CPU, {wall:.2f} s by the clock")
    print(f"memory: {peak_megabytes() - memory:.0f} MB more, {peak_megabytes():.0f} MB for the whole process")
    seconds = timeit(current_matcher, number=CALLS, timer=time.process_time)
    print(f"current_matcher(): {seconds / CALLS * 1e6:.2f} µs a call")


def main() -> None:
    stores = Stores.from_environment()
    if not stores.has_database:
        sys.exit("This JOBCACHE_HOME has no database. Run `jobcache import_taxonomy` first.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    with Services(stores).running():
        django.setup()
        measure()


if __name__ == "__main__":
    main()
