from celery import shared_task
from django.utils import timezone

from seam.messages.lanes import ROUND_TASK
from zones.core.lanes.erasing import expire
from zones.core.lanes.operations import Round


@shared_task(name=ROUND_TASK, every=2)
def run_round() -> None:
    Round().run(seconds=30)


@shared_task(every=3600)
def release_and_expire() -> None:
    Round().release()
    expire(now=timezone.now())
