"""Search against OpenSearch, over HTTP, on the same roles. One engine runs at a time.

python -m benchmarks.search --sizes 20000 200000 1000000 [--data FOLDER] [--build-only]

The datasets are built on first use and kept. Both engines give 20 whole rows, an exact total and the same facets.
They are warmed with other searches than the timed ones, and neither caches results.
"""

import argparse
import json
import os
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.instances import default_data, index_folder, instance_of, prepared_instance
from benchmarks.market_data import Pool, load_pool
from benchmarks.peer import CORES, HEAP_MB, VERSION
from benchmarks.peer_search import build_peer, peer_call, peer_folder, peer_of
from benchmarks.timing import Call, Timed, note, preload, print_table, throughput, time_calls
from benchmarks.workload import Workload
from config.services.lease import exit_on_signals
from seam.messages.search import FacetName, Filters, Search
from tests.instance import Instance
from web.search.params import address, to_pairs
from zones.core.search.query import parse

THREE_FACETS: tuple[FacetName, ...] = ("country", "workplace", "skill")
PAGES: dict[str, Callable[[Search], Search]] = {
    "keyword, 3 facets": partial(replace, abilities=None, facets=THREE_FACETS),
    "keyword, all facets": partial(replace, abilities=None),
    "match, 3 facets": partial(replace, sort="match", facets=THREE_FACETS),
    "match, all facets": partial(replace, sort="match"),
}
CLIENTS = 8


class Plan(NamedTuple):
    timed: list[Search]
    warming: list[Search]
    prefixes: list[str]
    warm_seconds: float
    load_seconds: float


class Run(NamedTuple):
    timed: Timed
    per_second: float


def our_call(search: Search, path: str = "/api/v1/roles") -> Call:
    return Call(address(path, to_pairs(search)))


def measure(port: int, call: Callable[[Search], Call], plan: Plan) -> dict[str, Run]:
    warming = [call(page(search)) for search in plan.warming for page in PAGES.values()]
    throughput(port, warming, clients=2 * CORES, seconds=plan.warm_seconds)
    runs = {}
    for name, page in PAGES.items():
        calls = [call(page(search)) for search in plan.timed]
        runs[name] = Run(time_calls(port, calls), throughput(port, calls, clients=CLIENTS, seconds=plan.load_seconds))
    return runs


def report_speed(size: int, ours: dict[str, Run], theirs: dict[str, Run], plan: Plan) -> None:
    def row(name: str, our: Timed, their: Timed) -> list[object]:
        ratios = (f"{their.median / our.median:.1f}×", f"{their.p95 / our.p95:.1f}×")
        return [name, our.median, their.median, ratios[0], our.p95, their.p95, ratios[1]]

    def half(timed: Timed, filtered: bool) -> Timed:
        pairs = zip(plan.timed, timed.milliseconds, strict=True)
        return Timed([ms for search, ms in pairs if (search.filters != Filters()) == filtered], [])

    heads = ["page", "median: ours", "OpenSearch", "faster by", "p95: ours", "OpenSearch", "faster by"]
    print_table(f"{size:,} roles: milliseconds", heads, [row(n, ours[n].timed, theirs[n].timed) for n in PAGES])
    halves = [
        row(f"{name}, {label}", half(ours[name].timed, filtered), half(theirs[name].timed, filtered))
        for name in PAGES
        for label, filtered in (("no filter", False), ("filtered", True))
    ]
    print_table(f"{size:,} roles: milliseconds, without and with filters", heads, halves)
    rates = [(name, ours[name].per_second, theirs[name].per_second) for name in PAGES]
    print_table(f"{size:,} roles: searches a second, {CLIENTS} clients", ["page", "ours", "OpenSearch"], rates)


def report_agreement(size: int, ours: dict[str, Run], theirs: dict[str, Run]) -> None:
    """Totals differ where stemming, skills' aliases and word breaks do."""
    rows = []
    for name in PAGES:
        our = [json.loads(body) for body in ours[name].timed.bodies]
        their = [json.loads(body)["hits"] for body in theirs[name].timed.bodies]
        totals = [(a["total"], b["total"]["value"]) for a, b in zip(our, their, strict=True)]
        for (a, b), page, hits in zip(totals, our, their, strict=True):
            if (len(page["roles"]), len(hits["hits"]), hits["total"]["relation"]) != (min(a, 20), min(b, 20), "eq"):
                raise RuntimeError(f"{name}: an engine gave a short page or an inexact total.")
        gaps = [abs(a - b) / max(a, b, 1) for a, b in totals]
        shares = [f"{mean(gap <= limit for gap in gaps):.0%}" for limit in (0, 0.05, 0.25)]
        rows.append(
            [name, *shares, *(int(average(side)) for average in (median, mean) for side in zip(*totals, strict=True))]
        )
    heads = ["page", "equal", "within 5%", "within 25%", "median: ours", "OpenSearch", "mean: ours", "OpenSearch"]
    print_table(f"{size:,} roles: totals", heads, rows)


