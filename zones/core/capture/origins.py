"""What boards and datasets share: one run at a time on each, and removal with all their ads."""

from contextlib import AbstractContextManager

from django.db import transaction

from zones.core.capture.models import Board, Dataset
from zones.core.db import CORE, advisory_lock


def held(origin: Board | Dataset, *, wait: bool = True) -> AbstractContextManager[bool]:
    """Yields whether the origin is ours alone."""
    return advisory_lock(f"{origin._meta.model_name} {origin.pk}", wait=wait)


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
