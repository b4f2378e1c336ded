from celery import shared_task
from django.utils import timezone

from zones.core.discovery.sweeping import sweep_batch


@shared_task(every=20, queue="capture")
def discover_boards() -> None:
    """A batch at a time, so that a long list takes turns with capture."""
    if sweep_batch(now=timezone.now()):
        discover_boards.delay()
