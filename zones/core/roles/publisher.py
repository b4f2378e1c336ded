"""The one writer of roles and of the publication log."""

import time
from datetime import datetime

from django.db import OperationalError, transaction
from psycopg.errors import DeadlockDetected, LockNotAvailable

from zones.core.db import CORE
from zones.core.roles.batch import SELECT_ADS, Batch
from zones.core.roles.members import Member
from zones.core.roles.sql import array, run

BATCH = 1_000
LOCK = 0x524F4C4553  # "ROLES"
RETRY_SECONDS = 0.2


def publish(*, now: datetime) -> int:
    """Publish every pending ad, and return the number of batches added to the log."""
    published = 0
    while True:
        try:
            with transaction.atomic(using=CORE):
                take_turn()
                if not (ads := _claim()):
                    return published
                numbered = Batch(ads, now).publish()
            published += numbered
        except OperationalError as error:
            if not isinstance(error.__cause__, LockNotAvailable | DeadlockDetected):
                raise
            time.sleep(RETRY_SECONDS)


def take_turn() -> None:
    """Wait for the batch in progress. No role changes from here to the end of the caller's transaction."""
    run("SELECT pg_advisory_xact_lock(%s)", LOCK)


def _claim() -> list[Member]:
    """Lock the next pending ads, so that a mark set meanwhile waits and lands after ours is cleared."""
    # The publisher gives way to a writer of ads before Postgres would end either for a deadlock.
    # Statistics lag behind a growing import, and would have every batch scan whole tables.
    run("SET LOCAL lock_timeout = '100ms'; SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
    ads = _lock("ORDER BY id LIMIT %s", BATCH)
    # A role's pending ads go together, or an edit to all of them would split it for a moment.
    if len(ads) == BATCH and (roles := {ad.role_id for ad in ads if ad.role_id}):
        ads += _lock("AND role_id = ANY(%s) AND id > %s", array(roles), ads[-1].id)
    return ads


def _lock(clause: str, *parameters: object) -> list[Member]:
    rows = run(f"{SELECT_ADS} WHERE pending IS NOT NULL {clause} FOR NO KEY UPDATE", *parameters)
    return [Member(*row) for row in rows]
