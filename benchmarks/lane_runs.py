"""The runs of benchmarks.lanes, inside a configured Django. Facts go in through `record`, 100 to a workspace."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple, get_args

import psutil
from django.db import connections
from django.db.models import Sum
from django.utils import timezone

from config.connections import redis_client
from seam.edge import erasure, outbox
from seam.edge.lane_models import Lease, Outgoing
from seam.edge.models import Grant
from seam.messages.facts import Interaction, InteractionKind, Profile
from seam.messages.search import Abilities
from tests.instance import wait_until
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.careervector.workspaces.operations import create_workspace
from zones.core.lanes.models import Quarantined, Receipt, StoredFact
from zones.core.lanes.operations import Round

ZONES = ("core", EDGE.alias)
EACH = 100
ROLES = [f"{number:016x}" for number in range(20)]
PROFILE = Profile(titles=("Data engineer",), abilities=Abilities(tuple(f"skill-{number}" for number in range(40))))
FACTS = [PROFILE, *(Interaction(kind, role) for role in ROLES for kind in get_args(InteractionKind))][:EACH]


class Outcome(NamedTuple):
    written: int
    lost: int
    applied_twice: int
    quarantined: int
    leases_cut_short: int
    repeats_ignored: int


def write(facts: int) -> None:
    for _ in range(facts // EACH):
        now = timezone.now()
        with EDGE.atomic():
            workspace, _token = create_workspace(now=now)
            grants = [EDGE.table(Grant)(participant=workspace, role_id=role, granted_at=now) for role in ROLES]
            EDGE.rows(Grant).bulk_create(grants)
            outbox.record(EDGE, workspace, *FACTS, now=now)


def outcome() -> Outcome:
    """Compares the two databases fact by fact."""
    sent = set(EDGE.rows(Outgoing).values_list("key", "stream", "role_id"))
    stored = set(StoredFact.objects.values_list("participant_id", "stream", "role_id"))
    counts = Receipt.objects.aggregate(applied=Sum("applied", default=0), ignored=Sum("ignored", default=0))
    return Outcome(
        written=len(sent),
        lost=len(sent - stored),
        applied_twice=counts["applied"] - len(stored),
        quarantined=Quarantined.objects.count(),
        leases_cut_short=EDGE.rows(Lease).filter(receipt="").count(),
        repeats_ignored=counts["ignored"],
    )


def survive(facts: int, *, kills: int, workers: int, after_kill: Callable[[], object] = lambda: None) -> Outcome:
    """Real Celery workers and scheduler. Each kill comes within 0.1 s of a claim, with a flush of Redis."""
    chance, running = random.Random(0), [_celery("beat")]

    def start_workers() -> None:
        flags = "--pool", "threads", "--concurrency", "3", "--without-gossip", "--without-mingle"
        running.extend(_celery("worker", *flags, "--hostname", f"lane{number}") for number in range(workers))

    def kill_after(first: int) -> None:
        while len(running) > first:
            process = running.pop()
            process.kill()
            process.wait()

    try:
        for share in _shares(facts, kills):
            write(share)
            leases = EDGE.rows(Lease).count()
            start_workers()
            wait_until(lambda before=leases: EDGE.rows(Lease).count() > before)
            time.sleep(chance.uniform(0, 0.1))
            kill_after(1)
            redis_client().flushall()
            after_kill()
        start_workers()
        wait_until(lambda: EDGE.rows(Outgoing).filter(state="waiting").count() < facts // 2)
        redis_client().flushall()  # this time under living workers
        wait_until(lambda: not EDGE.rows(Outgoing).filter(state="waiting").exists(), seconds=600)
    finally:
        kill_after(0)
    return outcome()


def _shares(facts: int, parts: int) -> list[int]:
    return [len(range(part, facts // EACH, parts)) * EACH for part in range(parts)]


def _celery(*arguments: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-W", "ignore", "-m", "celery", "--quiet", "--app", "config.celery", *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and processor seconds of this process and its database backends together."""
    processes = [psutil.Process(), *(psutil.Process(connections[zone].connection.info.backend_pid) for zone in ZONES)]

    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    wall, processor = time.perf_counter(), used()
    work()
    return time.perf_counter() - wall, used() - processor


def _erase_all() -> None:
    for workspace in Workspace.objects.all():
        erasure.delete(EDGE, workspace, now=timezone.now())
    Round().run()


def _report_idle(when: str) -> None:
    wall, processor = _timed(lambda: [Round().run() for _ in range(100)])
    print(f"An idle round, {when}: {wall * 10:.1f} ms ({processor * 10:.1f} ms of processor)")


def report(facts: int, kills: int) -> None:
    Round().run()
    write(facts)
    wall, processor = _timed(Round().run)
    calm = outcome()
    print(f"One worker: {calm.written / wall:,.0f} facts a second ({wall:.1f} s, {processor:.1f} processor seconds)")
    print(calm)
    _report_idle("straight afterwards")
    for zone in ZONES:
        with connections[zone].cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    _report_idle("once vacuumed")
    wall, processor = _timed(_erase_all)
    print(f"Deleting and erasing {facts // EACH:,} workspaces: {wall:.1f} s ({processor:.1f} processor seconds)")
    print(f"Facts left in Core: {StoredFact.objects.count()}", flush=True)
    if kills:
        Receipt.objects.all().delete()
        rough = survive(facts, kills=kills, workers=2)
        print(f"Two workers, killed {kills} times: {rough}", flush=True)
        if rough.lost or rough.applied_twice or rough.quarantined:
            sys.exit(1)
