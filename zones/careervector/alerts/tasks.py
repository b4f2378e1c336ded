from contextlib import suppress

from celery import shared_task
from django.utils import timezone

from seam.messages.base import Unavailable
from zones.careervector.alerts import following, operations, sending


@shared_task(every=10)
def follow_new_roles() -> None:
    with suppress(Unavailable):  # the cursors stay, so the next look misses nothing
        following.follow(now=timezone.now())


@shared_task(every=10)
def send_alerts() -> None:
    sending.send_due(now=timezone.now())


@shared_task(every=3600)
def forget_old_alerts() -> None:
    operations.forget_old(now=timezone.now())


@shared_task(every=3600)
def warn_of_deletions() -> None:
    sending.warn_of_deletions(now=timezone.now())


@shared_task(every=3600)
def warn_of_pauses() -> None:
    sending.warn_of_pauses(now=timezone.now())