def report_ours_alone(size: int, instance: Instance, plan: Plan, *, meaning: bool) -> None:
    def row(name: str, pair: Callable[[Search], tuple[Call, Call]], wanted: Callable[[Search], bool]) -> list[object]:
        warming, timed = (
            [call for search in searches if wanted(search) for call in pair(replace(search, abilities=None))]
            for searches in (plan.warming[:40], plan.timed)
        )
        throughput(instance.port, warming, clients=2 * CORES, seconds=plan.warm_seconds / 10)
        times = time_calls(instance.port, timed).milliseconds
        base, more = Timed(times[::2], []), Timed(times[1::2], [])
        return [name, more.median, more.p95, base.median, more.median - base.median]

    rows = [row("HTML page, over the API", lambda s: (our_call(s), our_call(s, "/")), lambda s: True)]
    if meaning:
        rows.append(
            row(
                "hybrid, over keyword (plain words)",
                lambda s: (our_call(s), our_call(replace(s, exact=False))),
                lambda s: parse(s.q).is_plain,
            )
        )
    calls = [Call(address("/api/v1/suggest", [("q", prefix)])) for prefix in plan.prefixes]
    throughput(instance.port, calls[len(calls) // 2 :], clients=2 * CORES, seconds=plan.warm_seconds / 10)
    typeahead = time_calls(instance.port, calls[: len(calls) // 2])
    rows.append(["typeahead", typeahead.median, typeahead.p95, "", ""])
    print_table(f"{size:,} roles: ours alone, milliseconds", ["", "median", "p95", "its base", "adds"], rows)

    web = {each for server in instance.descendants("granian") for each in (server, *server.children(recursive=True))}
    memory = [process.memory_full_info() for process in web]
    sums = [sum(sizes) >> 20 for sizes in zip(*((m.rss - m.shared, m.pss, m.rss) for m in memory), strict=True)]
    heads = ["processes", "without mapped files", "PSS", "RSS"]
    print_table(f"{size:,} roles: memory of the web processes, MB", heads, [[len(memory), *sums]])


def compare(data: Path, pool: Pool, size: int, plan: Plan, *, meaning: bool) -> None:
    with instance_of(data, pool, size, meaning=meaning) as instance:
        note(f"Our index takes {preload(index_folder(data, size)) >> 20:,} MB; load is {os.getloadavg()[0]:.1f}")
        ours = measure(instance.port, our_call, plan)
        report_ours_alone(size, instance, plan, meaning=meaning)
    with peer_of(data, pool, size) as peer:
        megabytes = preload(peer_folder(data, size) / "data") >> 20
        note(f"OpenSearch {VERSION}, {CORES} shards, {HEAP_MB:,} MB of heap: its index takes {megabytes:,} MB")
        theirs = measure(peer.port, partial(peer_call, today=datetime.now(UTC).date()), plan)
    report_speed(size, ours, theirs, plan)
    report_agreement(size, ours, theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20_000])
    parser.add_argument(
        "--data", type=Path, default=default_data(), help="where datasets are kept (default: %(default)s)"
    )
    parser.add_argument("--build-only", action="store_true")
    parser.add_argument("--no-meaning", action="store_true", help="embed no titles, and leave out hybrid search")
    parser.add_argument("--queries", type=int, default=240)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--warm", type=float, default=60, help="seconds of warming for each engine")
    parser.add_argument("--load", type=float, default=10, help="seconds for each figure of throughput")
    options = parser.parse_args()
    exit_on_signals()
    data, meaning = options.data.resolve(), not options.no_meaning
    pool = load_pool(data)
    for size in options.sizes:
        if options.build_only:
            build_peer(data, pool, size)
            prepared_instance(data, pool, size, meaning=meaning)
            note(f"Both datasets of {size:,} roles are built")
            continue
        draw, count = Workload(pool, options.seed), options.queries
        plan = Plan(draw.searches(count), draw.searches(1_000), draw.prefixes(2 * count), options.warm, options.load)
        compare(data, pool, size, plan, meaning=meaning)


if __name__ == "__main__":
    main()
