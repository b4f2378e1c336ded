"""Runs inside an instance: counts queries, starts `jobcache up`, times every recipe and then every command."""

import os
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import httpx
import msgspec
from django.conf import settings
from django.utils import timezone
from msgspec.structs import replace

from benchmarks.everything import boards, commands
from benchmarks.everything.calls import NotTimed, Unexpected, client, noted_queries, send
from benchmarks.everything.clocks import cpu_clock
from benchmarks.everything.people import Observer, Seeker
from benchmarks.everything.recipes import Recipe
from benchmarks.everything.routes import catalogue
from benchmarks.everything.table import Plan, Queries, Row
from benchmarks.everything.world import World
from benchmarks.instances import own_instance
from benchmarks.market_data import load_pool
from benchmarks.timing import note, preload
from benchmarks.title_vectors import embed_titles
from benchmarks.workload import Workload
from tests.instance import Instance, wait_until
from web.search.params import to_pairs
from zones.careervector.workspaces.models import Workspace
from zones.careervector.workspaces.operations import delete_workspace
from zones.core.lanes.operations import Round
from zones.core.meaning.models import Encoder
from zones.core.roles.models import Publication
from zones.core.search.follower import publish_and_index

SECONDS_A_REPEAT = 0.1  # a row that is slower on average gets fewer repeats
LEAST_REPEATS = 3
SLOW = 0.2  # seconds; a slower request's queries are counted once


class Server(NamedTuple):
    http: httpx.Client
    by_cpu_of: Instance | None


def main(encoded: bytes, board: str, port: int) -> None:
    plan = msgspec.json.decode(encoded, type=Plan)
    instance = own_instance(Path(settings.JOBCACHE_HOME).parent, meaning=plan.meaning)
    if port:
        instance.port, instance.url = port, f"http://127.0.0.1:{port}"
    every, without = catalogue()
    recipes = [recipe for recipe in every if plan.wants(recipe.name)]
    rows = [row for row in without if plan.wants(row.name)]
    _settle(plan)
    if recipes or plan.wants(commands.UP):
        rows += _requests(plan, instance, recipes)
    if plan.repeats:
        rows += commands.time_commands(plan, instance, board)
    (instance.home.parent / "rows.json").write_bytes(msgspec.json.encode(rows))


def _settle(plan: Plan) -> None:
    """So that the workers find nothing to do, whatever an earlier run left."""
    boards.make_nothing_due(timezone.now())
    publish_and_index()
    if plan.meaning:
        embed_titles(Path(plan.data))
        Encoder.objects.update(followed_to=Publication.objects.latest("number").number)


def _requests(plan: Plan, instance: Instance, recipes: list[Recipe]) -> Iterator[Row]:
    world = _world(plan, instance.home.parent)
    if plan.counts:
        _await_model(plan, world.http)
    if not plan.repeats:
        yield from (_measured(recipe, world, plan, None) for recipe in recipes)
        return
    start = time.perf_counter()
    with _running(instance) as http:
        if plan.wants(commands.UP) and plan.cpu:
            yield Row(commands.UP, not_timed="its start is timed by the wall clock alone.")
        elif plan.wants(commands.UP):
            yield Row(commands.UP, commands.ALLOWED, [1_000 * (time.perf_counter() - start)])
        preload(instance.home / "index")
        _await_model(plan, http)
        note(f"Timing {len(recipes)} requests; the load is {os.getloadavg()[0]:.1f}")
        for recipe in recipes:
            yield _measured(recipe, world, plan, Server(http, instance if plan.cpu else None))
    note(f"Requests are timed; the load is {os.getloadavg()[0]:.1f}")


def _await_model(plan: Plan, http: httpx.Client) -> None:
    """A process loads it behind its first answers."""
    if plan.meaning:
        wait_until(lambda: http.get("/api/v1/roles?q=nurse").json()["meaning"] == "ready", seconds=300)


@contextmanager
def _running(instance: Instance) -> Iterator[httpx.Client]:
    try:
        with client(instance.up().url) as http:
            yield http
    finally:
        instance.stop()


def _world(plan: Plan, folder: Path) -> World:
    """The inputs, the workspace and the session are made once. Any other workspace is an earlier run's."""
    inputs, tokens = folder / "inputs.json", folder / "tokens.json"
    if not inputs.exists():
        workload = Workload(load_pool(Path(plan.data)), seed=1)
        searches = [urlencode(to_pairs(replace(s, exact=False, abilities=None))) for s in workload.searches(200)]
        inputs.write_bytes(msgspec.json.encode([list(filter(None, searches)), workload.prefixes(200)]))
    world = World(client(), *msgspec.json.decode(inputs.read_bytes()))
    if not tokens.exists():
        note(f"Tracking {plan.jobs:,} jobs, which later runs reuse")
        world.populate(plan.jobs)
        tokens.write_text(f"{world.seeker.token} {world.observer.token}")
    seeker, observer = tokens.read_text().split()
    world.seeker, world.observer = Seeker(world.http, seeker), Observer(world.http, observer)
    for workspace in Workspace.objects.exclude(pk=world.seeker.workspace.pk):
        delete_workspace(workspace, now=timezone.now())
    Round().run()
    return world


def _measured(recipe: Recipe, world: World, plan: Plan, server: Server | None) -> Row:
    row = Row(recipe.name)
    try:
        if plan.counts:
            row.queries = count_queries(recipe, world, tries=2 if recipe.most > 5 else 1)
        if server:
            _time(row, recipe, world, server, min(plan.repeats, recipe.most - 2))
    except NotTimed as reason:
        row.not_timed = str(reason)
    except Unexpected as error:
        row.error = str(error)
    except Exception as error:  # one broken recipe must not cost the whole table
        traceback.print_exc()
        row.error = repr(error)
    return row


def count_queries(recipe: Recipe, world: World, *, tries: int) -> Queries:
    """The lowest count, since a first request may fill a cache."""
    counts = []
    for _ in range(tries):
        world.begin(recipe.name)
        call = recipe.call(world)
        with noted_queries() as statements:
            _, milliseconds = send(world.http, call)
        counts.append(Queries.of(statements))
        if milliseconds > 1_000 * SLOW:
            break
    return min(counts, key=lambda queries: queries.total)


def _time(row: Row, recipe: Recipe, world: World, server: Server, repeats: int) -> None:
    world.begin(f"timed {recipe.name}")
    if repeats:
        send(server.http, recipe.call(world))
    clock = cpu_clock(server.by_cpu_of, web=True) if server.by_cpu_of else None
    deadline = time.perf_counter() + repeats * SECONDS_A_REPEAT
    while True:
        world.turn += 1
        call = recipe.call(world)
        start = clock() if clock else 0
        _, milliseconds = send(server.http, call)
        row.milliseconds.append(1_000 * (clock() - start) if clock else milliseconds)
        if row.milliseconds[-1] == max(row.milliseconds):
            row.slowest = str(call) if call.options.keys() & {"params", "json"} or "<" in recipe.route else ""
        is_late = world.turn >= LEAST_REPEATS and time.perf_counter() > deadline
        if world.turn >= world.turns_needed and (world.turn >= repeats or is_late):
            return
