from concurrent.futures import ThreadPoolExecutor

from django.db import connections
from django.utils import timezone

from benchmarks import lane_runs
from seam.edge import erasure
from seam.edge.lane_models import Outgoing
from tests.support import lanes
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.core.lanes.models import StoredFact


def test_killed_workers_and_a_flushed_redis_lose_and_repeat_nothing(databases):
    def skip_the_wait_for_leases():
        EDGE.rows(Outgoing).update(leased_until=None)

    outcome = lane_runs.survive(4_000, kills=2, workers=1, after_kill=skip_the_wait_for_leases)

    assert (outcome.written, outcome.lost, outcome.applied_twice, outcome.quarantined) == (4_000, 0, 0, 0)


def test_deleting_while_three_workers_pull_leaves_nothing_and_never_deadlocks(databases):
    lane_runs.write(3_000)
    kept, *doomed = Workspace.objects.all()

    def pull():
        try:
            return [lanes.run() for _ in range(5)]
        finally:
            connections.close_all()

    with ThreadPoolExecutor(3) as threads:
        pulls = [threads.submit(pull) for _ in range(3)]
        for workspace in doomed:
            erasure.delete(EDGE, workspace, now=timezone.now())
    assert all(each.result() for each in pulls)
    lanes.run()

    assert list(StoredFact.objects.values_list("participant_id", flat=True)) == [lanes.key_of(kept)] * 100
