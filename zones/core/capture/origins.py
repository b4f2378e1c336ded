"""What boards and datasets share: one run at a time on each, and removal with all their ads."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connections, transaction

from zones.core.capture.models import Board, Dataset
from zones.core.db import CORE
from zones.core.reading.pipeline import digest


@contextmanager
def held(origin: Board | Dataset, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether the origin is ours alone. The lock is the connection's, so a killed process leaves none."""
    key = digest("origin", origin._meta.model_name, origin.pk)
    with connections[CORE].cursor() as cursor:
        cursor.execute("SELECT true FROM pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", [key])
        (ours,) = cursor.fetchone()
        try:
            yield ours
        finally:
            if ours and connections[CORE].is_usable():
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


@transaction.atomic(using=CORE)
def start_removal(origin: Board | Dataset) -> int:
    """Hand its ads to the publisher to delete, and return how many they are."""
    type(origin).objects.filter(pk=origin.pk).update(removing=True)
    return origin.ads.filter(withdrawn=False).update(withdrawn=True, pending="backfill")


def finish_removals() -> int:
    """Delete the origins whose ads are gone. Returns how many more ads had to be withdrawn."""
    late = 0
    origins: list[Board | Dataset] = [*Board.objects.filter(removing=True), *Dataset.objects.filter(removing=True)]
    for origin in origins:
        with held(origin, wait=False) as ours:
            if ours and origin.ads.exists():
                late += start_removal(origin)  # a run that was under way may have stored more
            elif ours:
                origin.delete()
    return late
